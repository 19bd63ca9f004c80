"""Times the fountain in LÖVE, through the Lua module and as LÖVE's own particles.

The argument is a copy of love/ that also holds the module and the library.
"""

import sys

from compare import print_table, processor, run, short

ROUNDS, TARGET = 3, 10


def nanoseconds(game: str, mode: str, count: int) -> float:
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "love", game, mode, str(count), "8", "1"]
    # The driver discards the drawing. With its thread it would still copy each upload into fresh memory.
    printed = run(command, {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"})
    if abs(int(printed["alive"]) / count - 1) > 0.05:
        sys.exit(f"{mode} has {printed['alive']} particles instead of {count}")
    return float(printed["ns_min"])


def main() -> None:
    table = [["update and draw", "Sillage", "LÖVE's particles", "ratio", "target"]]
    for count in (5_000, 100_000):
        rounds = [[nanoseconds(sys.argv[1], mode, count) for mode in ("sillage", "build")] for _ in range(ROUNDS)]
        own, peer = map(min, zip(*rounds))
        aim = "" if count < 100_000 else f"≥ {TARGET}" + ("" if peer / own >= TARGET else ", missed")
        table.append([f"{count:,}", f"{short(own)} ns", f"{short(peer)} ns", f"{short(peer / own)}× as fast", aim])
    print(f"{processor()}, best of {ROUNDS} rounds\n")
    print_table(table)


if __name__ == "__main__":
    main()
