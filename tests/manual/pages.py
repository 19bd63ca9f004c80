"""The manual's pages, and the fenced samples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = {str(path.relative_to(ROOT)): path.read_text("utf-8")
         for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```\n", re.S | re.M)


def samples(language):
    """Pairs of a page's name and a sample's text."""
    return [(name, re.sub(f"(?m)^{indent}", "", body)) for name, page in PAGES.items()
            for indent, kind, body in FENCE.findall(page) if kind == language]
