// Tables of numbers, as programs and spreadsheets save them.
//
// Cells are separated by commas, semicolons, tabs, bars or spaces, and may be quoted. A decimal
// comma is read wherever it cannot be a separator. Blank rows, # comments and the lines of words
// above the first row of numbers are skipped, but a row of errors or damaged numbers never is.
// Messages start with the line; the caller adds the file.
#ifndef SIL_IO_TABLES_CSV_H
#define SIL_IO_TABLES_CSV_H

#include "sillage/base.h"

// In the order in which they are tried. The comma comes late because it may be a decimal mark.
#define SIL_CSV_SEPARATORS ";\t|, "

enum { SIL_CSV_MOST_NAMES = 8 };

typedef struct sil_csv {
    size_t line; // Of the row last read, counted from 1.
    size_t columns;
    const char *next;
    const char *text;
    size_t last_words_line; // The last line that was skipped as a title or a header, or 0.
    char separator;
    size_t width;                      // Cells in a row: more than `columns` if some are left out.
    bool is_picking;                   // Only the cells in `picked` are read.
    size_t picked[SIL_CSV_MOST_NAMES]; // The cell of each column.
    char decimal_mark;                 // '\0' until one is seen.
    bool is_mark_certain; // Some number has shown that the mark is no thousands separator.
    size_t mark_line;     // Where the mark was first seen.
} sil_csv;

typedef enum sil_csv_status { SIL_CSV_ROW, SIL_CSV_END, SIL_CSV_ERROR } sil_csv_status;

// What may stand above a column: only a name, or also a label that starts with a number, as 2m.
typedef enum sil_csv_labels { SIL_CSV_NAMES, SIL_CSV_ANY_LABELS } sil_csv_labels;

// Starts on text from `sil_read_text_file`, which must outlive it, for rows of `columns` numbers.
bool sil_csv_start(const char *text, size_t columns, sil_csv_labels labels, sil_csv *csv,
                   sil_error *error);

// A line above the numbers.
typedef struct sil_csv_heading {
    const char *text; // After the # of a comment.
    size_t line;
    bool is_comment;
} sil_csv_heading;

// Moves to the next such line, or from a zeroed heading to the first. Call it before any row is
// read.
bool sil_csv_next_heading(const sil_csv *csv, sil_csv_heading *heading);

// Without its quotes and the blanks around it.
typedef struct sil_csv_cell {
    const char *text;
    size_t length;
} sil_csv_cell;

// The cells of one line. `at` is NULL after the last.
typedef struct sil_csv_cells {
    const char *at;
    char separator;
} sil_csv_cells;

sil_csv_cell sil_csv_next_cell(sil_csv_cells *reader);

// Up to the last that is not empty.
size_t sil_csv_count_cells(const char *line, char separator);

// The cell may be in any case; `word` is in lower case.
bool sil_csv_starts_with(sil_csv_cell cell, const char *word);

// Fills `values` with the next row's `columns` finite numbers. Read until the end: a table whose
// commas could all be thousands separators is refused only there.
sil_csv_status sil_csv_read_row(sil_csv *csv, double *values, sil_error *error);

#endif
