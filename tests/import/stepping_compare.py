"""Compares an imported effect with the stepping simulation of its file.

The times are 0.2, 0.5, 1 and 2.5 longest lifetimes for an endless effect, so its start counts as
well as its steady state, and 15, 35, 55 and 75% of the whole length for one that ends.

The living count must be within 10%. Every other figure must be within 5% of a range, which comes
from the simulation alone. It runs from the 1st to the 99th percentile of the particles of all four
times, so that strays do not widen it:

    centroid and spread (standard deviation)   the range of x, or of y, each axis by itself
    mean width and height                      the range of the widths, or of the heights
    mean red, green, blue and alpha            0 to 1

A range can be empty, as with a straight jet or a constant size. So an axis counts as at least a
tenth of the other and one pixel, and a range of sizes as at least a fifth of the largest.

Both sides pool seeds until a time has about 3,000 particles, or there are 500 seeds. With 3,000,
chance moves a mean by about 0.7% of its range and a count by at most 2.6% (one standard deviation).
"""

import io
import json
import math
import os
import subprocess
from collections import namedtuple

import numpy as np

from stepping_pool import FRAME, Living, Looks, step_pool

PROGRAM = os.path.abspath(os.environ.get("SILLAGE", "build/sillage"))
PIXELS_PER_UNIT = 100
COUNT_TOLERANCE, RANGE_TOLERANCE = 0.10, 0.05
ENOUGH_PARTICLES, MOST_SEEDS = 3000, 500
FIGURES = ("centroid x", "centroid y", "spread x", "spread y", "width", "height",
           "red", "green", "blue", "alpha")

Moment = namedtuple("Moment", "time count looks")
Gap = namedtuple("Gap", "excess figure time share")


def frames_to_compare(effect):
    if math.isinf(effect.duration):
        times = np.array([0.2, 0.5, 1, 2.5]) * effect.longest_life
    else:
        times = np.array([0.15, 0.35, 0.55, 0.75]) * (effect.duration + effect.longest_life)
    frames = []
    for time in times:
        frame = max(round(time / FRAME), frames[-1] + 1 if frames else 1)
        # Multiples of 0.05 s are when waves are born and die, where rounding would decide.
        frames.append(frame + (frame % 3 == 0))
    return frames


def seeds_for(count):
    return min(math.ceil(ENOUGH_PARTICLES / count), MOST_SEEDS) if count else 1


def simulate(effect):
    rng = np.random.default_rng(1)
    frames = frames_to_compare(effect)
    runs = 8
    pools = step_pool(effect, rng, runs, frames)
    needed = max(seeds_for(len(pool.age) / runs) for pool in pools)
    if needed > runs:
        runs = needed
        pools = step_pool(effect, rng, runs, frames)
    moments = []
    for frame, pool in zip(frames, pools):
        chosen = rng.permutation(len(pool.age))[:ENOUGH_PARTICLES]
        oldest_first = chosen[np.argsort(-pool.age[chosen])]
        looks = effect.fly(rng, Living(*(column[oldest_first] for column in pool)))
        moments.append(Moment(frame * FRAME, len(pool.age) / runs, looks))
    return moments


def run(*words):
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, timeout=120,
                          env={**os.environ, "SILLAGE_THREADS": "1"})
    if done.returncode != 0:
        raise AssertionError(f"sillage {' '.join(map(str, words))}: {done.stderr.decode()}")
    return done.stdout


def import_emitters(path, texture, folder):
    options = ["--texture", texture] if texture else []
    run("import", path, "-o", folder / "imported.json", *options)
    effect = json.loads((folder / "imported.json").read_text())
    return [{key: value for key, value in emitter.items() if key not in ("format", "name")}
            for emitter in effect.get("emitters", [effect])]


def multiplied(emitter, copies):
    """Every birth becomes several at the same instant. Each has its own random numbers, so one
    run of the program stands for as many seeds."""
    (mode, amount), = emitter.get("emission", {"rate": 10}).items()
    result = {**emitter, "emission": {mode: amount * copies}}
    if mode == "rate":
        result["particles_per_wave"] = emitter.get("particles_per_wave", 1) * copies
    return result


def sample(emitters, folder, expected):
    copies = seeds_for(expected.count)
    path = folder / "copies.json"
    path.write_text(json.dumps({"emitters": [multiplied(each, copies) for each in emitters]}))
    text = run("sample", path, "--at", expected.time).partition(b"\n")[2]
    rows = (np.loadtxt(io.BytesIO(text), delimiter=",", usecols=(4, 5, 8, 9, 11, 12, 13, 14),
                       ndmin=2) if text else np.zeros((0, 8)))
    x, y, width, height = rows.T[:4] * PIXELS_PER_UNIT
    return Moment(expected.time, len(rows) / copies,
                  Looks(x + 1j * y, width, height, rows.T[4:]))


def figures(looks):
    x, y = looks.position.real, looks.position.imag
    return np.array([x.mean(), y.mean(), x.std(), y.std(), looks.width.mean(), looks.height.mean(),
                     *looks.color.mean(axis=1)])


def ranges(moments):
    position, width, height = (np.concatenate([moment.looks[i] for moment in moments])
                               for i in range(3))
    low, high = np.percentile([position.real, position.imag, width, height], [1, 99], axis=1)
    span = high - low
    axes = np.maximum(span[:2], max(span[:2].max() / 10, 1))
    return np.array([*axes, *axes, *np.maximum(span[2:], high[2:] / 5), 1, 1, 1, 1])


def misses(expected_moments, emitters, folder):
    """Every figure that is out of tolerance, the worst first."""
    gaps, spans = [], ranges(expected_moments)
    for expected in expected_moments:
        actual = sample(emitters, folder, expected)
        if actual.count != expected.count:
            share = actual.count / expected.count - 1 if expected.count else math.inf
            gaps.append(Gap(abs(share) / COUNT_TOLERANCE, "count", expected.time, share))
        if actual.count and expected.count:
            shares = (figures(actual.looks) - figures(expected.looks)) / spans
            gaps += [Gap(abs(share) / RANGE_TOLERANCE, figure, expected.time, share)
                     for figure, share in zip(FIGURES, shares)]
    return sorted((gap for gap in gaps if not gap.excess <= 1), reverse=True)


def describe(gaps):
    return ", ".join(f"{gap.figure} {gap.share:+.1%} at {gap.time:.2f} s" for gap in gaps[:4])
