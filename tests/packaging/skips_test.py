"""In CI a test may skip only for lack of the reference data. Real skips go through a real ctest."""

import shlex
import sys
import unittest
from pathlib import Path

from consumer import CC, CMAKE, ROOT, ConsumerCase, run

CMOCKA_TEST = """
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
static const char *reason;
static void runs(void **state) { print_message("%s\\n", state ? "/no/data" : ""); }
static void skips(void **state) { print_message("%s\\n", state ? reason : ""); skip(); }
int main(int argc, char **argv) {
    reason = argv[argc - 1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs), cmocka_unit_test(skips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
"""
UNITTEST = """
import sys, unittest
class Case(unittest.TestCase):
    def test_runs(self):
        print("/no/data; and [more] " * 200)
    @unittest.skip(sys.argv.pop())
    def test_skips(self):
        'With a description.'
unittest.main(verbosity=2)
"""


class Skips(ConsumerCase):
    def judge(self, *command):
        words = " ".join(f"[[{word}]]" for word in command)
        self.new_project("NONE", "enable_testing()", "add_test(NAME first COMMAND echo /no/data)",
                         f"add_test(NAME suspect COMMAND {words})", "add_test(NAME last COMMAND true)",
                         "set_tests_properties(suspect PROPERTIES SKIP_RETURN_CODE 77)")
        self.configure("-DSILLAGE_REFERENCE_DATA=/no/data")
        run(Path(CMAKE).with_name("ctest"), "--test-dir", self.build_folder, "--output-junit",
            self.build_folder / "results.xml", "--test-output-size-passed", 10000000)
        return run(CMAKE, f"-DBUILD={self.build_folder}", "-P", ROOT / "cmake/CheckSkips.cmake", check=False)

    def check(self, *command):
        """The command skips, and gives its last argument as the reason."""
        allowed, refused = self.judge(*command, "/no/data/file is absent"), self.judge(*command, "no tool")
        self.assertEqual(allowed.returncode, 0, allowed.stderr)
        self.assertIn("suspect skipped", allowed.stdout)
        self.assertNotEqual(refused.returncode, 0)
        self.assertIn("suspect skipped", refused.stderr)

    def test_a_run_without_skips_passes(self):
        result = self.judge("echo", "nothing was skipped")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_a_whole_test(self):
        self.check("sh", "-c", "echo $0 && exit 77")

    def test_a_case_of_unittest(self):
        (self.folder / "case.py").write_text(UNITTEST)
        self.check(sys.executable, self.folder / "case.py")

    def test_a_case_of_cmocka(self):
        (self.folder / "case.c").write_text(CMOCKA_TEST)
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "cmocka"))
        run(CC, "case.c", *flags, "-o", "case", cwd=self.folder)
        self.check(self.folder / "case")


if __name__ == "__main__":
    unittest.main()
