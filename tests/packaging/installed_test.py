"""What `cmake --install` gives, used after the prefix has moved."""

import re
import unittest

import numpy as np
from consumer import (BUILD, CMAKE, CORE_JOB, PICTURE_JOB, PROGRAM, ROOT, ConsumerCase,
                      PrefixChecks, check_core_example, cmake_sample, run)
from PIL import Image


def words(text):
    return " ".join(text.split())


class Installed(PrefixChecks, ConsumerCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Naming the component spares the manifest of a real installation.
        run(CMAKE, "--install", BUILD, "--component", "Unspecified", "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved prefix")

    def configure(self, *options, **keywords):
        return super().configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", *options, **keywords)

    def test_no_text_names_the_checkout_or_the_first_prefix(self):
        for file in (*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")):
            for path in (ROOT, BUILD, self.folder):
                self.assertNotIn(f"{path}/", file.read_text(), file)

    def test_the_core_needs_nothing_else(self):
        self.new_project("C", "find_package(sillage REQUIRED)",
                         "find_package(sillage REQUIRED COMPONENTS core OPTIONAL_COMPONENTS sdl)",
                         "if(sillage_sdl_FOUND OR TARGET sillage::sdl OR TARGET sillage::io)",
                         "message(FATAL_ERROR found)", "endif()", *CORE_JOB)
        self.configure(environment=self.bare_machine())
        self.build(environment=self.bare_machine())
        check_core_example(self.build_folder / "core")

    def test_a_game_that_brings_its_own_sdl_needs_no_pkg_config(self):
        self.new_project("C", "find_package(SDL2 REQUIRED)", "find_package(SDL2_image REQUIRED)",
                         f'add_executable(game "{ROOT}/docs/examples/game.c")',
                         cmake_sample("find_package"))
        self.configure("-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
        self.build()

    def test_cmake_packages_do_where_there_is_no_pkg_config(self):
        """As with vcpkg."""
        self.new_project("C", "find_package(sillage REQUIRED COMPONENTS io sdl)", *PICTURE_JOB)
        self.configure("-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
        self.build()
        self.check_picture_job(self.build_folder / "picture")

    def test_what_cannot_be_given_is_named(self):
        for request, cause in (("COMPONENTS sdl", "libsdl2-dev"), ("COMPONENTS io", "cJSON"),
                               ("COMPONENTS sound", "sound is not installed"), ("99", "version")):
            with self.subTest(request):
                self.new_project("NONE", f"find_package(sillage {request} REQUIRED)")
                package = next(self.prefix.rglob("sillage-config.cmake")).parent
                result = self.configure(f"-Dsillage_DIR={package}", check=False,
                                        environment=self.bare_machine())
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(cause, words(result.stderr))

    def test_the_examples_build_on_their_own(self):
        self.project = self.prefix / "share/doc/sillage/examples"
        self.build_folder = self.folder / "examples"
        self.configure()
        self.build()
        check_core_example(self.build_folder / "core")
        for name in ("rollback", "game", "shooter", "opengl"):
            self.assertTrue((self.build_folder / name).is_file(), name)

    def test_the_man_page_says_all_that_the_help_does(self):
        page = self.prefix / "share/man/man1/sillage.1"
        result = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=400n", page, check=False)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        overview = run(PROGRAM, "--help")
        commands = re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)
        self.assertIn("render", commands)
        helps = overview + "".join(run(PROGRAM, command, "--help") for command in commands)
        for line in helps.splitlines():
            content = re.sub(r"^(Usage|Options|Example|Exit status):", "", line)
            self.assertIn(words(content), words(result.stdout))

    def test_the_desktop_entry_is_valid_and_has_its_icon(self):
        self.assertEqual(
            run("desktop-file-validate", self.prefix / "share/applications/sillage.desktop"), "")
        icon = Image.open(self.prefix / "share/icons/hicolor/256x256/apps/sillage.png")
        self.assertEqual(icon.size, (256, 256))
        self.assertGreater((np.asarray(icon.convert("L")) > 100).mean(), 0.03)

    def test_the_font_has_its_notice(self):
        notices = list(self.prefix.glob("share/doc/sillage/*-license.txt"))
        self.assertTrue(notices)
        for notice in notices:
            self.assertIn("Permission is hereby granted", notice.read_text())


if __name__ == "__main__":
    unittest.main()
