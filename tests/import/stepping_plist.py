"""A cocos2d or Particle Designer plist, played as cocos2d plays it."""

import math
import plistlib

import numpy as np

from stepping_pool import FRAME, Births, Looks, heading, steps

CHANNELS = ("Red", "Green", "Blue", "Alpha")
# Blend factors that add the texture whatever the particle's alpha.
IGNORE_ALPHA = ((1, 1), (1, 772), (772, 1), (775, 1), (772, 774))


class Plist:
    emits_before_deaths = True

    def __init__(self, path):
        self.values = {key.lower(): value for key, value in self.read(path).items()}
        self.capacity = int(self["maxParticles"])
        self.life = self["particleLifespan"]
        self.longest_life = self.life + abs(self["particleLifespanVariance"])
        self.duration = math.inf if self["duration"] == -1 else self["duration"]

    def read(self, path):
        return plistlib.loads(path.read_bytes())

    def __getitem__(self, key):
        return float(self.values.get(key.lower(), 0))

    def draw(self, rng, shape, key, variance=None):
        return self[key] + self[variance or key + "Variance"] * rng.uniform(-1, 1, shape)

    def emitter(self, rng, runs):
        clock = np.zeros(runs)
        interval = self.life / self.capacity

        def emit(now, room):
            if now - FRAME > self.duration:
                return None
            count = room
            if interval > 0:
                clock[room > 0] += FRAME
                count = np.minimum(room, (clock / interval).astype(int))
                clock[:] -= count * interval
            most = count.max()
            if most == 0:
                return None
            return Births(np.arange(most) < count[:, None], np.full(most, FRAME),
                          self.draw(rng, (runs, most), "particleLifespan"), np.zeros(most))

        return emit

    def fly(self, rng, living):
        u = living.age / living.lifetime
        move = self.circle if int(self["emitterType"]) == 1 else self.fall
        color = self.color(rng, u)
        if (self["blendFuncSource"], self["blendFuncDestination"]) in IGNORE_ALPHA:
            color[3] = 1
        return Looks(self.upright(move(rng, living)), *self.size(rng, u), color)

    def flip(self):
        return float(self.values.get("ycoordflipped", 1))

    def upright(self, position):
        return position

    def fall(self, rng, living):
        n = len(living.age)
        position = (self["sourcePositionVariancex"] * rng.uniform(-1, 1, n) +
                    self["sourcePositionVariancey"] * rng.uniform(-1, 1, n) * 1j)
        velocity = self.draw(rng, n, "speed") * heading(self.draw(rng, n, "angle"))
        push = (self.draw(rng, n, "radialAcceleration", "radialAccelVariance") +
                self.draw(rng, n, "tangentialAcceleration", "tangentialAccelVariance") * 1j)
        gravity = complex(self["gravityx"], self["gravityy"])
        is_pushed, flip = push.any(), self.flip()
        for k, step, _ in steps(living.age):
            acceleration = gravity
            if is_pushed:
                outward = position[:k] * (1 / np.maximum(abs(position[:k]), 1e-30))
                acceleration = gravity + push[:k] * outward
            velocity[:k] += acceleration * step
            position[:k] += velocity[:k] * (step * flip)
        return position

    def orbit(self, rng, n):
        """The radius at birth and at death, and the degrees a second."""
        whole = math.trunc if self.values.get("configname") else float
        start, end, turn = (whole(self[key]) + self[key + "Variance"] * rng.uniform(-1, 1, n)
                            for key in ("maxRadius", "minRadius", "rotatePerSecond"))
        return start, start if self["minRadius"] == -1 else end, turn

    def circle(self, rng, living):
        start, end, turn = self.orbit(rng, len(living.age))
        radius, growth = start.copy(), (end - start) / living.lifetime
        angle = self.draw(rng, len(living.age), "angle")
        for k, step, _ in steps(living.age):
            angle[:k] += turn[:k] * step
            radius[:k] += growth[:k] * step
        position = -radius * heading(angle)
        return position.real + position.imag * self.flip() * 1j

    def size(self, rng, u):
        start = self.draw(rng, len(u), "startParticleSize").clip(0)
        end = self.draw(rng, len(u), "finishParticleSize").clip(0)
        side = start if self["finishParticleSize"] == -1 else start + (end - start) * u
        return side, side

    def color_ends(self, rng, n):
        return np.array([[self.draw(rng, n, f"{end}Color{channel}", f"{end}ColorVariance{channel}")
                          for channel in CHANNELS] for end in ("start", "finish")])

    def color(self, rng, u):
        start, end = self.color_ends(rng, len(u)).clip(0, 1)
        return start + (end - start) * u
