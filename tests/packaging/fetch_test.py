"""Sillage as part of another project, by FetchContent from a git URL."""

import re
import shutil
import unittest

from consumer import (CMAKE, CORE_JOB, PICTURE_JOB, ROOT, ConsumerCase, check_core_example,
                      cmake_sample, run)


class Fetch(ConsumerCase):
    @classmethod
    def setUpClass(cls):
        """Commits the files as they are now, whether or not they come from a checkout."""
        super().setUpClass()
        repository = cls.folder / "repository"
        for name in ("assets", "cmake", "packaging", "presets", "src"):
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        for command in ("init --initial-branch=main", "add .", "commit --message=Sillage"):
            run("git", "-c", "user.name=test", "-c", "user.email=", *command.split(), cwd=repository,
                environment={"GIT_CONFIG_GLOBAL": "/dev/null"})
        cls.fetch = cmake_sample("FetchContent").replace("file:///path/to/sillage", f'"{repository.as_uri()}"')

    def install(self):
        prefix = self.project / "prefix"
        run(CMAKE, "--install", self.build_folder, "--prefix", prefix)
        return {file.name for file in prefix.rglob("*")}

    def test_a_parent_starts_with_the_core_and_asks_for_more(self):
        """One project in two stages, since compiling the core is most of the cost."""
        self.new_project("CXX", "enable_testing()", "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)",
                         "add_executable(game core.cpp)", self.fetch,
                         "if(SILLAGE_BUILD_IO)", "enable_language(C)", *CORE_JOB, *PICTURE_JOB,
                         "endif()")
        self.configure("-DCMAKE_RULE_MESSAGES=OFF",
                       environment={**self.bare_machine(), "CXXFLAGS": "", "CMAKE_BUILD_TYPE": ""})
        self.build(environment=self.bare_machine())
        self.assertEqual(run(self.build_folder / "game"), "-20.000\n")
        self.check_the_parent_is_left_alone()

        self.configure("-DSILLAGE_BUILD_IO=ON", "-DSILLAGE_BUILD_SDL=ON", "-DSILLAGE_INSTALL=ON")
        self.build()
        check_core_example(self.build_folder / "core")
        self.check_picture_job(self.build_folder / "picture")
        self.assertNotRegex((self.build_folder / "CMakeCache.txt").read_text(), "FONT|TTF")
        installed = self.install()
        self.assertLessEqual({"libsillage_sdl.a", "io.h", "sillage-config.cmake"}, installed)
        self.assertNotIn("bin", installed)

    def check_the_parent_is_left_alone(self):
        cache = (self.build_folder / "CMakeCache.txt").read_text()
        ours = r"^(?:SILLAGE_\w+:(?!INTERNAL)|CPACK|PKG_CONFIG|CMAKE_PROJECT_VERSION).*"
        self.assertEqual(re.findall(ours, cache, re.MULTILINE), [])
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)
        commands = (self.build_folder / "compile_commands.json").read_text()
        (command,) = re.findall(r'"command":.*core\.cpp.*', commands)
        self.assertNotRegex(command, r" -(W|f|m|D|std)")
        self.assertEqual(self.install(), set())
        for file in self.build_folder.rglob("CTestTestfile.cmake"):
            self.assertNotIn("add_test", file.read_text())


if __name__ == "__main__":
    unittest.main()
