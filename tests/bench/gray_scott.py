"""The workload of src/bench/gray_scott.c in NumPy: the same transport, sub-steps and tolerance."""

import time

import numpy as np

SIDE, SEED_GAP, SEED_SIDE, WARM_TICKS, TIMED_TICKS = 512, 32, 8, 100, 10
FEED, KILL = 0.035, 0.065


def diffuse(cells, share):
    along_x, along_z = share * np.diff(cells, axis=1), share * np.diff(cells, axis=0)
    cells[:, :-1] += along_x
    cells[:, 1:] -= along_x
    cells[:-1] += along_z
    cells[1:] -= along_z


def slope(at):
    u, v = np.where(at > 1e-60, at, 0)
    speed = u * v * v
    return np.stack([FEED - speed - FEED * u, speed - (FEED + KILL) * v])


def substeps(values, count):
    """The values after a tick, and for each cell whether it met the tolerance."""
    h, passed, k1 = 1 / count, True, slope(values)
    for _ in range(count):
        k2 = slope(values + h / 2 * k1)
        k3 = slope(values + h / 2 * k2)
        k4 = slope(values + h * k3)
        values = values + h / 6 * (k1 + 2 * (k2 + k3) + k4)
        k1 = slope(values)
        error = h / 6 * abs(k1 - k4) + h / 1000 * abs(k3 - k2)
        passed &= ((error < 1e-5 * values + 1e-58) & (values >= 0)).all(axis=0)
    return values, passed


def tick(grids):
    diffuse(grids[0], 0.16)
    diffuse(grids[1], 0.08)
    before = grids.reshape(2, -1)
    after, passed = substeps(before, 1)
    pending = np.flatnonzero(~passed)
    for count in (2, 6):
        after[:, pending], passed = substeps(before[:, pending], count)
        pending = pending[~passed]
    assert pending.size == 0
    return after.reshape(grids.shape)


def main():
    in_seed = np.arange(SIDE) % SEED_GAP < SEED_SIDE
    seeds = np.outer(in_seed, in_seed)
    grids = np.stack([np.where(seeds, 0.5, 1), np.where(seeds, 0.25, 0)])
    seconds = []
    for _ in range(WARM_TICKS + TIMED_TICKS):
        began = time.perf_counter()
        grids = tick(grids)
        seconds.append(time.perf_counter() - began)
    print(f"ms_min={min(seconds[WARM_TICKS:]) * 1e3}\nmass={grids[1].sum()}")


if __name__ == "__main__":
    main()
