"""A private X display, and the program's window on it."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

PATIENCE_SECONDS = 60
PROGRAM = os.environ["SILLAGE"]
KNOWN_LEAKS = Path(__file__).resolve().with_name("leaks.supp")


def wait_for(condition, what):
    """The first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        result = condition()
        if result:
            return result
        time.sleep(0.02)
    raise AssertionError(f"gave up waiting for {what}")


def without_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in hidden}


class Desktop:
    def __init__(self, depth, *options):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"1280x800x{depth}", "-nolisten", "tcp",
             "-noreset", *options],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        number = self.server.stdout.readline().strip()
        if not number:
            raise RuntimeError("Xvfb did not start")
        self.environment = {**without_display(), "DISPLAY": f":{number}",
                            "LSAN_OPTIONS": f"suppressions='{KNOWN_LEAKS}'"}

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def run(self, *command, check=True):
        return subprocess.run([str(word) for word in command], env=self.environment, check=check,
                              capture_output=True, timeout=PATIENCE_SECONDS).stdout


class Window:
    def __init__(self, desktop, directory, *arguments):
        self.desktop = desktop
        environment = dict(desktop.environment)
        if "gpu" in arguments:
            # Mesa keeps memory until the process ends, and is unloaded before the leak check.
            environment["LSAN_OPTIONS"] = "detect_leaks=0"
        self.process = subprocess.Popen(
            [PROGRAM, *arguments], cwd=directory, env=environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.id = None

    def find(self):
        """Waits for the first frame, which gives the window its full title."""
        self.id = int(wait_for(self._search, "the window"))
        self.xdotool("windowfocus", "--sync", self.id)

    def _search(self):
        if self.process.poll() is not None:
            raise AssertionError(f"the program ended: {self.process.stderr.read()}")
        return self.desktop.run("xdotool", "search", "--all", "--onlyvisible", "--pid",
                                self.process.pid, "--name", "^Sillage - ", check=False)

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words).decode().strip()

    def press(self, *keys):
        self.xdotool("key", *keys)

    def wait_for_title(self, ending):
        wait_for(lambda: self.xdotool("getwindowname", self.id).endswith(ending),
                 f"a title that ends in {ending!r}")

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.id, x, y)

    def pixels(self):
        """What the X server shows, as rows of RGB."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).splitlines()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        box = (place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"])
        picture = ImageGrab.grab(box, xdisplay=self.desktop.environment["DISPLAY"])
        return np.asarray(picture.convert("RGB"), dtype=int)

    def wait_for_pixels(self, condition, what):
        def matching():
            pixels = self.pixels()
            return [pixels] if condition(pixels) else None
        return wait_for(matching, what)[0]

    def finish(self):
        """Waits for the end, which must be a clean one. Returns what it printed."""
        output, errors = self.process.communicate(timeout=PATIENCE_SECONDS)
        if self.process.returncode != 0:
            raise AssertionError(f"exit code {self.process.returncode}: {errors}")
        return dict(line.split("=") for line in output.splitlines())

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
