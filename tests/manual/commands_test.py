"""Runs the manual's commands in a shell, in a folder that has the files which they name."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from desktop import PROGRAM, Desktop
from pages import PAGES, ROOT, samples
from PIL import Image

# These build or install the project, which the named part of CI does in the same way.
RUN_ELSEWHERE = {
    "scripts/run": ".ci/run",
    "scripts/test": ".ci/run",
    "scripts/love": ".ci/run",
    "scripts/windows-zip": "scripts/test-all",
    "cmake --preset vcpkg": ".github/workflows/build.yml",
    "cmake --build --preset vcpkg": ".github/workflows/build.yml",
    "cmake -B build": "scripts/test",
    "cmake --build build": "scripts/test",
    "cmake --install": "tests/packaging/installed_test.py",
    "cmake -S docs/examples": "tests/packaging/installed_test.py",
    "cc game.c": "tests/packaging/consumer.py",
    "cd build && cpack": "tests/packaging/deb_test.py",
}
# These need a quiet machine, or change the machine or the checkout.
NOT_RUN = ("scripts/bench", "SILLAGE_SIMD=avx2 scripts/bench", "sudo apt-get",
           "scripts/portability --pin", "git diff")
# Words added to a command, so that it ends soon.
SHORTENED = {
    r"sillage(?! (list|show|check|sample|field|render|replay|import|bench)\b)": "--frames 2",
    r"sillage replay .*--window": "--frames 2",
    r"sillage render .*\.(webp|gif)": "--duration 0.12",
    r"tools/paint_sprites.py": "--only tracer",
}
COMMANDS = [(page, re.sub(r"\s+#.*", "", line)) for page, text in samples("sh")
            for line in text.splitlines()]


def shortened(command):
    extra = [words for pattern, words in SHORTENED.items()
             if re.match(f"(build/)?{pattern}", command)]
    return " ".join([command, *extra])


class Commands(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(24)
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="sillage manual ")))
        (self.folder / "build").mkdir()
        (self.folder / "build/sillage").symlink_to(PROGRAM)

    def shell(self, command):
        environment = {**self.desktop.environment, "HOME": str(self.folder),
                       "XDG_STATE_HOME": str(self.folder), "PYTHONDONTWRITEBYTECODE": "1"}
        environment["PATH"] = f"{self.folder}/build:{environment['PATH']}"
        return subprocess.run(command, shell=True, cwd=self.folder, env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)

    def succeed(self, command):
        result = self.shell(command)
        self.assertEqual(result.returncode, 0, result.stdout)

    def run_all(self, *beginnings):
        chosen = {command: page for page, command in COMMANDS if command.startswith(beginnings)}
        self.assertTrue(chosen)
        for command, page in chosen.items():
            with self.subTest(page, command=command):
                self.succeed(shortened(command))

    def put(self, name, content):
        (self.folder / name).write_text(json.dumps(content), "utf-8")

    def test_the_program(self):
        self.put("my-effect.json", {"preset": "smoke"})
        self.put("my-rocket.json", {"emitters": [{"name": "shell"}, {"name": "stars"}]})
        for name in ("camp.json", "scene.json", "lesson.json"):
            self.put(name, {"field": {"probes": [{"position": [1, 0]}]}, "systems": [{"effect": "embers"}]})
        np.save(self.folder / "start.npy", np.ones((26, 40)))
        shutil.copy(ROOT / "tests/import/samples/fountain.plist", self.folder / "fire.plist")
        shutil.copy(ROOT / "tests/import/samples/fountain.json", self.folder / "old.json")
        for name in ("dot.png", "spark.png"):
            shutil.copy(ROOT / "assets/bubble.png", self.folder / name)
        self.succeed("sillage --record run.silrec --frames 2")
        self.run_all("sillage", "build/sillage")

    def test_the_tools(self):
        for name in ("tools", "docs", "assets", "presets", "src/include"):
            shutil.copytree(ROOT / name, self.folder / name)
        self.run_all("tools/")

    def test_no_other_command_goes_unnoticed(self):
        known = ("sillage", "build/sillage", "tools/", *RUN_ELSEWHERE, *NOT_RUN)
        self.assertEqual([command for _, command in COMMANDS if not command.startswith(known)], [])

    def test_a_console_shows_what_the_program_prints(self):
        self.put("fire.json", {"emission": {"rate": 110}})
        self.put("camp.json", {"systems": [{"effect": "fire.json"}] * 2})
        self.put("typo.json", {"sped": 1})
        self.assertTrue(samples("console"))
        for _, text in samples("console"):
            command, printed = text.removeprefix("$ ").split("\n", 1)
            self.assertCountEqual(self.shell(command).stdout.splitlines(), printed.splitlines())

    def test_every_option_in_the_pages_is_one_that_a_command_takes(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.shell("sillage --help").stdout, re.M)
        helps = self.shell("; ".join(f"sillage {command} --help" for command in ["", *commands])).stdout
        options = set(re.findall(r"--[a-z][a-z-]*", helps))
        for name, page in PAGES.items():
            if name not in ("docs/contributing.md", "docs/installing.md"):
                self.assertEqual(set(re.findall(r"`(--[a-z][a-z-]*)", page)) - options, set(), name)
        self.assertEqual(options - set(re.findall(r"--[a-z][a-z-]*", "".join(PAGES.values()))), set())

    def test_files_are_valid(self):
        (self.folder / "art").mkdir()
        Image.new("RGBA", (4, 4)).save(self.folder / "art/petal.png")
        shutil.copytree(ROOT / "docs/examples/shooter/art", self.folder, dirs_exist_ok=True)
        for language, command in (("json", "sillage check"), ("csv", "sillage sample dust --at 1 --path")):
            self.assertTrue(samples(language))
            for index, (page, text) in enumerate(samples(language)):
                with self.subTest(page, text=text):
                    (self.folder / f"{index}.{language}").write_text(text, "utf-8")
                    self.succeed(f"{command} {index}.{language}")


if __name__ == "__main__":
    unittest.main()
