"""The pins and the program leave out nothing that the public headers declare."""

import re
import unittest
from pathlib import Path

HERE = Path(__file__).parent
HEADERS = re.sub(r"//.*", "", "".join(
    header.read_text("utf-8") for header in (HERE.parents[1] / "src/include/sillage").glob("*.h")))
PINS = "".join((HERE / name).read_text("utf-8") for name in ("pins.inc", "pins.c"))


def names(text, suffix=""):
    return set(re.findall(r"\b(sil_\w+|SIL_\w+)" + suffix, text))


class Complete(unittest.TestCase):
    def test_every_name_is_pinned(self):
        self.assertEqual(names(HEADERS) ^ names(PINS), set())

    def test_every_member_is_pinned(self):
        members = set()
        for owner, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADERS, re.S):
            body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body, flags=re.S)
            members |= {(owner, name) for name in re.findall(r"(\w+)(?:\[.*?\])?[,;]", body)}
        self.assertEqual(members ^ set(re.findall(r"^(?:MEMBER|ARRAY)\((\w+), (\w+)", PINS, re.M)), set())

    def test_every_function_is_used(self):
        functions = set(re.findall(r"^FUNCTION\((\w+)", PINS, re.M))
        program = "".join(source.read_text("utf-8") for source in HERE.glob("*.c"))
        self.assertGreater(len(functions), 200)
        self.assertEqual(functions - names(program, r"\("), set())


if __name__ == "__main__":
    unittest.main()
