"""What a build says when it cannot have the editor."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MODULE = Path(__file__).resolve().parents[2] / "cmake" / "Studio.cmake"


class LeftOutTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.directory / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.21)
            project(probe LANGUAGES NONE)
            set(SILLAGE_BUILD_STUDIO ON)
            include("{MODULE.as_posix()}")
            """)

    def install(self, version):
        (self.directory / "imgui.h").write_text(f'#define IMGUI_VERSION "{version}"\n')
        (self.directory / "imgui.pc").write_text(
            f"Name: imgui\nDescription:\nVersion: {version}\nCflags: -I{self.directory.as_posix()}\n")

    def cause(self, **environment):
        """What left-out.txt holds after configuring, which CMake must also have warned of."""
        result = subprocess.run(
            [os.environ.get("CMAKE", "cmake"), "-B", "build", "-DCMAKE_DISABLE_FIND_PACKAGE_imgui=ON"],
            cwd=self.directory, capture_output=True, text=True, check=True,
            env={**os.environ, "PKG_CONFIG_LIBDIR": str(self.directory), "PKG_CONFIG_PATH": "",
                 "CMAKE_PREFIX_PATH": "", **environment})
        path = self.directory / "build" / "left-out.txt"
        text = path.read_text().strip() if path.exists() else ""
        self.assertEqual("left out" in result.stderr, text != "")
        self.assertIn(text, " ".join(result.stderr.split()))
        return text

    def test_each_cause_is_named_until_it_is_mended(self):
        self.assertIn("need a C++ compiler", self.cause(CXX=str(self.directory / "missing")))
        self.assertIn("1.86 to 1.92, and none was found", self.cause())
        for version in ("1.85", "1.93.0"):
            self.install(version)
            self.assertIn(f"1.86 to 1.92, and the one found is {version}.", self.cause())
        for version in ("1.86", "1.92.2b"):
            self.install(version)
            self.assertEqual(self.cause(), "")
        (self.directory / "imgui.pc").unlink()
        self.assertIn("none was found", self.cause())


if __name__ == "__main__":
    unittest.main()
