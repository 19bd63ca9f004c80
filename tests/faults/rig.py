"""Runs the program with the library in rig/ preloaded, in a folder that it cannot leave."""

import base64
import gzip
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import unittest
import zlib
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))
from program import ENVIRONMENT, PROGRAM  # noqa: E402

TESTS = Path(__file__).resolve().parents[1]
PATIENCE_SECONDS = 240
IS_THOROUGH = bool(os.environ.get("TEST_EVERY_FAULT"))
NOTHING, HEAP, DISK = range(3)


@dataclass(frozen=True)
class Fault:
    """As `rig_fault`."""
    kind: int = NOTHING
    step: int = 0
    lasts: bool = False
    signal: int = 0

    def words(self):
        return f"{self.kind} {self.step} {self.lasts:d} {self.signal:d}"


@dataclass
class Outcome:
    code: int  # Minus the number of a fatal signal.
    steps: int
    struck: str  # The step that failed, if any did.
    crashed: str  # Where a failed allocation led to a crash.
    out: bytes
    err: str
    files: dict

    def is_a_librarys_crash(self, fault):
        """Whether another project's library broke, and may have over an allocation of its own."""
        # SDL_image does not free its list of rows when libpng runs out of memory in writing them.
        if "libpng" in self.struck and re.search(r"libSDL2.*\n\nSUMMARY.* leaked in 1 allocation", self.err):
            return True
        # Dear ImGui is linked into the program.
        is_theirs = "sillage" not in self.crashed or re.search(r"imgui\w*\.cpp.*Assertion", self.err)
        return bool(self.crashed and is_theirs and (fault.lasts or "sillage" not in self.struck))


def sample(count, most):
    """Steps from 1 to `count`: all if TEST_EVERY_FAULT is set, or else `most`, evenly spread."""
    if IS_THOROUGH or count <= most:
        return range(1, count + 1)
    return [1 + (2 * i + 1) * count // (2 * most) for i in range(most)]


class Rig:
    """One command line, which can be run again and again."""

    def __init__(self, folder, words, **environment):
        self.folder = folder
        self.outputs = [tempfile.TemporaryFile(buffering=0) for _ in range(2)]
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(PATIENCE_SECONDS)
        self.lines = self.socket.makefile("r", encoding="utf-8", errors="replace", newline="\n")
        environment = {
            **{key: value for key, value in ENVIRONMENT.items() if not key.startswith("XDG_")},
            "HOME": str(folder), "TMPDIR": str(folder), "XDG_STATE_HOME": str(folder / "state"),
            "LD_LIBRARY_PATH": os.pathsep.join(filter(None, [
                os.path.dirname(PROGRAM), os.environ.get("LD_LIBRARY_PATH")])),
            "LD_PRELOAD": "sillage_rig.so",  # It may hold no space, so it has no folder.
            "ASAN_OPTIONS": "verify_asan_link_order=0:quarantine_size_mb=32:exitcode=99:"
                            "handle_abort=1:allocator_may_return_null=1",
            "UBSAN_OPTIONS": "print_stacktrace=1:exitcode=99",
            "LSAN_OPTIONS": f"suppressions='{TESTS / 'window/leaks.supp'}':print_suppressions=0",
            "RIG_FOLDER": str(folder), "RIG_SOCKET": str(theirs.fileno()),
            "SDL_VIDEODRIVER": "dummy", "SILLAGE_THREADS": "1", **environment}
        with theirs:
            self.process = subprocess.Popen(
                [PROGRAM, *map(str, words)], cwd=folder, env=environment, pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL, stdout=self.outputs[0], stderr=self.outputs[1],
                start_new_session=True,
                preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL)
                                    for number in (signal.SIGINT, signal.SIGHUP)])
        self.struck = self.crashed = ""
        self.outcome = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for each in [self.lines, self.socket, *self.outputs]:
            each.close()

    def say(self, line):
        self.socket.sendall(os.fsencode(line + "\n"))

    def start(self, fault=Fault()):
        for output in self.outputs:
            output.seek(0)
            output.truncate()
        self.struck, self.crashed, self.outcome = "", "", None
        self.say("run " + fault.words())

    def hear(self):
        """What a window says before its next frame, or None once the run has its outcome."""
        while self.outcome is None:
            line = self.lines.readline()
            assert line, f"the rig did not start: {self.printed(1).decode()}"
            word, _, rest = line.rstrip("\n").partition(" ")
            if word == "frame":
                return rest
            if word == "struck":
                self.struck = rest
            elif word == "crashed":
                self.crashed = rest
            elif word == "ended":
                self.outcome = Outcome(*map(int, rest.split()), self.struck, self.crashed,
                                       self.printed(0), self.printed(1).decode(errors="replace"),
                                       read_files(self.folder))
        return None

    def printed(self, index):
        self.outputs[index].seek(0)
        return self.outputs[index].read()

    def run(self, fault=Fault()):
        self.start(fault)
        assert self.hear() is None, "it has opened a window"
        return self.outcome


def read_files(folder):
    """The bytes of each file by its path, and None for each folder."""
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir():
            files[entry.name] = None
            files.update({f"{entry.name}/{name}": content
                          for name, content in read_files(entry.path).items()})
        else:
            with open(entry, "rb", buffering=0) as file:
                files[entry.name] = file.read()
    return files


def restore_files(folder, files, present=None):
    present = present or read_files(folder)
    for name in sorted(present.keys() - files.keys(), reverse=True):
        (os.rmdir if present[name] is None else os.unlink)(folder / name)
    for name, content in sorted(files.items()):
        if content is None:
            (folder / name).mkdir(exist_ok=True)
        elif present.get(name) != content:
            (folder / name).write_bytes(content)


def changes(before, after):
    """A short account of each file that is not as it was."""
    def account(content):
        return f"{len(content)} bytes, CRC {zlib.crc32(content)}" if content is not None else "folder"

    return {**dict.fromkeys(before.keys() - after.keys(), "gone"),
            **{name: account(content) for name, content in after.items() - before.items()}}


def visible(files):
    return {name: content for name, content in files.items() if "/." not in "/" + name}


class RigTest(unittest.TestCase):
    """Its folder has a small file of each kind that the program reads."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sillage tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        for samples in (TESTS / "import/samples", TESTS / "faults/samples"):
            shutil.copytree(samples, self.folder, dirs_exist_ok=True)
        shutil.copy(TESTS / "formats/recording-3.silrec", self.folder / "run.silrec")
        Image.new("RGBA", (4, 2), (200, 100, 50, 128)).save(self.folder / "dot.png")
        Image.linear_gradient("L").resize((8, 6)).save(self.folder / "grid.png")
        packed = base64.b64encode(gzip.compress((self.folder / "dot.png").read_bytes())).decode()
        (self.folder / "packed.plist").write_text((self.folder / "fountain.plist").read_text().replace(
            "textureFileName</key><string>dot.png", "textureImageData</key><string>" + packed))
