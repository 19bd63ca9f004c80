"""cmake/Download.cmake, with an archive on this disk in place of a release."""

import hashlib
import shutil
import unittest
from pathlib import Path

from consumer import CMAKE, ROOT, ConsumerCase, run


class Download(ConsumerCase):
    def setUp(self):
        (self.folder / "tool-1.0").mkdir(exist_ok=True)
        (self.folder / "tool-1.0/tool.h").write_text("the header")
        self.downloads = self.folder / self.id()

    def archive(self, kind):
        return Path(shutil.make_archive(str(self.folder / "release"), kind, self.folder, "tool-1.0"))

    def download(self, archive, sha256):
        script = self.folder / "download.cmake"
        script.write_text(f"cmake_minimum_required(VERSION 3.21)\ninclude([[{ROOT}/cmake/Download.cmake]])\n"
                          f"sillage_download({archive.as_uri()} {sha256} [[{self.downloads}/tool-1.0]])\n")
        result = run(CMAKE, "-P", script, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return " ".join(result.stderr.split())

    def files(self):
        return sorted(str(path.relative_to(self.downloads)) for path in self.downloads.rglob("*"))

    def test_an_archive_is_unpacked_and_fetched_only_once(self):
        for kind in ("gztar", "zip"):
            shutil.rmtree(self.downloads, ignore_errors=True)
            archive = self.archive(kind)
            sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
            self.assertEqual(self.download(archive, sha256), "")
            archive.unlink()
            self.assertEqual(self.download(archive, sha256), "")
            self.assertEqual(self.files(), ["tool-1.0", "tool-1.0/tool.h"])

    def test_an_archive_with_another_checksum_is_not_used(self):
        self.assertIn(f"should be {'0' * 64}", self.download(self.archive("zip"), "0" * 64))
        self.assertEqual(self.files(), [])

    def test_a_failure_is_named_and_leaves_nothing(self):
        self.assertIn("Cannot download", self.download(self.folder / "absent.zip", "0" * 64))
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
