"""What a frame shows: alpha, the fitted view, supersampling and motion blur."""

import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from exports import SQUARE, VIEW, ExportTest


class Frames(ExportTest):
    def test_a_transparent_frame_over_a_colour_matches_the_frame_on_it(self):
        for effect in ["smoke", "confetti", "autumn"]:
            for more in [[], ["--supersample", 2, "--motion-blur", 3]]:
                options = ["--at", 0.5, "--size", "96x96", "--set", "blend=alpha", *more]
                clear = self.sheet(effect, "2x2", *options)
                alpha = clear[..., 3:] / 255
                self.assertTrue(((alpha > 0.1) & (alpha < 0.9)).any())
                for color in [(255, 255, 255), (200, 30, 90)]:
                    with self.subTest((effect, more, color)):
                        on = self.sheet(effect, "2x2", *options,
                                        "--background", "#%02x%02x%02x" % color)
                        over = clear[..., :3] * alpha + np.array(color) * (1 - alpha)
                        assert_allclose(over.round(), on[..., :3], atol=2)

    def test_a_world_is_drawn_at_each_instant_and_left_out_of_the_fit(self):
        world = {"colliders": [{"rect": [-8, -6, -6, -4], "color": [0, 1, 0, 1],
                                "path": [[0, 0, 0], [1, 12, 0]]}]}
        option = ["--world", self.put("world.json", {"world": world})]
        scene = self.put("scene.json", {"world": world})
        for source, more in [(SQUARE, option), (scene, [])]:
            frames = self.sheet(source, "4x1", *VIEW, "--fps", 48, *more)
            for index, frame in enumerate(frames):
                green = np.flatnonzero((frame[52] == (0, 255, 0, 255)).all(axis=1))
                assert_array_equal(green, index + np.arange(8))
        assert_array_equal(self.sheet(SQUARE, "2x1", *option), self.sheet(SQUARE, "2x1"))

    def test_alpha_is_straight_or_premultiplied(self):
        effect = {**SQUARE, "color_over_lifetime": [1, 1, 1, 0.5]}
        assert_array_equal(self.sheet(effect, "1x1", *VIEW)[0, 32, 32], [255, 255, 255, 128])
        assert_array_equal(self.sheet(effect, "1x1", *VIEW, "--premultiplied")[0, 32, 32], [128] * 4)
        self.assertTrue(self.description["meta"]["premultipliedAlpha"])

    def test_additive_light_gets_the_least_alpha(self):
        effect = {**SQUARE, "color_over_lifetime": "#804000", "blend": "additive"}
        assert_allclose(self.sheet(effect, "1x1", *VIEW)[0, 32, 32], [255, 128, 0, 128], atol=1)

    def test_no_pixel_that_a_filter_can_reach_is_dark(self):
        frame = self.sheet({**SQUARE, "initial_rotation_degrees": 30}, "1x1", *VIEW,
                           "--supersample", 3)[0]
        near = sum(np.roll(frame[..., 3], (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
        self.assertGreaterEqual(frame[near > 0][:, :3].min(), 254)

    def test_the_frame_fits_the_whole_life_tightly(self):
        effect = {**SQUARE, "direction": [1, 0], "speed": 20, "spawn_offset": [50, 7]}
        alpha = self.sheet(effect, "5x1", "--size", "182x60")[..., 3]
        # The centre goes 16 units in four frames, so 18 units fill 180 pixels.
        assert_allclose(self.description["meta"]["pixelsPerUnit"], 10, rtol=1e-4)
        assert_allclose(alpha.sum(axis=(1, 2)) / 255, 400, rtol=0.05)

    def test_the_frame_leaves_out_the_rim_of_a_faint_glow_and_nothing_that_shows(self):
        faint = [[1, 1, 1, 0.1]] * 2
        alpha = self.sheet({**SQUARE, "sprite": "glow", "color_over_lifetime": faint}, "1x1")[0][..., 3]
        shown = np.flatnonzero(alpha.max(axis=0) >= 3)
        self.assertGreater(len(shown), 0.92 * 256)
        self.assertLess(max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()), 3)

    def test_the_frame_holds_a_speck_far_from_a_glow(self):
        speck = {**SQUARE, "spawn_offset": [20, 0], "size_over_lifetime": [[0.02, 0.02]] * 2}
        alpha = self.sheet({"emitters": [{**SQUARE, "sprite": "glow"}, speck]}, "1x1",
                           "--size", "2048x256")[0][..., 3]
        self.assertGreater(alpha[:, -8:].max(), 100)

    def test_a_far_speck_is_cut_off_with_a_note_whose_view_shows_it(self):
        speck = {**SQUARE, "spawn_offset": [20, 0], "size_over_lifetime": [[0.02, 0.02]] * 2}
        effect = {"emitters": [SQUARE, speck]}
        alpha = self.sheet(effect, "1x1", "--size", "64x64", "--tight")[0][..., 3]
        self.assertGreater((alpha == 255).sum(), 64 * 64 / 4)
        view = self.notes.split("--view ")[1].split()[0]
        alpha = self.sheet(effect, "1x1", "--size", "2048x256", "--view", view)[0][..., 3]
        self.assertGreater(alpha[:, -64:].max(), 100)
        self.assertEqual(self.notes, "")

    def test_a_far_body_is_kept_however_little_of_the_time_it_shows(self):
        far = {**SQUARE, "spawn_offset": [20, 0], "lifetime": 0.001}
        alpha = self.sheet({"emitters": [SQUARE, far]}, "16x16", "--size", "46x8", "--tight")[0][..., 3]
        self.assertEqual((alpha[4, 2], alpha[4, -3], self.notes), (255, 255, ""))

    def test_only_a_tight_frame_has_the_effects_shape(self):
        wide = {**SQUARE, "size_over_lifetime": [[8, 2]] * 2}
        # 254 pixels across, a quarter of them down, a margin, and then a multiple of 4.
        self.assertEqual(self.sheet(wide, "1x1", "--tight").shape, (1, 68, 256, 4))
        self.assertEqual(self.sheet(wide, "1x1").shape, (1, 256, 256, 4))
        self.export(wide, "a.gif", "--tight")
        self.assertEqual(next(self.animation("a.gif"))[0].shape, (132, 512, 4))

    def test_a_tight_duration_has_no_empty_frames_at_its_ends(self):
        clear = {**SQUARE, "lifetime": 4, "color_over_lifetime": [[1, 1, 1, 0]] * 2}
        effect = {"emitters": [{**SQUARE, "delay_seconds": 1}, clear]}
        self.assertTrue(self.sheet(effect, "4x2", "--tight")[..., 3].any(axis=(1, 2)).all())
        self.assertEqual(self.description["meta"]["frameRate"], 8)
        self.assertIn("starts at 1 s", self.notes)
        for options, frames in [([], 10), (["--at", 0], 20), (["--duration", 4], 40)]:
            self.export(effect, "a.webp", "--fps", 10, "--tight", *options)
            self.assertEqual(sum(list(self.animation("a.webp"))[1]), 100 * frames)

    def test_an_endless_effect_starts_when_it_shows_and_keeps_its_duration(self):
        self.assertFalse(self.sheet("sparks", "4x2", "--tight", "--at", 0)[0, ..., 3].any())
        rate = self.description["meta"]["frameRate"]
        self.assertTrue(self.sheet("sparks", "4x2", "--tight")[0, ..., 3].any())
        self.assertEqual(self.description["meta"]["frameRate"], rate)

    def test_cells_that_a_given_rate_leaves_empty_are_noted(self):
        self.sheet(SQUARE, "4x2", "--fps", 5)
        self.assertIn("5 of the 8 cells", self.notes)

    def test_an_empty_export_says_so(self):
        self.sheet({**SQUARE, "delay_seconds": 5}, "2x1", "--duration", 1)
        self.assertIn("no particle", self.notes)

    def test_supersampling_is_the_mean_of_a_larger_picture(self):
        look = ["--at", 1, "--view", "-8,-8,8,8", "--background", "#000000"]
        large = self.sheet("campfire", "1x1", *look, "--size", "192x192")[0]
        small = self.sheet("campfire", "1x1", *look, "--size", "64x64", "--supersample", 3)[0]
        assert_allclose(small, large.reshape(64, 3, 64, 3, 4).mean(axis=(1, 3)), atol=0.51)

    def test_motion_blur_catches_a_life_between_two_frames(self):
        flash = {**SQUARE, "delay_seconds": 0.0015, "lifetime": 0.003}
        options = ["--duration", 0.01, *VIEW, "--motion-blur", 10]
        self.assertEqual(self.sheet(flash, "1x1", *options, "--shutter", 1)[0, 32, 32, 3], 77)
        self.assertEqual(self.sheet(flash, "1x1", *options, "--shutter", 0.1)[0, 32, 32, 3], 0)


if __name__ == "__main__":
    unittest.main()
