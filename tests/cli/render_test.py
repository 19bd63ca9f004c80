"""`render`, with its pictures read by Pillow."""

import io
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from program import PRESETS, ProgramTest

SQUARE = {"emission": {"burst": 1}, "lifetime": 9, "sprite": "white.png",
          "size_over_lifetime": [4, 4]}
CLEAR = ["--background", "transparent"]
SMALL = ["--size", "200x130"]


def centre_of(pixels):
    weights = pixels[..., 3] / pixels[..., 3].sum()
    return [(weights * (axis + 0.5)).sum() for axis in np.indices(weights.shape)[::-1]]


class Render(ProgramTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (16, 16), "white").save(self.folder / "white.png")

    def render(self, source, *options):
        name = source if isinstance(source, str) else self.put("a.json", source)
        with Image.open(io.BytesIO(self.data("render", name, "-o", "-", *options))) as picture:
            return np.asarray(picture.convert("RGBA")).astype(int)

    def test_the_default_is_the_habitat_on_the_heatmaps_zero(self):
        pixels = self.render(SQUARE)
        self.assertEqual(pixels.shape, (720, 1280, 4))
        self.assertTrue((pixels[..., 3] == 255).all())
        assert_allclose((pixels[360, :, 0] > 128).sum(), 4 * 720 / 13, rtol=0.03)
        assert_array_equal(pixels[0, 0], self.render({"field": {}}, *SMALL)[65, 100])

    def test_every_preset_shows_at_its_default_time(self):
        for preset in PRESETS:
            with self.subTest(preset):
                self.assertGreater((self.render(preset, *SMALL, *CLEAR)[..., 3] > 8).sum(), 20)

    def test_a_rare_particle_is_caught_alive(self):
        self.assertEqual(self.render({**SQUARE, "emission": {"rate": 0.01}, "lifetime": 0.1},
                                     *SMALL, *CLEAR)[65, 100, 3], 255)

    def test_the_view_places_the_world_with_y_up(self):
        effect = {**SQUARE, "spawn_offset": [3, 2]}
        assert_allclose(centre_of(self.render(effect, *SMALL, *CLEAR)), [130, 45], atol=0.1)
        pixels = self.render(effect, "--size", "100x100", "--view", "-2,-10,18,10", *CLEAR)
        assert_allclose(centre_of(pixels), [25, 40], atol=0.1)

    def test_exports_are_not_dark(self):
        effect = {**SQUARE, "color_over_lifetime": [1, 1, 1, 0.5]}
        pixels = self.render(effect, *SMALL, *CLEAR)
        assert_array_equal(pixels[65, 100], [255, 255, 255, 128])
        self.assertEqual(pixels[0, 0, 3], 0)
        assert_array_equal(self.render(effect, *SMALL, "--background", "#102030")[0, 0],
                           [16, 32, 48, 255])

    def test_clear_black_texels_leave_no_halo(self):
        sprite = Image.new("RGBA", (8, 8), (0, 0, 0, 0))
        sprite.paste((255, 255, 255, 200), (2, 2, 6, 6))
        sprite.save(self.folder / "dot.png")
        pixels = self.render({**SQUARE, "sprite": "dot.png", "initial_rotation_degrees": 30},
                             *SMALL, "--background", "#ffffff")
        self.assertGreaterEqual(pixels.min(), 254)

    def test_an_effect_costs_no_more_after_three_centuries(self):
        effect = {**SQUARE, "emission": {"rate": 1}, "lifetime": 1, "speed": 4,
                  "simulation_space": "world"}
        assert_array_equal(self.render(effect, *SMALL, "--at", 9e9 + 0.5),
                           self.render(effect, *SMALL, "--at", 0.5))

    def test_a_scene_is_drawn_over_its_heatmap_also_between_ticks(self):
        runner = {**SQUARE, "direction": [1, 0], "speed": 120, "color_over_lifetime": "#00ff00"}
        scene = {"field": {"deposits": [{"position": [-7.75, 4.25]}]},
                 "systems": [{"effect": runner, "position": [0, -3]}]}
        for ticks in [2, 2.5]:
            pixels = self.render(scene, *SMALL, "--at", ticks / 60)
            green = np.nonzero(pixels[95, :, 1] > 200)[0]
            assert_allclose(green.mean() + 0.5, 100 + 20 * ticks, atol=0.6)
            self.assertGreater(pixels[22, 22].sum(), pixels[22, 177].sum() + 50)

    def test_an_empty_picture_says_why(self):
        for options, part in [(["--at", 99], "no particle is alive at 99 s"),
                              (["--view", "90,90,99,99"], "outside the picture")]:
            code, _, err = self.call("render", "firework", "-o", "a.png", *SMALL, *options)
            self.assertEqual(code, 0)
            self.assertIn(part, err)

    def test_the_note_on_a_missing_path_says_whether_a_part_shows(self):
        trail = {**SQUARE, "emission": {"per_unit": 5, "slots": 9}, "lifetime": 1,
                 "simulation_space": "world"}
        for effect, part in [(trail, "shows only on a --path"),
                             ({"emitters": [SQUARE, trail]}, "a part of the effect")]:
            self.assertIn(part, self.call("render", self.put("a.json", effect), "-o", "a.png", *SMALL)[2])

    def test_a_missing_sprite_writes_nothing(self):
        self.assert_fails(1, "render smoke --set sprite=none.png -o a.png".split(), "none.png")
        self.assertFalse((self.folder / "a.png").exists())

    def test_the_seed_changes_the_picture_and_the_host_does_not(self):
        self.assertTrue((self.render("smoke", *SMALL) != self.render("smoke", *SMALL, "--seed", 1)).any())
        self.put("a.json", {"systems": [{"effect": "smoke", "carrier": True}, {"effect": "embers"}]})
        self.assert_same_on_every_host("render", "a.json", "--size", "333x211", "-o", "-")


if __name__ == "__main__":
    unittest.main()
