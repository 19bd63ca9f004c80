"""A user at a window of the rig. Each action returns when the window has drawn what it did."""

import os
from PIL import Image

from rig import Fault

QUIT, WINDOW, KEY_DOWN, KEY_UP, TEXT = 0x100, 0x200, 0x300, 0x301, 0x303
MOTION, BUTTON_DOWN, BUTTON_UP, WHEEL = range(0x400, 0x404)
DROP_FILE, DROP_TEXT, TARGETS_RESET, DEVICE_RESET = 0x1000, 0x1001, 0x2000, 0x2001
LEAVE, FOCUS_LOST = 11, 13
LEFT, MIDDLE, RIGHT = 1, 2, 3
MODIFIERS = {"shift": 0x1, "ctrl": 0x40, "alt": 0x100}
KEYS = {"return": 13, "escape": 27, "backspace": 8, "tab": 9, "space": 32, "delete": 127,
        **{name: 1 << 30 | place for name, place in dict(
            f1=58, f2=59, f11=68, f12=69, home=74, end=77, right=79, left=80, down=81,
            up=82).items()}}


class User:
    def __init__(self, rig, fault=Fault()):
        self.rig = rig
        self.title = ""
        self.heap = self.textures = self.lost_textures = self.frames = 0
        rig.start(fault)
        self.listen()

    @property
    def is_open(self):
        return self.rig.outcome is None

    @property
    def tool(self):
        return next((name for name in ("editor", "lab") if self.title.endswith(name)), "demo")

    def listen(self):
        state = self.rig.hear()
        if state is not None:
            *numbers, self.title = state.split(" ", 3)
            self.heap, self.textures, self.lost_textures = map(int, numbers)
            self.frames += 1

    def order(self, word, *numbers, text=""):
        if self.is_open:
            self.rig.say(" ".join(map(str, [word, *(*numbers, 0, 0, 0, 0)[:4], text])))

    def wait(self, frames=1):
        for _ in range(frames):
            self.order("go")
            self.listen()

    def send(self, kind, *numbers, text=""):
        self.order("event", kind, *numbers, text=text)
        self.wait()

    def press(self, *chords):
        """Each as "a", "f12" or "ctrl+shift+s"."""
        for chord in chords:
            *held, name = chord.split("+")
            key = KEYS.get(name) or ord(name)
            self.order("event", KEY_DOWN, key, sum(MODIFIERS[each] for each in held))
            self.send(KEY_UP, key)

    def type(self, text):
        for start in range(0, len(text), 7):
            self.order("event", TEXT, text=text[start:start + 7])
        self.wait()

    def click(self, x, y, button=LEFT):
        self.drag([(x, y)], button)

    def drag(self, points, button=LEFT, lets_go=True):
        self.send(MOTION, *points[0])
        self.send(BUTTON_DOWN, *points[0], button)
        for point in points[1:]:
            self.send(MOTION, *point)
        if lets_go:
            self.send(BUTTON_UP, *points[-1], button)

    def drop(self, name):
        self.send(DROP_FILE, text=str(self.rig.folder / name))

    def resize(self, width, height):
        self.order("size", width, height)
        self.wait()

    def sleep(self, seconds):
        self.order("sleep", round(1000 * seconds))
        self.wait()

    def expect(self, fault):
        if self.is_open:
            self.rig.say("fault " + fault.words())

    def look(self):
        path = self.rig.folder / "look.bmp"
        self.order("look", text=str(path))
        self.wait()
        with Image.open(path) as picture:
            os.unlink(path)
            return picture.convert("RGB")

    def terminate(self, keeps_fault=False):
        """As the system does when it shuts down."""
        if not keeps_fault:
            self.expect(Fault())
        self.order("terminate")
        while self.is_open:
            self.wait()
        return self.rig.outcome
