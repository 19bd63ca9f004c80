// A header is read in three steps:
// 1. Each cell of a line, its "title", is matched to a column by its words: "PosX" to x.
// 2. Of the lines above the numbers, the one with the most matches is taken as the header.
// 3. The units in and below the header are checked. A wrong unit is refused, and a doubtful one
//    gets a note.
#include "io/tables/path_header.h"

#include <stdarg.h>
#include <string.h>

#include "core/error.h"
#include "io/text_file.h"

// A cell with more words than these is taken as part of a sentence, not as a column's name.
enum { MOST_WORDS = 6, MOST_UNIT_WORDS = 2 };

const char *const sil_path_column_names[SIL_PATH_COLUMNS] = {
    "t", "x", "y", "rotation_degrees", "scale", "amount"};

// Each list has a space before and after each word. One that ends in * is the start of a word.
static const char time_words[] = " t time times elapsed timestamp ";
static const char count_words[] = " frame frames tick ticks ";
static const char x_words[] = " x posx xpos ";
static const char y_words[] = " y posy ypos ";
static const char position_words[] =
    " x y posx xpos posy ypos pos position coord coordinate location world in m px units ";

// A word that is in none of a column's lists gets a note, so `wrong` need not be complete.
static const struct vocabulary {
    const char *meaning;       // For messages.
    const char *plain;         // Words that say nothing of the unit.
    const char *right, *wrong; // Words for the unit that is expected, and for other units.
} vocabularies[SIL_PATH_COLUMNS] = {
    [SIL_COLUMN_T] = {"seconds", " t time times elapsed in ", " s sec secs second seconds ",
                      " ms msec* milli* us usec* \xc2\xb5s \xce\xbcs micro* ns nsec* nano* min mins"
                      " minute minutes h hr hrs hour hours day days frame frames tick ticks "},
    [SIL_COLUMN_X] = {"x", position_words, " ", " "},
    [SIL_COLUMN_Y] = {"y", position_words, " ", " "},
    [SIL_COLUMN_ROTATION] = {"degrees", " rotation in ", " deg degree degrees \xc2\xb0 ",
                             " rad rads radian radians turn turns rev revs revolutions "},
    [SIL_COLUMN_SCALE] = {"a factor", " scale factor ", " ", " % percent "},
    [SIL_COLUMN_AMOUNT] = {"a share from 0 to 1", " amount 0 1 ", " ", " % percent "},
};

static bool is_listed(sil_csv_cell word, const char *list) {
    for (const char *at = list + 1; *at != '\0'; at = strchr(at, ' ') + 1) {
        char entry[16] = "";
        const size_t length = strcspn(at, " *");
        memcpy(entry, at, length);
        if ((word.length == length || at[length] == '*') && sil_csv_starts_with(word, entry)) {
            return true;
        }
    }
    return false;
}

typedef enum letter_kind { GAP, LOWER, UPPER, DIGIT } letter_kind;

static letter_kind kind_at(sil_csv_cell cell, size_t at) {
    const unsigned char letter = at < cell.length ? (unsigned char)cell.text[at] : ' ';
    if (letter >= 'A' && letter <= 'Z') {
        return UPPER;
    }
    if (letter >= '0' && letter <= '9') {
        return DIGIT;
    }
    return (letter >= 'a' && letter <= 'z') || letter >= 0x80 || letter == '%' ? LOWER : GAP;
}

// Takes the first word off `rest`. PosX, XPos, pos_x and pos.x have two each.
static bool next_word(sil_csv_cell *rest, sil_csv_cell *word) {
    size_t start = 0;
    while (start < rest->length && kind_at(*rest, start) == GAP) {
        start++;
    }
    size_t end = start;
    while (end < rest->length) {
        const letter_kind last = kind_at(*rest, end++);
        const letter_kind next = kind_at(*rest, end);
        const bool is_capital = last == UPPER && next == LOWER;
        if ((next != last && !is_capital) || (next == UPPER && kind_at(*rest, end + 1) == LOWER)) {
            break;
        }
    }
    *word = (sil_csv_cell){rest->text + start, end - start};
    *rest = (sil_csv_cell){rest->text + end, rest->length - end};
    return end > start;
}

// How surely a cell names a column, from the least to the most.
typedef enum match {
    NO_MATCH,
    BY_WRONG_UNIT,  // "frame" for t
    BY_WORD,        // "mouse x"
    BY_KNOWN_WORDS, // "position.x"
    BY_SHORT_NAME,  // "time" for t
    BY_NAME         // "x", "X (m)"
} match;

typedef struct title {
    sil_csv_cell text;
    sil_path_column column;
    match match;
    size_t index;
    bool is_repeated;
} title;

// "X" and "x (m)" both have the name x.
static bool has_name(sil_csv_cell text, const char *name) {
    const size_t length = strlen(name);
    return sil_csv_starts_with(text, name) &&
           (text.length == length || strchr(" ([", text.text[length]) != NULL);
}

// Whether another word follows x or y, as in "X Velocity". A unit in brackets does not count.
static bool is_qualified(sil_csv_cell text, sil_path_column column) {
    size_t at = 1;
    while (at < text.length && text.text[at] == ' ') {
        at++;
    }
    return (column == SIL_COLUMN_X || column == SIL_COLUMN_Y) && kind_at(text, at) != GAP;
}

static title title_by_words(sil_csv_cell text) {
    const struct vocabulary *const clock = &vocabularies[SIL_COLUMN_T];
    bool has_x = false, has_y = false, has_time = false, has_seconds = false, has_other = false;
    bool is_position = true;
    size_t count = 0;
    for (sil_csv_cell rest = text, word; count <= MOST_WORDS && next_word(&rest, &word); count++) {
        has_x |= is_listed(word, x_words);
        has_y |= is_listed(word, y_words);
        is_position &= is_listed(word, position_words);
        has_time |= is_listed(word, time_words);
        has_seconds |= is_listed(word, clock->right);
        // An h by itself is more often a height than hours.
        has_other |= word.length > 1 && is_listed(word, clock->wrong);
    }
    title result = {.text = text, .column = SIL_COLUMN_T};
    if (count > MOST_WORDS || (has_x && has_y)) {
        return result;
    }
    if (has_x || has_y) {
        result.column = has_x ? SIL_COLUMN_X : SIL_COLUMN_Y;
        result.match = is_position ? BY_KNOWN_WORDS : BY_WORD;
    } else if (has_time || (count <= MOST_UNIT_WORDS && (has_seconds || has_other))) {
        result.match = has_other ? BY_WRONG_UNIT : has_seconds ? BY_KNOWN_WORDS : BY_WORD;
    }
    return result;
}

static const char *short_name_of(sil_path_column column) {
    return column == SIL_COLUMN_T ? "time" : column == SIL_COLUMN_ROTATION ? "rotation" : NULL;
}

static title title_of(sil_csv_cell text) {
    for (int i = 0; i < SIL_PATH_COLUMNS; i++) {
        const sil_path_column column = (sil_path_column)i;
        if (has_name(text, sil_path_column_names[i]) && !is_qualified(text, column)) {
            return (title){.text = text, .column = column, .match = BY_NAME};
        }
        if (short_name_of(column) != NULL && has_name(text, short_name_of(column))) {
            return (title){.text = text, .column = column, .match = BY_SHORT_NAME};
        }
    }
    return title_by_words(text);
}

// A line above the numbers, taken as their header.
typedef struct header_line {
    sil_csv_heading heading;
    char separator;
    size_t cells;
    title titles[SIL_PATH_COLUMNS]; // The surest for each column.
    size_t found;                   // How many of t, x and y have a title.
    size_t named;                   // How many of those titles are the column's own name.
} header_line;

static header_line read_titles(sil_csv_heading heading, char separator) {
    header_line line = {.heading = heading,
                        .separator = separator,
                        .cells = sil_csv_count_cells(heading.text, separator)};
    sil_csv_cells reader = {heading.text, separator};
    for (size_t index = 0; reader.at != NULL; index++) {
        title next = title_of(sil_csv_next_cell(&reader));
        title *const best = &line.titles[next.column];
        next.index = index;
        if (next.match > best->match) {
            *best = next;
        } else if (next.match == best->match && next.match != NO_MATCH) {
            best->is_repeated = true;
        }
    }
    for (size_t i = 0; i < SIL_NEEDED_COLUMNS; i++) {
        // Of x1 and x2, neither is known to be x.
        if (line.titles[i].is_repeated && line.titles[i].match < BY_SHORT_NAME) {
            line.titles[i] = (title){0};
        }
        line.found += line.titles[i].match != NO_MATCH;
        line.named += line.titles[i].match >= BY_SHORT_NAME;
    }
    return line;
}

// A title or a comment may hold a name by chance, so the less a line looks like a header, the more
// names it needs.
static bool may_be_header(const header_line *line, const sil_csv *csv, size_t row_cells) {
    const bool fits_rows = line->cells == row_cells;
    if (line->separator != csv->separator) {
        return line->found == SIL_NEEDED_COLUMNS;
    }
    if (line->heading.is_comment) {
        return fits_rows && line->found > 1;
    }
    return fits_rows || line->named > 1 || (line->cells > row_cells && line->separator != ' ');
}

// The line with the most names, so that titles may come before it and units after it. NumPy writes
// its header as a comment, and perhaps with another separator than that of the numbers.
static header_line find_header(const sil_csv *csv) {
    const size_t row_cells = sil_csv_count_cells(csv->next, csv->separator);
    header_line best = {0};
    for (sil_csv_heading heading = {0}; sil_csv_next_heading(csv, &heading);) {
        for (const char *separator = SIL_CSV_SEPARATORS; *separator != '\0'; separator++) {
            if (*separator != csv->separator &&
                sil_csv_count_cells(heading.text, *separator) != row_cells) {
                continue;
            }
            const header_line line = read_titles(heading, *separator);
            const size_t score = line.found + line.named;
            const bool is_better = best.heading.line == heading.line && *separator != csv->separator
                                       ? score > best.found + best.named
                                       : score >= best.found + best.named;
            if (is_better && may_be_header(&line, csv, row_cells)) {
                best = line;
            }
        }
    }
    return best;
}

// Leaves out a note for which there is no room.
static void add_note(sil_path_header *header, const char *format, ...) SIL_PRINTF(2);
static void add_note(sil_path_header *header, const char *format, ...) {
    char note[sizeof header->note];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    const size_t used = strlen(header->note);
    if (used + strlen("; ") + strlen(note) < sizeof header->note) {
        const size_t gap = used > 0 ? strlen("; ") : 0;
        memcpy(header->note + used, "; ", gap);
        memcpy(header->note + used + gap, note, strlen(note) + 1);
    }
}

static sil_excerpt excerpt_of(sil_csv_cell cell) {
    return sil_excerpt_of(cell.text, cell.length);
}

typedef struct unit_words {
    sil_csv_cell wrong; // Empty unless it is known to be another than the column's.
    bool is_right, has_unknown_word;
} unit_words;

static unit_words unit_of(sil_csv_cell text, sil_path_column column) {
    const struct vocabulary *const words = &vocabularies[column];
    unit_words result = {0};
    for (sil_csv_cell rest = text, word; next_word(&rest, &word);) {
        if (is_listed(word, " time ") && is_listed(result.wrong, count_words)) {
            // A frame_time is not a count of frames.
            result = (unit_words){.has_unknown_word = true};
        } else if (is_listed(word, words->right)) {
            result.is_right = true;
        } else if (!result.is_right && result.wrong.length == 0 && is_listed(word, words->wrong)) {
            result.wrong = word;
        } else if (!is_listed(word, words->plain)) {
            result.has_unknown_word = true;
        }
    }
    return result;
}

static sil_csv_cell cell_at(const char *line, char separator, size_t index) {
    sil_csv_cells reader = {line, separator};
    for (; index > 0 && reader.at != NULL; index--) {
        sil_csv_next_cell(&reader);
    }
    return reader.at != NULL ? sil_csv_next_cell(&reader) : (sil_csv_cell){"", 0};
}

static bool refuse_unit(const title *named, sil_csv_cell wrong, size_t line, sil_error *error) {
    const sil_path_column column = named->column;
    const char *const name =
        named->match == BY_SHORT_NAME ? short_name_of(column) : sil_path_column_names[column];
    return SIL_FAIL(error, "line %zu: %s is in %s; expected %s", line, name, excerpt_of(wrong).text,
                    vocabularies[column].meaning);
}

// A unit stands in the column's title, or in a line between the header and the numbers.
static bool check_unit(const sil_csv *csv, const header_line *line, const title *named,
                       sil_path_header *header, sil_error *error) {
    const sil_path_column column = named->column;
    const bool is_position = column == SIL_COLUMN_X || column == SIL_COLUMN_Y;
    for (sil_csv_heading at = line->heading;;) {
        const bool is_title = at.line == line->heading.line;
        const bool is_remark =
            at.is_comment && sil_csv_count_cells(at.text, line->separator) != line->cells;
        const sil_csv_cell text = cell_at(at.text, line->separator, named->index);
        const unit_words said = is_title || !is_remark ? unit_of(text, column) : (unit_words){0};
        if (said.wrong.length > 0 && is_title && named->match < BY_SHORT_NAME) {
            return SIL_FAIL(error,
                            "line %zu: the time is given as %s; expected a column t, in seconds",
                            at.line, excerpt_of(text).text);
        }
        if (said.wrong.length > 0) {
            return refuse_unit(named, said.wrong, at.line, error);
        }
        // A position may be in any unit, which is then the world's. A column without a name has
        // the note on the order.
        const bool is_doubtful = is_position ? is_title && named->match == BY_WORD
                                             : !is_title || named->match != NO_MATCH;
        if (said.has_unknown_word && is_doubtful) {
            add_note(header, "line %zu: \"%s\" is read as %s", at.line, excerpt_of(text).text,
                     vocabularies[column].meaning);
        }
        if (!sil_csv_next_heading(csv, &at)) {
            return true;
        }
    }
}

// Without a name for each of t, x and y, the columns are in their usual order.
static bool check_order(const header_line *line, const title *titles, size_t count,
                        sil_path_header *header, sil_error *error) {
    size_t missing = 0;
    while (titles[missing].match != NO_MATCH) {
        missing++;
    }
    for (size_t i = 0; i < count; i++) {
        if (titles[i].match != NO_MATCH && titles[i].index != i) {
            return SIL_FAIL(error, "line %zu: the header has a column %s but none named %s",
                            line->heading.line, excerpt_of(titles[i].text).text,
                            sil_path_column_names[missing]);
        }
    }
    const char *const text = line->heading.text;
    add_note(header,
             "line %zu: \"%s\" does not name t, x and y, so the columns are read in that "
             "order, with t in seconds",
             line->heading.line, sil_excerpt_of(text, strcspn(text, "\n")).text);
    return true;
}

// Other columns are ignored. One such as "angle" was probably meant as the rotation, scale or
// amount, so it gets a note.
static void note_unread_controls(const header_line *line, sil_path_header *header) {
    static const char *const likely[SIL_PATH_COLUMNS] = {[SIL_COLUMN_ROTATION] =
                                                             " rot rotat* angle* heading yaw ",
                                                         [SIL_COLUMN_SCALE] = " scale* ",
                                                         [SIL_COLUMN_AMOUNT] = " amount* "};
    for (size_t column = SIL_NEEDED_COLUMNS; column < SIL_PATH_COLUMNS; column++) {
        bool is_settled = line->titles[column].match != NO_MATCH;
        sil_csv_cells reader = {line->heading.text, line->separator};
        while (!is_settled && reader.at != NULL) {
            const sil_csv_cell text = sil_csv_next_cell(&reader);
            for (sil_csv_cell rest = text, word; !is_settled && next_word(&rest, &word);) {
                is_settled = is_listed(word, likely[column]);
            }
            if (is_settled) {
                add_note(header, "line %zu: \"%s\" is not read; to use it, name it %s",
                         line->heading.line, excerpt_of(text).text, sil_path_column_names[column]);
            }
        }
    }
}

// A row such as "-,-,-" under the header may be an underline or units, but also missing values.
static void note_placeholders(const sil_csv *csv, const header_line *line,
                              sil_path_header *header) {
    for (sil_csv_heading at = line->heading; sil_csv_next_heading(csv, &at);) {
        sil_csv_cell row = {at.text, strcspn(at.text, "\n")};
        sil_csv_cell word;
        if (!at.is_comment && sil_csv_count_cells(at.text, line->separator) > 0 &&
            !next_word(&row, &word)) {
            add_note(header, "line %zu has no number, and is passed over", at.line);
            return;
        }
    }
}

bool sil_read_path_header(sil_csv *csv, sil_path_header *header, sil_error *error) {
    *header = (sil_path_header){.columns = {SIL_COLUMN_T, SIL_COLUMN_X, SIL_COLUMN_Y}};
    const header_line line = find_header(csv);
    if (line.heading.text == NULL || *csv->next == '\0') {
        return true;
    }
    title titles[SIL_PATH_COLUMNS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < SIL_PATH_COLUMNS; i++) {
        title next = line.titles[i];
        if (next.is_repeated) {
            return SIL_FAIL(error, "line %zu: two columns are named %s", line.heading.line,
                            sil_path_column_names[i]);
        }
        if (i < SIL_NEEDED_COLUMNS || next.match != NO_MATCH) {
            next.column = (sil_path_column)i;
            next.index = next.match != NO_MATCH ? next.index : i;
            header->columns[count] = next.column;
            csv->picked[count] = next.index;
            titles[count++] = next;
        }
    }
    csv->is_picking = line.found == SIL_NEEDED_COLUMNS;
    csv->columns = count;
    csv->width = csv->is_picking ? line.cells : count;
    if (!csv->is_picking && !check_order(&line, titles, count, header, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_unit(csv, &line, &titles[i], header, error)) {
            return false;
        }
    }
    note_unread_controls(&line, header);
    note_placeholders(csv, &line, header);
    return true;
}
