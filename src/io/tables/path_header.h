// What a path file's header says: which column is which, and in what unit.
#ifndef SIL_IO_TABLES_PATH_HEADER_H
#define SIL_IO_TABLES_PATH_HEADER_H

#include "io/tables/csv.h"

typedef enum sil_path_column {
    SIL_COLUMN_T,
    SIL_COLUMN_X,
    SIL_COLUMN_Y,
    SIL_COLUMN_ROTATION,
    SIL_COLUMN_SCALE,
    SIL_COLUMN_AMOUNT
} sil_path_column;

enum { SIL_NEEDED_COLUMNS = SIL_COLUMN_Y + 1, SIL_PATH_COLUMNS = SIL_COLUMN_AMOUNT + 1 };

extern const char *const sil_path_column_names[SIL_PATH_COLUMNS];

typedef struct sil_path_header {
    sil_path_column columns[SIL_PATH_COLUMNS]; // Of each value in a row from `sil_csv_read_row`.
    char note[256];                            // What had to be assumed, or empty.
} sil_path_header;

// Call it straight after `sil_csv_start`. It tells `csv` which cells to read, and fails if a name
// or a unit shows that the table would be misread.
bool sil_read_path_header(sil_csv *csv, sil_path_header *header, sil_error *error);

#endif
