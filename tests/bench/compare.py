"""Runs Sillage and its peers in turn on the same workloads, and prints one table of ratios."""

import argparse
import math
import os
import platform
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from rows import ROWS, Love, NumPy, Own, Row, Work

Figures = dict[Work, float]
GALLERY_SUMMARIES: dict[str, Callable[[Iterable[float]], float]] = {
    "gallery_ns_median": statistics.median,
    "gallery_ns_worst": max,
}


def run(command: list[str], environment: dict[str, str]) -> dict[str, str]:
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed with status {done.returncode}:\n{done.stderr}")
    return dict(line.split("=", 1) for line in done.stdout.splitlines() if "=" in line)


def time_love(work: Love) -> float:
    folder = str(Path(__file__).with_name("love"))
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "love", folder]
    # With this variable the driver discards the drawing, so only LÖVE's own work is timed.
    environment = {"GALLIUM_NOOP": "1"} if work.mode in ("build", "pushed") else {}
    printed = run([*command, work.mode, str(work.count), str(work.size), "1"], environment)
    return float(printed["ms_min" if work.mode == "frame" else "ns_min"])


def time_numpy(program: str, work: NumPy) -> float:
    printed = run([sys.executable, str(Path(__file__).with_name(work.script))], {})
    mass = run([program, "bench", work.mass_key], {})[work.mass_key]
    if not math.isclose(float(printed["mass"]), float(mass), rel_tol=1e-3):
        sys.exit(f"{work.script} ends with a mass of {printed['mass']}, and Sillage with {mass}")
    return float(printed["ms_min"])


def measure(program: str, prefix: str, rows: list[Row], rounds: int) -> tuple[Figures, str, str]:
    best: Figures = {}
    effects: dict[str, float] = {}
    peers = dict.fromkeys(row.peer for row in rows)
    for number in range(rounds):
        print(f"Round {number + 1} of {rounds}", file=sys.stderr)
        printed = run([program, "bench", prefix], {})
        for work in dict.fromkeys(row.own for row in rows) | peers:
            if isinstance(work, Own) and work.key not in printed:
                printed |= run([program, "bench", work.prefix], {})
            if isinstance(work, NumPy):
                figure = time_numpy(program, work)
            else:
                figure = time_love(work) if isinstance(work, Love) else float(printed[work.key])
            best[work] = min(best.get(work, math.inf), figure)
        for key in printed.keys() - GALLERY_SUMMARIES.keys():
            if key.startswith("gallery_ns_"):
                effects[key] = min(effects.get(key, math.inf), float(printed[key]))
    # Each effect has its own best round, as every other workload does.
    for key, summary in GALLERY_SUMMARIES.items():
        if Own(key) in best:
            best[Own(key)] = summary(effects.values())
    return best, printed["simd"], printed["threads"]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    facts = {key.strip(): value.strip() for key, _, value in (it.partition(":") for it in lines)}
    if "model name" not in facts:
        return platform.processor() or platform.machine()
    # A virtual machine may give no more than a brand as the name.
    return f"{facts['model name']} (family {facts.get('cpu family')}, model {facts.get('model')})"


def short(number: float) -> str:
    return f"{number:.3g}" if number < 1000 else f"{number:,.0f}"


def cells(row: Row, best: Figures, simd: str) -> list[str]:
    own, peer = best[row.own], best[row.peer]
    target = row.target if simd == "avx512" or row.avx2_target is None else row.avx2_target
    if row.is_cost:
        ratio, aim, is_met = f"{own / peer:.2f} of its time", f"≤ {target}", own / peer <= target
    else:
        ratio, aim, is_met = f"{short(peer / own)}× as fast", f"≥ {target}", peer / own >= target
    return [row.work, f"{short(own)} {row.own.unit}", row.against, f"{short(peer)} {row.own.unit}",
            ratio, aim if is_met else f"{aim}, missed"]


def print_table(table: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*table)]
    for line in [table[0], ["-" * width for width in widths], *table[1:]]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("prefix", nargs="?", default="", help="only keys such as quads_ or field_")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the best of these")
    options = parser.parse_args()
    rows = [row for row in ROWS if row.own.key.startswith(options.prefix)]
    if not rows:
        parser.error(f'no comparison has a key that starts with "{options.prefix}"')
    if options.rounds < 1:
        parser.error(f"--rounds is {options.rounds}; it must be at least 1")
    best, simd, threads = measure(options.program, options.prefix, rows, options.rounds)
    print(f"{processor()}, {simd}, {threads} threads, best of {options.rounds} rounds\n")
    heads = ["work", "Sillage", "against", "its time", "ratio", "target"]
    print_table([heads, *(cells(row, best, simd) for row in rows)])


if __name__ == "__main__":
    main()
