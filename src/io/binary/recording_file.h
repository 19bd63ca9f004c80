// A recording's file format: a header, then records that are checked one by one, so that a file cut
// at any byte can be told from a damaged one. What the records mean is decided in player/.
#ifndef SIL_IO_BINARY_RECORDING_FILE_H
#define SIL_IO_BINARY_RECORDING_FILE_H

#include "core/words.h"
#include "io/output_file.h"

// Version 1, which is still read, has one emitter to an effect and no rotation, scale or amount.
// Version 2 has no edges, walls, flow, sources, probes, agents or notes.
enum { SIL_RECORDING_VERSION = 3 };

// The last record of a whole recording is of this kind.
enum { SIL_RECORD_END = 0 };

// Whether `path` is a regular file that starts as a recording does.
bool sil_is_recording(const char *path);

// Whether a recording could be written there now. It may replace only another recording.
bool sil_check_recording_path(const char *path, sil_error *error);

typedef struct sil_record_writer {
    sil_output output;
    uint64_t checksum;
} sil_record_writer;

// Whatever is at `path` stays until `sil_publish_records`.
bool sil_start_records(const char *path, sil_record_writer *writer, sil_error *error);

bool sil_publish_records(sil_record_writer *writer, sil_error *error);

// `ticks` have passed since the record before. `put_content` may be NULL. On return the record is
// with the operating system, and outlives a crash of the program.
bool sil_write_record(sil_record_writer *writer, uint8_t kind, uint8_t ticks,
                      sil_content_fn *put_content, const void *object, sil_error *error);

// Closes a published file, and waits for the disk.
bool sil_finish_records(sil_record_writer *writer, sil_error *error);

// Closes the file if it is open, and removes it unless it was published.
void sil_drop_records(sil_record_writer *writer);

typedef struct sil_record {
    uint8_t kind, ticks;
    int version;   // Of the file.
    size_t offset; // In the file, for messages.
    sil_reader content;
} sil_record;

typedef struct sil_record_reader {
    uint8_t *bytes;
    size_t next, end; // Offsets: of the next record, and past the last whole one.
    uint64_t ticks;   // Of all whole records.
    int version;
    bool is_cut_short;
} sil_record_reader;

// Reads the file and checks every record. Messages start with the path.
bool sil_load_records(const char *path, sil_record_reader *reader, sil_error *error);

// False past the last whole record.
bool sil_next_record(sil_record_reader *reader, sil_record *record);

void sil_free_records(sil_record_reader *reader);

#endif
