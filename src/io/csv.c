#include "io/csv.h"

#include <string.h>
#include <strings.h>

#include "core/error.h"
#include "io/parse.h"
#include "io/text_file.h"

typedef struct cell {
    const char *text;
    size_t length;
} cell;

// `at` is NULL after the line's last cell.
typedef struct cell_reader {
    const char *at;
    char separator;
} cell_reader;

static char mark_of(cell number) {
    if (memchr(number.text, ',', number.length) != NULL) {
        return ',';
    }
    return memchr(number.text, '.', number.length) != NULL ? '.' : '\0';
}

static bool parse_cell(cell number, double *value) {
    return sil_parse_decimal(number.text, number.length, mark_of(number), value);
}

static bool ends_line(char letter) {
    return letter == '\n' || letter == '\0';
}

static const char *skip_blanks(const char *at, char separator) {
    for (;;) {
        if (at[0] == '\xc2' && at[1] == '\xa0') {
            at += 2;
        } else if (*at == ' ' || (*at == '\t' && separator != '\t')) {
            at++;
        } else {
            return at;
        }
    }
}

static cell trimmed(const char *start, const char *end) {
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start = skip_blanks(start + 1, ' ');
        end--;
    }
    while (end > start && end[-1] == ' ') {
        end--;
    }
    return (cell){start, (size_t)(end - start)};
}

static cell next_cell(cell_reader *reader) {
    const char *const start = skip_blanks(reader->at, reader->separator);
    const char *end = start;
    const char *at = start;
    bool is_quoted = false;
    while (!ends_line(*at) && (is_quoted || *at != reader->separator)) {
        const char *const after_blanks = skip_blanks(at, reader->separator);
        is_quoted ^= *at == '"' && *start == '"';
        if (after_blanks == at) {
            end = ++at;
        } else {
            at = after_blanks;
        }
    }
    reader->at = ends_line(*at) ? NULL : at + 1;
    return trimmed(start, end);
}

static const char *line_after(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// A spreadsheet's #DIV/0!, #N/A or #### is a broken value, whose row must not vanish as a comment.
static bool is_comment(const char *line) {
    const char *const start = skip_blanks(line, ' ');
    const unsigned char next = (unsigned char)start[strspn(start, "#")];
    const bool is_broken_value =
        (next >= 'A' && next <= 'Z') || next >= 0x80 || next == ',' || next == ';';
    return *start == '#' && !is_broken_value;
}

static bool is_blank(const char *line) {
    return ends_line(line[strspn(line, " \t,;|\"\x1a")]) || is_comment(line);
}

typedef struct line_shape {
    size_t cells; // Up to the last that is not empty.
    size_t numbers;
    bool starts_with_number;
} line_shape;

static line_shape shape_of(const char *line, char separator) {
    line_shape shape = {0};
    cell_reader reader = {line, separator};
    for (size_t index = 0; reader.at != NULL; index++) {
        const cell next = next_cell(&reader);
        double value;
        if (parse_cell(next, &value)) {
            shape.numbers++;
            shape.starts_with_number |= index == 0;
        }
        shape.cells = next.length > 0 ? index + 1 : shape.cells;
    }
    return shape;
}

static char separator_of(const char *line, size_t columns) {
    if (columns == 1) {
        return ';';
    }
    // Commas come after the others because they may be decimal marks.
    char best = ',';
    size_t most = 0;
    for (const char *separator = ";\t|, "; *separator != '\0'; separator++) {
        const line_shape shape = shape_of(line, *separator);
        if (shape.numbers == columns && shape.cells == columns) {
            return *separator;
        }
        const size_t score = shape.cells > 1 ? shape.numbers : 0;
        if (score > most && (*separator != ' ' || shape.numbers * 2 > shape.cells)) {
            most = score;
            best = *separator;
        }
    }
    return best;
}

// A row with a slip in it is still a row: it must be refused, not skipped as a title.
static bool is_row(const char *line, char separator, size_t columns) {
    const line_shape shape = shape_of(line, separator);
    return shape.starts_with_number || (shape.numbers > 0 && shape.cells >= columns);
}

// Each line up to the first row is tried with every separator, so there must be an end to them.
static size_t opening_limit(size_t columns) {
    return ((size_t)256 << 10) + (columns < SIZE_MAX / 128 ? 64 * columns : SIZE_MAX / 2);
}

bool sil_csv_start(const char *text, size_t columns, sil_csv *csv, sil_error *error) {
    *csv = (sil_csv){
        .columns = columns, .width = columns, .text = text, .next = text, .separator = ','};
    for (; *csv->next != '\0'; csv->next = line_after(csv->next), csv->line++) {
        if ((size_t)(line_after(csv->next) - text) > opening_limit(columns)) {
            return SIL_FAIL(error, "line %zu: no row of %zu numbers ends in the first %zu bytes",
                            csv->line + 1, columns, opening_limit(columns));
        }
        if (is_blank(csv->next)) {
            continue;
        }
        csv->separator = separator_of(csv->next, columns);
        if (is_row(csv->next, csv->separator, columns)) {
            break;
        }
    }
    return true;
}

// "X" and "x (m)" both name x.
static bool has_name(cell title, const char *name) {
    const size_t length = strlen(name);
    return title.length >= length && strncasecmp(title.text, name, length) == 0 &&
           (title.length == length || strchr(" ([", title.text[length]) != NULL);
}

static bool line_has_name(const char *line, char separator, const char *name) {
    for (cell_reader reader = {line, separator}; reader.at != NULL;) {
        if (has_name(next_cell(&reader), name)) {
            return true;
        }
    }
    return false;
}

void sil_csv_find_header(sil_csv *csv, const char *const *names, size_t count) {
    const size_t row_cells = shape_of(csv->next, csv->separator).cells;
    size_t most = 0;
    size_t number = 1;
    for (const char *line = csv->text; line < csv->next; line = line_after(line), number++) {
        // NumPy writes its header as a comment.
        const char *const start = is_comment(line) ? line + strspn(line, "# ") : line;
        const bool fits_rows = shape_of(start, csv->separator).cells == row_cells;
        size_t found = 0;
        for (size_t i = 0; i < count; i++) {
            found += line_has_name(start, csv->separator, names[i]);
        }
        // A sentence may start with a name by chance.
        const bool is_header = is_comment(line) ? fits_rows && found > 1 : fits_rows || found > 1;
        if (is_header && found > 0 && found >= most) {
            most = found;
            csv->header = start;
            csv->header_line = number;
        }
    }
}

bool sil_csv_has_name(const sil_csv *csv, const char *name) {
    return line_has_name(csv->header, csv->separator, name);
}

static bool is_unit(cell text, const char *unit) {
    size_t start = 0;
    while (start < text.length && strchr(" ([", text.text[start]) != NULL) {
        start++;
    }
    const size_t end = start + strlen(unit);
    return end <= text.length && strncasecmp(text.text + start, unit, end - start) == 0 &&
           (end == text.length || strchr(")]", text.text[end]) != NULL);
}

bool sil_csv_has_unit(const sil_csv *csv, const char *name, const char *unit) {
    const size_t length = strlen(name);
    cell_reader units = {csv->header != NULL ? line_after(csv->header) : NULL, csv->separator};
    for (cell_reader titles = {csv->header, csv->separator}; titles.at != NULL;) {
        const cell title = next_cell(&titles);
        const cell below = units.at != NULL ? next_cell(&units) : (cell){"", 0};
        if (has_name(title, name)) {
            return is_unit((cell){title.text + length, title.length - length}, unit) ||
                   is_unit(below, unit);
        }
    }
    return false;
}

bool sil_csv_use_names(sil_csv *csv, const char *const *names, sil_error *error) {
    bool is_found[SIL_CSV_MOST_NAMES] = {false};
    size_t found = 0;
    const char *misplaced = NULL;
    cell_reader reader = {csv->header, csv->separator};
    for (size_t index = 0; reader.at != NULL; index++) {
        const cell title = next_cell(&reader);
        for (size_t column = 0; column < csv->columns; column++) {
            if (!has_name(title, names[column])) {
                continue;
            }
            if (is_found[column]) {
                return SIL_FAIL(error, "line %zu: two columns are named %s", csv->header_line,
                                names[column]);
            }
            is_found[column] = true;
            found++;
            csv->picked[column] = index;
            misplaced = index != column ? names[column] : misplaced;
        }
    }
    csv->is_picking = found == csv->columns;
    if (csv->is_picking) {
        csv->width = shape_of(csv->header, csv->separator).cells;
        return true;
    }
    for (size_t column = 0; misplaced != NULL && column < csv->columns; column++) {
        if (!is_found[column]) {
            return SIL_FAIL(error, "line %zu: the header has a column %s but none named %s",
                            csv->header_line, misplaced, names[column]);
        }
    }
    return true;
}

static bool read_number(sil_csv *csv, cell number, double *value, sil_error *error) {
    const char mark = mark_of(number);
    if (number.length == 0) {
        return SIL_FAIL(error, "the cell is empty; expected a number");
    }
    if (!parse_cell(number, value)) {
        return SIL_FAIL(error, "\"%s\" is not a finite number such as 1234.5",
                        sil_excerpt_of(number.text, number.length).text);
    }
    if (mark == '\0') {
        return true;
    }
    if (csv->decimal_mark == '\0') {
        csv->decimal_mark = mark;
        csv->mark_line = csv->line;
    }
    if (mark != csv->decimal_mark) {
        return SIL_FAIL(error,
                        "\"%s\" has \"%c\" where line %zu has \"%c\"; use one decimal mark and no "
                        "thousands separators",
                        sil_excerpt_of(number.text, number.length).text, mark, csv->mark_line,
                        csv->decimal_mark);
    }
    csv->is_mark_certain |= mark == '.' || csv->separator == ';' ||
                            !sil_could_group_thousands(number.text, number.length);
    return true;
}

// The column that the cell at `index` fills, or `columns` for none.
static size_t column_of(const sil_csv *csv, size_t index) {
    if (!csv->is_picking) {
        return index < csv->columns ? index : csv->columns;
    }
    size_t column = 0;
    while (column < csv->columns && csv->picked[column] != index) {
        column++;
    }
    return column;
}

static bool read_cells(sil_csv *csv, const char *line, double *values, sil_error *error) {
    cell_reader reader = {line, csv->separator};
    size_t filled = 0;
    size_t cells = 0;
    for (size_t index = 0; reader.at != NULL; index++) {
        const cell next = next_cell(&reader);
        const size_t column = column_of(csv, index);
        cells = next.length > 0 ? index + 1 : cells;
        if (column == csv->columns || (next.length == 0 && reader.at == NULL)) {
            continue;
        }
        if (!read_number(csv, next, &values[column], error)) {
            return SIL_FAIL_IN(error, "line %zu, column %zu: ", csv->line, index + 1);
        }
        filled++;
    }
    if (filled < csv->columns || cells > csv->width) {
        return SIL_FAIL(error, "line %zu: %zu value%s; expected %zu", csv->line, cells,
                        cells == 1 ? "" : "s", csv->width);
    }
    return true;
}

sil_csv_status sil_csv_read_row(sil_csv *csv, double *values, sil_error *error) {
    while (*csv->next != '\0') {
        const char *const line = csv->next;
        csv->next = line_after(line);
        csv->line++;
        if (!is_blank(line)) {
            return read_cells(csv, line, values, error) ? SIL_CSV_ROW : SIL_CSV_ERROR;
        }
    }
    if (csv->decimal_mark != '\0' && !csv->is_mark_certain) {
        sil_set_error(error,
                      "line %zu: a comma before three digits could mark decimals or thousands; "
                      "write a decimal point and no thousands separators",
                      csv->mark_line);
        return SIL_CSV_ERROR;
    }
    return SIL_CSV_END;
}
