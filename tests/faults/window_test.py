"""What a desktop may do to the demo, the editor and the lab."""

import unittest
from contextlib import contextmanager

import user as ui
from rig import HEAP, IS_THOROUGH, Fault, Rig, RigTest, read_files, restore_files, sample

SIZE = (900, 560)
TOOLS = ["scene.json", "edit effect.json", "lab scene.json"]


class Window(RigTest):
    @contextmanager
    def opened(self, line, *options):
        files = read_files(self.folder)
        with Rig(self.folder, [*line.split(), "--size", "%dx%d" % SIZE, *options]) as rig:
            user = ui.User(rig)
            yield user
            self.assertTrue(user.is_open, rig.outcome and rig.outcome.err)
            self.outcome = user.terminate()
        self.assertEqual(self.outcome.code, 0, self.outcome.err)
        restore_files(self.folder, files)

    def pause(self, user):
        user.wait(4)
        user.press("space")
        user.wait(2)
        return user.look()

    def assert_same(self, first, second):
        self.assertTrue(first == second, "the pictures differ")

    def test_a_lost_device_gets_new_textures(self):
        for line in TOOLS:
            with self.subTest(line), self.opened(line, "--renderer", "gpu") as user:
                before = self.pause(user)
                for event in (ui.DEVICE_RESET, ui.TARGETS_RESET):
                    self.assertGreater(user.textures, 0)
                    user.send(event)
                    self.assertEqual(user.lost_textures, 0)
                    self.assert_same(user.look(), before)

    def test_one_pixel_and_back(self):
        for line in TOOLS:
            for renderer in ("cpu", "gpu") if IS_THOROUGH else ("cpu",):
                with self.subTest((line, renderer)), self.opened(line, "--renderer", renderer) as user:
                    before = self.pause(user)
                    for size in [(1, 1), (1, 300), (300, 1), SIZE]:
                        user.resize(*size)
                        user.wait(2)
                        self.assertEqual(user.look().size, size)
                    self.assert_same(user.look(), before)

    def test_a_drag_ends_outside_the_window(self):
        """The release comes with a place outside, or never, since the focus has gone."""
        for line in TOOLS:
            for ending in [(ui.BUTTON_UP, -50, 9000, ui.LEFT), (ui.WINDOW, ui.FOCUS_LOST)]:
                with self.subTest((line, ending)), self.opened(line) as user:
                    before = self.pause(user)
                    # In the editor, it is the view that moves.
                    button = ui.MIDDLE if user.tool == "editor" else ui.LEFT
                    user.drag([(400, 200), (420, 230), (-50, 9000)], button, lets_go=False)
                    user.send(*ending[:3], *[button] * (ending[0] == ui.BUTTON_UP))
                    user.wait(2)
                    after = user.look()
                    self.assertFalse(after == before, "the drag did nothing")
                    user.send(ui.MOTION, 450, 150)
                    user.send(ui.MOTION, -50, 9000)
                    user.wait(2)
                    self.assert_same(user.look(), after)

    def test_an_hour_asleep_is_a_moment(self):
        """It ends as after a stall of two seconds, which is past all that a tool makes up for."""
        for line in TOOLS:
            pictures = []
            for seconds in (2, 3600):
                with self.subTest(line), self.opened(line) as user:
                    user.wait(3)
                    user.sleep(seconds)
                    pictures.append(self.pause(user))
            with self.subTest(line):
                self.assert_same(*pictures)

    def test_memory_runs_out_from_the_start(self):
        def run(rig, fault):
            user = ui.User(rig, fault)
            user.drop("scene.json" if user.tool == "lab" else "fountain.pex")
            user.wait(2)
            return user.terminate()

        for line in TOOLS:
            with Rig(self.folder, [*line.split(), "--size", "320x240"]) as rig:
                count = run(rig, Fault(HEAP)).steps
                self.assertGreater(count, 0)
                for fault in (Fault(HEAP, step) for step in sample(count, 4)):
                    outcome = run(rig, fault)
                    with self.subTest(line, fault=fault, struck=outcome.struck,
                                      err=outcome.err + outcome.crashed):
                        if outcome.code != 0 and not outcome.is_a_librarys_crash(fault):
                            self.assertEqual(outcome.code, 1)
                            self.assertIn("memory", outcome.err)


if __name__ == "__main__":
    unittest.main()
