"""`sample`, `render` and `check` in a world, against closed forms."""

import csv
import io
import json
import math
import os
import unittest

import numpy as np
from PIL import Image
from program import ProgramTest

HEADER = "time,kind,emitter,id,x,y,vx,vy,nx,ny,collider"
ONE = {"emission": {"burst": 1}, "simulation_space": "world", "lifetime": 3}
BALL = {**ONE, "gravity": [0, -10], "direction": [1, 0], "speed": 1, "collide": {}}
FLOOR = {"rect": [-50, -3, 50, -1.25]}
SPARKS = {"emission": {"rate": 300}, "simulation_space": "world", "lifetime": [0.5, 1.5],
          "speed": [2, 9], "direction_spread_degrees": 360, "gravity": [0, -10], "collide": {}}
EXAMPLE = {"world": {
    "colliders": [{"rect": [-6, -3, 6, -2.5]}, {"line": [0, 1, 3, 2, 0]},
                  {"disc": [-3, 0, 1], "path": [[0, 0, 0], [2, 4, 0]]}],
    "forces": [{"type": "radial", "position": [0, 0], "radius": 4, "strength": 60,
                "start_seconds": 1, "end_seconds": 1.2}],
    "wind": [2, 0],
    "targets": [{"name": "purse", "position": [8, 5]}]}}
HOME = {"target": "purse", "keys": [[0, 0], [0.3, 0, "in"], [1, 1]]}


class World(ProgramTest):
    def words(self, effect, scene, at):
        world = [] if scene is None else ["--world", self.put("scene.json", scene)]
        return [self.put("effect.json", effect), *world, "--at", at]

    def rows(self, effect, scene, at, *more):
        return list(csv.DictReader(io.StringIO(self.text("sample", *self.words(effect, scene, at), *more))))

    def events(self, effect, scene, at, *more):
        return self.rows(effect, scene, at, "--events", *more)

    def assert_row(self, row, tolerance=1e-3, **expected):
        for key, value in expected.items():
            if isinstance(value, str):
                self.assertEqual(row[key], value, key)
            else:
                self.assertAlmostEqual(float(row[key]), value, delta=tolerance, msg=key)

    def picture(self, name, frame=0):
        with Image.open(self.folder / name) as image:
            image.seek(frame)
            return np.array(image.convert("RGB")).astype(int)

    def test_the_example_is_a_scene_that_is_shown_as_it_was_written(self):
        name = self.put("scene.json", EXAMPLE)
        self.assertRegex(self.text("check", name), "valid scene.* colliders=3 forces=1 targets=1\n")
        self.assertEqual(json.loads(self.text("show", name))["world"], EXAMPLE["world"])
        self.assertEqual(json.loads(self.text("show", self.put("e.json", {"home": HOME})))["home"], HOME)
        self.assert_fails(1, ["sample", name, "--at", 1], "this is a scene")

    def test_a_ball_bounces_when_the_closed_form_says(self):
        # It falls 1.25 in 0.5 s and lands at 5 units a second. Each flight is half the one before.
        scene = {"world": {"colliders": [{"disc": [0, 9, 1]}, FLOOR], "wind": [7, 0]}}
        hits = self.events(BALL, scene, 1.4)
        self.assertEqual(",".join(hits[0]), HEADER)
        self.assertEqual(len(hits), 4)
        for hit, time, speed in zip(hits, (0.5, 1, 1.25, 1.375), (5, 2.5, 1.25, 0.625)):
            self.assert_row(hit, 5e-3, time=time, x=time, y=-1.25, vx=1, vy=-speed, nx=0, ny=1,
                            kind="hit", emitter="0", collider="1")
        self.assertEqual(len({int(hit["id"]) for hit in hits}), 4)
        self.assert_row(self.rows(BALL, scene, 0.75)[0], x=0.75, y=-1.25 + 2.5 ** 2 / 20)

    def test_a_wall_of_the_field_kills_and_the_hit_comes_first(self):
        shot = {**ONE, "direction": [1, 0], "speed": 4, "collide": {"kills": True}}
        hit, death = self.events(shot, {"field": {"walls": [{"rect": [2, -5, 3, 5]}]}}, 1e10)
        self.assert_row(hit, time=0.5, kind="hit", x=2, vx=4, nx=-1, ny=0, collider="wall")
        self.assert_row(death, time=0.5, kind="death", x=2, nx="", ny="", collider="")

    def test_tiles_have_their_top_row_first_and_a_mask_its_bottom_row(self):
        drop = {**ONE, "direction": [0, -1], "speed": 4, "spawn_offset": [0.5, 3], "collide": {"kills": True}}
        for collider, top in (({"tiles": ["#.", "##"], "position": [-2, -4], "tile_size": 2}, -2),
                              ({"mask": ["1 1", "1 0"]}, 0)):
            scene = {"world": {"colliders": [collider]}, "field": {"width": 2, "height": 2, "spacing": 1}}
            self.assert_row(self.events(drop, scene, 3)[0], time=(3 - top) / 4, y=top, collider="0")

    def test_forces_and_both_winds_move_a_particle(self):
        force = {"type": "uniform", "acceleration": [0, 4], "end_seconds": 1}
        elsewhere = {"type": "uniform", "acceleration": [9, 9], "rect": [-9, -9, -8, -8]}
        scene = {"world": {"forces": [force, elsewhere], "wind": {"keys": [[0, 0, 0], [2, 4, 0]]}},
                 "field": {"wind": [0.01, 0]}}
        row, = self.rows({**ONE, "force_share": 0.5, "wind_share": 1}, scene, 2)
        self.assert_row(row, 0.05, x=4 + 2 * 0.6, y=1 + 2)

    def test_a_homing_particle_dies_where_its_target_is_then(self):
        purse = {"name": "purse", "position": [8, 5], "path": [[0, 0, 0], [6, -4, 2]]}
        death, = self.events({**ONE, "speed": 3, "home": HOME}, {"world": {"targets": [purse]}}, 4)
        self.assert_row(death, time=3, x=6, y=6)

    def test_the_latest_times_cost_no_more_than_a_life(self):
        rain = {**BALL, "emission": {"rate": 1}, "lifetime": 0.9}
        row, = self.rows(rain, {"world": {"colliders": [FLOOR]}}, 9e9 + 0.75)
        self.assert_row(row, x=0.75, y=-1.25 + 2.5 ** 2 / 20)

    def test_deaths_need_no_world_and_follow_a_path(self):
        effect = {"emission": {"rate": 2}, "simulation_space": "world", "lifetime": 0.25}
        deaths = self.events(effect, None, 2, "--path", self.put("p.csv", "t,x,y\n0,0,0\n2,8,0\n"))
        self.assertEqual(len(deaths), 4)
        for birth, death in enumerate(deaths):
            self.assert_row(death, time=birth / 2 + 0.25, x=2 * birth, kind="death")
        self.assertEqual(self.text("sample", "smoke", "--at", 0, "--events"), HEADER + "\n")

    def test_events_are_in_order_once_each_and_the_same_for_any_end(self):
        splash = {"on_hit": "a", "emission": {"burst": 2}, "lifetime": 0.2, "speed": 1}
        effect = {"emitters": [{**SPARKS, "name": "a"}, splash]}
        events = self.events(effect, EXAMPLE, 3)
        keys = [(float(e["time"]), e["kind"] == "death", int(e["emitter"]), int(e["id"])) for e in events]
        self.assertEqual(keys, sorted(keys))
        self.assertEqual(len({key[3] for key in keys}), len(keys))
        self.assertEqual({key[1:3] for key in keys}, {(False, 0), (True, 0), (True, 1)})
        self.assertEqual({e["collider"] for e in events}, {"", "0", "1", "2"})
        self.assertEqual(self.events(effect, EXAMPLE, 1.2345), [e for e in events if float(e["time"]) <= 1.2345])
        # Births at 0 to 3 s, less the deaths, are alive.
        alive = sum(row["emitter"] == "0" for row in self.rows(effect, EXAMPLE, 3))
        self.assertEqual(alive + sum(key[1:3] == (True, 0) for key in keys), 901)
        self.assert_same_on_every_host("sample", *self.words(effect, EXAMPLE, 2), "--events")

    def test_a_long_list_of_events_takes_no_more_memory(self):
        def peak(at):
            words = self.words({"emission": {"rate": 3000}, "lifetime": 0.1}, None, at)
            with self.start("sample", *words, "--events", "-o", os.devnull,
                            env={"ASAN_OPTIONS": "quarantine_size_mb=0"}) as process:
                _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual(status, 0)
            return usage.ru_maxrss
        # To keep the 600,000 events would take 40 MB.
        self.assertLess(peak(200) - peak(2), 10_000)

    def test_a_skip_along_a_path_keeps_the_late_children_of_hits(self):
        drop = {**BALL, "name": "a", "emission": {"rate": 1}, "speed": 0, "lifetime": 0.6,
                "collide": {"kills": True}}
        mark = {"on_hit": "a", "emission": {"burst": 1}, "delay_seconds": 5, "lifetime": 0.5}
        rows = self.rows({"emitters": [drop, mark]}, {"world": {"colliders": [FLOOR]}}, 20.75,
                         "--path", self.put("p.csv", "t,x,y\n0,0,0\n10,0,0\n15,1,0\n30,30,0\n"))
        self.assertEqual(len(rows), 1)
        self.assert_row(rows[0], 0.01, x=1, y=-1.25)

    def test_set_reaches_the_world_and_the_effect(self):
        tracer = {**ONE, "wind_share": 1}
        scene = {"world": {"wind": {"keys": [[0, 0, 1]]}}, "systems": [{"effect": "rocket"}]}
        for words, x, y in ((["world.wind=[3,0]"], 3, 0), (["world.wind.velocity=[3,0]"], 3, 1),
                            (["field.wind=[0.1,0]", "emitters.0.wind_share=0.5"], 3, 0.5)):
            sets = [word for one in words for word in ("--set", one)]
            self.assert_row(self.rows(tracer, scene, 1, *sets)[0], x=x, y=y)
        self.assert_row(self.rows(tracer, None, 1, "--set", "world.wind=[3,0]")[0], x=3, y=0)
        self.assert_fails(1, ["show", "smoke", "--set", "world.wind=[3,0]"], "an effect has no world")

    def test_without_a_world_particles_fly_free_with_one_note(self):
        for command in (["sample"], ["render", "-o", "a.png"], ["render", "--duration", 0.1, "-o", "a.gif"]):
            code, out, err = self.call(*command, *self.words(BALL, None, 1))
            self.assertEqual((code, err.count("flies free without --world")), (0, 1), err)
            if command == ["sample"]:
                self.assert_row(next(csv.DictReader(io.StringIO(out.decode()))), x=1, y=-5)

    def test_an_effect_without_the_keys_flies_free_in_a_world_with_one_note(self):
        plain = {key: value for key, value in BALL.items() if key != "collide"}
        words = self.words(plain, {"world": {"colliders": [FLOOR]}}, 1)
        for command in (["sample"], ["render", "-o", "a.png"], ["render", "--duration", 0.1, "-o", "a.gif"]):
            code, out, err = self.call(*command, *words)
            self.assertEqual((code, err.count("meets nothing in the world; give it collide")), (0, 1), err)
            if command == ["sample"]:
                self.assert_row(next(csv.DictReader(io.StringIO(out.decode()))), x=1, y=-5)

    def test_wrong_uses_are_refused(self):
        for command in (["sample"], ["render", "-o", "a.png"]):
            self.assert_fails(1, command + self.words({"home": HOME}, {"world": {}}, 1),
                              'effect.json in scene.json: home.target is "purse"')
            vortex = {"field": {"flow": {"type": "vortex", "radius": 1, "strength": 0.01}}}
            self.assert_fails(1, command + self.words({"wind_share": 1}, vortex, 1), '"simulation_space": "world"')
            self.assert_fails(1, [*command, "smoke", "--at", 1, "--world", "sparks"], "--world needs a scene")
            self.assert_fails(1, [*command, "smoke", "--at", 1, "--world", "absent.json"], "absent.json")
        self.assert_fails(1, ["render", "gaussian", "--world", "gaussian", "-o", "a.png"], "--world is for an effect")
        self.assert_fails(2, ["sample", "smoke", "--at", 1, "--events", "--alpha", 0.5], "--alpha")
        gale = {"world": {"wind": [1, 0]}, "field": {"spacing": 1e6, "wind": [1e5, 0]}}
        self.assert_fails(1, ["check", self.put("gale.json", gale)], "field.wind")

    def test_no_output_replaces_the_world_or_its_mask(self):
        Image.new("L", (2, 2)).save(self.folder / "mask.png")
        words = self.words(BALL, {"world": {"colliders": [{"mask": "mask.png"}]}}, 1)
        self.assert_fails(1, ["sample", *words, "-o", "scene.json"], "would replace the input")
        self.assert_fails(1, ["render", *words, "-o", "mask.png"], "would replace the input")
        self.assert_fails(1, ["render", *words, "--sheet", "2x1", "-o", "scene.png"], "would be replaced")

    def test_a_still_of_a_world_has_no_ledger_unless_asked(self):
        words = ["render", self.put("a.json", {**EXAMPLE, "watch": "Look.", "systems": [{}]}), "--at", 1, "-o", "-"]
        self.assertEqual(self.data(*words), self.data(*words, "--no-legend"))
        self.assertNotEqual(self.data(*words), self.data(*words, "--legend"))

    def test_every_kind_of_picture_shows_the_colliders_where_they_are_then(self):
        """A green ball rests on a red floor, beside a grey wall, and a blue disc passes above."""
        ball = {**BALL, "speed": 0, "lifetime": 9, "size_over_lifetime": 1, "color_over_lifetime": "#00ff00",
                "collide": {"restitution": 0, "radius": 0.5}}
        scene = {"field": {"width": 8, "height": 8, "spacing": 1, "walls": [{"rect": [2, -1, 4, 0]}]}}
        scene["world"] = {"colliders": [
            {"rect": [-4, -4, 4, -2], "color": "#ff0000"},
            {"disc": [-2, 2, 1], "color": "#0000ff", "path": [[2, 0, 0], [3, 4, 0]]}]}
        words = ["render", *self.words(ball, scene, 2), "--size", "80x80", "--background", "#000000"]
        frames = ["--view=-4,-4,4,4", "--duration", 2, "--fps", 1]
        self.data(*words, "-o", "still.png")
        self.data(*words, *frames, "--sheet", "2x1", "--padding", 0, "-o", "sheet.png")
        for name in ("a.gif", "a.webp", "f%d.png"):
            self.data(*words, *frames, "-o", name)
        early = [self.picture(name) for name in ("still.png", "sheet.png", "a.gif", "a.webp", "f0.png")]
        late = [self.picture("sheet.png")[:, 80:], self.picture("a.gif", 1), self.picture("a.webp", 1),
                self.picture("f1.png")]
        for pictures, disc_x in ((early, 20), (late, 60)):
            for picture in pictures:
                for x, y, color in ((40, 70, (1, 0, 0)), (40, 55, (0, 1, 0)), (disc_x, 20, (0, 0, 1)),
                                    (80 - disc_x, 20, (0, 0, 0)), (70, 45, (0.25, 0.28, 0.34)),
                                    (70, 35, (0, 0, 0))):
                    self.assertLess(math.dist(picture[y, x] / 255, color), 0.3, (x, y))


if __name__ == "__main__":
    unittest.main()
