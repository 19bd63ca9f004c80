#include <stdio.h>

#include "io/tables/path_file.h"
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
        "PosX,PosY,Seconds\n1,2,0\n-3.25,4,0.5\n",
        "position.y,XPos,time_s\n2,1,0\n4,-3.25,0.5\n",
        "Frame,VelX,POSY,pos_x,Elapsed time (sec)\n0,9,2,1,0\n30,9,4,-3.25,0.5\n",
        "Time (s),X Velocity,Y Velocity,PosX,PosY\n0,9,9,1,2\n0.5,9,9,-3.25,4\n",
        "Time,X Position,Y Position,X Velocity,Y Velocity\n0,1,2,9,9\n0.5,-3.25,4,9,9\n",
        "#X,Y,T\n1,2,0\n-3.25,4,0.5\n",
        "# x,y,t\n1 2 0\n-3.25 4 0.5\n",
        "# x y t\n1,2,0\n-3.25,4,0.5\n",
        "#NOTES\n2024-05-01\n1.2.3 beta\n####\n0,1,2\n0.5,-3.25,4\n",
        "x over time\n0,1,2\n0.5,-3.25,4\n",
        "x position over 5 seconds\nt x y\n0 1 2\n0.5 -3.25 4\n",
        "Time in seconds,x (cm),y (cm)\n0,1,2\n0.5,-3.25,4\n",
    };
    const sil_path_point expected[] = {{0, 1, 2, 0, 1, 1}, {0.5, -3.25, 4, 0, 1, 1}};
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(variants); i++) {
        sil_path path = loaded(variants[i]);
        assert_int_equal(path.count, 2);
        assert_string_equal(path.note, "");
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
        {"time (milliseconds),x,y\n0,1,2\n", "time is in milliseconds; expected seconds"},
        {"t [Millisekunden],x,y\n0,1,2\n", "t is in Millisekunden"},
        {"t (h),x,y\n0,1,2\n", "t is in h;"},
        {"t,x,y\n\nminutes,m,m\n0,1,2\n", "line 3: t is in minutes"},
        {"x,y,elapsedMs\n0,1,2\n", "given as elapsedMs"},
        {"Dauer in ms,a,b\n0,1,2\n", "given as Dauer in ms"},
        {"frame_number,PosX,PosY\n0,1,2\n", "given as frame_number"},
        {"t,x,y,scale (%)\n0,1,2,100\n", "scale is in %; expected a factor"},
        {"PosX,PosY,When\n1,2,0\n", "has a column PosX but none named t"},
        {"a,b,Seconds\n1,2,0\n", "has a column Seconds but none named x"},
        {"t,x,x,y\n0,1,2,3\n", "two columns are named x"},
    };
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        put_file("path.csv", cases[i][0]);
        sil_path path;
        sil_error error = {.message = "accepted"};
        sil_load_path("path.csv", &path, &error);
        assert_contains(error.message, cases[i][1]);
        assert_memory_equal(error.message, "path.csv: ", 10);
    }
}

static void a_broken_first_row_is_refused_like_a_later_one(NO_STATE) {
    static const char *const rows[] = {"#N/A,#N/A,#N/A",       "#N/A,,",      "#N/A,1",
                                       "#DIV/0!,#REF!,#NAME?", "#NV,#NV,#NV", "####,####,####",
                                       "nan,NaN,-inf",         "NA,NA,NA",    "null,None,Err:502",
                                       "1e999,1e999,1e999",    "0s,0m,0m",    "1.2.3,4..5,6O"};
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(rows); i++) {
        for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
            for (int has_header = 0; has_header <= 1; has_header++) {
                char text[80];
                snprintf(text, sizeof text, "%s\n%s\n2,4,6\n", has_header ? "t,x,y" : "", rows[i]);
                for (char *at = text; *at != '\0'; at++) {
                    if (*at == ',') {
                        *at = *separator;
                    }
                }
                put_file("path.csv", text);
                sil_path path;
                sil_error error = {0};
                if (sil_load_path("path.csv", &path, &error)) {
                    fail_msg("accepted:\n%s", text);
                }
                assert_contains(error.message, "line 2, column 1: ");
            }
        }
    }
}

static void names_that_cannot_be_told_keep_the_order_with_a_note(NO_STATE) {
    static const char *const cases[][2] = {
        {"a,b,c", "line 1: \"a,b,c\" does not name t, x and y, so the columns are read in that"},
        {"t,x1,x2", "in that order"},
        {"step,x,y", "with t in seconds"},
        {"time (jiffies),x,y", "line 1: \"time (jiffies)\" is read as seconds"},
        {"t (1/60 s),x,y", "is read as seconds"},
        {"timestamp,x,y", "is read as seconds"},
        {"frame_time,x,y", "is read as seconds"},
        {"t,x,y\nbeats,m,m", "line 2: \"beats\" is read as seconds"},
        {"t,X Velocity,Y Velocity", "\"X Velocity\" is read as x"},
        {"t,x,y\n-,-,-", "line 2 has no number, and is passed over"},
        {"t,x,y\n?,?,?", "line 2 has no number"},
        {"t,VelX,VelY", "\"VelX\" is read as x; line 1: \"VelY\" is read as y"},
    };
    const sil_path_point expected = {0.5, 1, 2, 0, 1, 1};
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        char text[80];
        snprintf(text, sizeof text, "%s\n0.5,1,2\n", cases[i][0]);
        sil_path path = loaded(text);
        assert_memory_equal(path.points, &expected, sizeof expected);
        assert_contains(path.note, cases[i][1]);
        assert_contains(path.note, "path.csv: line ");
        sil_free_path(&path);
    }
}

static void a_column_that_sounds_like_a_control_is_not_dropped_in_silence(NO_STATE) {
    static const char *const cases[][2] = {{"rotation_deg", "rotation_degrees"},
                                           {"RotationDegrees", "rotation_degrees"},
                                           {"Rotation.z", "rotation_degrees"},
                                           {"angle", "rotation_degrees"},
                                           {"ScaleX", "scale"}};
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        char text[80];
        snprintf(text, sizeof text, "t,x,y,%s\n0,1,2,3\n", cases[i][0]);
        sil_path path = loaded(text);
        snprintf(text, sizeof text, "\"%s\" is not read; to use it, name it %s", cases[i][0],
                 cases[i][1]);
        assert_contains(path.note, text);
        sil_free_path(&path);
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
          TEST(a_broken_first_row_is_refused_like_a_later_one),
          TEST(names_that_cannot_be_told_keep_the_order_with_a_note),
          TEST(a_column_that_sounds_like_a_control_is_not_dropped_in_silence),
          TEST(points_are_joined_by_lines_and_held_at_the_ends))
