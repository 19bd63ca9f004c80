#include "io/path_file.h"
#include "scratch.h"

static sil_path loaded(const char *text) {
    sil_path path = {0};
    sil_error error;
    put_file("path.csv", text);
    if (!sil_load_path("path.csv", &path, &error)) {
        fail_msg("%s in\n%s", error.message, text);
    }
    return path;
}

static void tables_as_people_save_them_read_like_the_clean_one(NO_STATE) {
    static const char *const variants[] = {
        "0,1,2\n0.5,-3.25,4\n",
        "t,x,y\n0,1,2\n0.5,-3.25,4",
        "\xef\xbb\xbft, x, y\r\n0, 1, 2\r\n\r\n,,\r\n.5, -3.25, +4e0\r\n",
        "My path, drawn 2024\n\nt;x;y\n0;1;2\n0,5;-3,25;4\n",
        "sep=;\nt;x;y;\n0;1;2;\n0,5;\u22123,25;4;\n",
        "t\tx\ty\r0\t1\t2\r0,5\t-3,25\t4\r",
        "# made by a script\n  0   1  2\n0.5 -3.25 4 \n",
        "\"t\",\"x\",\"y\"\n\"0\",\"1\",\"2\"\n\"0,5\",\"-3,25\",\"4\"\n",
        "Y (m),note,T,X\n2,\"a, b\",0,1\n4,,0.5,-3.25\n",
        ",t,x,y\n0,0,1,2\n1,0.5,-3.25,4\n",
        "time,x,y\n0,1,2\n0.5,-3.25,4\n",
        "y,x,t,note\nm,m,s,-\n2,1,0,a\n4,-3.25,0.5,\n",
        "x marks the spot\ny;x;t\n[m];[m];[s]\n\n2;1;0\n4;-3,25;0,5\n",
        "x,y,time\n1,2,0\n-3.25,4,0.5\n",
        "# y x t\n2 1 0\n4 -3.25 0.5\n",
        "# x and y are in metres\n0 1 2\n0.5 -3.25 4\n",
    };
    const sil_path_point expected[] = {{0, 1, 2, 0, 1, 1}, {0.5, -3.25, 4, 0, 1, 1}};
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(variants); i++) {
        sil_path path = loaded(variants[i]);
        assert_int_equal(path.count, 2);
        assert_memory_equal(path.points, expected, sizeof expected);
        sil_free_path(&path);
    }
}

static void broken_and_ambiguous_tables_are_refused(NO_STATE) {
    static const char *const cases[][2] = {
        {"t,x,y\n", "no row of numbers"},
        {"t,x,y\n0,0,0\n\n1,abc,0\n", "line 4, column 2: \"abc\" is not a finite number"},
        {"O,0,0\n1,1,1\n", "line 1, column 1: \"O\""},
        {"t,x,y\n#DIV/0!,0,0\n1,1,1\n", "line 2, column 1: \"#DIV/0!\""},
        {"0;0;0\n####;1;1\n", "line 2, column 1"},
        {"0,0,0\n1,nan,0\n", "line 2, column 2"},
        {"0,0,0\n1,1e999,0\n", "line 2, column 2"},
        {"0,0,0\n1,,0\n", "line 2, column 2: the cell is empty"},
        {"0,0,0\n1,2\n", "line 2: 2 values; expected 3"},
        {"0,0,0\n0,5,1,2\n", "line 2: 4 values; expected 3"},
        {"t,x,y\n0,5,1,2\n", "line 2: 4 values; expected 3"},
        {"1,0,0\n0.5,0,0\n", "line 2: t is 0.5 after 1"},
        {"0,1e13,0\n", "line 1: x is 1e+13"},
        {"0;1,5;0\n1;1.500;0\n", "use one decimal mark"},
        {"0,\"1,500\",0\n", "decimals or thousands"},
        {"x,y,when\n1,2,0\n", "none named t"},
        {"t (ms),x,y\n0,1,2\n", "line 1: t is in ms; expected seconds"},
        {"time,x,y\nframes,m,m\n0,1,2\n", "time is in frames"},
        {"t,x,y,rotation\ns,m,m,[rad]\n0,1,2,3\n", "rotation is in rad; expected degrees"},
        {"time (ms),px,py\n0,1,2\n", "time is in ms"},
        {"time_ms,x,y\n0,1,2\n", "given as time_ms; expected a column t, in seconds"},
        {"frame,x,y\n0,1,2\n", "given as frame"},
        {"t,x,x,y\n0,1,2,3\n", "two columns are named x"},
    };
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        put_file("path.csv", cases[i][0]);
        sil_path path;
        sil_error error = {"accepted"};
        sil_load_path("path.csv", &path, &error);
        assert_contains(error.message, cases[i][1]);
        assert_memory_equal(error.message, "path.csv: ", 10);
    }
}

static void points_are_joined_by_lines_and_held_at_the_ends(NO_STATE) {
    static const double cases[][2] = {{0, 2}, {1, 2}, {1.5, 3}, {3, 50}, {3.5, 55}, {9, 60}};
    enter_scratch();
    sil_path path = loaded("1,2,-2\n3,6,-6\n3,50,-50\n4,60,-60\n");
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        assert_near(sil_path_at(&path, cases[i][0]).position.x, cases[i][1], 0);
        assert_near(sil_path_at(&path, cases[i][0]).position.y, -cases[i][1], 0);
    }
    sil_free_path(&path);
}

TEST_MAIN(TEST(tables_as_people_save_them_read_like_the_clean_one),
          TEST(broken_and_ambiguous_tables_are_refused),
          TEST(points_are_joined_by_lines_and_held_at_the_ends))
