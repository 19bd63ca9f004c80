// The frame of a snapshot: kind, version, size, content and checksum, in little-endian words.
#include "support/support.h"

#include "core/words.h"

enum { SIZE_AT = 16, WHOLE_SIZE = 48 };

static const sil_snapshot_format format = {"TESTPAIR", "pair", 1, false};

static void put_pair(sil_writer *writer, const void *object) {
    (void)object;
    sil_put_word(writer, 3);
    sil_put_word(writer, 4);
}

static void a_snapshot_closes_only_when_all_its_content_and_no_more_was_read(NO_STATE) {
    uint8_t bytes[WHOLE_SIZE];
    assert_int_equal(sil_write_snapshot(&format, put_pair, NULL, bytes, sizeof bytes), WHOLE_SIZE);
    for (int count = 0; count <= 3; count++) {
        sil_reader content;
        assert_true(sil_open_snapshot(&format, bytes, sizeof bytes, &content, NULL));
        for (int i = 0; i < count; i++) {
            assert_int_equal(sil_take_word(&content), i < 2 ? 3 + i : 0);
        }
        assert_int_equal(sil_close_snapshot(&content, NULL), count == 2);
    }
}

static void every_wrong_size_in_the_frame_is_refused(NO_STATE) {
    uint8_t bytes[WHOLE_SIZE + 16] = {0};
    sil_write_snapshot(&format, put_pair, NULL, bytes, sizeof bytes);
    for (int size = 0; size <= UINT8_MAX; size++) {
        bytes[SIZE_AT] = (uint8_t)size;
        sil_reader content;
        assert_int_equal(sil_open_snapshot(&format, bytes, sizeof bytes, &content, NULL),
                         size == WHOLE_SIZE);
    }
}

TEST_MAIN(TEST(a_snapshot_closes_only_when_all_its_content_and_no_more_was_read),
          TEST(every_wrong_size_in_the_frame_is_refused))
