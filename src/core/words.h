// Saved state as 64-bit little-endian words, with a running checksum.
#ifndef SIL_CORE_WORDS_H
#define SIL_CORE_WORDS_H

#include "sillage/base.h"

#include <string.h>

// Starts as zeros, which only counts and hashes, or with `bytes` and room for all that is put.
typedef struct sil_writer {
    uint8_t *bytes;
    size_t size;
    uint64_t hash;
} sil_writer;

void sil_put_word(sil_writer *writer, uint64_t word);
void sil_put_double(sil_writer *writer, double value);
void sil_put_vec2(sil_writer *writer, sil_vec2 value);
// Its length, then its bytes, padded with zeros to whole words.
void sil_put_bytes(sil_writer *writer, const uint8_t *bytes, size_t size);
void sil_put_text(sil_writer *writer, const char *text);

// Of all that was put. A change to any one word changes it.
uint64_t sil_writer_checksum(const sil_writer *writer);

// Reading past the end, or a value that cannot be, gives zeros and sets `failed`.
typedef struct sil_reader {
    const uint8_t *bytes;
    size_t size; // Of what is left.
    bool failed;
} sil_reader;

uint64_t sil_take_word(sil_reader *reader);
uint64_t sil_take_at_most(sil_reader *reader, uint64_t most);
bool sil_take_bool(sil_reader *reader);
double sil_take_double(sil_reader *reader);
sil_vec2 sil_take_vec2(sil_reader *reader);
// The next `count` words, as a reader of their own.
sil_reader sil_take_words(sil_reader *reader, uint64_t count);
// Points into the reader's bytes.
const uint8_t *sil_take_bytes(sil_reader *reader, size_t *size);
// Fills the rest of `text` with zeros.
void sil_take_text(sil_reader *reader, char *text, size_t capacity);

// The next `size` bytes as they are. Their number must be a multiple of 8.
static inline const uint8_t *sil_take_raw(sil_reader *reader, size_t size) {
    const uint8_t *const bytes = reader->bytes;
    reader->failed |= size > reader->size;
    if (!reader->failed) {
        reader->bytes += size;
        reader->size -= size;
    }
    return bytes;
}

static inline bool sil_take_struct(sil_reader *reader, void *to, size_t size) {
    const uint8_t *const bytes = sil_take_raw(reader, size);
    if (!reader->failed) {
        memcpy(to, bytes, size);
    }
    return !reader->failed;
}

// A snapshot is its kind (eight letters), its version, its size, its content and a checksum.
typedef struct sil_snapshot_format {
    char kind[9];
    const char *name; // For messages.
    uint64_t version; // That is written. Each earlier one must read as a special case of it.
    // Its checksum is made of plain sums, which are as quick as copying the bytes.
    bool is_summed;
} sil_snapshot_format;

// The bytes before the content, and those before and after it.
enum { SIL_FRAME_HEAD_SIZE = 24, SIL_FRAME_SIZE = 32 };

// Writes the frame around content that is already in place. `size` includes the frame.
void sil_seal_snapshot(const sil_snapshot_format *format, uint8_t *buffer, size_t size);

typedef void sil_content_fn(sil_writer *writer, const void *object);

// Returns the size, and writes only if that fits.
size_t sil_write_snapshot(const sil_snapshot_format *format, sil_content_fn *put_content,
                          const void *object, uint8_t *buffer, size_t capacity);

// Checks the frame and the checksum, and gives the content.
bool sil_open_snapshot(const sil_snapshot_format *format, const uint8_t *bytes, size_t size,
                       sil_reader *content, sil_error *error);

// Fails unless the content was read to its end and no further.
bool sil_close_snapshot(const sil_reader *content, sil_error *error);

#endif
