"""Runs the program as a user would, in an empty folder and with no display."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ.get("SILLAGE", "build/sillage"))
PRESETS = ("default shotgun firework explosion sparks smoke dust fountain embers snow rain "
           "confetti magic_aura").split()
HIDDEN = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "SILLAGE_SIMD",
          "SILLAGE_THREADS")
ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in HIDDEN}
HOSTS = [{"SILLAGE_SIMD": simd, "SILLAGE_THREADS": threads} for simd, threads in
         [("scalar", "1"), ("sse2", "2"), ("neon", "1"), ("avx2", "3"), ("avx512", "8")]]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sillage tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return name

    def start(self, *words, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder,
                                env={**ENVIRONMENT, **(env or {})}, **options)

    def call(self, *words, **options):
        """The exit code, the bytes of standard output and the text of standard error."""
        with self.start(*words, **options) as process:
            try:
                out, err = process.communicate(timeout=120)
            finally:
                process.kill()
        return process.returncode, out, err.decode()

    def data(self, *words, **options):
        code, out, err = self.call(*words, **options)
        self.assertEqual((code, err), (0, ""))
        return out

    def text(self, *words, **options):
        return self.data(*words, **options).decode()

    def assert_fails(self, code, words, *parts, **options):
        actual, out, err = self.call(*words, **options)
        self.assertEqual(actual, code, err)
        self.assertFalse(out)
        for part in parts:
            self.assertIn(part, err)

    def assert_same_on_every_host(self, *words):
        self.assertEqual(len({self.data(*words, env=host) for host in HOSTS}), 1)
