// The watcher. Each test takes far less than the second that a file's time resolves.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "player/watch.h"
#include "support/support.h"

static void put_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static sil_watch *watch_two_files(void) {
    put_text("a", "one");
    put_text("b", "one");
    sil_watch *watch = sil_create_watch();
    assert_true(sil_watch_add(watch, "a", NULL) && sil_watch_add(watch, "b", NULL));
    assert_int_equal(sil_watch_poll(watch), 0);
    return watch;
}

static void assert_a_changed_once(sil_watch *watch) {
    assert_int_equal(sil_watch_poll(watch), 1);
    assert_int_equal(sil_watch_poll(watch), 0);
}

static void writes_of_one_size_in_one_second_are_each_seen(NO_STATE) {
    sil_watch *watch = watch_two_files();
    static char text[20000];
    memset(text, 'x', sizeof text - 1);
    for (size_t place = 0; place < sizeof text - 1; place += 1999) {
        text[place] = 'y';
        put_text("a", text);
        assert_a_changed_once(watch);
    }
    sil_destroy_watch(watch);
}

static void a_rename_over_a_deletion_and_a_return_are_seen(NO_STATE) {
    sil_watch *watch = watch_two_files();
    put_text("new", "two");
    assert_int_equal(rename("new", "a"), 0);
    assert_a_changed_once(watch);
    assert_int_equal(remove("a"), 0);
    assert_a_changed_once(watch);
    put_text("a", "");
    assert_a_changed_once(watch);
    sil_destroy_watch(watch);
}

static void adding_again_keeps_a_change_and_clearing_drops_it(NO_STATE) {
    sil_watch *watch = watch_two_files();
    put_text("a", "two");
    assert_true(sil_watch_add(watch, "a", NULL));
    assert_a_changed_once(watch);
    sil_watch_clear(watch);
    put_text("a", "six");
    assert_int_equal(sil_watch_poll(watch), 0);
    sil_destroy_watch(watch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(writes_of_one_size_in_one_second_are_each_seen),
        TEST(a_rename_over_a_deletion_and_a_return_are_seen),
        TEST(adding_again_keeps_a_change_and_clearing_drops_it),
    };
    char folder[] = "/tmp/sillage-watch-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove("a");
    remove("b");
    return failures + (rmdir(folder) != 0);
}
