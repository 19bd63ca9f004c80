"""Each public header stands alone in C and C++, and all that it declares links from C++."""

import re
import shlex
import unittest

from consumer import BUILD, CC, ROOT, ConsumerCase, run

INCLUDE = ROOT / "src/include"
HEADERS = sorted((INCLUDE / "sillage").glob("*.h"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Wcast-qual",
          "-Werror", f"-I{INCLUDE}"]
STRICT_CXX = [*STRICT, "-Wold-style-cast", "-Wzero-as-null-pointer-constant"]


class Headers(ConsumerCase):
    def compile_each(self, compiler, suffix, *flags):
        self.assertGreater(len(HEADERS), 10)
        sources = [self.folder / (header.stem + suffix) for header in HEADERS]
        for header, source in zip(HEADERS, sources):
            source.write_text(f"#include <sillage/{header.name}>\n" * 2)
        run(compiler, "-fsyntax-only", *flags, *sources)

    def test_c11(self):
        self.compile_each(CC, ".c", "-std=c11", "-Wstrict-prototypes", *STRICT)

    def test_cxx11(self):
        self.compile_each("c++", ".cpp", "-std=c++11", *STRICT_CXX)

    def test_cxx20(self):
        self.compile_each("c++", ".cpp", "-std=c++20", *STRICT_CXX)

    def test_every_function_links_from_cxx(self):
        text = "".join(header.read_text() for header in HEADERS)
        names = re.findall(r"^(?!typedef)\w[\w *]*?\b(sil_\w+)\(", text, re.MULTILINE)
        self.assertLessEqual({"sil_play", "sil_load_effect", "sil_sdl_create_texture"}, set(names))
        source = self.folder / "all.cpp"
        source.write_text("".join(f"#include <sillage/{header.name}>\n" for header in HEADERS)
                          + "".join(f"auto *use_{name} = &{name};\n" for name in set(names))
                          + "int main() {}\n")
        libraries = [next(BUILD.glob(f"{folder}libsillage_{part}.a"))
                     for folder, part in (("src/io/", "io"), ("src/sdl/", "sdl"), ("", "core"))]
        others = shlex.split(run("pkg-config", "--libs", "libcjson", "SDL2_image"))
        run("c++", f"-I{INCLUDE}", source, *libraries, *others, "-o", self.folder / "all")
        run(self.folder / "all")

    def size_of_game(self, statement):
        source = self.folder / "game.c"
        source.write_text("#include <sillage/io.h>\n#include <sillage/sillage.h>\n"
                          "static sil_effect_file file;\n"
                          f"int main(int count, char **words) {{ return count > 1 && {statement}; }}\n")
        libraries = [next(BUILD.glob(name)) for name in ("src/io/libsillage_io.a", "libsillage_core.a")]
        others = shlex.split(run("pkg-config", "--libs", "libcjson"))
        run(CC, f"-I{INCLUDE}", source, *libraries, *others, "-lm", "-s", "-o", self.folder / "game")
        return (self.folder / "game").stat().st_size

    def test_only_a_game_that_asks_for_a_sprite_links_their_pixels(self):
        empty = self.size_of_game("words[1][0]")
        self.assertLess(self.size_of_game("sil_find_effect(words[1], &file.effect)") - empty, 200_000)
        self.assertLess(self.size_of_game("sil_sprite_name((size_t)count)") - empty, 200_000)
        self.assertLess(self.size_of_game("sil_load_effect(words[1], &file, NULL)") - empty, 1_000_000)
        self.assertGreater(self.size_of_game("sil_find_sprite(words[1])") - empty, 2_000_000)


if __name__ == "__main__":
    unittest.main()
