#include "scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char root[SIL_PATH_CAPACITY];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static void remove_root(void) {
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void enter_scratch(void) {
    if (root[0] == '\0') {
        const char *const parent = getenv("TMPDIR");
        snprintf(root, sizeof root, "%s/sillage-test-XXXXXX", parent != NULL ? parent : "/tmp");
        assert_non_null(mkdtemp(root));
        atexit(remove_root);
    }
    char name[] = "XXXXXX";
    assert_int_equal(chdir(root), 0);
    assert_non_null(mkdtemp(name));
    assert_int_equal(chdir(name), 0);
}

void put_file(const char *path, const char *text) {
    FILE *const file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}
