"""Seeded random keys, drags, resizes and drops, through the demo, the editor and the lab.

TEST_MONKEY_SECONDS runs it for that long, and prints the live heap each minute; TEST_MONKEY_SEED
chooses another monkey. A seed gives the same actions however long it runs.
"""

import os
import random
import sys
import time
import unittest
from collections import Counter

import user as ui
from rig import Rig, RigTest, read_files, restore_files

SECONDS = float(os.environ.get("TEST_MONKEY_SECONDS", 0))
SEED = int(os.environ.get("TEST_MONKEY_SEED", 1))
SHORT_RUN, ACTIONS_IN_A_VISIT = 180, 60
SIZES = [(1, 1), (1, 300), (300, 1), (2, 3), (37, 23), (320, 180), (200, 600), (900, 560)]
USUAL_SIZE = (760, 440)
KEYS = [*"0123456789abcdfghikmnprstwxz[].", *ui.KEYS.keys() - {"f11"}]
CHORDS = ["ctrl+" + key for key in [*"zzzyydfesoacvx", "shift+s", "shift+z"]]
TEXTS = ["0", "1", "-1", "2.5", "0,5", "1e-30", "1e30", "-1e38", "1e999", "nan", "inf", "64", "300",
         "99999999999", "", " ", "a", "a b", "é中😀", "%s%n", "%d", "##x", "a" * 300, "..", "../out",
         "/", "/out.json", "~", "none/a", "effect.json", "scene.json", "fountain.pex", "dot.png"]
BAD_FILES = {"empty.json": b"", "cut.json": b'{"emitters": [{"speed": [1,', "list.json": b"[]",
             "wrong.json": b'{"friction": -1}', "no_sprite.json": b'{"sprite": "none.png"}',
             "noise.json": bytes(range(256)), "cut.png": b"\x89PNG\r\n\x1a\n\0\0", "cut.pex": b"<a",
             "cell.json": b'{"field": {"width": 1, "height": 1}}', "notes é %s.txt": b"text"}


class Monkey:
    def __init__(self, seed, names):
        self.random = random.Random(seed)
        self.names = [*sorted(names), ".", "none.json", "a" * 300]
        self.size = USUAL_SIZE
        self.user = None

    def point(self):
        """Anywhere but on the File menu, whose Quit would end the run."""
        while True:
            x, y = (self.random.randrange(max(side, 60)) for side in self.size)
            if x > 50 or y > 40:
                return x, y

    def press(self):
        key = self.random.choice(sorted(KEYS) + CHORDS)
        if key != "escape" or self.user.tool != "demo":
            self.user.press(key)

    def click(self):
        point = self.point()
        for _ in range(self.random.choice([1, 1, 2])):
            self.user.click(*point, self.random.choice([ui.LEFT] * 5 + [ui.RIGHT]))

    def drag(self):
        points = [self.point()]
        for _ in range(self.random.randint(1, 3)):
            reach = self.random.choice([10, 60, 60, 300, 30000])
            points.append([at + self.random.randint(-reach, reach) for at in points[0]])
        lets_go = self.random.random() < 0.85
        self.user.drag(points, self.random.choice([ui.LEFT] * 4 + [ui.MIDDLE, ui.RIGHT]), lets_go)
        if not lets_go:
            self.random.choice([self.press, self.press, self.drop, self.resize])()
            self.user.send(ui.WINDOW, ui.FOCUS_LOST)

    def turn_wheel(self):
        self.user.order("event", ui.MOTION, *self.point())
        self.user.send(ui.WHEEL, self.random.choice([-200, -8, -3, -1, 1, 3, 200]))

    def type(self):
        if self.random.random() < 0.7:
            self.user.click(*self.point())
        self.user.type(self.random.choice(TEXTS))
        self.user.press("return")

    def drop(self):
        self.user.drop(self.random.choice(self.names))

    def resize(self):
        self.size = self.random.choice(SIZES) if self.size == USUAL_SIZE else USUAL_SIZE
        self.user.resize(*self.size)

    def upset(self):
        self.user.send(*self.random.choice([[ui.DEVICE_RESET], [ui.TARGETS_RESET], [ui.DROP_TEXT],
                                            [ui.WINDOW, ui.LEAVE]]))
        self.user.sleep(self.random.choice([0.3, 1, 3600]))

    def act(self):
        if self.size != USUAL_SIZE and self.random.random() < 0.2:
            self.resize()
        self.random.choices(
            [self.press, self.click, self.drag, self.turn_wheel, self.type, self.drop, self.resize,
             self.upset], [30, 22, 18, 8, 10, 5, 2, 2])[0]()

    def go_to(self, tool):
        """Closes what is open, and gives up unsaved work."""
        user = self.user
        self.size = width, height = USUAL_SIZE
        user.resize(*self.size)
        for attempt in range(20):
            if not user.is_open or user.tool == tool:
                return
            if user.tool == "demo":
                user.press("1", tool[0])
                user.wait(2)
                continue
            user.press("escape", "escape", user.tool[0])
            user.wait(3)
            if user.tool != "demo":
                user.click(width // 2 - 130, height // 2 + 10 + attempt % 4 * 10)
                user.wait(3)
        raise AssertionError(f"there is no way from the {user.tool} to the {tool}")


class MonkeyTest(RigTest):
    def test_nothing_breaks(self):
        for name, content in BAD_FILES.items():
            (self.folder / name).write_bytes(content)
        self.files = read_files(self.folder)
        monkey = Monkey(SEED, self.files)
        words = ["--size", "%dx%d" % USUAL_SIZE, "--renderer", "gpu" if SEED % 4 == 0 else "cpu"]
        with Rig(self.folder, words) as rig:
            monkey.user = ui.User(rig)
            try:
                frames = self.roam(monkey)
            except (AssertionError, TimeoutError) as failure:
                self.fail(f"seed {SEED}, action {self.actions}: {failure}")
            outcome = monkey.user.terminate()
        self.assertEqual(outcome.code, 0, outcome.err[-6000:])
        self.assertEqual(frames.keys(), {"demo", "editor", "lab"})

    def roam(self, monkey):
        user, frames, heaps = monkey.user, Counter(), []
        start, minute, self.actions = time.monotonic(), 1, 0
        while time.monotonic() < start + SECONDS or self.actions < SHORT_RUN:
            visit, action = divmod(self.actions, ACTIONS_IN_A_VISIT)
            if action == 0:
                monkey.go_to("demo")
                restore_files(self.folder, self.files)
                # In the same state each time, so that any growth is a leak.
                user.drop("scene.json")
                heaps.append(user.heap)
                user.drop("effect.json")
                monkey.go_to(["demo", "editor", "lab", "editor", "lab"][visit % 5])
            before = user.frames
            monkey.act()
            frames[user.tool] += user.frames - before
            self.actions += 1
            assert user.is_open, f"it ended with {user.rig.outcome.code}: " \
                                 f"{user.rig.outcome.err[-6000:]}"
            if SECONDS and time.monotonic() > start + 60 * minute:
                print(f"minute {minute}: {self.actions} actions, turns {dict(frames)}, live heap "
                      f"between visits {heaps[-1] / 1e6:.2f} MB", file=sys.stderr, flush=True)
                minute += 1
        return frames


if __name__ == "__main__":
    unittest.main()
