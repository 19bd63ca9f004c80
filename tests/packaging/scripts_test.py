"""scripts/run and scripts/test on each kind of system, whose tools are mocks that keep a log."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# All that the scripts may ask of a system, beside its package manager and CMake.
TOOLS = ("bash", "env", "cat", "dirname", "getconf", "grep", "head", "mkdir", "touch", "cp")

INSTALL = 'for word; do case $word in -*|*=*) ;; *) touch "$STATE/opt/$word" ;; esac; done'
MOCKS = {
    "id": 'echo "$USER_ID"',
    "sudo": '"$@"',
    "apt-get": INSTALL,
    "dpkg-query": '[ -e "$STATE/opt/$3" ] && echo installed',
    "dnf": INSTALL,
    "rpm": '[ -e "$STATE/opt/$3" ]',
    "pacman": f'if [ "$1" = --deptest ]; then [ -e "$STATE/opt/$2" ]; else {INSTALL}; fi',
    "brew": '''if [ "$1" = --prefix ]; then echo "$STATE"; exit; fi
               for word; do case $word in font-*) touch "$STATE/Caskroom/$word" ;;
                                          *) touch "$STATE/opt/$word" ;; esac; done''',
    # It leaves out the editor without Dear ImGui, and what $STATE/left-out.txt says when it configures.
    "cmake": '''[ "$1" = -S ] || exit 0
                mkdir -p "$4" && touch "$4/cmake_install.cmake" && cp "$STATE/program" "$4/sillage"
                cp "$STATE/left-out.txt" "$4"
                [ "$5" != -DSILLAGE_DOWNLOAD_IMGUI=ON ] || touch "$4/downloaded"
                [ -e "$4/downloaded" ] || [ -e "$STATE/opt/libimgui-dev" ] ||
                    echo "They need Dear ImGui." >>"$4/left-out.txt"''',
    "ctest": "",
}
QUESTIONS = ("id", "dpkg-query", "rpm", "pacman --deptest", "brew --prefix")


class Scripts(unittest.TestCase):
    def setUp(self):
        self.state = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="sillage system ")))
        self.checkout = self.state / "checkout"
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        for folder in ("bin", "opt", "Caskroom"):
            (self.state / folder).mkdir()
        for tool in TOOLS:
            (self.state / "bin" / tool).symlink_to(shutil.which(tool))
        self.write_script(self.state / "program", 'echo "program with $#: $*"')
        self.leave_out("")
        self.environment = {"PATH": str(self.state / "bin"), "STATE": str(self.state), "USER_ID": "1000"}
        self.mock("id", "cmake", "ctest")

    def write_script(self, path, text):
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)

    def mock(self, *names, action=None):
        for name in names:
            logging = f'printf "%s\\n" "{name} $*" >>"$STATE/log"'
            self.write_script(self.state / "bin" / name, f"{logging}\n{action or MOCKS[name]}")

    def leave_out(self, text):
        (self.state / "left-out.txt").write_text(text)

    def run_script(self, name, *arguments, status=0):
        """Sets what it printed and the commands that it gave, other than questions."""
        (self.state / "log").write_text("")
        result = subprocess.run([self.checkout / "scripts" / name, *arguments], env=self.environment,
                                capture_output=True, text=True, timeout=60)
        self.assertEqual(result.returncode, status, result.stderr)
        self.output, self.messages = result.stdout, result.stderr
        self.log = [line for line in (self.state / "log").read_text().splitlines()
                    if not line.startswith(QUESTIONS)]

    def commands(self, beginning):
        return [line.split() for line in self.log if line.startswith(beginning)]

    def check_system(self, installer, for_program, for_tests, *, sudo, downloads_imgui):
        self.run_script("run", "two words", "--seed")
        self.assertEqual(self.output, "program with 2: two words --seed\n")
        (command,) = self.commands(installer)
        self.assertLessEqual(set(for_program), set(command))
        self.assertFalse({"-", "none", *for_tests} & set(command))
        self.assertIn(for_program[0], self.messages)
        self.assertEqual(bool(self.commands("sudo")), sudo)
        self.assertEqual("-DSILLAGE_DOWNLOAD_IMGUI=ON" in self.commands("cmake -S")[-1], downloads_imgui)

        self.run_script("run")
        self.assertEqual((self.output, self.messages), ("program with 0: \n", ""))
        self.assertEqual([line.split()[:2] for line in self.log], [["cmake", "--build"]])

        self.run_script("test")
        (command,) = self.commands(installer)
        self.assertLessEqual(set(for_tests), set(command))
        self.assertFalse(set(for_program) & set(command))
        self.assertEqual(len(self.commands("ctest")), 1)

    def test_debian(self):
        self.mock("apt-get", "dpkg-query", "sudo", "pacman")  # Debian's pacman is the game.
        self.check_system("apt-get -o", ["libsdl2-dev", "libimgui-dev", "g++", "fonts-inter"],
                          ["libcmocka-dev", "xvfb"], sudo=True, downloads_imgui=False)

    def test_fedora(self):
        self.mock("dnf", "rpm", "sudo")
        self.check_system("dnf install", ["SDL2-devel", "cjson-devel", "gcc-c++", "rsms-inter-fonts"],
                          ["libcmocka-devel", "xorg-x11-server-Xvfb"], sudo=True, downloads_imgui=True)

    def test_arch(self):
        self.mock("pacman", "sudo")
        self.check_system("pacman -S --needed", ["sdl2_image", "cjson", "ttf-dejavu"],
                          ["cmocka", "xorg-server-xvfb"], sudo=True, downloads_imgui=True)

    def test_msys2(self):
        self.mock("pacman", "sudo")
        self.environment.update(MSYSTEM="UCRT64", MINGW_PACKAGE_PREFIX="mingw-w64-ucrt-x86_64")
        names = [f"mingw-w64-ucrt-x86_64-{name}" for name in ("SDL2_ttf", "cc", "ttf-dejavu", "cmocka")]
        self.check_system("pacman -S --needed", names[:3], names[3:], sudo=False, downloads_imgui=True)

    def test_homebrew(self):
        self.mock("brew", "sudo")
        self.check_system("brew install", ["sdl2_ttf", "webp", "font-dejavu"], ["cmocka", "pillow"],
                          sudo=False, downloads_imgui=True)

    def test_a_dear_imgui_that_the_user_has_installed_is_not_downloaded(self):
        self.mock("pacman", "sudo")
        (self.state / "opt/libimgui-dev").touch()
        self.run_script("run")
        self.assertNotIn("DOWNLOAD", " ".join(self.log))

    def test_the_wrong_msys2_shell_is_named(self):
        self.mock("pacman")
        self.environment.update(MSYSTEM="MSYS")
        self.run_script("run", status=1)
        self.assertIn("UCRT64", self.messages)
        self.assertEqual(self.log, [])

    def test_root_needs_no_sudo(self):
        self.mock("dnf", "rpm")
        self.environment.update(USER_ID="0")
        self.run_script("run")
        self.assertEqual(len(self.commands("dnf install")), 1)

    def test_without_sudo_the_command_for_root_is_given(self):
        self.mock("dnf", "rpm")
        self.run_script("run", status=1)
        self.assertRegex(self.messages, r"As root, run:\n +dnf install .*SDL2-devel")
        self.assertEqual(self.log, [])

    def test_a_failed_installation_ends_the_script(self):
        self.mock("sudo")
        self.mock("pacman", action="exit 1")
        self.run_script("run", status=1)
        self.assertIn("sudo pacman -Syu", self.messages)
        self.assertEqual(self.commands("cmake"), [])

    def test_another_system_is_told_what_it_needs_and_builds(self):
        self.run_script("run")
        self.assertIn("libsdl2-dev", self.messages)
        self.assertEqual(self.output, "program with 0: \n")

    def test_what_is_left_out_is_said_on_each_run_until_it_is_installed(self):
        self.mock("brew")
        self.leave_out("No editor.\n")
        for _ in range(2):
            self.run_script("run")
            self.assertIn("No editor.\n", self.messages)
            self.assertEqual(self.output, "program with 0: \n")
        self.leave_out("")
        self.run_script("run")
        self.assertNotIn("No editor", self.messages)

    def test_ci_refuses_a_build_that_leaves_something_out(self):
        self.mock("brew")
        self.leave_out("No editor.\n")
        self.environment.update(CI="true")
        self.run_script("test", status=1)
        self.assertEqual(self.commands("ctest"), [])

    def test_every_row_of_the_table_has_every_column(self):
        rows = [line.split() for line in (ROOT / "scripts/packages.txt").read_text().splitlines()]
        self.assertEqual({len(row) for row in rows if row and row[0] != "#"}, {6})


if __name__ == "__main__":
    unittest.main()
