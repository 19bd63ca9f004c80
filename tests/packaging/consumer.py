"""A user's project, outside the checkout, and the jobs that it must be able to do."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from pages import samples
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ["BUILD_DIR"])
PROGRAM, CMAKE, CC = (os.environ[name] for name in ("SILLAGE", "CMAKE", "CC"))
YEAR = 365 * 24 * 3600


def run(*command, environment=None, check=True, **options):
    """Standard output; with check=False, the whole result."""
    words = [str(word) for word in command]
    inherited = {name: value for name, value in os.environ.items()
                 if not name.startswith("GIT_") and name != "DESTDIR"}
    inherited["CFLAGS"] = "-pipe -DSDL_DISABLE_IMMINTRIN_H"  # Only to compile faster.
    result = subprocess.run(words, env={**inherited, **(environment or {})}, text=True,
                            capture_output=True, timeout=280, **options)
    if check and result.returncode != 0:
        raise AssertionError(f"{shlex.join(words)}\n{result.stdout}{result.stderr}")
    return result.stdout if check else result


def cmake_sample(word):
    (sample,) = [text for _, text in samples("cmake") if word in text]
    return sample


def check_core_example(program):
    *plot, summary = run(program).splitlines()
    rows = run(PROGRAM, "sample", "fountain", "--at", YEAR).splitlines()[1:]
    case = unittest.TestCase()
    case.assertEqual(summary, f"{len(rows)} particles after a year")
    # 800 births a second that live 2 s on average.
    case.assertAlmostEqual(len(rows), 1600, delta=50)
    case.assertEqual(len(plot), 20)
    case.assertIn("^", plot[9][28:32], "rising from the origin")
    case.assertNotIn("^", "".join(plot[10:]), "only falling below it")


class ConsumerCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="sillage user ")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.folder)

    def new_project(self, language, *lines):
        self.project = Path(tempfile.mkdtemp(dir=self.folder))
        self.build_folder = self.project / "build"
        for source in (ROOT / "docs/examples/core.c", HERE / "picture.c", HERE / "core.cpp"):
            shutil.copy(source, self.project)
        (self.project / "CMakeLists.txt").write_text("\n".join(
            ["cmake_minimum_required(VERSION 3.21)", f"project(user {language})", *lines, ""]))

    def configure(self, *options, **keywords):
        return run(CMAKE, "-S", self.project, "-B", self.build_folder, *options, **keywords)

    def build(self, **keywords):
        run(CMAKE, "--build", self.build_folder, "--parallel", 2, **keywords)

    def bare_machine(self):
        """An environment in which pkg-config, SDL and cJSON are out of reach."""
        traps = self.folder / "traps"
        for header in ("SDL.h", "SDL2/SDL.h", "cJSON.h", "cjson/cJSON.h"):
            (traps / header).parent.mkdir(parents=True, exist_ok=True)
            (traps / header).write_text("#error this machine lacks the header\n")
        toolchain = traps / "hide.cmake"
        toolchain.write_text("".join(f"set(CMAKE_DISABLE_FIND_PACKAGE_{name} ON)\n"
                                     for name in ("cJSON", "SDL2", "SDL2_image")))
        return {"CPATH": str(traps), "PKG_CONFIG": "/bin/false", "PKG_CONFIG_PATH": "",
                "PKG_CONFIG_LIBDIR": str(traps), "CMAKE_TOOLCHAIN_FILE": str(toolchain)}

    def check_picture_job(self, program):
        """An effect file goes in, and a red particle comes out where the file puts it."""
        effect, picture = self.folder / "dot.json", self.folder / "dot.png"
        picture.unlink(missing_ok=True)
        effect.write_text(json.dumps({
            "emission": {"burst": 1}, "lifetime": [9, 9], "speed": [4, 4], "direction": [1, 0],
            "size_over_lifetime": [[2, 2], [2, 2]], "color_over_lifetime": [[1, 0, 0, 1]] * 2}))
        run(program, effect, picture)
        pixels = np.asarray(Image.open(picture).convert("RGB"), dtype=int)
        rows, columns = np.nonzero(pixels[..., 0] > 100)
        self.assertAlmostEqual(columns.mean() + 0.5, 32 + 4 * 4, delta=0.1)
        self.assertAlmostEqual(rows.mean() + 0.5, 32, delta=0.1)
        self.assertEqual(pixels[..., 1:].max(), 0)


CORE_JOB = ("add_executable(core core.c)", "target_link_libraries(core sillage::core)")
PICTURE_JOB = ("add_executable(picture picture.c)",
               "target_link_libraries(picture sillage::io sillage::sdl)")


class PrefixChecks:
    """What must hold of any installation, for a ConsumerCase that has a `prefix`."""

    def test_find_package_gives_every_library(self):
        self.new_project("C", "find_package(sillage REQUIRED)", *CORE_JOB, *PICTURE_JOB)
        self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.build()
        check_core_example(self.build_folder / "core")
        self.check_picture_job(self.build_folder / "picture")

    def test_pkg_config_links_without_static(self):
        path = {"PKG_CONFIG_PATH": str(next(self.prefix.rglob("pkgconfig")))}

        def compile_with(source, *modules):
            flags = run("pkg-config", "--cflags", "--libs", *modules, environment=path)
            run(CC, source, *shlex.split(flags), "-o", self.folder / source.stem)
            return self.folder / source.stem

        check_core_example(compile_with(ROOT / "docs/examples/core.c", "sillage"))
        self.check_picture_job(compile_with(HERE / "picture.c", "sillage-io", "sillage-sdl"))
        self.assertEqual(run("pkg-config", "--print-requires", "sillage", environment=path), "")

    def test_the_shared_library_needs_nothing_else(self):
        source = ROOT / "tests/api/abi.c"
        self.new_project("C", "find_package(sillage REQUIRED COMPONENTS shared)",
                         f'add_executable(user "{source}")', "target_link_libraries(user sillage::shared)")
        self.configure(f"-DCMAKE_PREFIX_PATH={self.prefix}", environment=self.bare_machine())
        self.build(environment=self.bare_machine())
        run(self.build_folder / "user")
        folder = next(self.prefix.rglob("libsillage.so.1")).parent
        flags = run("pkg-config", "--cflags", "--libs", "sillage-shared",
                    environment={"PKG_CONFIG_PATH": str(folder / "pkgconfig")})
        run(CC, source, *shlex.split(flags), "-o", self.folder / "user")
        run(self.folder / "user", environment={"LD_LIBRARY_PATH": str(folder)})

    def test_the_program_renders_as_the_built_one_does(self):
        pictures = []
        for program in (self.prefix / "bin/sillage", PROGRAM):
            run(program, "render", "smoke", "--size", "160x90", "-o", "smoke.png", cwd=self.folder)
            pictures.append((self.folder / "smoke.png").read_bytes())
        self.assertEqual(*pictures)
