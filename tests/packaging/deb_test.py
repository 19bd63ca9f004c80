"""What `cpack -G DEB` gives, unpacked."""

import os
import re
import unittest

from consumer import BUILD, PROGRAM, ConsumerCase, PrefixChecks, run


class Deb(PrefixChecks, ConsumerCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run(os.environ["CPACK"], "-G", "DEB", "--config", BUILD / "CPackConfig.cmake",
            cwd=cls.folder)
        (cls.package,) = cls.folder.glob("sillage_*.deb")
        run("dpkg-deb", "--extract", cls.package, cls.folder / "root")
        cls.prefix = cls.folder / "root/usr"

    def field(self, name):
        return run("dpkg-deb", "--field", self.package, name).strip()

    def test_it_has_the_version_of_the_program(self):
        self.assertIn(self.field("Version"), run(PROGRAM, "--version").split())

    def test_it_depends_on_what_runs_it_and_what_builds_against_it(self):
        names = {re.match(r"\S+", item)[0] for item in self.field("Depends").split(", ")}
        self.assertLessEqual({"libc6", "libcjson1", "libexpat1", "libgif7", "libwebp7", "zlib1g",
                              "libsdl2-2.0-0", "libsdl2-image-2.0-0",
                              "libsdl2-ttf-2.0-0", "libcjson-dev", "libsdl2-dev",
                              "libsdl2-image-dev", "pkgconf"}, names)

    def test_root_owns_every_file_and_all_may_read_it(self):
        for line in run("dpkg-deb", "--contents", self.package).splitlines():
            self.assertRegex(line, r"^([-d]rw.r-.r-.|lrwxrwxrwx) root/root ")


if __name__ == "__main__":
    unittest.main()
