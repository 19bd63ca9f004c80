// The frame of a recording, whatever its records mean.
#include <string.h>
#include <sys/stat.h>

#include "io/binary/recording_file.h"
#include "io/text_file.h"
#include "scratch.h"

// The header has two words, and each record a head, its content and a checksum.
enum { WORD = 8, HEADER_END = 2 * WORD, FIRST_END = 5 * WORD, FILE_END = 7 * WORD };

static void put_number(sil_writer *writer, const void *number) {
    sil_put_word(writer, *(const uint64_t *)number);
}

static void write_recording(uint8_t bytes[FILE_END]) {
    sil_record_writer writer;
    assert_true(sil_start_records("run", &writer, NULL));
    assert_true(sil_write_record(&writer, 5, 3, put_number, &(uint64_t){42}, NULL));
    assert_false(sil_is_recording("run"));
    assert_true(sil_publish_records(&writer, NULL));
    assert_true(sil_is_recording("run"));
    assert_true(sil_write_record(&writer, SIL_RECORD_END, 4, NULL, NULL, NULL));
    assert_true(sil_finish_records(&writer, NULL));
    sil_text file;
    assert_true(sil_read_file("run", FILE_END + 1, &file, NULL));
    assert_int_equal(file.length, FILE_END);
    memcpy(bytes, file.chars, FILE_END);
    sil_free_text(&file);
}

static bool load(const uint8_t *bytes, size_t size, sil_record_reader *reader, sil_error *error) {
    FILE *const file = fopen("copy", "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return sil_load_records("copy", reader, error);
}

static void a_file_cut_at_any_byte_gives_its_whole_records(NO_STATE) {
    enter_scratch();
    uint8_t bytes[FILE_END];
    write_recording(bytes);
    for (size_t size = HEADER_END; size <= FILE_END; size++) {
        sil_record_reader reader;
        assert_true(load(bytes, size, &reader, NULL));
        assert_int_equal(reader.is_cut_short, size < FILE_END);
        assert_int_equal(reader.ticks, 3 * (size >= FIRST_END) + 4 * (size == FILE_END));
        sil_record record;
        assert_int_equal(sil_next_record(&reader, &record), size >= FIRST_END);
        assert_true(size < FIRST_END || (record.kind == 5 && sil_take_word(&record.content) == 42));
        sil_free_records(&reader);
    }
}

static void a_change_of_any_bit_in_a_record_is_noticed(NO_STATE) {
    enter_scratch();
    uint8_t bytes[FILE_END + 1] = {0};
    write_recording(bytes);
    sil_record_reader reader;
    sil_error error;
    for (int bit = 8 * HEADER_END; bit < 8 * FILE_END; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        assert_false(load(bytes, FILE_END, &reader, &error));
        assert_contains(error.message, bit < 8 * FIRST_END ? "at byte 16, after tick 0"
                                                           : "at byte 40, after tick 3");
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    assert_false(load(bytes, FILE_END + 1, &reader, &error));
    assert_contains(error.message, "more bytes follow");
    bytes[WORD] = 0;
    assert_false(load(bytes, FILE_END, &reader, &error));
    assert_contains(error.message, "version 0");
}

static void a_recording_replaces_only_a_recording_or_an_empty_file(NO_STATE) {
    enter_scratch();
    put_file("empty", "");
    put_file("fire.json", "{\"speed\": 1}");
    assert_true(sil_check_recording_path("empty", NULL));
    assert_false(sil_check_recording_path("fire.json", NULL));

    sil_record_writer writer;
    sil_error error;
    assert_false(sil_start_records("absent/run", &writer, &error));
    assert_contains(error.message, "absent/run: ");
    assert_true(sil_start_records("taken", &writer, NULL));
    assert_int_equal(mkdir("taken", 0700), 0);
    assert_false(sil_publish_records(&writer, &error));
    assert_contains(error.message, "taken: cannot write it");
    sil_drop_records(&writer);
}

TEST_MAIN(TEST(a_file_cut_at_any_byte_gives_its_whole_records),
          TEST(a_change_of_any_bit_in_a_record_is_noticed),
          TEST(a_recording_replaces_only_a_recording_or_an_empty_file))
