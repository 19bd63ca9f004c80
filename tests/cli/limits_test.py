"""One past each row of docs/limits.md is refused, in 512 MB, and the message gives the limit."""

import base64
import gzip
import os
import plistlib
import re
import resource
import struct
import subprocess
import unittest
from pathlib import Path

from PIL import Image

from program import PROGRAM, ProgramTest

PAGE = Path(__file__).parents[2] / "docs/limits.md"
UNITS = {"": 1, "KiB": 1 << 10, "MiB": 1 << 20}
CELLS = 40 * 26  # Of the habitat.
PIXI = '{"behaviors": [], "lifetime": {"max": 1}}'


def documented_limits():
    rows = re.findall(r"^\|[^|]*\| (.+) \| ([\d,]+) ?(\w*) \|$", PAGE.read_text("utf-8"), re.M)
    return {what: int(digits.replace(",", "")) * UNITS[unit] for what, digits, unit in rows}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))


def is_sanitized():
    """A sanitizer reserves terabytes of addresses."""
    return re.search(rb"__[at]san_init", Path(PROGRAM).read_bytes()) is not None


def family(generations):
    children = [{"name": f"e{i + 1}", "on_death": f"e{i}"} for i in range(generations)]
    return [{**emitter, "emission": {"burst": 1}} for emitter in [{"name": "e0"}, *children]]


class Limits(ProgramTest):
    def check(self, content):
        return ["check", self.put("in.json", content)]

    def field(self, **keys):
        return self.check({"field": keys})

    def world(self, **keys):
        return self.check({"world": keys})

    def chessboard(self, count):
        """A chessboard has four sides to each tile."""
        rows = [("#." if row % 2 else ".#") * 512 for row in range(count // 2048)]
        return self.world(colliders=[{"tiles": rows}, {"disc": [0, 0, 1]}])

    def sized(self, name, size, start=b""):
        """The rest is a hole, which takes no room on the disk."""
        (self.folder / name).write_bytes(start)
        os.truncate(self.folder / name, size)
        return name

    def path(self, name):
        return ["sample", "smoke", "--at", 1, "--path", name]

    def render(self, output, *options):
        return ["render", "smoke", "-o", output, *options]

    def palette(self, name):
        return self.render("out.png", "--palette", name)

    def shape_image(self, side):
        Image.new("1", (side, 1)).save(self.folder / "shape.png")
        return self.check({"shape": {"type": "image", "image": "shape.png"}})

    def palette_picture(self, pixels):
        Image.new("1", (4096, -(-pixels // 4096))).save(self.folder / "in.png")
        return self.palette("in.png")

    def foreign(self, content, *options):
        return ["import", self.put("in", content), "-o", "out.json", *options]

    def embedding(self, image):
        return self.foreign('<particleEmitterConfig><maxParticles value="1"/>'
                            f'<texture data="{base64.b64encode(image).decode()}"/>'
                            '<particleLifeSpan value="1"/></particleEmitterConfig>')

    def wide_png(self, width):
        header = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sIIBB", 13, b"IHDR", width, 1, 8, 6)
        return self.check({"sprite": self.sized("in.png", 100, header)})

    def wide_tiff(self, width):
        tags = struct.pack(">HHHIIHHIII", 2, 256, 4, 1, width, 257, 4, 1, 1, 0)
        return self.embedding(b"MM\0*\0\0\0\x08" + tags)

    def world_slots(self, count):
        most = 1 << 24
        bursts = [min(most, count - first) for first in range(0, count, most)]
        return self.check({"systems": [
            {"effect": {"simulation_space": "world", "emission": {"burst": burst}}}
            for burst in bursts]})

    def cases(self):
        """For each row, the command that has n of it, and what the program adds to the limit."""
        return {
            "bytes of an effect or scene file": lambda n: ["check", self.sized("in.json", n)],
            "values in it; a larger grid goes into a [grid file](files.md#grid-files)":
                lambda n: self.check([0] * (n - 1)),
            "depth of nesting": lambda n: self.check("[" * n + "]" * n),
            "bytes of an effect's or a scene's `name`": lambda n: self.check({"name": "a" * n}),
            "bytes of an emitter's `name`": lambda n: self.check({"emitters": [{"name": "a" * n}]}),
            "bytes of a probe's `name`": lambda n: self.field(probes=[{"name": "a" * n}]),
            "bytes of `watch`": lambda n: self.check({"field": {}, "watch": "a" * n}),
            "bytes of `sprite`": lambda n: self.check({"sprite": "a" * n}),
            "bytes of `shape.image`": lambda n: self.check({"shape": {"image": "a" * n}}),
            "bytes of any other path": lambda n: self.field(initial="a" * n),
            "emitters": lambda n: self.check({"emitters": [{}] * n}),
            "generations of children": lambda n: self.check({"emitters": family(n)}),
            "slots of all its emitters, children included": lambda n: self.check(
                {"emitters": [{"emission": {"burst": burst}} for burst in (n - 9, 9)]}),
            "keys of a curve":
                lambda n: self.check({"speed_over_lifetime": {"keys": [[0, 1]] * n}}),
            "colours of a palette": lambda n: self.check({"palette": ["#ffffff"] * n}),
            "points of a shape": lambda n: self.check({"shape": {"points": [[0, 0]] * n}}),
            "pixels along the side of a shape's image": self.shape_image,
            "systems in a file or a recording": lambda n: self.check({"systems": [{}] * n}),
            "slots with a [birth record](particles.md#local-and-world), in all its systems":
                self.world_slots,
            "cells, times the number of species": lambda n: self.field(
                width=5, height=-(-n // 10), species=[{"name": "a"}, {"name": "b"}]),
            "species": lambda n: self.field(species=[{"name": f"s{i}"} for i in range(n)]),
            "reactions": lambda n: self.reacting([{"from": {"a": 1}, "rate": 1}] * n),
            "the count of a species on one side of a reaction":
                lambda n: self.reacting([{"from": {"a": n}, "rate": 1}]),
            "sub-steps of the reactions, in one cell and tick; past it "
            "[the run stops](field.md#when-a-run-stops)": self.oscillation,
            "regions of one grid in a file": lambda n: self.field(
                initial={"value": 0, "regions": [{"disc": [0, 0, 1], "value": 1}] * n}),
            # A sub-step carries 85% of a cell.
            "sub-steps in a tick": lambda n: self.field(
                spacing=1, diffusion=0, wind=[0.85 * (n - 0.5), 0]),
            "masks among the walls of a file":
                lambda n: self.field(walls=[{"mask": ["40*0"] * 26}] * n),
            "keys of the wind":
                lambda n: self.field(flow={"keys": [[i, 0, 0] for i in range(n)]}),
            "sources": lambda n: self.field(sources=[{}] * n),
            "probes": lambda n: self.field(probes=[{}] * n),
            "agents": lambda n: self.field(agents={"count": n}),
            "colliders": lambda n: self.world(colliders=[{"disc": [0, 0, 1]}] * n),
            "straight sides of all colliders; a disc has one": self.chessboard,
            "masks among the colliders of a file":
                lambda n: self.world(colliders=[{"mask": ["40*0"] * 26}] * n),
            "points of a polygon":
                lambda n: self.world(colliders=[{"polygon": [[i, i * i / n] for i in range(n)]}]),
            "forces": lambda n: self.world(forces=[{"type": "uniform"}] * n),
            "winds": lambda n: self.world(wind=[{}] * n),
            "targets": lambda n: self.world(targets=[{"name": f"t{i}"} for i in range(n)]),
            "rows of a thing's `path`, or of a wind's `keys`":
                lambda n: self.world(wind={"keys": [[i, 0, 0] for i in range(n)]}),
            "bytes of a thing's `name`": lambda n: self.world(targets=[{"name": "a" * n}]),
            "seconds from a birth to its last descendant's death, in an effect with a world's keys":
                lambda n: self.check({"wind_share": 1, "lifetime": n}),
            "hits of one particle that fire a child": lambda n: self.check({"max_hits": n}),
            "bytes of a path file": lambda n: self.path(self.sized("in.csv", n)),
            "rows of a path": lambda n: self.path(self.put("in.csv", "0,0,0\n" * n)),
            "bytes of a grid file, besides 64 for each cell":
                (lambda n: self.field(initial=self.sized("in.csv", n)), 64 * CELLS),
            "bytes of CSV to the end of its first row of numbers, besides 64 for each column":
                (lambda n: self.path(self.put("in.csv", "\n" * (n - 6) + "0,0,0\n")), 64 * 3),
            "bytes of a PNG or a JPEG":
                lambda n: self.check({"sprite": self.sized("in.png", n, b"\x89PNG\r\n\x1a\n")}),
            "pixels along its side": self.wide_png,
            "pixels along the side of a picture, a frame or a canvas":
                lambda n: self.render("out.png", "--size", f"{n}x1"),
            "pixels of a picture or a frame, with supersampling":
                lambda n: self.render("out.gif", "--supersample", 2,
                                      "--size", f"4096x{-(-n // 16384)}"),
            "pixels along the side of a sheet": lambda n: self.render(
                "out.png", "--sheet", "2x1", "--size", f"{n // 2}x1", "--padding", n % 2),
            "pixels along the side of a WebP": lambda n: self.render("out.webp", "--size", f"{n}x1"),
            "pixels along the side of pixel art":
                lambda n: self.render("out.png", "--pixel-art", "--size", f"{n}x1"),
            "its colours": lambda n: self.palette(
                self.put("in.hex", "".join(f"{colour:06x}\n" for colour in range(n)))),
            "bytes of its file": lambda n: self.palette(self.sized("in.hex", n)),
            "pixels of its PNG, which may be 16,384 wide": self.palette_picture,
            "frames of an export": lambda n: self.render("out.webp", "--fps", 1, "--duration", n),
            "bytes": lambda n: ["replay", self.sized("in.silrec", n, b"SILRECRD")],
            "its frames": lambda n: self.atlas([0] * n, {}),
            "frames that its animations show, in all": self.long_animations,
            "bytes of a plist or a pex": lambda n: self.foreign("<plist/>".ljust(n)),
            "bytes of a binary plist's keys and values, which may share theirs": self.binary_plist,
            "depth of its elements": lambda n: self.foreign("<plist>" * n + "</plist>" * n),
            "keys in it": lambda n: self.foreign(
                "<plist><dict>" + "".join(f"<key>k{i}</key><true/>" for i in range(n))),
            "bytes of pixi's JSON": lambda n: self.foreign(PIXI.ljust(n)),
            "bytes of an atlas's JSON": lambda n: self.foreign(
                PIXI, "--texture", self.put("in.json", '{"frames": {}}'.ljust(n))),
            "bytes of a texture, as a file or once inflated":
                lambda n: self.embedding(gzip.compress(bytes(n), 1)),
            "pixels along the side of a TIFF": self.wide_tiff,
        }

    def assert_refused(self, words, limit, **options):
        code, out, err = self.call(*words, preexec_fn=self.cap, **options)
        self.assertIn(code, (1, 2), err)
        self.assertRegex(err, rf"(?<![\d.]){limit}(?!\d)")
        self.assertFalse(out or list(self.folder.glob("out*")))

    @classmethod
    def setUpClass(cls):
        cls.cap = None if is_sanitized() else staticmethod(cap_memory)

    def reacting(self, reactions):
        return self.field(species=[{"name": "a"}], reactions=reactions)

    def oscillation(self, substeps):
        """Predators and prey, who swing more often in a tick than there are sub-steps."""
        species = [{"name": "a", "initial": 2}, {"name": "b", "initial": 1}]
        sides = [({"a": 1}, {"a": 2}), ({"a": 1, "b": 1}, {"b": 2}), ({"b": 1}, {})]
        reactions = [{"from": used, "to": made, "rate": 10 * substeps} for used, made in sides]
        scene = {"field": {"width": 1, "height": 1, "species": species, "reactions": reactions}}
        return ["field", self.put("in.json", scene), "--ticks", 1]

    def atlas(self, frames, meta):
        self.put("atlas.json", {"frames": frames, "meta": {"image": "atlas.png", **meta}})
        return self.check({"sprite": "atlas.json", "sprite_frame": "f0"})

    def long_animations(self, count):
        frames = [{"filename": f"f{i}", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}} for i in range(1024)]
        tags = [{"name": f"t{start}", "from": 0, "to": min(1024, count - start) - 1}
                for start in range(0, count, 1024)]
        return self.atlas(frames, {"frameTags": tags})

    def binary_plist(self, count):
        shared = "x" * (count // 4)
        (self.folder / "in.plist").write_bytes(plistlib.dumps(dict.fromkeys("abcd", shared), fmt=plistlib.FMT_BINARY))
        return ["import", "in.plist"]

    def test_one_past_each_limit_is_refused(self):
        limits, cases = documented_limits(), self.cases()
        self.assertCountEqual(limits, cases)
        for what, case in cases.items():
            with self.subTest(what):
                make, extra = case if isinstance(case, tuple) else (case, 0)
                self.assert_refused(make(limits[what] + extra + 1), limits[what] + extra)

    def test_endless_input_is_refused(self):
        limits = documented_limits()
        for words, limit in (
                (["check", "/dev/zero"], limits["bytes of an effect or scene file"]),
                (self.path("/dev/zero"), limits["bytes of a path file"]),
                (["import", "/dev/zero"], limits["bytes of a plist or a pex"]),
                (self.field(initial="/dev/zero"),
                 limits["bytes of a grid file, besides 64 for each cell"] + 64 * CELLS)):
            self.assert_refused(words, limit)

    def test_a_huge_file_of_another_kind_is_told_by_its_start(self):
        film = self.sized("in.mp4", 1 << 30, b"\0\0\0 ftypisom")
        self.assert_fails(1, ["replay", film], "not a recording", preexec_fn=self.cap)

    def test_the_most_systems_fit_and_read_their_one_file_once(self):
        count = documented_limits()["systems in a file or a recording"]
        scene = self.put("in.json", {"systems": [{"effect": "/dev/stdin"}] * count})
        with self.start("check", scene, stdin=subprocess.PIPE, preexec_fn=self.cap) as process:
            out, err = process.communicate(b'{"emission": {"burst": 3}}')
        self.assertIn(f"systems={count} slots={3 * count} ", out.decode(), err)


if __name__ == "__main__":
    unittest.main()
