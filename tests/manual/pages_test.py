"""What the pages link to and name exists, and no sample escapes the tests."""

import re
import unittest

from pages import FENCE, PAGES, ROOT

PROSE = {name: FENCE.sub("", page) for name, page in PAGES.items()}


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def source_of(*patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


class Pages(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for name, page in PROSE.items():
            for file, anchor in re.findall(r"\]\((?!https:)([^)# ]*)#?([^) ]*)", page):
                with self.subTest(name, link=f"{file}#{anchor}"):
                    path = (ROOT / name).parent / file if file else ROOT / name
                    self.assertTrue(path.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(path))

    def test_the_readme_lists_every_page(self):
        self.assertEqual([name for name in PAGES if f"({name})" not in PAGES["README.md"]], ["README.md"])

    def test_c_names_exist(self):
        public = set(re.findall(r"\w+", source_of("src/include/sillage/*.h")))
        internal = set(re.findall(r"\w+", source_of("src/**/*.h")))
        for name, page in PAGES.items():
            known = public | internal if name == "docs/contributing.md" else public
            named = set(re.findall(r"\b(?:sil_[a-z0-9_]+|SIL_[A-Z0-9_]+)\b", page))
            self.assertEqual(named - known, set(), name)

    def test_files_of_the_project_exist(self):
        for name, page in PAGES.items():
            for path in re.findall(r"`((?:src|tests|scripts|tools|cmake|presets)/[\w./-]*)[` ]", page):
                self.assertTrue("NAME" in path or (ROOT / path).exists(), f"{name}: {path}")

    def test_every_sample_is_fenced_with_a_language_that_the_tests_know(self):
        for name, page in PAGES.items():
            self.assertLessEqual({kind for _, kind, _ in FENCE.findall(page)},
                                 {"sh", "console", "c", "cmake", "json", "csv", "text", "lua", "js"}, name)
            self.assertNotRegex(PROSE[name], r"\n\n {4}", name)


if __name__ == "__main__":
    unittest.main()
