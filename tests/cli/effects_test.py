"""`show`, `check` and --set."""

import json
import random
import unittest

import numpy as np
from PIL import Image

from program import PRESETS, ProgramTest


def random_descriptor(rng):
    def number(low, high):
        return float(np.float32(rng.uniform(low, high) * rng.choice([1, 1, 1e-3, 1e-20])))

    def numbers(count, low, high):
        return [number(low, high) for _ in range(count)]

    is_burst = rng.random() < 0.5
    return {
        "simulation_space": rng.choice(["local", "world"]),
        "emission": {"burst": rng.randint(1, 999)} if is_burst else {"rate": rng.uniform(1, 99)},
        "prewarm": not is_burst and rng.random() < 0.5,
        "auto_disable_when_finished": rng.random() < 0.5,
        "lifetime": sorted(float(np.float32(rng.uniform(0.1, 9))) for _ in range(2)),
        "spawn_offset": numbers(2, -9, 9),
        "spawn_rect_size": numbers(2, 0, 9),
        "spawn_position_radius": number(0, 9),
        "direction": numbers(2, 1, 9),
        "direction_spread_degrees": number(0, 360),
        "speed": sorted(numbers(2, 0, 1e6)),
        "gravity": numbers(2, -1e11, 1e11),
        "friction": number(0, 50),
        "color_over_lifetime": [numbers(4, 0, 1), numbers(4, 0, 1)],
        "fade_in_seconds": number(0, 2),
        "fade_out_seconds": number(0, 2),
        "size_over_lifetime": [numbers(2, 0, 9), numbers(2, 0, 9)],
        "initial_rotation_degrees": sorted(numbers(2, -360, 360)),
        "angular_velocity_degrees": sorted(numbers(2, -999, 999)),
        "face_direction": rng.random() < 0.5,
        "sprite": rng.choice(["soft_disc", '../é "x"\\🔥.png']),
        "blend": rng.choice(["alpha", "additive"]),
        "seed_salt": rng.getrandbits(32),
        "deposit": rng.random(),
    }


class Show(ProgramTest):
    def test_presets_read_back_the_same(self):
        for preset in PRESETS:
            shown = self.text("show", preset)
            self.assertEqual(self.text("show", self.put("copy.json", shown)), shown)
            self.assertEqual(self.data("sample", "copy.json", "--at", 0.2),
                             self.data("sample", preset, "--at", 0.2))

    def test_random_descriptors_keep_every_bit(self):
        rng = random.Random(1)
        Image.new("RGBA", (1, 1)).save(self.folder / self.put('é "x"\\🔥.png', ""))
        for _ in range(30):
            given = random_descriptor(rng)
            shown = self.text("show", self.put("in/given.json", given))
            self.assertEqual(self.text("show", self.put("out/copy.json", shown)), shown)
            read = json.loads(shown)
            self.assertEqual(list(read), ["format", "name", *given])
            for key, value in given.items():
                if key != "deposit" and isinstance(value, (float, list)):
                    np.testing.assert_array_equal(np.float32(read[key]), np.float32(value), key)
                else:
                    self.assertEqual(read[key], value)

    def test_set_takes_json_and_bare_words(self):
        shown = json.loads(self.text(
            "show", "smoke", "--set", "speed=[2,5]", "--set", "simulation_space=world",
            "--set", 'emission={"rate":0.7}', "--set=color_over_lifetime=#ff0000",
            "--set", "prewarm=true"))
        self.assertEqual(shown, {
            **json.loads(self.text("show", "smoke")), "speed": [2, 5], "simulation_space": "world",
            "emission": {"rate": 0.7}, "color_over_lifetime": [[1, 0, 0, 1]] * 2, "prewarm": True})

    def test_a_misspelt_sprite_fails_and_a_missing_image_warns(self):
        self.assert_fails(1, ["show", "smoke", "--set", "sprite=sprak"], 'did you mean "spark"')
        code, out, err = self.call("show", "smoke", "--set", "sprite=no.png")
        self.assertEqual((code, json.loads(out)["sprite"]), (0, "no.png"))
        self.assertRegex(err, "warning: smoke: sprite: .*no.png")

    def test_bad_input_names_its_cause(self):
        self.assert_fails(1, ["show", "fontain"], 'did you mean "fountain"')
        self.assert_fails(1, ["show", "none.json"], "none.json", "No such file")
        for setting, part in [("sped=1", 'did you mean "speed"'), ("speed=fast", "[min, max]"),
                              ("speed=[1,", "column 4"), ("friction=-1", "friction is -1"),
                              ("field.wind=[1,0]", "only a scene")]:
            self.assert_fails(1, ["show", "smoke", "--set", setting], part)


class Check(ProgramTest):
    def test_slots(self):
        for emission, lifetime, slots in [({"rate": 100}, 1.1, 110), ({"rate": 10}, 0.3, 3),
                                          ({"rate": 0.2}, 1, 1), ({"burst": 32}, 1, 32)]:
            self.put("a.json", {"emission": emission, "lifetime": lifetime})
            self.assertRegex(self.text("check", "a.json"), rf"^a\.json: .*slots={slots}\n$")

    def test_it_goes_on_after_an_invalid_file(self):
        code, out, err = self.call(
            "check", self.put("bad.json", '{\n"speed": [1 2]}'), self.put("good.json", {}),
            self.put("scene.json", {"systems": [{}, {"effect": "good.json"}]}))
        self.assertEqual(code, 1)
        self.assertRegex(out.decode(), r"^good.json: .*slots=10\nscene.json: .*slots=20 substeps=1\n$")
        self.assertIn("bad.json: line 2, column 13", err)

    def test_sprites_are_loaded_from_beside_the_effect(self):
        self.put("fx/a.json", {"sprite": "dot.png"})
        self.put("scene.json", {"systems": [{}, {"effect": "fx/a.json"}]})
        self.assert_fails(1, ["check", "fx/a.json"], "fx/a.json", "sprite", "dot.png")
        self.assert_fails(1, ["check", "scene.json"], "scene.json", "systems[1]", "dot.png")
        self.put("fx/dot.png", "not a picture")
        self.assert_fails(1, ["check", "fx/a.json"], "dot.png")
        Image.new("RGBA", (2, 2)).save(self.folder / "fx/dot.png")
        self.data("check", "fx/a.json", "scene.json")
        self.data("check", "fx/a.json", "--set", "sprite=fx/dot.png")

    def test_the_presets_are_valid(self):
        self.assertEqual(self.text("check", *PRESETS).count("slots="), len(PRESETS))


if __name__ == "__main__":
    unittest.main()
