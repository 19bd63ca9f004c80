"""Runs the recipes, which must draw their pictures and do what the page says of them."""

import unittest

import numpy as np
from consumer import BUILD
from desktop import Desktop
from PIL import Image
from recipe_pictures import SHOOTER, run_recipes

BACKGROUND = (10, 12, 22)


def thirds(pixels: np.ndarray) -> list[np.ndarray]:
    return np.split(pixels, 3, axis=1)


def lit(pixels: np.ndarray, least: int = 120) -> np.ndarray:
    return pixels.max(axis=-1) > least


def colors(pixels: np.ndarray) -> set[tuple[int, ...]]:
    return {tuple(color) for color in np.unique(pixels.reshape(-1, 3), axis=0)}


class Recipes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        desktop = Desktop(24)
        cls.addClassCleanup(desktop.close)
        results = run_recipes(BUILD, desktop.environment)
        cls.recipes = [recipe for recipe, _, _ in results]
        cls.drawn = {recipe.picture.stem: np.asarray(image, dtype=int)
                     for recipe, image, _ in results}
        cls.printed = {recipe.picture.stem: text for recipe, _, text in results}

    def test_the_pictures_are_what_the_code_draws(self):
        self.assertCountEqual([recipe.picture for recipe in self.recipes],
                              self.recipes[0].picture.parent.iterdir())
        for recipe in self.recipes:
            with self.subTest(recipe.picture.name):
                # Squares of 8 pixels even out the compression, and the differences between drivers.
                drawn = Image.fromarray(self.drawn[recipe.picture.stem].astype(np.uint8))
                ours, saved = (np.asarray(image.convert("RGB").reduce(8), dtype=int)
                               for image in (drawn, Image.open(recipe.picture)))
                self.assertLess(abs(ours - saved).max(), 20, "run tools/recipe_pictures.py")

    def test_the_effects_are_the_shooter_s(self):
        for recipe in self.recipes:
            if recipe.effect:
                path = SHOOTER / f"art/{recipe.picture.stem}.json"
                self.assertEqual(recipe.effect, path.read_text("utf-8"))

    def test_the_teams_are_red_blue_and_green(self):
        self.assertEqual([part[lit(part)].mean(axis=0).argmax()
                          for part in thirds(self.drawn["teams"])], [0, 2, 1])

    def test_the_rifles_mirror_each_other(self):
        stocks = self.drawn["mirror"][145:175, :50], self.drawn["mirror"][145:175, :-51:-1]
        self.assertGreater(lit(stocks[0], 80).sum(), 300)
        self.assertLess(abs(stocks[0] - stocks[1]).mean(), 2)

    def test_only_one_fire_has_logs(self):
        left, right = np.split(lit(self.drawn["props"][240:], 60), 2, axis=1)
        self.assertGreater(left.sum(), 1000)
        self.assertEqual(right.sum(), 0)

    def test_pixel_art_has_only_the_colours_of_its_sheet(self):
        sheet = np.asarray(Image.open(SHOOTER / "art/sprites.png").convert("RGB"))
        for name, part in (("gems", sheet[16:]), ("scrap", sheet[:16, 16:32])):
            self.assertEqual(colors(self.drawn[name]) - {BACKGROUND}, colors(part) - {(0, 0, 0)})

    def test_scorch_marks_only_darken_while_fire_glows_and_covers(self):
        tile = np.asarray(Image.open(SHOOTER / "art/sprites.png").convert("RGB"))[:16, 48:]
        floor = np.tile(tile.repeat(4, axis=0).repeat(4, axis=1), (5, 14, 1))[20:300, 28:868]
        self.assertEqual((self.drawn["scorch"] - floor).max(), 0)
        self.assertLess((self.drawn["scorch"] - floor).min(), -40)
        self.assertGreater((self.drawn["fire"] - floor)[200:].max(), 150)
        self.assertLess((self.drawn["fire"] - floor)[:100].min(), -15)

    def test_the_flame_is_on_the_missile_s_path_also_after_a_reload_and_a_rollback(self):
        x = np.linspace(17, 24, 30)
        rows, columns = (140 - 30 * 3.4 * np.sin(x / 3)).astype(int), (30 * (x + 1)).astype(int)
        for name, strongest in (("missile", 0), ("reload", 2), ("rollback", 0)):
            flame = self.drawn[name][rows, columns]
            self.assertTrue(lit(flame).all(), name)
            self.assertEqual(flame.mean(axis=0).argmax(), strongest, name)

    def test_a_sword_draws_a_circle_of_its_length(self):
        rows, columns = np.nonzero(lit(self.drawn["sword"][:, 550:]))
        self.assertAlmostEqual(np.hypot(rows - 140, columns - 140).mean(), 2.4 * 30, delta=2)

    def test_the_budget_ends_two_fires(self):
        self.assertRegex(self.printed["budget"], r"^7[0-4]\d slots in 4 shots")

    def test_a_lower_quality_has_fewer_coins(self):
        full, half, fifth = (lit(part[:135]).sum() for part in thirds(self.drawn["quality"]))
        self.assertTrue(full > half > fifth > 0)

    def test_two_layers_take_two_draws(self):
        self.assertEqual(self.printed["draws"], "2 draws\n")


if __name__ == "__main__":
    unittest.main()
