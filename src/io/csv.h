// Tables of numbers, as programs and spreadsheets save them.
//
// Cells are parted by commas, semicolons, tabs, bars or spaces, and may be quoted. A decimal comma
// is read wherever it cannot be a separator. Blank rows, # comments and the lines of words above
// the first row of numbers are skipped. Messages start with the line; the caller adds the file.
#ifndef SIL_IO_CSV_H
#define SIL_IO_CSV_H

#include "sillage/base.h"

enum { SIL_CSV_MOST_NAMES = 8 };

typedef struct sil_csv {
    size_t line; // Of the row last read, counted from 1.
    size_t columns;
    const char *next;
    const char *text;
    const char *header; // The line of names above the numbers, or NULL.
    size_t header_line;
    char separator;
    size_t width;                      // Cells in a row: more than `columns` if some are left out.
    bool is_picking;                   // Only the cells in `picked` are read.
    size_t picked[SIL_CSV_MOST_NAMES]; // The cell of each column.
    char decimal_mark;                 // '\0' until one is seen.
    bool is_mark_certain;
    size_t mark_line;
} sil_csv;

typedef enum sil_csv_status { SIL_CSV_ROW, SIL_CSV_END, SIL_CSV_ERROR } sil_csv_status;

// Starts on text from `sil_read_text_file`, which must outlive it, for rows of `columns` numbers.
bool sil_csv_start(const char *text, size_t columns, sil_csv *csv, sil_error *error);

// Takes for the header the line above the numbers that has the most of `names`, so that titles may
// come before it and units after it. Call it before the first row is read.
void sil_csv_find_header(sil_csv *csv, const char *const *names, size_t count);

bool sil_csv_has_name(const sil_csv *csv, const char *name);

// Whether that column is said to be in `unit`: as in "t (ms)", or in the line below the header.
bool sil_csv_has_unit(const sil_csv *csv, const char *name, const char *unit);

// Where the header has all of the `columns` names, rows are read by name and may hold other cells.
// Fails if it has some of them, but not where they would be expected.
bool sil_csv_use_names(sil_csv *csv, const char *const *names, sil_error *error);

// Fills `values` with the next row's `columns` finite numbers. Read until the end: a table whose
// commas could all be thousands separators is refused only there.
sil_csv_status sil_csv_read_row(sil_csv *csv, double *values, sil_error *error);

#endif
