"""`render --pixel-art`, read back by Pillow."""

import unittest

import numpy as np
from numpy.testing import assert_array_equal
from PIL import Image

from exports import SQUARE, ExportTest

# One unit is one pixel.
PIXELS = ["--pixel-art", "--view", "-8,-8,8,8", "--size", "16x16"]


def particle(sprite, size, **keys):
    sides = size if isinstance(size, list) else [size, size]
    return {**SQUARE, "sprite": sprite, "size_over_lifetime": [sides, sides], **keys}


def colours_of(pixels):
    return set(map(tuple, pixels[pixels[..., 3] > 0][:, :3]))


def row_widths(frame):
    return [width for width in (frame[..., 3] > 0).sum(axis=1) if width > 0]


class PixelArt(ExportTest):
    def test_a_sheet_has_two_alphas_and_so_many_colours(self):
        for effect in ["explosion", "detonation", "campfire"]:
            for options in [[], ["--dither"], ["--outline", "#123456"]]:
                self.sheet(effect, "4x2", "--size", "32x32", "--palette", 8, *options)
                sheet = self.still("sheet.png")
                self.assertEqual(set(sheet[..., 3].flat), {0, 255})
                self.assertIn(len(colours_of(sheet)), [7, 8])
                self.assertEqual((0x12, 0x34, 0x56) in colours_of(sheet), "--outline" in options)
                self.assertFalse(sheet[sheet[..., 3] == 0].any())

    def test_every_format_holds_the_same_pixels(self):
        look = ["--palette", 6, "--dither", "--size", "24x24", "--view", "-5,-5,5,5"]
        time = ["--at", 0.1, "--duration", 0.4, "--fps", 10]
        frames = self.sheet("explosion", "4x1", *look, *time)
        self.export("explosion", "f%d.png", *look, *time)
        assert_array_equal([self.still(f"f{i}.png") for i in range(4)], frames)
        for name in ["a.gif", "a.webp"]:
            self.assertEqual(self.export("explosion", name, *look, *time), "")
            read = np.array(next(self.animation(name)))
            assert_array_equal(read * (read[..., 3:] > 0), frames)
        self.export("explosion", "still.png", *look, "--at", 0.1)
        assert_array_equal(self.still("still.png"), self.sheet("explosion", "1x1", *look, "--at", 0.1,
                                                               "--duration", 1)[0])

    def test_what_stands_still_does_not_shimmer(self):
        for sprite in ["soft_disc", "smoke_puff", "disc"]:
            still = particle(sprite, 5.5, spawn_offset=[-4, 0.5], initial_rotation_degrees=20)
            mover = particle("disc", 2, spawn_offset=[5, -5], direction=[0, 1], speed=9.7)
            frames = self.sheet({"emitters": [still, mover]}, "8x1", *PIXELS, "--dither",
                                "--palette", 4)
            self.assertTrue(frames[0, :, :9].any())
            assert_array_equal(frames[:, :, :9], [frames[0, :, :9]] * 8)

    def test_what_moves_keeps_its_shape(self):
        for sprite, size in [("disc", 4.5), ("soft_disc", 5.3), ("diamond", 3)]:
            frames = self.sheet(particle(sprite, size, direction=[3, 1], speed=4.3), "16x1", *PIXELS)
            shapes = {frame[frame[..., 3] > 0].tobytes() + bytes(row_widths(frame))
                      for frame in frames}
            self.assertEqual(len(shapes), 1)
            self.assertGreater(len({frame.tobytes() for frame in frames}), 3)

    def test_a_spark_is_one_pixel_wherever_it_is(self):
        for sprite in ["square", "diamond", "soft_disc", "spark", "ember", "shock_ring"]:
            for size, blend in [(0.05, "additive"), (1, "alpha"), (1.3, "premultiplied")]:
                spark = particle(sprite, size, direction=[3, 2], speed=7, blend=blend,
                                 initial_rotation_degrees=45)
                frames = self.sheet(spark, "24x1", *PIXELS, "--dither", "--duration", 1)
                assert_array_equal((frames[..., 3] > 0).sum(axis=(1, 2)), 1, sprite)

    def test_the_hard_sprites_have_the_usual_small_shapes(self):
        discs = [[1], [2, 2], [1, 3, 1], [2, 4, 4, 2], [3, 5, 5, 5, 3], [4, 6, 6, 6, 6, 4],
                 [3, 5, 7, 7, 7, 5, 3], [4, 6, 8, 8, 8, 8, 6, 4]]
        for size, disc in enumerate(discs, 1):
            diamond = [size - 2 * int(abs(y - (size - 1) / 2)) for y in range(size)]
            for sprite, widths in [("square", [size] * size), ("disc", disc), ("diamond", diamond)]:
                frame = self.sheet(particle(sprite, size, spawn_offset=[0.3, 0.8]), "1x1", *PIXELS)
                self.assertEqual(row_widths(frame[0]), widths, sprite)

    def test_a_sprite_is_sampled_texel_for_texel(self):
        texels = np.random.default_rng(1).integers(0, 256, (3, 4, 4), np.uint8)
        texels[..., 3] = 255
        texels[0, 0] = 0
        Image.fromarray(texels).save(self.folder / "art.png")
        for palette in [[], ["--palette", 11], ["--palette", 256, "--dither"]]:
            frame = self.sheet(particle("art.png", [8, 6], spawn_offset=[0.2, -0.3]), "1x1",
                               *PIXELS, *palette)[0]
            assert_array_equal(frame[5:11, 4:12], texels.repeat(2, axis=0).repeat(2, axis=1))

    def test_a_small_sprite_is_not_blurred_for_a_half_clear_texel(self):
        Image.fromarray(np.uint8([[[255, 0, 0, 255], [0, 0, 255, 128]]])).save(self.folder / "art.png")
        frame = self.sheet(particle("art.png", [8, 4]), "1x1", *PIXELS)[0]
        assert_array_equal(frame[8, 4:12], [[255, 0, 0, 255]] * 4 + [[0, 0, 255, 255]] * 4)

    def test_a_thin_ribbon_is_an_unbroken_line(self):
        for sprite in ["square", "strand"]:
            ribbon = particle(sprite, 0.2, direction=[1, 0], speed=20, spawn_offset=[-10, 0.1],
                              ribbon={"seconds": 0.9, "segments": 8})
            frame = self.sheet(ribbon, "1x1", *PIXELS, "--at", 0.95)[0]
            self.assertTrue(frame[:, 8:14, 3].any(axis=0).all(), sprite)

    def test_an_outline_goes_around_the_sides_and_inside_a_fitted_frame(self):
        frame = self.sheet(particle("square", 2), "1x1", *PIXELS, "--outline", "#ff0000")[0]
        self.assertEqual(row_widths(frame), [2, 4, 4, 2])
        assert_array_equal(frame[7, 6:10, :3], [[255, 0, 0], [255] * 3, [255] * 3, [255, 0, 0]])
        frame = self.sheet(particle("square", 2), "1x1", "--outline", "#ff0000", "--size", "16x16")[0]
        self.assertEqual(row_widths(frame), [12] + [14] * 12 + [12])

    def test_a_fade_ends_at_once_or_dissolves_in_a_pattern(self):
        fading = particle("square", 8, color_over_lifetime=[[1, 1, 1, 1], [1, 1, 1, 0]])
        for options, areas in [([], [64, 0]), (["--dither"], [64, 48, 32, 16, 0])]:
            frames = self.sheet(fading, "32x1", *PIXELS, "--duration", 1, *options)
            self.assertEqual(list(dict.fromkeys((frames[..., 3] > 0).sum(axis=(1, 2)))), areas)
            self.assertEqual(colours_of(frames), {(255, 255, 255)})

    def test_an_effect_that_is_too_faint_says_so(self):
        self.sheet(particle("square", 8, color_over_lifetime=[[1, 1, 1, 0.1]] * 2), "2x1", "--pixel-art")
        self.assertIn("too faint", self.notes)

    def test_a_fitted_frame_holds_a_faint_dot_or_says_that_it_does_not(self):
        # In a larger frame it would be an area, and too faint to show.
        faint = particle("square", 0.5, spawn_offset=[6, 0], color_over_lifetime=[[1, 0, 0, 0.3]] * 2)
        frame = self.sheet({"emitters": [particle("square", 8), faint]}, "1x1", "--pixel-art",
                           "--size", "16x16")[0]
        self.assertNotEqual((255, 0, 0) in colours_of(frame), "cut off" in self.notes)

    def test_a_fitted_pivot_is_on_a_corner_of_a_pixel(self):
        self.sheet("shotgun", "2x2", "--pixel-art")
        first = self.description["frames"]["sheet_000"]
        pivot = [first["pivot"]["x"] * first["frame"]["w"], first["pivot"]["y"] * first["frame"]["h"]]
        np.testing.assert_allclose(pivot, np.round(pivot), atol=1e-3)

    def test_what_would_blur_it_is_refused(self):
        for options, part in [(["--supersample", 2], "supersampling"),
                              (["--motion-blur", 2], "motion blur"),
                              (["--background", "#00000080"], "clear or opaque"),
                              (["--size", "2049x8"], "at most 2048")]:
            self.assert_fails(1, ["render", "sparks", "--pixel-art", "-o", "a.gif", *options], part)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["white.png"])


if __name__ == "__main__":
    unittest.main()
