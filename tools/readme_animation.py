#!/usr/bin/python3
"""Makes the README's animation. Needs the built program, whose path may be given.

Three effects of the gallery stand in one scene. Each repeats, and so in time does the field
that they feed.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

PICTURE = Path(__file__).parents[1] / "docs/images/showcase.webp"
SECONDS = 4
FIELD = {"width": 76, "height": 30, "wind": [0.02, 0.025]}
# The effect, where it stands, and what each of its particles leaves in the field.
CAST = [("campfire", [-12, -0.6], 0.005), ("portal", [0, 0], 0), ("treasure", [12, -0.6], 0.006)]
OPTIONS = f"--at 20 --duration {SECONDS} --fps 25 --size 912x360 --supersample 2 --quality 80"


def looped(program: str, name: str, deposit: float) -> dict[str, object]:
    shown = subprocess.run([program, "show", name, "--short"], check=True, capture_output=True)
    emitters = json.loads(shown.stdout)["emitters"]
    for emitter in emitters:
        emitter["deposit"] = deposit
        if "on_death" not in emitter and "follow" not in emitter:
            emitter.setdefault("loop_seconds", SECONDS)
    return {"emitters": emitters}


def main(program: str) -> None:
    systems = [{"effect": looped(program, name, deposit), "position": position, "carrier": True}
               for name, position, deposit in CAST]
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "showcase.json"
        scene.write_text(json.dumps({"field": FIELD, "systems": systems}), "utf-8")
        subprocess.run([program, "render", scene, *OPTIONS.split(), "-o", PICTURE], check=True)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else str(Path(__file__).parents[1] / "build/sillage"))
