#include "core/words.h"

#include "core/error.h"
#include "core/hash.h"

#include <inttypes.h>
#include <string.h>

static const size_t word_size = sizeof(uint64_t);

enum { FRAME_WORDS = SIL_FRAME_SIZE / sizeof(uint64_t) };

static uint64_t word_from(const uint8_t *bytes, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word |= (uint64_t)bytes[i] << (8 * i);
    }
    return word;
}

// Spelt out, since compilers see one load in this and not in a loop.
static uint64_t whole_word_from(const uint8_t *b) {
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

void sil_put_word(sil_writer *writer, uint64_t word) {
    if (writer->bytes != NULL) {
        uint8_t *const to = writer->bytes + writer->size;
        for (size_t i = 0; i < word_size; i++) {
            to[i] = (uint8_t)(word >> (8 * i));
        }
    }
    writer->size += word_size;
    const uint64_t turned = writer->hash << 27 | writer->hash >> 37;
    writer->hash = turned * SIL_GOLDEN_64 + sil_mix64(word + SIL_GOLDEN_64);
}

void sil_put_double(sil_writer *writer, double value) {
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    sil_put_word(writer, word);
}

void sil_put_vec2(sil_writer *writer, sil_vec2 value) {
    sil_put_word(writer, wf_to_bits(value.x) | (uint64_t)wf_to_bits(value.y) << 32);
}

void sil_put_bytes(sil_writer *writer, const uint8_t *bytes, size_t size) {
    sil_put_word(writer, size);
    for (size_t at = 0; at < size; at += word_size) {
        sil_put_word(writer, word_from(bytes + at, size - at < word_size ? size - at : word_size));
    }
}

void sil_put_text(sil_writer *writer, const char *text) {
    sil_put_bytes(writer, (const uint8_t *)text, strlen(text));
}

uint64_t sil_writer_checksum(const sil_writer *writer) {
    return sil_mix64(writer->hash);
}

sil_reader sil_take_words(sil_reader *reader, uint64_t count) {
    if (reader->failed || count > reader->size / word_size) {
        reader->failed = true;
        return (sil_reader){.failed = true};
    }
    const sil_reader part = {.bytes = reader->bytes, .size = (size_t)count * word_size};
    reader->bytes += part.size;
    reader->size -= part.size;
    return part;
}

uint64_t sil_take_word(sil_reader *reader) {
    const sil_reader word = sil_take_words(reader, 1);
    return word.failed ? 0 : whole_word_from(word.bytes);
}

uint64_t sil_take_at_most(sil_reader *reader, uint64_t most) {
    const uint64_t word = sil_take_word(reader);
    reader->failed |= word > most;
    return reader->failed ? 0 : word;
}

bool sil_take_bool(sil_reader *reader) {
    return sil_take_at_most(reader, 1) != 0;
}

double sil_take_double(sil_reader *reader) {
    const uint64_t word = sil_take_word(reader);
    double value;
    memcpy(&value, &word, sizeof value);
    return value;
}

sil_vec2 sil_take_vec2(sil_reader *reader) {
    const uint64_t word = sil_take_word(reader);
    return (sil_vec2){wf_from_bits((uint32_t)word), wf_from_bits((uint32_t)(word >> 32))};
}

const uint8_t *sil_take_bytes(sil_reader *reader, size_t *size) {
    const uint64_t length = sil_take_at_most(reader, reader->size);
    const sil_reader part = sil_take_words(reader, (length + word_size - 1) / word_size);
    *size = part.failed ? 0 : (size_t)length;
    return part.bytes;
}

void sil_take_text(sil_reader *reader, char *text, size_t capacity) {
    size_t length;
    const uint8_t *const bytes = sil_take_bytes(reader, &length);
    memset(text, 0, capacity);
    if (length >= capacity || (length > 0 && memchr(bytes, '\0', length) != NULL)) {
        reader->failed = true;
    } else if (length > 0) {
        memcpy(text, bytes, length);
    }
}

static uint64_t kind_word(const sil_snapshot_format *format) {
    return whole_word_from((const uint8_t *)format->kind);
}

static sil_writer start_frame(const sil_snapshot_format *format, uint8_t *buffer, size_t size) {
    sil_writer writer = {0};
    writer.bytes = buffer;
    sil_put_word(&writer, kind_word(format));
    sil_put_word(&writer, format->version);
    sil_put_word(&writer, size);
    return writer;
}

size_t sil_write_snapshot(const sil_snapshot_format *format, sil_content_fn *put_content,
                          const void *object, uint8_t *buffer, size_t capacity) {
    sil_writer writer = {0};
    put_content(&writer, object);
    const size_t size = writer.size + SIL_FRAME_SIZE;
    if (size <= capacity) {
        writer = start_frame(format, buffer, size);
        put_content(&writer, object);
        sil_put_word(&writer, sil_writer_checksum(&writer));
    }
    return size;
}

// The words are dealt out to four lanes in turn. Each lane keeps their sum, which any one change
// alters, and the sum of its sums, which depends on their order. The running checksum then takes
// those eight sums and the words that are left over.
static uint64_t checksum_of(const sil_snapshot_format *format, const uint8_t *bytes, size_t size) {
    enum { LANES = 4 };
    sil_writer hasher = {0};
    size_t at = 0;
    if (format->is_summed) {
        uint64_t sums[2][LANES] = {{0}};
        for (; at + LANES * word_size <= size; at += LANES * word_size) {
            uint64_t words[LANES];
            memcpy(words, bytes + at, sizeof words);
            for (int lane = 0; lane < LANES; lane++) {
                sums[0][lane] += words[lane];
                sums[1][lane] += sums[0][lane];
            }
        }
        for (int i = 0; i < 2 * LANES; i++) {
            sil_put_word(&hasher, sums[i / LANES][i % LANES]);
        }
    }
    for (; at < size; at += word_size) {
        sil_put_word(&hasher, whole_word_from(bytes + at));
    }
    return sil_writer_checksum(&hasher);
}

void sil_seal_snapshot(const sil_snapshot_format *format, uint8_t *buffer, size_t size) {
    sil_writer writer = start_frame(format, buffer, size);
    writer.size = size - word_size;
    sil_put_word(&writer, checksum_of(format, buffer, writer.size));
}

static bool has_right_checksum(const sil_snapshot_format *format, const uint8_t *bytes,
                               size_t size) {
    return size % word_size == 0 && checksum_of(format, bytes, size - word_size) ==
                                        whole_word_from(bytes + size - word_size);
}

bool sil_open_snapshot(const sil_snapshot_format *format, const uint8_t *bytes, size_t size,
                       sil_reader *content, sil_error *error) {
    if (size < FRAME_WORDS * word_size) {
        return SIL_FAIL(error, "the snapshot is truncated: it has only %d bytes", (int)size);
    }
    sil_reader reader = {.bytes = bytes, .size = size};
    if (sil_take_word(&reader) != kind_word(format)) {
        return SIL_FAIL(error, "these bytes are not a snapshot of a %s", format->name);
    }
    const uint64_t version = sil_take_word(&reader);
    if (version < 1 || version > format->version) {
        return SIL_FAIL(error,
                        "the snapshot has version %" PRIu64 "; this library reads 1 to %" PRIu64,
                        version, format->version);
    }
    const uint64_t saved_size = sil_take_word(&reader);
    if (saved_size > size) {
        return SIL_FAIL(error, "the snapshot is truncated: it has %" PRIu64 " of %" PRIu64 " bytes",
                        (uint64_t)size, saved_size);
    }
    // More bytes may follow, so that a caller can pass a whole buffer.
    if (saved_size < FRAME_WORDS * word_size ||
        !has_right_checksum(format, bytes, (size_t)saved_size)) {
        return SIL_FAIL(error, "the snapshot is corrupt: its checksum does not match");
    }
    *content = sil_take_words(&reader, saved_size / word_size - FRAME_WORDS);
    return true;
}

bool sil_close_snapshot(const sil_reader *content, sil_error *error) {
    return (!content->failed && content->size == 0) ||
           SIL_FAIL(error, "the snapshot is malformed: its content and its size disagree");
}
