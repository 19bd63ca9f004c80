"""Effects of several emitters, and the richer fields, through the commands."""

import json
import math
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from program import PRESETS, ProgramTest

SHELL = {"name": "shell", "emission": {"burst": 1}, "speed": 9, "gravity": [0, -5], "lifetime": 1}
STARS = {"name": "stars", "on_death": "shell", "emission": {"burst": 200}}
ROCKET = {"emitters": [SHELL, STARS]}


class Emitters(ProgramTest):
    def sample(self, effect, time, *options):
        header, *lines = self.text("sample", self.put("a.json", effect), "--at", time,
                                   *options).splitlines()
        return dict(zip(header.split(","), np.array([line.split(",") for line in lines], float).T))

    def shown(self, effect, *overrides):
        words = [word for override in overrides for word in ("--set", override)]
        return json.loads(self.text("show", self.put("a.json", effect), "--short", *words))

    def paint(self, name, color):
        (self.folder / name).parent.mkdir(exist_ok=True)
        Image.new("RGBA", (4, 2), color).save(self.folder / name)

    def picture(self, *words):
        self.data("render", *words, "--size", "200x130", "--background", "#000000", "-o", "a.png")
        with Image.open(self.folder / "a.png") as image:
            return np.asarray(image.convert("RGB"))

    def test_check_counts_the_slots_of_all(self):
        self.assertIn("slots=201\n", self.text("check", self.put("a.json", ROCKET)))

    def test_sample_names_the_emitter_and_counts_slots_within_it(self):
        rows = self.sample({"emitters": [SHELL, STARS, {"emission": {"rate": 4}}]}, 1.3)
        assert_array_equal(rows["emitter"], [1] * 200 + [2] * 4)
        assert_array_equal(rows["slot"], [*range(200), 2, 3, 0, 1])
        assert_array_equal(rows["life"][200:], [0, 0, 1, 1])
        assert_allclose(rows["y"][:200], 9 - 5 / 2, rtol=1e-5)

    def test_sample_gives_the_frame(self):
        effect = {"emission": {"burst": 1}, "flipbook": {"columns": 4, "rows": 2}}
        assert_array_equal(self.sample(effect, 0.7)["frame"], [5])

    def test_errors_name_the_emitter_and_the_field(self):
        self.paint("sheet.png", "white")
        keys = {"keys": [[0.8, 1], [0.2, 2]]}
        for emitters, *parts in [
            ([SHELL, {**STARS, "size_over_lifetime": keys}], '"stars": size_over_lifetime', "0.2"),
            ([{**SHELL, "follow": "stars"}, STARS], '"shell": follow', "cycle"),
            ([SHELL, {**STARS, "on_death": "shel"}], '"stars": on_death is "shel"'),
            ([{**SHELL, "emission": {"burst": 99999}}, STARS], '"stars": emission', "slots"),
            ([SHELL, {**STARS, "sprite": "sheet.png", "flipbook": {"rows": 3}}],
             '"stars": flipbook.rows is 3'),
            ([SHELL, {"sprite": "sheet.png", "flipbook": {"columns": 5}}],
             "emitter 1: flipbook.columns is 5"),
            ([SHELL, {"friction": -1}], "emitter 1: friction is -1"),
            ([SHELL, {"sped": 1}], 'emitters[1]: unknown key "sped"', '"speed"'),
            ([SHELL, {"ground": {"y": "low"}}], 'emitters[1].ground.y is "low"'),
            ([{"preset": "smok"}], "emitters[0].preset", '"smoke"'),
            ([SHELL, 3], "emitters[1] is 3"),
            ([], "emitters is []", "1 to 16"),
            ([{}] * 17, "1 to 16"),
            (SHELL, "expected a list"),
        ]:
            with self.subTest(parts):
                effect = {"emitters": emitters}
                self.assert_fails(1, ["check", self.put("a.json", effect)], "a.json: ", *parts)
                scene = self.put("b.json", {"systems": [{}, {"effect": effect}]})
                self.assert_fails(1, ["check", scene], "b.json: systems[1].effect", *parts)

    def test_a_key_beside_emitters_is_refused(self):
        for key, value in [("speed", 2), ("preset", "smoke")]:
            self.assert_fails(1, ["check", self.put("a.json", {**ROCKET, key: value})],
                              f'{key} stands beside "emitters"', "move it")

    def test_an_emitter_may_start_from_a_preset(self):
        [_, second] = self.shown({"emitters": [{}, {"friction": 7, "preset": "smoke"}]})["emitters"]
        self.assertEqual({"format": 1, "name": "a", **second},
                         self.shown({"preset": "smoke", "friction": 7}))

    def test_set_changes_all_emitters_or_one(self):
        shown = self.shown(ROCKET, "ground.y=-2", "emitters.stars.speed=3", "name=New",
                           "emitters.0.ground.grip=0.5", "emitters.1.name=sparks")
        shell, stars = shown["emitters"]
        self.assertEqual((shown["name"], shell["name"], stars["name"]), ("New", "shell", "sparks"))
        self.assertEqual((shell["ground"], stars["ground"]), ({"y": -2, "grip": 0.5}, {"y": -2}))
        self.assertEqual((shell["speed"], stars["speed"]), ([9, 9], [3, 3]))

    def test_a_wrong_set_says_what_is_meant(self):
        for override, part in [("emitters.star.speed=3", 'did you mean "stars"'),
                               ("emitters.2.speed=3", "from 0 to 1"),
                               ("emitters.stars.sped=3", 'did you mean "speed"'),
                               ("emitters=3", "emitters.NAME.KEY"),
                               ("ground.z=3", 'unknown key "z"')]:
            self.assert_fails(1, ["show", self.put("a.json", ROCKET), "--set", override],
                              override, part)

    def test_each_emitter_has_its_sprite_wherever_its_path_starts(self):
        for name, color in [("fx/a.png", "red"), ("fx/b.png", "blue"), ("b.png", "lime")]:
            self.paint(name, color)
        effect = self.put("fx/two.json", {"emitters": [
            {"sprite": sprite, "spawn_offset": [x, 0], "size_over_lifetime": 4}
            for sprite, x in [("a.png", -5), ("b.png", 5)]]})
        assert_array_equal(self.picture(effect)[65, [50, 150]], [[255, 0, 0], [0, 0, 255]])
        assert_array_equal(self.picture(effect, "--set", "emitters.1.sprite=b.png")[65, [50, 150]],
                           [[255, 0, 0], [0, 255, 0]])

    def test_render_waits_for_the_main_burst(self):
        stars = {**STARS, "color_over_lifetime": "#ff0000", "size_over_lifetime": 2}
        effect = self.put("a.json", {"emitters": [{**SHELL, "speed": 2.5}, stars]})
        assert_array_equal(self.picture(effect)[65, 100], [255, 0, 0])

    def test_the_gallery_is_found_wherever_a_preset_is(self):
        names = self.text("list", "--all").split()
        self.assertEqual(names[:len(PRESETS)], PRESETS)
        self.assertGreater(len(names), len(PRESETS))
        for name in names[len(PRESETS):]:
            with self.subTest(name):
                shown = self.text("show", name)
                short = self.put("short.json", self.text("show", name, "--short"))
                self.assertEqual(self.text("show", short), shown)
                self.assertEqual(self.text("show", self.put(f"{name}.json", {"preset": name})), shown)
                self.data("check", name, self.put("scene.json", {"systems": [{"effect": name}]}))
                if len(json.loads(shown).get("emitters", [])) > 1:
                    nested = self.put("a.json", {"emitters": [{"preset": name}]})
                    self.assert_fails(1, ["check", nested], "expected an effect of one")

    def test_a_path_turns_scales_and_thins(self):
        effect = {"simulation_space": "world", "emission": {"rate": 4}, "lifetime": 9,
                  "direction": [1, 0], "speed": 1,
                  "inherit": {"rotation": True, "scale": True, "amount": True}}
        path = self.put("p.csv", "amount,t,x,y,rotation,scale\n"
                                 "1,0,0,0,0,1\n1,1.1,0,0,110,3.2\n0,1.1,0,0,110,3.2\n")
        rows = self.sample(effect, 3, "--path", path)
        born = np.arange(5) / 4
        assert_allclose(rows["age"], 3 - born, atol=1e-5)
        assert_allclose(rows["width"], 0.2 * (1 + 2 * born), rtol=2e-3)
        assert_allclose(np.degrees(np.arctan2(rows["vy"], rows["vx"])), 100 * born, atol=0.05)
        self.assert_fails(1, ["sample", "smoke", "--at", 1, "--path",
                              self.put("p.csv", "t,x,y,amount\n0,0,0,2\n")], "line 2: amount is 2")

    def test_emission_by_distance_counts_the_whole_path(self):
        effect = {"simulation_space": "world", "emission": {"per_unit": 2, "slots": 50}}
        path = self.put("p.csv", "0,0,0\n1,0,3.2\n11,30,3.2\n")
        rows = self.sample(effect, 10.05, "--path", path)
        ways = [way / 2 for way in range(math.ceil(2 * 27.35), math.floor(2 * 30.35) + 1)]
        assert_allclose(rows["x"], np.array(ways) - 3.2, atol=1e-3)

    def test_render_follows_a_path_and_asks_for_one(self):
        effect = self.put("a.json", {"simulation_space": "world", "size_over_lifetime": 1,
                                     "emission": {"per_unit": 4, "slots": 99}})
        path = self.put("p.csv", "0,-8,0\n1,8,0\n")
        lit = self.picture(effect, "--path", path, "--at", 0.5)[65, :, 0] > 100
        self.assertEqual((lit[25:95].all(), lit[110:].any()), (True, False))
        self.assertIn("--path", self.call("render", effect, "-o", "a.png")[2])
        scene = self.put("b.json", {"systems": []})
        self.assert_fails(1, ["render", scene, "--path", path, "-o", "a.png"], "is a scene")

    def test_a_path_that_has_ended_costs_nothing_more(self):
        effect = {"simulation_space": "world", "lifetime": 1e9,
                  "emission": {"per_unit": 1, "slots": 9}}
        rows = self.sample(effect, 1e8, "--path", self.put("p.csv", "0,0,0\n1,3.5,0\n"))
        assert_allclose(rows["x"][-3:], [1, 2, 3], atol=1e-4)

    def test_a_scene_turns_scales_and_thins_each_system(self):
        dot = {"spawn_offset": [2, 0], "size_over_lifetime": 1, "color_over_lifetime": "#ff0000",
               "inherit": {"rotation": True, "scale": True, "amount": True}}
        scene = self.put("b.json", {"systems": [
            {"effect": dot, "rotation_degrees": 90, "scale": 2}, {"effect": dot, "amount": 0}]})
        red = self.picture(scene)[..., 0] > 200
        assert_allclose(np.argwhere(red).mean(axis=0), [24.5, 99.5], atol=0.6)
        self.assert_fails(1, ["check", self.put("b.json", {"systems": [{"amount": 2}]})],
                          "systems[0]", "amount")


if __name__ == "__main__":
    unittest.main()
