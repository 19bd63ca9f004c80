"""What the three formats mean, by their formulas."""

import gzip
import json
import math
import re
import unittest

from foreign import COLOR, NAMES, PEX, PIXI, PLIST, ForeignTest, image_bytes
from PIL import Image


class MeaningTest(ForeignTest):
    def test_each_format_throws_the_same_parabola(self):
        for name, aspect in (PLIST, 1), (PEX, 0.5), (PIXI, 0.5):
            particles = self.particles(name, 1.51)
            self.assertAlmostEqual(len(particles), 75, delta=1)
            for p in particles:
                t = p["age"]
                width = 0.4 - 0.15 * t
                self.assert_near(p, x=t * t / 4, y=3 * t - t * t, width=width,
                                 height=width * aspect, a=1 - t / 2,
                                 rotation=90 if name == PIXI else -45 * t)

    def test_scale_and_flip(self):
        self.convert(PLIST, "--pixels-per-unit", 50, "--flip-y")
        for p in self.particles("out.json", 1):
            t = p["age"]
            self.assert_near(p, x=t * t / 2, y=2 * t * t - 6 * t)

    def test_radius_mode(self):
        for end, shrink in (0, 0.5), (-1, 0):
            name = self.plist(emitterType=1, maxRadius=100, minRadius=end, rotatePerSecond=60)
            for p in self.particles(name, 1.5):
                radius, angle = 1 - shrink * p["age"], math.radians(90 + 60 * p["age"])
                self.assert_near(p, x=-radius * math.cos(angle), y=-radius * math.sin(angle))

    def test_speeds_of_both_signs(self):
        name = self.plist(speed=100, speedVariance=200, gravityy=0, maxParticles=4000)
        particles = self.particles(name, 1.9)
        self.assertAlmostEqual(sum(p["y"] < 0 for p in particles) / len(particles), 0.25, delta=0.01)

    def test_a_full_pool_holds_its_count(self):
        name = self.plist(particleLifespan=0, particleLifespanVariance=2, maxParticles=2000)
        for time in 0.2, 0.7, 1.5, 2.5, 4, 9:
            self.assertAlmostEqual(len(self.particles(name, time)), 2000, delta=200)

    def test_old_pixi_files_equal_new_ones(self):
        common = {"lifetime": {"min": 2, "max": 2}, "frequency": 0.02, "color": {"start": "ff0000"},
                  "startRotation": {"min": 270, "max": 270}, "acceleration": {"x": 50, "y": 200}}
        curves = {"alpha": (1, 0), "scale": (10, 2.5), "speed": (300, 7)}
        pairs = {key: {"start": a, "end": b} for key, (a, b) in curves.items()}
        lists = {key: {"list": [{"time": 0, "value": a}, {"time": 1, "value": b}]}
                 for key, (a, b) in curves.items()}
        for shape in pairs, lists:
            self.convert(self.put("old", {**common, **shape}), "--texture", "dot.png", "--strict")
            for old, new in zip(self.particles("out.json", 1), self.particles(PIXI, 1), strict=True):
                self.assert_near(old, **{key: new[key] for key in ("x", "y", "width", "g", "a")})

    def test_bursts_and_the_count_of_waves(self):
        for spacing, count in (90, 4), (90, 12):
            name = self.pixi(("spawnBurst", {"start": 30, "spacing": spacing, "distance": 100}),
                             particlesPerWave=count, frequency=0.2, emitterLifetime=0.41)
            angles = [round(math.degrees(math.atan2(-p["y"], p["x"]))) % 360
                      for p in self.particles(name, 1)]
            self.assertEqual(sorted(angles), sorted([30, 120, 210, 300] * (count // 2)))

    def test_a_sine_path_is_kept_and_any_other_formula_is_listed(self):
        def path(formula):
            return self.pixi(("movePath", {"path": formula, "speed": {"start": 100, "end": 100}}))
        for formula in "sin(x/10)*20", "20 * sin(0.1 * x)", "-20*sin(-x/10)":
            for p in self.particles(path(formula), 1):
                self.assert_near(p, x=p["age"], y=-0.2 * math.sin(10 * p["age"]))
        for formula in "alert(1)", "sin(x)+x", "sin(1/x)", "sin(x/0)":
            self.assertIn(": path: ", self.convert(path(formula))[1])

    def test_steps_and_eases(self):
        keys = [{"time": time, "value": value} for time, value in ((0, 1), (0.5, 0.25), (1, 0))]
        for p in self.particles(self.pixi(("alpha", {"alpha": {"list": keys, "isStepped": True}})), 1.91):
            self.assert_near(p, a=1 if p["age"] < 1 else 0.25)
        name = self.pixi(("alpha", {"alpha": {"start": 0, "end": 1}}), ease=[{"s": 0, "cp": 0, "e": 1}])
        for p in self.particles(name, 1.91):
            self.assertAlmostEqual(p["a"], (p["age"] / 2) ** 2, delta=0.01)

    def test_variants_of_a_file_give_the_same_effect(self):
        for name in NAMES:
            text = self.source(name)
            lines = text.splitlines()
            if name == PIXI:
                root = json.loads(text)
                reordered = json.dumps({**root, "behaviors": root["behaviors"][::-1]}, sort_keys=True)
                recased = re.sub(r'"\w+":', lambda key: key[0].upper(), text)
            else:
                keys = [line for line in lines if line.startswith("  ")]
                reordered = text.replace("\n".join(keys), "\n".join(keys[::-1]))
                recased = re.sub(r"(?<=<key>)\w+|(?<=  <)\w+ ", lambda key: key[0].upper(), text)
            whole = re.sub(r'(\d)\.0(?=[<,}]|"[ /](?!enc))', r"\1", text).replace("real>", "integer>")
            variants = ["\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"),
                        reordered, recased, whole]
            expected = self.convert(name)
            for data in [variant.encode() for variant in variants] + [
                    text.replace("UTF-8", "UTF-16").encode("utf-16")]:
                self.assertNotEqual(data, text.encode())
                self.assertEqual(self.convert(self.write("fountain.txt", data)), expected, data)


class TextureTest(ForeignTest):
    def test_embedded_images_keep_straight_alpha(self):
        for data in image_bytes("PNG"), gzip.compress(image_bytes("PNG")), gzip.compress(image_bytes("TIFF")):
            effect, _ = self.convert(self.embedding(data, blendFuncSource=1), "--strict")
            with Image.open(self.folder / effect["sprite"]) as image:
                self.assertEqual(image.size, (4, 2))
                for actual, expected in zip(image.getpixel((1, 1)), COLOR):
                    self.assertAlmostEqual(actual, expected, delta=1)

    def test_a_damaged_or_missing_texture_is_a_loss(self):
        for data in gzip.compress(image_bytes("PNG"))[:-9], image_bytes("TIFF")[:-9], b"junk":
            effect, err = self.convert(self.embedding(data))
            self.assertNotIn("sprite", effect)
            self.assertIn("textureImageData: ", err)
        self.assertIn("gone.png", self.convert(self.plist(textureFileName="gone.png"))[1])
        self.assert_fails(1, ["import", PLIST, "--texture", "gone.png"], "gone.png")

    def test_frames_come_from_an_atlas(self):
        sheet = Image.new("RGBA", (3, 2), "red")
        sheet.putpixel((2, 0), (0, 0, 255, 255))
        sheet.save(self.folder / "sheet.png")
        self.put("atlas.json", {"meta": {"image": "sheet.png"}, "frames": {
            "a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
            "b": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "rotated": True,
                  "spriteSourceSize": {"x": 0, "y": 1}, "sourceSize": {"w": 2, "h": 2}}}})
        anims = [{"framerate": 5, "loop": True, "textures": names} for names in (["a", "b"], ["b"])]
        name = self.pixi(("animatedRandom", {"anims": anims}))
        first, second = self.convert(name, "--strict")[0]["emitters"]
        self.assertEqual(first["flipbook"], {"columns": 2, "playback": "loop", "frame_rate": 5})
        with Image.open(self.folder / second["sprite"]) as image:
            self.assertEqual(list(image.getdata()),
                             [(0, 0, 0, 0)] * 2 + [(0, 0, 255, 255), (255, 0, 0, 255)])
        picture = ["--at", 1, "--view", "-0.1,-0.1,0.1,0.1", "--size", "32x32", "-o", "-"]
        self.assertEqual(self.data("render", name, *picture), self.data("render", "out.json", *picture))


class OpeningTest(ForeignTest):
    def test_commands_and_scenes_open_a_foreign_file_and_write_nothing(self):
        for name in NAMES:
            self.put("scene.json", {"systems": [{"effect": name}]})
            before = set(self.folder.iterdir())
            self.assertIn("valid effect", self.text("check", name))
            self.assertIn("valid scene", self.text("check", "scene.json"))
            self.assertEqual(json.loads(self.text("show", name, "--set", "friction=2"))["friction"], 2)
            self.assertEqual(set(self.folder.iterdir()), before)

    def test_the_view_fits(self):
        for scale in 0.1, 100:
            name = self.plist(speed=300 * scale, gravityy=0, gravityx=0, finishColorAlpha=1,
                              startParticleSize=40 * scale, finishParticleSize=-1)
            self.data("render", name, "--at", 3, "--size", "100x100", "--background", "transparent",
                      "-o", "view.png")
            with Image.open(self.folder / "view.png") as image:
                _, top, _, bottom = image.getbbox()
            self.assertTrue(0 < top < 20 and 80 < bottom < 100, (top, bottom))


if __name__ == "__main__":
    unittest.main()
