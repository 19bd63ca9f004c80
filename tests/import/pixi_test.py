"""The rarer parts of pixi's format. Its y axis points down, and 100 pixels make a unit."""

import json
import math
import unittest

from foreign import PIXI, ForeignTest

SPEED = "moveSpeedStatic", {"min": 100, "max": 100}


def heading(degrees):
    return "rotationStatic", {"min": degrees, "max": degrees}


def keys(*pairs):
    return {"list": [{"time": time, "value": value} for time, value in pairs]}


def shape(kind, data):
    return "spawnShape", {"type": kind, "data": data}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


class PixiTest(ForeignTest):
    def old(self, **more):
        """An effect in the format before behaviours, with a texture."""
        name = self.put("old.json", {"lifetime": {"min": 2, "max": 2}, "frequency": 0.02, **more})
        return self.convert(name, "--texture", "dot.png")

    def assert_loses(self, name, *losses):
        effect, err = self.convert(name)
        for loss in losses:
            self.assertEqual(err.count(loss), 1, (loss, err))
        return effect


class SpawnTest(PixiTest):
    def test_a_ring_launches_out_or_in_and_a_speed_below_0_turns_that_round(self):
        ring = shape("circle", {"innerRadius": 300, "radius": 300, "affectRotation": 1})
        for turn, speed, outward in (180, 100, -1), (0, -100, -1), (180, -100, 1):
            name = self.pixi(ring, heading(turn), ("moveSpeedStatic", {"min": speed, "max": speed}))
            for p in self.particles(name, 1):
                self.assertAlmostEqual(math.hypot(p["x"], p["y"]), 3 + outward * p["age"], delta=2e-3)
        self.assert_loses(self.pixi(ring, heading(30)), "30 degrees from the radius becomes straight out")
        self.assert_loses(self.pixi(ring, heading(150)), "150 degrees from the radius becomes straight in")

    def test_an_old_ring_has_a_hole(self):
        self.old(spawnType="ring", spawnCircle={"x": 100, "y": 0, "minR": 40, "r": 50})
        for p in self.particles("out.json", 1):
            self.assertAlmostEqual(math.hypot(p["x"] - 1, p["y"]), 0.45, delta=0.051)

    def test_a_long_chain_is_kept_whole(self):
        self.old(spawnType="polygonalChain", spawnPolygon=points(*((x, 2 * x) for x in range(101))))
        particles = self.particles("out.json", 1.99)
        for p in particles:
            self.assert_near(p, y=-2 * p["x"])
        self.assertAlmostEqual(len(particles), 100, delta=4)
        self.assertAlmostEqual(sum(p["x"] for p in particles) / len(particles), 0.5, delta=0.06)

    def test_a_chain_without_length_is_a_point(self):
        for data in points((5, 5), (5, 5)), None:
            effect = self.assert_loses(self.pixi(shape("polygonalChain", data)), "has no length")
            self.assertNotIn("shape", effect)

    def test_more_chains_than_emitters_are_a_loss_that_is_listed_once(self):
        chains = [points((0, y), (10, y)) for y in range(40)]
        effect = self.assert_loses(self.pixi(shape("polygonalChain", chains), maxParticles=50),
                                   "polygonalChain: needs more than", "maxParticles: ")
        # A pool of 50 that lives for 2 s has room for 25 births a second.
        self.assertAlmostEqual(sum(e["emission"]["rate"] for e in effect["emitters"]), 25, delta=0.01)

    def test_a_burst_of_several_uneven_turns_is_spread_over_one(self):
        for spacing in 100, 90:
            name = self.pixi(("spawnBurst", {"spacing": spacing, "distance": 100}),
                             particlesPerWave=10, frequency=1, emitterLifetime=0.5)
            self.assert_loses(name, "spawnBurst: ", "ends before the first wave")
        angles = [round(math.degrees(math.atan2(p["y"], p["x"]))) % 360 for p in self.particles(name, 1)]
        self.assertEqual(sorted(angles), list(range(0, 360, 36)))

    def test_a_very_long_run_ends_on_time(self):
        effect, _ = self.convert(self.pixi(emitterLifetime=1e5), "--strict")
        self.assertAlmostEqual(effect["duration_seconds"], 1e5, delta=0.1)


class LooksTest(PixiTest):
    def test_a_fixed_rotation_ignores_the_launch(self):
        for p in self.particles(self.pixi(SPEED, heading(90), ("noRotation", {"rotation": 30})), 1):
            self.assert_near(p, x=0, y=-p["age"], rotation=-30)

    def test_an_old_accelerated_particle_faces_its_way_unless_it_turns_by_itself(self):
        for more in ({}, {"noRotation": "true"}, {"rotationSpeed": {"min": -1, "max": 0}},
                     {"rotationSpeed": {"min": 0, "max": 1}}, {"rotationAcceleration": 1}):
            effect, _ = self.old(acceleration={"x": 0, "y": 9}, **more)
            self.assertEqual(effect.get("face_direction", False), not more, more)

    def test_colours_in_each_notation(self):
        name = self.pixi(("color", {"color": {"start": "0XFF0033", "end": "#80ff0033"}}))
        for p in self.particles(name, 1.9):
            self.assert_near(p, r=1, g=0, b=0.2)

    def test_blend_modes_are_those_of_pixis_webgl_renderer(self):
        for mode, blend, is_lost in (("ADD", "additive", False), ("add_npm", "additive", False),
                                     ("Add NPM", "additive", False), ("multiply", "multiply", False),
                                     ("screen", "additive", True), ("lighten", "alpha", True),
                                     ("normalish", "alpha", True)):
            effect, err = self.convert(self.pixi(("blendMode", {"blendMode": mode})))
            self.assertEqual(effect.get("blend", "alpha"), blend)
            self.assertEqual(f'"{mode}" is drawn as {blend}' in err, is_lost, err)

    def test_a_scale_below_0_keeps_its_size(self):
        name = self.pixi(("scale", {"scale": {"start": -5, "end": -5}}))
        self.assert_loses(name, "scale: a scale below 0")
        self.assert_near(self.particles(name, 1)[0], width=0.2, height=0.1)

    def test_each_curve_has_its_own_ease(self):
        squared = {"start": 0, "end": 1, "ease": [{"s": 0, "cp": 0, "e": 1}]}
        name = self.pixi(("alpha", {"alpha": squared}), ("scale", {"scale": {**squared, "end": 25}}),
                         ("color", {"color": keys((0, "000000"), (0.5, "ff0000"))}))
        for p in self.particles(name, 1.91):
            u = p["age"] / 2
            for key, expected in ("a", u * u), ("width", u * u), ("r", min(1, 2 * u)):
                self.assertAlmostEqual(p[key], expected, delta=0.01, msg=key)

    def test_a_path_may_hold_pi_and_divisions(self):
        name = self.pixi(("movePath", {"path": "40/2*sin(PI*x/-50)", "speed": {"start": 100}}))
        for p in self.particles(name, 1):
            self.assert_near(p, x=p["age"], y=0.2 * math.sin(2 * math.pi * p["age"]))
        for formula in "2 sin(x)", "sin x", "sin(x", "sin(x*y)", "sin(x)*y", "sin(x*0)", "sin(x)/0":
            self.assert_loses(self.pixi(("movePath", {"path": formula})), f'path: "{formula}" is not')


class LossTest(PixiTest):
    def test_what_is_left_out_is_named(self):
        zigzag = keys(*((i / 999, i % 2) for i in range(1000)))
        name = self.pixi(("glow", {}), ("", {}), ("alpha", {"alpha": zigzag}),
                         ("moveAcceleration", {"accel": {"x": 1}, "maxSpeed": 5}))
        self.assert_loses(name, "glow: not a known", "behaviors: not a known", "maxSpeed: ",
                          "alpha: only the first", "color follows it with 16 straight keys")
        for ease in "easeOut", [{}] * 300:
            self.assert_loses(self.pixi(ease=ease), "ease: is not a list")
        self.assertIn("spawnType: not known", self.old(spawnType="star")[1])

    def test_a_flood_of_losses_ends_with_a_note(self):
        _, err = self.convert(self.pixi(**{f"key{i}": 1 for i in range(200)}))
        self.assertIn("key0: not known", err)
        self.assertIn("and more, not listed", err.splitlines()[-1])

    def test_bad_files_are_refused_with_the_cause(self):
        fountain = json.loads(self.source(PIXI))
        for root, cause in (({**fountain, "behaviors": {}}, "behaviors must be a list"),
                            ({**fountain, "frequency": "1 2"}, 'frequency is "1 2"; expected'),
                            ({**fountain, "frequency": 1e-9, "maxParticles": 1e9}, "once converted"),
                            ({"lifetime": {}, "pos": {}}, "lifetime.max is 0 or missing"),
                            ({"lifetime": {}, "maxParticles": 1}, "lifetime.max is 0 or missing"),
                            ({"lifetime": {}}, "not a cocos2d plist, a Starling pex or a pixi")):
            self.assert_fails(1, ["import", self.put("bad.json", root)], cause)
        for behavior, cause in ((shape("star", {}), 'spawnShape is "star"'),
                                (("colorStatic", {"color": "red"}), 'color is "red"'),
                                (("colorStatic", {"color": "f00"}), 'color is "f00"'),
                                (("alpha", {"alpha": keys((0.5, 1), (0.2, 0))}), "must not fall")):
            self.assert_fails(1, ["import", self.pixi(behavior)], cause)


if __name__ == "__main__":
    unittest.main()
