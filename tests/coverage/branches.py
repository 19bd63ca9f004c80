"""Sums up the output of `llvm-cov export`, given on standard input: branches.py ROOT MISSED_FILE.

Each condition in the source has two branches, true and false. It counts once, however often it is
compiled: in a header, in a macro, or in a kernel for each instruction set.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

GROUPS = {
    "sillage::core": ("core", "particles", "field", "scene", "draw"),
    "readers": ("io", "import"),
}
LEAST_PERCENT = 90


class Branch(NamedTuple):
    file: Path  # Within src/.
    span: tuple[int, int, int, int]  # The line and column of the start, and of the end.
    outcome: bool


def read_branches(export: dict, sources: Path) -> dict[Branch, bool]:
    taken: dict[Branch, bool] = {}
    for function in export["data"][0]["functions"]:
        files = [Path(name).resolve() for name in function["filenames"]]
        for *span, times_true, times_false, file_id, _, _ in function["branches"]:
            if files[file_id].is_relative_to(sources):
                for outcome, times in ((True, times_true), (False, times_false)):
                    branch = Branch(files[file_id].relative_to(sources), tuple(span), outcome)
                    taken[branch] = taken.get(branch, False) or times > 0
    return taken


def describe(branch: Branch, sources: Path) -> str:
    line, column, last_line, end = branch.span
    text = (sources / branch.file).read_bytes().splitlines()[line - 1]
    condition = text[column - 1 : end - 1 if last_line == line else None].decode()
    return f"src/{branch.file}:{line}:{column}: never {str(branch.outcome).lower()}: {condition}\n"


def report(label: str, parts: tuple[str, ...], taken: dict[Branch, bool]) -> bool:
    """Prints a line, and returns whether these parts have enough."""
    own = [is_taken for branch, is_taken in taken.items() if branch.file.parts[0] in parts]
    enough = bool(own) and 100 * sum(own) >= LEAST_PERCENT * len(own)
    percent = 1000 * sum(own) // max(len(own), 1) / 10  # Rounded down, so that 90.0 is enough.
    verdict = "" if enough else f"  under {LEAST_PERCENT}%"
    print(f"{label:<14}{percent:6.1f}%  {sum(own):5} of {len(own):5} branches{verdict}")
    return enough


def main() -> int:
    sources = Path(sys.argv[1]).resolve() / "src"
    taken = read_branches(json.load(sys.stdin), sources)
    verdicts = []
    for group, parts in GROUPS.items():
        verdicts.append(report(group, parts, taken))
        verdicts += [report(f"  {part}", (part,), taken) for part in parts]
    measured = sum(GROUPS.values(), ())
    missed = [b for b in sorted(taken) if not taken[b] and b.file.parts[0] in measured]
    Path(sys.argv[2]).write_text("".join(describe(branch, sources) for branch in missed))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
