"""Reads the deliberate faults, and applies one to the text of its file."""

from configparser import ConfigParser
from pathlib import Path
from typing import NamedTuple


class Fault(NamedTuple):
    name: str
    group: str
    tests: list[str]
    file: Path  # From the root of the tree.
    right: str
    wrong: str

    def applied_to(self, source: str) -> str:
        count = source.count(self.right)
        if count != 1:
            raise ValueError(f"{self.file} has `{self.right}` {count} times, and not once")
        return source.replace(self.right, self.wrong)


def read_ini(name: str) -> ConfigParser:
    parser = ConfigParser(interpolation=None)
    parser.read_string(Path(__file__).with_name(name).read_text(), name)
    return parser


def read_faults() -> list[Fault]:
    groups, faults = read_ini("groups.ini"), read_ini("faults.ini")
    return [
        Fault(name, fault["group"], groups[fault["group"]]["tests"].split(),
              Path("src", fault["file"]), fault["right"], fault["wrong"])
        for name, fault in ((name, faults[name]) for name in faults.sections())
    ]
