#include "io/tables/csv.h"

#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "io/parse.h"
#include "io/text_file.h"

// A number's decimal mark, or '\0' if it has none.
static char mark_of(sil_csv_cell number) {
    if (memchr(number.text, ',', number.length) != NULL) {
        return ',';
    }
    return memchr(number.text, '.', number.length) != NULL ? '.' : '\0';
}

static bool parse_cell(sil_csv_cell number, double *value) {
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

static sil_csv_cell trimmed(const char *start, const char *end) {
    if (end - start >= 2 && *start == '"' && end[-1] == '"') {
        start = skip_blanks(start + 1, ' ');
        end--;
    }
    while (end > start && end[-1] == ' ') {
        end--;
    }
    return (sil_csv_cell){start, (size_t)(end - start)};
}

sil_csv_cell sil_csv_next_cell(sil_csv_cells *reader) {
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
    const size_t marks = strspn(start, "#");
    const unsigned char next = (unsigned char)start[marks];
    const bool is_before_value = marks >= 3 && (next == '\t' || next == '|') &&
                                 strspn(start + marks + 1, "#-0123456789") > 0;
    const bool is_broken_value = (next >= 'A' && next <= 'Z') || next >= 0x80 || next == ',' ||
                                 next == ';' || is_before_value;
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
    sil_csv_cells reader = {line, separator};
    for (size_t index = 0; reader.at != NULL; index++) {
        const sil_csv_cell next = sil_csv_next_cell(&reader);
        double value;
        if (parse_cell(next, &value)) {
            shape.numbers++;
            shape.starts_with_number |= index == 0;
        }
        shape.cells = next.length > 0 ? index + 1 : shape.cells;
    }
    return shape;
}

// The separator that splits the line into exactly `columns` numbers, or else into the most numbers.
static char separator_of(const char *line, size_t columns) {
    if (columns == 1) {
        // With one column, a comma can only be a decimal mark.
        return ';';
    }
    char best = ',';
    size_t most = 0;
    for (const char *separator = SIL_CSV_SEPARATORS; *separator != '\0'; separator++) {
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

// A row with a typing error in it is still a row: it must be refused, not skipped as a title.
static bool is_row(const char *line, char separator, size_t columns) {
    const line_shape shape = shape_of(line, separator);
    return shape.starts_with_number || (shape.numbers > 0 && shape.cells >= columns);
}

bool sil_csv_starts_with(sil_csv_cell cell, const char *word) {
    size_t at = 0;
    while (word[at] != '\0' && at < cell.length &&
           (cell.text[at] >= 'A' && cell.text[at] <= 'Z' ? cell.text[at] - 'A' + 'a'
                                                         : cell.text[at]) == word[at]) {
        at++;
    }
    return word[at] == '\0';
}

static bool has_any(sil_csv_cell cell, const char *letters) {
    for (; *letters != '\0'; letters++) {
        if (memchr(cell.text, *letters, cell.length) != NULL) {
            return true;
        }
    }
    return false;
}

// What a spreadsheet, in any language, or a program writes where it has no number.
static bool is_error_value(sil_csv_cell cell, bool is_alone) {
    static const char *const words[] = {"nan", "nan(ind)", "inf",  "infinity", "na",
                                        "n/a", "<na>",     "null", "none",     "undefined"};
    if (cell.length > 1 && cell.text[0] == '#') {
        // Alone on its line, #NOTES is a title.
        return !has_any(cell, "abcdefghijklmnopqrstuvwxyz \t,;|") &&
               (!is_alone || has_any(cell, "/!?"));
    }
    const size_t sign = cell.length > 0 && (cell.text[0] == '-' || cell.text[0] == '+');
    const sil_csv_cell word = {cell.text + sign, cell.length - sign};
    for (size_t i = 0; i < SIL_COUNT_OF(words); i++) {
        if (word.length == strlen(words[i]) && sil_csv_starts_with(word, words[i])) {
            return true;
        }
    }
    return sil_csv_starts_with(cell, "err:");
}

// 1e999 and 1.2.3 are damaged numbers. So is 2m, unless it may be a column's label.
static bool is_damaged_number(sil_csv_cell cell, sil_csv_labels labels) {
    const size_t lead = strspn(cell.text, "+-.");
    if (lead >= cell.length || strspn(cell.text + lead, "0123456789") == 0) {
        return false;
    }
    size_t end = lead;
    while (end < cell.length && strchr("0123456789.,eE+", cell.text[end]) != NULL) {
        end++;
    }
    return labels == SIL_CSV_NAMES || end == cell.length;
}

// How many cells of a line were meant as numbers but are not, or 0 if it is mostly words.
static size_t count_damaged(const char *line, char separator, size_t columns,
                            sil_csv_labels labels) {
    const line_shape shape = shape_of(line, separator);
    size_t damaged = 0;
    size_t words = 0;
    for (sil_csv_cells reader = {line, separator}; reader.at != NULL;) {
        const sil_csv_cell next = sil_csv_next_cell(&reader);
        double value;
        if (next.length == 0 || parse_cell(next, &value)) {
            continue;
        }
        // A title may be a date or a version, but does not fill a row with them.
        const bool is_damaged = is_error_value(next, shape.cells == 1) ||
                                (shape.cells >= columns && is_damaged_number(next, labels));
        damaged += is_damaged;
        words += !is_damaged;
    }
    return damaged + shape.numbers > words ? damaged : 0;
}

// A row without one good number shows its separator only by its damaged cells.
static bool find_damaged_row(sil_csv *csv, sil_csv_labels labels) {
    size_t most = 0;
    for (const char *separator = SIL_CSV_SEPARATORS; *separator != '\0'; separator++) {
        const size_t damaged = count_damaged(csv->next, *separator, csv->columns, labels);
        if (damaged > most) {
            most = damaged;
            csv->separator = *separator;
        }
    }
    return most > 0;
}

// Each line up to the first row is tried with every separator, which is slow, so their size is
// limited.
static size_t opening_limit(size_t columns) {
    return ((size_t)256 << 10) + (columns < SIZE_MAX / 128 ? 64 * columns : SIZE_MAX / 2);
}

bool sil_csv_start(const char *text, size_t columns, sil_csv_labels labels, sil_csv *csv,
                   sil_error *error) {
    *csv = (sil_csv){
        .columns = columns, .width = columns, .text = text, .next = text, .separator = ','};
    for (; *csv->next != '\0'; csv->next = line_after(csv->next), csv->line++) {
        if ((size_t)(line_after(csv->next) - text) > opening_limit(columns)) {
            return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                               "line %zu: no row of %zu numbers ends in the first %zu bytes",
                               csv->line + 1, columns, opening_limit(columns));
        }
        if (is_blank(csv->next)) {
            continue;
        }
        csv->separator = separator_of(csv->next, columns);
        if (is_row(csv->next, csv->separator, columns) || find_damaged_row(csv, labels)) {
            break;
        }
        csv->last_words_line = csv->line + 1;
    }
    return true;
}

bool sil_csv_next_heading(const sil_csv *csv, sil_csv_heading *heading) {
    const char *const line = heading->text == NULL ? csv->text : line_after(heading->text);
    if (line >= csv->next) {
        return false;
    }
    const bool comments = is_comment(line);
    *heading = (sil_csv_heading){.text = comments ? line + strspn(line, "# ") : line,
                                 .line = heading->line + 1,
                                 .is_comment = comments};
    return true;
}

size_t sil_csv_count_cells(const char *line, char separator) {
    return shape_of(line, separator).cells;
}

static bool read_number(sil_csv *csv, sil_csv_cell number, double *value, sil_error *error) {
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
    sil_csv_cells reader = {line, csv->separator};
    size_t filled = 0;
    size_t cells = 0;
    for (size_t index = 0; reader.at != NULL; index++) {
        const sil_csv_cell next = sil_csv_next_cell(&reader);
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
