"""Small effects of every format, written into a folder beside the texture dot.png."""

import json
import plistlib

from PIL import Image

COLORS = {"startColor": (1, 0.6, 0.1, 0.9), "startColorVariance": (0.4, 0.2, 0, 0),
          "finishColor": (0.2, 0, 0.8, 0.1), "finishColorVariance": (0, 0.3, 0.1, 0.1)}
CHANNELS = ("red", "green", "blue", "alpha")
JET = {"maxParticles": 300, "particleLifespan": 1.5, "particleLifespanVariance": 0.5,
       "duration": -1, "emitterType": 0, "angle": 60, "angleVariance": 15, "speed": 160,
       "speedVariance": 40, "gravityx": 10, "gravityy": -90, "sourcePositionVariancex": 20,
       "sourcePositionVariancey": 5, "startParticleSize": 30, "startParticleSizeVariance": 10,
       "finishParticleSize": 4, "finishParticleSizeVariance": 12, "blendFuncSource": 770,
       "blendFuncDestination": 1}
DESIGNS = {
    "jet": JET,
    "swirl": {**JET, "radialAcceleration": -150, "radialAccelVariance": 30,
              "tangentialAcceleration": 60, "tangentialAccelVariance": 20},
    "spiral": {**JET, "emitterType": 1, "maxRadius": 150, "maxRadiusVariance": 30, "minRadius": 20,
               "rotatePerSecond": 100, "rotatePerSecondVariance": 20},
    "puff": {**JET, "duration": 0.6},
    "crowded": {**JET, "particleLifespan": 0.2, "particleLifespanVariance": 1.6},
    "flash": {**JET, "particleLifespan": 0.05, "particleLifespanVariance": 0.6, "duration": 0.11},
    "refilled": {**JET, "particleLifespan": 0, "particleLifespanVariance": 2},
}


def curve(*keys, **more):
    return {"list": [{"time": time, "value": value} for time, value in keys], **more}


PAIRS = {"alpha": {"start": 0.9, "end": 0.1}, "color": {"start": "#ffcc00", "end": "2040ff"},
         "scale": {"start": 0.5, "end": 2, "minimumScaleMultiplier": 0.5},
         "speed": {"start": 300, "end": 60}, "startRotation": {"min": 280, "max": 320},
         "lifetime": {"min": 0.8, "max": 1.2}, "frequency": 0.005, "pos": {"x": 30, "y": -40},
         "spawnType": "rect", "spawnRect": {"x": -10, "y": 20, "w": 80, "h": 30}}
PIXI = {
    "pairs": PAIRS,
    "thrown": {**PAIRS, "acceleration": {"x": -50, "y": 600}, "emitterLifetime": 0.5,
               "spawnChance": 0.6},
    "sparse": {**PAIRS, "frequency": 0.001, "spawnChance": 0.03},
    "fan": {**PAIRS, "spawnType": "burst", "particlesPerWave": 5, "particleSpacing": 20,
            "angleStart": 10, "startRotation": {"min": 0, "max": 0}, "frequency": 0.25},
    "lists": {**PAIRS, "alpha": curve((0, 0), (0.3, 1), (1, 0.2)),
              "color": curve((0, "ff0000"), (0.4, "00ff00"), (1, "0000ff"), isStepped=True),
              "scale": curve((0, 1), (0.5, 3), (1, 0.5)), "minimumScaleMultiplier": 0.4,
              "speed": curve((0, 400), (0.5, 50), (1, 200)), "minimumSpeedMultiplier": 0.5,
              "ease": [{"s": 0, "cp": 0.5, "e": 0.7}, {"s": 0.7, "cp": 0.9, "e": 1}]},
    "behaviors": {
        "lifetime": {"min": 1, "max": 2}, "frequency": 0.01, "particlesPerWave": 2,
        "pos": {"x": 0, "y": 0},
        "behaviors": [{"type": kind, "config": config} for kind, config in {
            "alphaStatic": {"alpha": 0.6}, "colorStatic": {"color": "0x80c0ff"},
            "scaleStatic": {"min": 0.5, "max": 1.5}, "moveSpeedStatic": {"min": 20, "max": 90},
            "textureSingle": {"texture": "dot.png"},
            "spawnShape": {"type": "torus", "data": {"x": 50, "y": 70, "radius": 90,
                                                     "innerRadius": 10, "affectRotation": True}},
        }.items()]},
}


def plist(design):
    colors = {key + name.title(): value for key, color in COLORS.items()
              for name, value in zip(CHANNELS, color)}
    return plistlib.dumps({**design, **colors, "textureFileName": "dot.png"})


def pex(design):
    elements = {"texture": {"name": "dot.png"},
                **{key: dict(zip(CHANNELS, color)) for key, color in COLORS.items()}}
    for key, value in design.items():
        tag, name = (key[:-1], key[-1]) if key[-1] in "xy" else (key, "value")
        elements.setdefault(tag, {})[name] = value
    lines = (f"<{tag} " + " ".join(f'{name}="{value}"' for name, value in attributes.items()) + "/>"
             for tag, attributes in elements.items())
    return f"<particleEmitterConfig>{''.join(lines)}</particleEmitterConfig>".encode()


def write_samples(folder):
    """Returns each file with the texture that it has to be given, if any."""
    dot = folder / "dot.png"
    Image.new("RGBA", (24, 16), "white").save(dot)
    files = {"y_up.pex": pex({**DESIGNS["swirl"], "yCoordFlipped": 1}),
             "half_turn.plist": plist({**DESIGNS["swirl"], "yCoordFlipped": -1})}
    for name, design in DESIGNS.items():
        files.update({f"{name}.plist": plist(design), f"{name}.pex": pex(design)})
    files.update({f"{name}.json": json.dumps(config).encode() for name, config in PIXI.items()})
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return {folder / name: dot if name.endswith(".json") and name != "behaviors.json" else None
            for name in files}
