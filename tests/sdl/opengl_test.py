"""sprites_test.c on SDL's OpenGL renderer, which needs a display."""

import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "window"))
from desktop import PROGRAM, Desktop  # noqa: E402


class OpenGL(unittest.TestCase):
    def test_sprites_and_blends(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        # Mesa keeps memory until the process ends, and is unloaded before the leak check.
        environment = {**desktop.environment, "TEST_RENDERER": "opengl",
                       "LSAN_OPTIONS": "detect_leaks=0"}
        result = subprocess.run([Path(PROGRAM).parent / "tests/sdl/test_sdl_sprites"],
                                env=environment, capture_output=True, text=True, timeout=240)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
