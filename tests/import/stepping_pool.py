"""The frame loop that the three simulations share: a capped pool, stepped at 60 Hz.

A format's class says who is born in a frame (`emitter`) and steps those particles through their
lives (`fly`). A point is a complex number of pixels, and y points up in the result.
"""

from collections import namedtuple

import numpy as np

FRAME = 1 / 60

# A row for each run, and a column for each particle that could be born in this frame.
Births = namedtuple("Births", "happens age lifetime place_in_wave")
Living = namedtuple("Living", "age lifetime place_in_wave")
Looks = namedtuple("Looks", "position width height color")


def step_pool(effect, rng, runs, frames):
    """Who lives after each of `frames`, in `runs` independent runs together."""
    last = max(frames)
    emit = effect.emitter(rng, runs)
    living = np.zeros(runs, int)
    deaths = np.zeros((last + 2, runs), int)
    history = [np.zeros((5, 0))]
    for frame in range(1, last + 1):
        room = effect.capacity - living + (0 if effect.emits_before_deaths else deaths[frame])
        births = emit(frame * FRAME, room)
        if births is not None:
            run, column = np.nonzero(births.happens)
            age, lifetime = births.age[column], births.lifetime[run, column]
            death = frame + np.ceil((lifetime - age) / FRAME).clip(0, last + 1 - frame).astype(int)
            np.add.at(deaths, (death, run), 1)
            living += births.happens.sum(axis=1)
            seen = np.searchsorted(frames, death) > np.searchsorted(frames, frame)
            history.append(np.array([np.full(len(run), frame), death, age, lifetime,
                                     births.place_in_wave[column]])[:, seen])
        living -= deaths[frame]
    born, death, age, lifetime, place = np.concatenate(history, axis=1)
    return [Living((age + (frame - born) * FRAME)[alive], lifetime[alive], place[alive])
            for frame in frames for alive in [(born <= frame) & (frame < death)]]


def first_that_fit(wanted, room):
    return wanted & (wanted.cumsum(axis=1) <= room[:, None])


def steps(age):
    """For ages in falling order: how many still move, their step, and their age after it."""
    remaining = np.ceil(age / FRAME - 1e-9).astype(int).clip(1)
    step = age - (remaining - 1) * FRAME
    reached = step.copy()
    for done in range(remaining.max(initial=0)):
        count = np.count_nonzero(remaining > done)
        yield count, step[:count], reached[:count]
        step[:count] = FRAME
        reached[:count] += FRAME


def heading(degrees):
    return np.exp(1j * np.radians(degrees))
