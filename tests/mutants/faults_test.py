"""The faults of scripts/mutants still fit the sources, and their tests still exist."""

import unittest
from pathlib import Path

from faults import read_faults

ROOT = Path(__file__).resolve().parents[2]


class Faults(unittest.TestCase):
    def test_each_changes_one_line(self):
        faults = read_faults()
        self.assertGreaterEqual(len(faults), 20)
        for fault in faults:
            with self.subTest(fault.name):
                right = (ROOT / fault.file).read_text()
                pairs = zip(right.splitlines(), fault.applied_to(right).splitlines(), strict=True)
                self.assertEqual(sum(before != after for before, after in pairs), 1)

    def test_each_names_tests_that_exist(self):
        for test in {test for fault in read_faults() for test in fault.tests}:
            self.assertTrue((ROOT / "tests" / f"{test}_test.c").is_file(), test)


if __name__ == "__main__":
    unittest.main()
