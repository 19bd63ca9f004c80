"""Compiles the manual's C samples into one program, and runs it."""

import json
import re
import shlex
import shutil
import unittest

from consumer import BUILD, CC, ROOT, ConsumerCase, run
from pages import samples

FUNCTION = re.compile(r"^static \w+ \w+\(.*?^}\n", re.S | re.M)


def program():
    text, calls = '#include "surroundings.inc"\n', ""
    for index, (page, sample) in enumerate(samples("c")):
        if page == "docs/recipes.md":  # recipes_test.py runs these.
            continue
        text += "".join(FUNCTION.findall(sample))
        text += f"static void sample_{index}(void) {{\n{FUNCTION.sub('', sample)}}}\n"
        calls += f'set_up(); sample_{index}(); if (!went_well("{page}")) return 1;\n'
    return f"{text}int main(void) {{\n{calls}return 0;\n}}\n"


class Samples(ConsumerCase):
    def test_they_compile_without_a_warning_and_run_without_an_error(self):
        self.assertGreater(len(samples("c")), 5)
        (self.folder / "samples.c").write_text(program(), "utf-8")
        (self.folder / "art").mkdir()
        (self.folder / "art/blast.json").write_text(json.dumps({"preset": "explosion", "sprite": "fire.png"}))
        shutil.copy(ROOT / "assets/fireball.png", self.folder / "art/fire.png")
        libraries = [BUILD / f"{folder}libsillage_{part}.a"
                     for folder, part in (("src/io/", "io"), ("src/sdl/", "sdl"), ("", "core"))]
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "libcjson", "SDL2_image"))
        run(CC, "-std=c11", "-Wall", "-Wextra", "-Werror", "-DSDL_DISABLE_IMMINTRIN_H",
            f"-I{ROOT}/src/include", f"-I{ROOT}/tests/manual", "samples.c", *libraries, *flags, "-lm",
            "-o", "samples", cwd=self.folder)
        self.assertEqual(run(self.folder / "samples", cwd=self.folder), "")


if __name__ == "__main__":
    unittest.main()
