"""A Starling pex: the plist's model, with Starling's differences."""

import base64
import gzip
import io
import math
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from stepping_plist import Plist
from stepping_pool import FRAME, Births, first_that_fit


def texture_aspect(folder, texture):
    beside = folder / texture.get("name", "")
    if beside.is_file():
        data = beside.read_bytes()
    else:
        data = base64.b64decode(texture.get("data"))
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    with Image.open(io.BytesIO(data)) as image:
        return image.height / image.width


class Pex(Plist):
    emits_before_deaths = False

    def __init__(self, path):
        super().__init__(path)
        self.capacity = min(self.capacity, 16383)
        self.life = self.values["particlelifespan"] = max(self.life, 0.01)
        self.longest_life = self.life + abs(self["particleLifespanVariance"])
        self.duration = self["duration"] if self["duration"] > 0 else math.inf

    def read(self, path):
        """The values under the plist's names: <gravity x=…> is gravityx."""
        root = ElementTree.parse(path).getroot()
        self.aspect = texture_aspect(path.parent, root.find("texture"))
        return {element.tag + ("" if name == "value" else name): value
                for element in root for name, value in element.attrib.items()}

    def emitter(self, rng, runs):
        rate = (self.capacity - 1) / self.life

        def emit(now, room):
            first, end = (math.ceil(min(t, self.duration) * rate - 1e-6)
                          for t in (now - FRAME, now))
            if first >= end:
                return None
            age = now - np.arange(first, end) / rate
            lifetime = self.draw(rng, (runs, len(age)), "particleLifespan")
            return Births(first_that_fit(lifetime > 0, room), age, lifetime, np.zeros(len(age)))

        return emit

    def flip(self):
        return 1

    def upright(self, position):
        return position if self["yCoordFlipped"] == 1 else position.conj()

    def orbit(self, rng, n):
        return [self.draw(rng, n, key) for key in ("maxRadius", "minRadius", "rotatePerSecond")]

    def size(self, rng, u):
        start, end = (self.draw(rng, len(u), key).clip(0.1)
                      for key in ("startParticleSize", "finishParticleSize"))
        width = start + (end - start) * u
        return width, width * self.aspect

    def color(self, rng, u):
        start, end = self.color_ends(rng, len(u))
        return (start + (end - start) * u).clip(0, 1)
