"""Help, wrong command lines, the environment, and the window without a display."""

import re
import shlex
import unittest
from pathlib import Path

from PIL import Image

from program import PRESETS, ProgramTest

COMMANDS = ["list", "show", "check", "sample", "field", "render", "replay", "bench"]
MANUAL = Path(__file__).resolve().parents[2] / "docs" / "commands.md"


class Usage(ProgramTest):
    def test_version(self):
        self.assertRegex(self.text("--version"), r"^sillage \d+\.\d+\.\d+\n$")

    def test_list(self):
        self.assertEqual(self.text("list").splitlines(), PRESETS)

    def test_every_command_has_help_whose_example_runs(self):
        overview = self.text("--help")
        self.assertIn("all but edit and lab work without a display", overview)
        for command in COMMANDS:
            self.assertRegex(overview, rf"\n  {command} ")
            page = self.text(command, "--nonsense", "--help")
            self.assertEqual(page, self.text("help", command))
            example = shlex.split(page.split("Example:\n")[1].split(">")[0])
            self.assertEqual(example[:2], ["sillage", command])
            if command not in ("check", "replay", "bench"):
                self.data(*example[1:])

    def test_the_manual_names_every_option(self):
        manual = MANUAL.read_text("utf-8")
        for command in [[]] + [[name] for name in COMMANDS]:
            for option in re.findall(r"--[a-z]+", self.text(*command, "--help")):
                self.assertIn(option, manual)

    def test_wrong_command_lines(self):
        for line, part in [
            ("rendr smoke", 'did you mean "render"'),
            ("export smoke", 'did you mean "render"'),
            ("studio", 'did you mean "edit"'),
            ("lab --seed 1", "need a SCENE"),
            ("render maze -o a.png --at 1 --ticks 60", "use one of them"),
            ("frobnicate", "list, show, check"),
            ("--frams 3", 'did you mean "--frames"'),
            ("--renderer metal", "auto, gpu or cpu"),
            ("--stats=1", "takes no value"),
            ("--seed 1 render smoke", "must come before"),
            ("list extra", '"extra"'),
            ("show", "needs EFFECT"),
            ("show smoke --set speed", "KEY=VALUE"),
            ("check", "needs FILE"),
            ("sample smoke", "needs --at"),
            ("sample smoke --at", "needs a value"),
            ("sample smoke --at --seed 1", "needs a value"),
            ("sample smoke --at 1 --sed 1", 'did you mean "--seed"'),
            ("sample smoke --at -1", '--at is "-1"'),
            ("sample smoke --at nan", '--at is "nan"'),
            ("sample smoke --at 1,5", '--at is "1,5"'),
            ("sample smoke --at 1e11", "1e10"),
            ("sample smoke --at 1 --alpha 1.5", "from 0 to 1"),
            ("sample smoke --at 1 --seed -1", "--seed"),
            ("sample smoke --at 1 --seed 18446744073709551616", "--seed"),
            ("field", "needs --ticks"),
            ("field --ticks 1.5", "whole number"),
            ("field --ticks 1 -o a.bmp", ".csv, .npy, .png"),
            ("render smoke", "needs -o"),
            ("render smoke -o a.jpg", ".png"),
            ("render smoke -o a.png --size 0x5", "WxH"),
            ("render smoke -o a.png --size 16384x16384", "67108864"),
            ("render smoke -o a.png --size 5x5x5", "WxH"),
            ("render smoke -o a.png --view 1,0,0,1", "X0,Y0,X1,Y1"),
            ("render smoke -o a.png --background red", "transparent"),
            ("replay", "needs FILE"),
            ("--record -", "a file's name"),
            ("bench a b", '"b"'),
        ]:
            with self.subTest(line):
                self.assert_fails(2, line.split(), part, "--help")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_an_unknown_key_gets_the_name_that_it_starts_or_a_list_of_whole_names(self):
        self.assert_fails(1, ["show", "smoke", "--set", "size=2"], 'did you mean "size_over_lifetime"')
        listed = self.call("show", "smoke", "--set", "zzzzzz=1")[2].strip().split("one of ")[1]
        keys = MANUAL.with_name("files.md").read_text("utf-8")
        for key in listed.removesuffix(", ...").split(", "):
            self.assertRegex(keys, rf"`{key}[`.]")

    def test_spellings_of_options(self):
        self.put("-a.json", {"preset": "smoke"})
        self.assertEqual(self.data("sample", "--at=1", "--", "-a.json"),
                         self.data("sample", "smoke", "--at", "1"))

    def test_a_bad_environment_is_an_error(self):
        self.assert_fails(1, ["list"], "SILLAGE_SIMD", "avx512", env={"SILLAGE_SIMD": "avx3"})
        for count in ["0", "-1", "two", "2x", "257"]:
            self.assert_fails(1, ["list"], "SILLAGE_THREADS", env={"SILLAGE_THREADS": count})

    def test_the_environment_reaches_the_host(self):
        out = self.text("bench", "simd", env={"SILLAGE_SIMD": "scalar", "SILLAGE_THREADS": "3"})
        self.assertIn("simd=scalar\nthreads=3\n", out)

    def test_messages_hold_no_control_characters(self):
        self.assert_fails(1, ["show", "\x1b[2J.json"], "?[2J.json")

    def test_without_a_display_the_bare_program_draws_the_demo(self):
        code, _, err = self.call()
        self.assertEqual(code, 0, err)
        self.assertIn(str(self.folder.resolve() / "sillage-demo.png"), err)
        with Image.open(self.folder / "sillage-demo.png") as picture:
            self.assertEqual(picture.size, (1280, 720))
            self.assertGreater(len(picture.getcolors(1 << 24)), 100)

    def test_without_a_display_arguments_point_to_render(self):
        self.assert_fails(1, ["smoke"], "sillage render smoke")
        self.assert_fails(1, ["--frames", 3], "sillage render")
        self.assert_fails(1, ["smok"], 'did you mean "smoke"')
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
