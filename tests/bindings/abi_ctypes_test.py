"""The shared library from another language: its results, its files, its refusals and its names."""
import json
import math
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from abi_library import CALLS, PATH, Context, Refused, library, number, numbers, pointer, text, whole

ROOT = Path(__file__).resolve().parents[2]
INVALID, TOO_LARGE, NOT_FOUND = -1, -2, -4
DOT = {"emission": {"burst": 1}, "lifetime": [9, 9], "speed": [0, 0], "size_over_lifetime": [[2, 2], [2, 2]]}
FALLING = {"preset": "fountain", "speed": [1, 2], "wind_share": 1, "collide": {"enabled": True},
           "simulation_space": "world"}
ATLAS = {"frames": {"right": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}}}, "meta": {"image": "sheet.png"}}
RED = bytes([255, 0, 0, 255])


class Case(unittest.TestCase):
    def setUp(self):
        self.c = Context()
        self.addCleanup(self.c.close)

    def effect(self, path="a.json", **keys):
        return self.c.parse("effect", json.dumps({**DOT, **keys}), path)

    def play(self, effect):
        return self.c.system(effect, 7, 0, 0, 0)

    def refused(self, cause, call, *arguments, code=INVALID):
        with self.assertRaises(Refused) as caught:
            call(*arguments)
        self.assertIn(cause, str(caught.exception))
        if isinstance(caught.exception.result, int):
            self.assertEqual(caught.exception.result, code, cause)


class Results(Case):
    def test_checksums_are_those_of_the_static_library(self):
        c = self.c
        lines = subprocess.check_output([os.environ["CHECKSUMS"]], text=True).splitlines()
        self.assertGreater(len(lines), 20)
        for line in lines:
            name, world = line.split()[0], 0
            if name == "world":
                world = c.world(2)
                c.add_thing(world, "colliders", '{"rect": [-10, -2, 10, -1]}')
                c.add_thing(world, "wind", '{"velocity": [2, 0]}')
                c.update(world, 0)
            system = self.play(c.parse("effect", json.dumps(FALLING)) if world else c.effect(name, None, 0))
            c.put(system, "world", world)
            for i in range(1, 46):
                if world:
                    c.update(world, i / 60)
                c.put(system, "position", i / 32, 0)
                c.update(system, i / 60)
            digest = 2166136261
            for array in c.quads([system], 0.5, (32, 0, 0, -32, 320, 240)):
                for word, in struct.iter_unpack("<I", bytes(array)):
                    digest = (digest ^ word) * 16777619 % 2**32
            self.assertEqual(f"{name} {c.get_text(system, 'checksum')} {digest:08x}", line)

    def test_json_reads_back_and_any_encoding_reads_alike(self):
        written = self.c.get_text(self.c.effect("volcano", None, 0), "json")
        for content in written, written.encode("utf-16"), written.replace("\n", "\r\n").encode("utf-8-sig"):
            self.assertEqual(self.c.get_text(self.c.parse("effect", content), "json"), written)

    def test_objects_keep_their_order_and_shots_share_draws(self):
        c = self.c
        layers = c.parse("effect", json.dumps({"emitters": [DOT, {**DOT, "blend": "additive", "sprite": "disc"}]}))
        pools = [c.pool(50, 0, 0), c.pool(50, 0, 0)]
        for i in range(100):
            c.fire(pools[i % 2], layers, 0, i % 2, 0, 0, 1, 0)
        positions, _, _ = c.quads(pools)
        self.assertEqual(list(positions[::8]), [-1] * 100 + [0] * 100)
        self.assertEqual([[*row[:2], c.get_text(int(row[2]), "path"), row[3]] for row in c.rows("batches", 9)],
                         [[0, 50, "soft_disc", 0], [50, 50, "disc", 1], [100, 50, "soft_disc", 0],
                          [150, 50, "disc", 1]])
        held = c.read(0, "bytes")
        c.quads(pools)
        self.assertEqual(c.read(0, "bytes"), held)

    def test_a_system_stays_in_a_scene_that_is_restored_or_freed(self):
        c = self.c
        scene = c.parse("scene", '{"world": {"colliders": [{"rect": [-10, -2, 10, -1]}]}}')
        system = self.play(c.parse("effect", json.dumps(FALLING)))
        c.put(system, "world", scene)
        self.assertEqual(c.read(system, "world"), [scene])
        saved = c.bytes("save", scene, 0)
        c.restore(scene, 0, saved, len(saved))
        c.update(scene, 1.5)
        c.free(scene)
        c.put(system, "events", 1)
        c.update(system, 1.5)
        hits = [row for row in c.rows("events", 12, system) if row[0] == 0]
        self.assertGreater(len(hits), 100)
        for row in hits:
            self.assertAlmostEqual(row[6], -1, delta=0.01)
            self.assertEqual(row[9:], [0, 1, 1])


class Species(Case):
    def scene(self, **field):
        return self.c.parse("scene", json.dumps({"field": {
            "width": 2, "height": 1, "spacing": 1, "diffusion": 0, "decay": 0, "species": [
                {"name": "red", "color": "#ff0000", "scale": 2, "initial": [2, 0]},
                {"name": "green", "color": "#00ff00", "scale": 3}], **field}}))

    def test_the_chosen_one_is_painted_read_and_shown(self):
        c, scene = self.c, self.scene()
        self.assertEqual((c.read(scene, "species_count"), c.read(scene, "cells")), ([2], [2, 0]))
        c.put(scene, "species", 1)
        c.paint(scene, 0, 0, 1, 3)
        self.assertEqual(c.get_text(scene, "species_name"), "green")
        self.assertEqual([c.read(scene, key) for key in ("species", "cells", "mass", "species_color", "species_scale")],
                         [[1], [3, 3], [6], [0, 1, 0, 1], [3]])
        self.assertEqual(c.bytes("heatmap", scene).hex(), "ffff00ff00ff00ff")
        c.put(scene, "shows_alone", 1)
        self.assertEqual(c.bytes("heatmap", scene).hex(), "00ff00ff00ff00ff")
        self.refused("species is 2; the scene has 2", c.put, scene, "species", 2)

    def test_updates_fail_from_a_runaway_until_the_field_is_cleared(self):
        scene = self.scene(reactions=[{"from": {"red": 2}, "to": {"red": 3}, "rate": 100}])
        for now in 1, 2:
            with self.assertRaisesRegex(Refused, "reaction.*tick 1|tick 1.*reaction"):
                self.c.update(scene, now)
        self.c.put(scene, "clear")
        self.assertEqual(self.c.update(scene, 3), 0)


class Files(Case):
    def test_an_atlas_brings_a_need_for_its_image(self):
        c = self.c
        effect = self.effect("https://host/fx/a.json", sprite="art/sheet.json", sprite_frame="right", filter="nearest")
        self.assertEqual([c.needs(effect, 0), c.needs(effect, 1)], ["https://host/fx/art/sheet.json", ""])
        self.refused('"https://host/fx/art/sheet.json" has not been supplied', self.play, effect, code=NOT_FOUND)
        c.parse("supply_atlas", json.dumps(ATLAS), c.needs(effect, 0))
        self.assertEqual(c.needs(effect, 0), "https://host/fx/art/sheet.png")
        image = c.supply_image(c.needs(effect, 0), 4, 1, RED * 4)
        self.assertEqual(c.needs(effect, 0), "")
        system = self.play(effect)
        c.put(system, "recolor", 0, 0, 1, 1)
        _, uvs, _ = c.quads([system])
        self.assertAlmostEqual(min(uvs[::2]), 0.5, delta=0.01)
        self.assertEqual(c.rows("batches", 9), [[0, 1, image, 0, 1, 0, 0, 1, 1]])
        self.assertEqual(c.read(image, "size"), [4, 1])
        self.assertEqual(c.bytes("read_image", image, numbers(0, 0, 1, 1)), bytes([0, 0, 255, 255]) * 4)
        c.free(image)
        self.refused("sheet.png", c.quads, [system], code=NOT_FOUND)
        c.supply_image(c.needs(system, 0), 3, 1, RED * 3)
        self.refused("3 x 1", c.quads, [system])

    def test_an_image_is_kept_once_and_can_be_replaced(self):
        first = self.c.supply_image("a.png", 1, 1, RED)
        self.assertEqual(self.c.supply_image("a.png", 1, 1, RED), first)
        self.assertEqual(self.c.bytes("read_image", self.c.supply_image("a.png", 1, 1, b"abcd"), None), b"abcd")
        self.refused("has been freed", self.c.read, first, "size")

    def test_a_scene_waits_for_the_image_of_a_shape(self):
        c = self.c
        shaped = {**DOT, "shape": {"type": "image", "image": "mask.png", "size": [200, 1]}}
        scene = c.parse("scene", json.dumps({"systems": [{"effect": shaped}]}), "levels/a.json")
        self.refused("levels/mask.png", c.update, scene, 0, code=NOT_FOUND)
        c.supply_image(c.needs(scene, 0), 2, 1, bytes(4) + RED)
        self.assertTrue(0 <= sum(c.quads([scene])[0][::2]) / 4 <= 100)

    def test_no_file_is_opened(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "real.json").write_text("{}")
        (folder / "real.csv").write_text("1")
        for scene in ({"systems": [{"effect": "real.json"}]},
                      {"field": {"width": 1, "height": 1, "initial": "real.csv"}}):
            self.refused("opens no file", self.c.parse, "scene", json.dumps(scene), f"{folder}/a.json", code=NOT_FOUND)
        self.refused("no built-in effect", self.c.effect, f"{folder}/real.json", None, 0, code=NOT_FOUND)


class Refusals(Case):
    def test_each_names_its_cause_and_changes_nothing(self):
        c = self.c
        effect = self.effect()
        system, pool, world, scene = self.play(effect), c.pool(1, 0, 0), c.world(0), c.scene("smoke", None, 0)
        freed = self.play(effect)
        c.free(freed)
        c.put(system, "events", 1)
        timed = system, pool, world, scene
        for handle in timed:
            c.update(handle, 1)
        before = [c.bytes("save", handle, 0) for handle in timed], c.read(0, "objects"), c.get_text(effect, "json")
        for cause, *call in [
                ("has been freed", c.update, freed, 2), ("never given out", c.update, 999, 2),
                ("is an effect; expected a system, a pool, a world or a scene", c.update, effect, 2),
                ("is the context", c.free, 0), ("now is NaN", c.update, system, math.nan),
                ("before the last update", c.update, system, 0), ("before the last update", c.update, world, 0),
                ("restore a snapshot", c.update, scene, 0), ("a.json: line 1", c.parse, "effect", "{"),
                ('did you mean "tint"', c.put, system, "tnit", 1), ("takes 4 numbers, not 1", c.put, system, "tint", 1),
                ("tint is 2", c.put, system, "tint", 2, 0, 0, 0), ("size is -1", c.put, system, "size", -1),
                ("paused is 0.5", c.put, system, "paused", 0.5), ("amount is 2", c.put, system, "amount", 2),
                ("position: x is", c.put, system, "position", 1e13, 0), ("quality is 2", c.put, pool, "quality", 2),
                ("time_scale is -1", c.put, world, "time_scale", -1), ("decay", c.put, scene, "decay", -1),
                ("expected a world or a scene", c.put, system, "world", pool), ("key is NULL", c.read, system, None),
                ('no key "stop" to get', c.read, system, "stop"), ("has no text", c.get_text, pool, "json"),
                ("seed is 0.5", c.system, effect, 0.5, 0, 0, 0), ("capacity is 0", c.pool, 0, 0, 0),
                ("history_seconds", c.world, -1), ("emit_seconds is 0", c.fire, pool, effect, 0, 0, 0, 0, 0, 0),
                ("lifetime", c.set_text, effect, "lifetime", "[2, 1]"), ("speed", c.set_text, system, "speed", "x"),
                ("no key", c.set_text, effect, "field.wind", "1"), ("is -1", c.effect, "a", "{}", -1),
                ('did you mean "colliders"', c.add_thing, world, "colider", "{}"),
                ("one thing", c.add_thing, world, "wind", "[1, 2]"),
                ("radius", c.add_thing, scene, "colliders", '{"disc": [0, 0, -1]}'),
                ("the scene has 1 system", c.put_member, scene, 1, "stop"),
                ("path[1]", c.seek, system, 3, numbers(1, 0, 0, 1, 0, 0), 2),
                ("snapshot", c.restore, system, 0, b"12345678", 8), ("bytes is NULL", c.save, pool, 0, None, 8),
                ("alpha is 2", c.quads, [system], 2), ("view", c.quads, [system], 1, [math.inf] * 6),
                ("width is 0", c.supply_image, "a.png", 0, 1, RED), ("amount", c.paint, scene, 0, 0, 1, -1),
                ("meta.image", c.parse, "supply_atlas", json.dumps({"frames": ATLAS["frames"]})),
                ("kind is", c.built_in, "sound", 0)]:
            with self.subTest(cause):
                self.refused(cause, *call)
        self.refused("clock starts at 0", c.update, scene, 1.7e9, code=TOO_LARGE)
        self.refused("seek instead", c.update, system, 1.7e9, code=TOO_LARGE)
        self.refused('did you mean "campfire"', c.effect, "campfir", None, 0, code=NOT_FOUND)
        self.assertEqual(
            ([c.bytes("save", handle, 0) for handle in timed], c.read(0, "objects"), c.get_text(effect, "json")),
            before)

    def test_every_call_refuses_a_null_context_and_a_row_of_bad_arguments(self):
        bad = {whole: -1, number: math.nan, text: None, pointer: None}
        for name, (_, *types) in CALLS.items():
            if types:
                for context in None, self.c.pointer:
                    result = getattr(library, "sillage_" + name)(context, *[bad[each] for each in types])
                    self.assertTrue(result in (None, INVALID) or math.isnan(result), name)
        self.assertEqual(library.sillage_error(None), b"the context is NULL")
        library.sillage_close(None)

    def test_a_handle_is_never_given_out_twice(self):
        kept = [self.c.world(0) for _ in range(100)]
        seen = set(kept)
        for _ in range(2000):
            handle = self.c.world(0)
            self.assertNotIn(handle, seen)
            seen.add(handle)
            self.c.free(handle)
        for handle in kept:
            self.c.free(handle)
        self.assertEqual(self.c.read(0, "objects"), [0])


class Names(unittest.TestCase):
    def test_it_exports_the_pinned_calls_alone(self):
        pins = sorted(re.findall(r"^CALL\((\w+)", (ROOT / "tests/api/abi.c").read_text(), re.M))
        header = re.sub("//.*", "", (ROOT / "src/include/sillage/abi.h").read_text())
        self.assertEqual(sorted(re.findall(r"(sillage_\w+)\(", header)), pins)
        options = ["-gU"] if sys.platform == "darwin" else ["-D", "--defined-only"]
        listing = subprocess.check_output(["nm", *options, PATH], text=True)
        self.assertEqual(sorted(line.split()[-1].lstrip("_") for line in listing.splitlines()), pins)

    @unittest.skipUnless(sys.platform == "linux", "it reads ELF")
    def test_it_has_its_soname_and_imports_no_call_that_opens_a_file(self):
        self.assertIn("soname: [libsillage.so.1]", subprocess.check_output(["readelf", "-d", PATH], text=True))
        imports = subprocess.check_output(["nm", "-D", "--undefined-only", PATH], text=True)
        self.assertIn("malloc", imports)
        self.assertNotRegex(imports, "open|stat|access|creat")

    def test_the_manual_has_the_table_of_keys(self):
        def kinds(words):
            words = words.lower().replace("emitters", "system shot scene_system").replace("scene's ", "scene_")
            return set(re.findall("[a-z_]+", words))

        table = re.findall(r"^KEY\((\w+), (\d), \w+, (.*), (.*)\)", (ROOT / "src/bindings/abi/keys.inc").read_text(),
                           re.M)
        page = re.findall(r"^\| (`.*?`) \| (\d) \|(.*?)\|(.*?)\|", (ROOT / "docs/abi.md").read_text("utf-8"), re.M)
        self.assertGreater(len(table), 40)
        self.assertEqual(
            {name: (count, kinds(sets), kinds(gets)) for names, count, sets, gets in page
             for name in re.findall(r"\w+", names)},
            {name: (count, kinds(sets), kinds(gets)) for name, count, sets, gets in table})


if __name__ == "__main__":
    unittest.main()
