#include "io/binary/recording_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/text_file.h"

static const size_t word_size = sizeof(uint64_t);
static const size_t header_size = 2 * sizeof(uint64_t);
static const size_t largest_file = INT32_MAX;
static const char signature[] = "SILRECRD";

// A record is a head, its content and a checksum. The head's top 16 bits check the other 48.
// Without that, a damaged size could reach past the file's end and look like a file cut short.
static uint64_t head_of(uint8_t kind, uint8_t ticks, uint32_t content_words) {
    const uint64_t head = kind | (uint64_t)ticks << 8 | (uint64_t)content_words << 16;
    return head | ~(head ^ head >> 16 ^ head >> 32) << 48;
}

bool sil_is_recording(const char *path) {
    char start[sizeof signature] = {0};
    size_t size = word_size;
    return sil_is_regular_file(path) && sil_read_file_start(path, start, &size, NULL) &&
           size == word_size && strcmp(start, signature) == 0;
}

// `sillage --record fire.json` is an easy mistake, and must not overwrite the effect.
bool sil_check_recording_path(const char *path, sil_error *error) {
    const sil_file_info old = sil_inspect_file(path);
    if (old.kind == SIL_FILE_REGULAR && old.size > 0 && !sil_is_recording(path)) {
        return SIL_FAIL(error, "%s: it exists and is not a recording; choose another name", path);
    }
    return sil_check_output(path, error);
}

static bool append(sil_record_writer *writer, const sil_writer *words, sil_error *error) {
    FILE *const stream = writer->output.stream;
    return fwrite(words->bytes, 1, words->size, stream) == words->size ||
           SIL_FAIL_TO_WRITE(error, writer->output.path);
}

bool sil_start_records(const char *path, sil_record_writer *writer, sil_error *error) {
    *writer = (sil_record_writer){0};
    if (!sil_open_output(path, &writer->output, error)) {
        return false;
    }
    setvbuf(writer->output.stream, NULL, _IONBF, 0);
    uint8_t bytes[2 * sizeof(uint64_t)];
    sil_writer header = {.bytes = bytes};
    sil_put_word(&header,
                 sil_take_word(&(sil_reader){(const uint8_t *)signature, word_size, false}));
    sil_put_word(&header, SIL_RECORDING_VERSION);
    if (!append(writer, &header, error)) {
        sil_drop_records(writer);
        return false;
    }
    return true;
}

bool sil_publish_records(sil_record_writer *writer, sil_error *error) {
    return sil_publish_output(&writer->output, error);
}

bool sil_write_record(sil_record_writer *writer, uint8_t kind, uint8_t ticks,
                      sil_content_fn *put_content, const void *object, sil_error *error) {
    sil_writer content = {0};
    if (put_content != NULL) {
        put_content(&content, object);
    }
    // Each checksum continues the one before, so that no record can go missing unnoticed.
    sil_writer record = {.bytes = malloc(content.size + 2 * word_size), .hash = writer->checksum};
    if (record.bytes == NULL) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory to write it", writer->output.path);
    }
    sil_put_word(&record, head_of(kind, ticks, (uint32_t)(content.size / word_size)));
    if (put_content != NULL) {
        put_content(&record, object);
    }
    writer->checksum = sil_writer_checksum(&record);
    sil_put_word(&record, writer->checksum);
    const bool written = append(writer, &record, error);
    free(record.bytes);
    return written;
}

bool sil_finish_records(sil_record_writer *writer, sil_error *error) {
    return sil_commit_output(&writer->output, error);
}

void sil_drop_records(sil_record_writer *writer) {
    sil_discard_output(&writer->output);
}

// After a power cut, a file may have its full size and only zeros where its last bytes should be.
static size_t size_without_zeros(const uint8_t *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    return size;
}

// Whether the word at `offset` was only partly written: it matches `expected` as far as the file's
// first `written` bytes go, and zeros follow.
static bool is_cut_word(uint64_t word, uint64_t expected, size_t offset, size_t written) {
    const size_t kept = written > offset ? written - offset : 0;
    return kept < word_size && ((word ^ expected) & (((uint64_t)1 << 8 * kept) - 1)) == 0;
}

static bool read_header(sil_record_reader *reader, size_t size, sil_error *error) {
    const uint8_t *const bytes = reader->bytes;
    const size_t written = size_without_zeros(bytes, size);
    if (memcmp(bytes, signature, written < word_size ? written : word_size) != 0) {
        return SIL_FAIL(error,
                        "it is not a recording: those start with \"%s\", and come from "
                        "sillage --record FILE",
                        signature);
    }
    if (size < header_size || written <= word_size) {
        return true;
    }
    const uint64_t version = sil_take_word(&(sil_reader){bytes + word_size, word_size, false});
    reader->version = (uint8_t)version;
    return (version >= 1 && version <= SIL_RECORDING_VERSION) ||
           SIL_FAIL(error,
                    "the recording has version %" PRIu64
                    " and this program reads versions 1 to %d: %s",
                    version, SIL_RECORDING_VERSION,
                    version == 0 || version > UINT8_MAX ? "the file is corrupt"
                                                        : "it needs a newer Sillage");
}

static sil_record take_record(sil_reader *file, size_t offset, uint64_t *head) {
    *head = sil_take_word(file);
    return (sil_record){.kind = (uint8_t)*head,
                        .ticks = (uint8_t)(*head >> 8),
                        .offset = offset,
                        .content = sil_take_words(file, (uint32_t)(*head >> 16))};
}

static uint64_t checksum_of(uint64_t before, uint64_t head, sil_reader content) {
    sil_writer copy = {.hash = before};
    sil_put_word(&copy, head);
    while (content.size > 0) {
        sil_put_word(&copy, sil_take_word(&content));
    }
    return sil_writer_checksum(&copy);
}

static bool refuse_damage(const sil_record_reader *reader, const char *cause, sil_error *error) {
    return SIL_FAIL(error, "the recording is corrupt at byte %zu, after tick %" PRIu64 ": %s",
                    reader->end, reader->ticks, cause);
}

static bool check_records(sil_record_reader *reader, size_t size, sil_error *error) {
    const size_t written = size_without_zeros(reader->bytes, size);
    uint64_t checksum = 0;
    while (reader->is_cut_short && size >= reader->end + word_size) {
        sil_reader file = {.bytes = reader->bytes + reader->end, .size = size - reader->end};
        uint64_t head;
        const sil_record record = take_record(&file, reader->end, &head);
        const uint64_t right_head = head_of(record.kind, record.ticks, (uint32_t)(head >> 16));
        if (head != right_head) {
            return is_cut_word(head, right_head, reader->end, written) ||
                   refuse_damage(reader, "a record's head is damaged", error);
        }
        const uint64_t saved = sil_take_word(&file);
        if (file.failed) {
            return true;
        }
        checksum = checksum_of(checksum, head, record.content);
        if (checksum != saved) {
            return is_cut_word(saved, checksum, size - file.size - word_size, written) ||
                   refuse_damage(reader, "a record does not match its checksum", error);
        }
        reader->end = size - file.size;
        reader->ticks += record.ticks;
        reader->is_cut_short = record.kind != SIL_RECORD_END;
    }
    return reader->is_cut_short || reader->end == size ||
           refuse_damage(reader, "more bytes follow its end", error);
}

bool sil_load_records(const char *path, sil_record_reader *reader, sil_error *error) {
    sil_text file;
    if (!sil_read_file_with_signature(path, largest_file, signature, &file, error)) {
        return false;
    }
    *reader = (sil_record_reader){.bytes = (uint8_t *)file.chars,
                                  .next = header_size,
                                  .end = header_size,
                                  .is_cut_short = true};
    if (!read_header(reader, file.length, error) || !check_records(reader, file.length, error)) {
        sil_free_records(reader);
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    return true;
}

bool sil_next_record(sil_record_reader *reader, sil_record *record) {
    if (reader->next == reader->end) {
        return false;
    }
    sil_reader file = {.bytes = reader->bytes + reader->next, .size = reader->end - reader->next};
    uint64_t head;
    *record = take_record(&file, reader->next, &head);
    record->version = reader->version;
    reader->next += record->content.size + 2 * word_size;
    return true;
}

void sil_free_records(sil_record_reader *reader) {
    free(reader->bytes);
    *reader = (sil_record_reader){0};
}
