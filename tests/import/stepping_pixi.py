"""A pixi particle-emitter configuration. The two older generations become behaviours first."""

import json
import math
import re

import numpy as np
from PIL import Image

from stepping_pool import FRAME, Births, Looks, first_that_fit, heading, steps

SINE_PATH = re.compile(r"sin\(x/([\d.]+)\)\*([\d.]+)")


def as_list(curve):
    if "list" in curve:
        return curve
    return {"list": [{"time": 0, "value": curve["start"]}, {"time": 1, "value": curve["end"]}]}


def old_spawn(old):
    kind, circle = old.get("spawnType", "point"), old.get("spawnCircle")
    if kind == "burst":
        return {"spawnBurst": {"start": old.get("angleStart", 0),
                               "spacing": old.get("particleSpacing", 0), "distance": 0}}
    if kind in ("circle", "ring"):
        return {"spawnShape": {"type": "torus", "data": {
            "x": circle["x"], "y": circle["y"], "radius": circle["r"],
            "innerRadius": circle["minR"] if kind == "ring" else 0,
            "affectRotation": kind == "ring"}}}
    if kind == "point":
        return {}
    data = old["spawnRect" if kind == "rect" else "spawnPolygon"]
    return {"spawnShape": {"type": kind, "data": data}}


def old_behaviors(old):
    def varied(key, multiplier):
        holder = old if "list" in old[key] else old[key]
        return {key: as_list(old[key]), "minMult": holder.get(multiplier, 1)}

    behaviors = {key: {key: as_list(old[key])} for key in ("alpha", "color") if key in old}
    if "scale" in old:
        behaviors["scale"] = varied("scale", "minimumScaleMultiplier")
    if "speed" in old:
        move = varied("speed", "minimumSpeedMultiplier")
        first = move["speed"]["list"][0]["value"]
        if any(old.get("acceleration", {}).values()):
            behaviors["moveAcceleration"] = {
                "minStart": first * move["minMult"], "maxStart": first,
                "accel": old["acceleration"], "maxSpeed": old.get("maxSpeed", 0)}
        elif "path" in old.get("extraData", {}):
            behaviors["movePath"] = {**move, "path": old["extraData"]["path"]}
        else:
            behaviors["moveSpeed"] = move
    if "startRotation" in old:
        behaviors["rotationStatic"] = old["startRotation"]
    return {**behaviors, **old_spawn(old)}


def eased(spans, u):
    if not spans:
        return u
    index = (u * len(spans)).astype(int).clip(0, len(spans) - 1)
    s, cp, e = (np.array([span[key] for span in spans])[index] for key in ("s", "cp", "e"))
    t = u * len(spans) - index
    return (1 - t) ** 2 * s + 2 * t * (1 - t) * cp + t * t * e


def read_curve(curve, u, number=float):
    u = eased(curve.get("ease"), u)
    times = [key["time"] for key in curve["list"]]
    values = np.array([number(key["value"]) for key in curve["list"]])
    if len(times) > 1 and times[1] >= 1:
        return values[0] + (values[1] - values[0]) * u
    if curve.get("isStepped"):
        return values[(np.searchsorted(times, u, "right") - 1).clip(0)]
    return np.interp(u, times, values)


def channel(index):
    return lambda text: bytes.fromhex(text[-6:])[index] / 255


def point(holder):
    return complex(holder.get("x", 0), holder.get("y", 0))


class Pixi:
    emits_before_deaths = False

    def __init__(self, path, texture=None):
        """`texture` is the image of an old file, or the atlas that holds a new one's frames."""
        self.config = config = json.loads(path.read_text("utf-8-sig"))
        self.folder, self.texture = path.parent, texture
        self.behaviors = ({each["type"]: each.get("config", {}) for each in config["behaviors"]}
                          if "behaviors" in config else old_behaviors(config))
        self.capacity = config.get("maxParticles", 1000)
        self.longest_life = config["lifetime"]["max"]
        self.interval = config["frequency"] if config.get("frequency", 0) > 0 else 1
        lifetime = config.get("emitterLifetime", 0)
        self.duration = lifetime if lifetime > 0 else math.inf

    def emitter(self, rng, runs):
        per_wave = self.config.get("particlesPerWave", 1)
        chance = self.config["spawnChance"] if self.config.get("spawnChance", 0) > 0 else 1
        wave, remaining = 0, self.duration

        def emit(now, room):
            nonlocal wave, remaining
            ages = []
            while wave * self.interval <= now and remaining > 0:
                remaining -= self.interval
                if remaining > 0:
                    ages.append(now - wave * self.interval)
                wave += 1
            if not ages:
                return None
            age = np.repeat(ages, per_wave)
            shape, span = (runs, len(age)), self.config["lifetime"]
            lifetime = between(rng, span["min"], span["max"], shape)
            wanted = (rng.random(shape) < chance) & (lifetime > age)
            return Births(first_that_fit(wanted, room), age, lifetime,
                          np.arange(len(age)) % per_wave)

        return emit

    def fly(self, rng, living):
        position, degrees = self.spawn(rng, living)
        for kind, low, high in (("rotation", "minStart", "maxStart"),
                                ("rotationStatic", "min", "max")):
            if turn := self.behaviors.get(kind):
                degrees = degrees + between(rng, turn[low], turn[high], len(degrees))
        position = position + point(self.config.get("pos", {}))
        position += self.travel(rng, living, heading(degrees))
        u = eased(self.config.get("ease"), living.age / living.lifetime)
        # Several textures become one flipbook, centred in cells that fit the largest. The size
        # compared is the cell's, with its transparent margin.
        width, height = self.texture_sizes().max(axis=0)[:, None] * self.scale(rng, u)
        return Looks(position.conj(), width, height, self.color(u))

    def spawn(self, rng, living):
        """Where each particle starts, and the degrees that its place adds to its direction."""
        n = len(living.age)
        if burst := self.behaviors.get("spawnBurst"):
            degrees = (burst["start"] + burst["spacing"] * living.place_in_wave
                       if burst["spacing"] else rng.uniform(0, 360, n))
            return burst.get("distance", 0) * heading(degrees), degrees
        shape, unturned = self.behaviors.get("spawnShape"), np.zeros(n)
        if shape is None:
            return np.zeros(n, complex), unturned
        data = shape["data"]
        if shape["type"] == "rect":
            inside = data["w"] * rng.random(n) + data["h"] * rng.random(n) * 1j
            return point(data) + inside, unturned
        if shape["type"] == "polygonalChain":
            chains = data if isinstance(data[0], list) else [data]
            start, end = np.array([(point(a), point(b)) for chain in chains
                                   for a, b in zip(chain, chain[1:])]).T
            side = rng.choice(len(start), n, p=abs(end - start) / abs(end - start).sum())
            return start[side] + (end - start)[side] * rng.random(n), unturned
        degrees = rng.uniform(0, 360, n)
        radius = between(rng, data.get("innerRadius", 0), data["radius"], n)
        return (point(data) + radius * heading(degrees),
                degrees if data.get("affectRotation") else unturned)

    def travel(self, rng, living, direction):
        n = len(direction)
        if move := self.behaviors.get("moveAcceleration"):
            velocity = between(rng, move["minStart"], move["maxStart"], n) * direction
            way = np.zeros(n, complex)
            for k, step, _ in steps(living.age):
                after = velocity[:k] + point(move["accel"]) * step
                if move.get("maxSpeed"):
                    after *= move["maxSpeed"] / np.maximum(abs(after), move["maxSpeed"])
                way[:k] += (velocity[:k] + after) * (step / 2)
                velocity[:k] = after
            return way
        distance = np.zeros(n)
        if move := self.behaviors.get("moveSpeedStatic"):
            speed = between(rng, move["min"], move["max"], n)
            for k, step, _ in steps(living.age):
                distance[:k] += speed[:k] * step
        elif move := self.behaviors.get("moveSpeed") or self.behaviors.get("movePath"):
            for k, step, age in steps(living.age):
                u = eased(self.config.get("ease"), age / living.lifetime[:k])
                distance[:k] += read_curve(move["speed"], u) * step
            distance *= between(rng, move.get("minMult", 1), 1, n)
            if "path" in move:
                divisor, amplitude = map(float, SINE_PATH.fullmatch(move["path"]).groups())
                return (distance + np.sin(distance / divisor) * amplitude * 1j) * direction
        return distance * direction

    def scale(self, rng, u):
        if scale := self.behaviors.get("scale"):
            return read_curve(scale["scale"], u) * between(rng, scale.get("minMult", 1), 1, len(u))
        scale = self.behaviors.get("scaleStatic", {"min": 1, "max": 1})
        return between(rng, scale["min"], scale["max"], len(u))

    def color(self, u):
        color = np.ones((4, len(u)))
        for row, (key, number) in enumerate([("color", channel(0)), ("color", channel(1)),
                                             ("color", channel(2)), ("alpha", float)]):
            if key in self.behaviors:
                color[row] = read_curve(self.behaviors[key][key], u, number)
            elif key + "Static" in self.behaviors:
                color[row] = number(self.behaviors[key + "Static"][key])
        return color.clip(0, 1)

    def texture_names(self):
        names = []
        for kind, config in self.behaviors.items():
            if kind.startswith("texture"):
                names += config.get("textures") or [config["texture"]]
            elif kind.startswith("animated"):
                names += [frame if isinstance(frame, str) else frame["texture"]
                          for anim in config.get("anims") or [config["anim"]]
                          for frame in anim["textures"]]
        return names

    def texture_sizes(self):
        names = self.texture_names()
        if self.texture and self.texture.suffix == ".json":
            frames = json.loads(self.texture.read_text())["frames"]
            return np.array([[frames[name]["sourceSize"][side] for side in "wh"] for name in names])
        return np.array([image_size(path)
                         for path in [self.folder / name for name in names] or [self.texture]])


def between(rng, low, high, shape):
    return low + (high - low) * rng.random(shape)


def image_size(path):
    with Image.open(path) as image:
        return image.size
