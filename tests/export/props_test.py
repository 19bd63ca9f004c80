"""`--no-props`, against the same effect with its props deleted, and what marking a prop keeps."""

import json
import unittest

from numpy.testing import assert_array_equal

from exports import SQUARE, VIEW, ExportTest

PROP = {**SQUARE, "prop": True, "emission": {"rate": 1}, "spawn_offset": [5, 0]}
BOTH = {"emitters": [SQUARE, PROP]}


def scene_of(effect):
    return {"systems": [{"effect": effect}]}


class Props(ExportTest):
    def picture(self, source, *options):
        self.export(source, "a.png", "--at", 0.5, *VIEW, *options)
        return self.still("a.png")

    def test_a_picture_of_an_effect_or_a_scene_is_as_without_them(self):
        for both, alone in [(BOTH, SQUARE), (scene_of(BOTH), scene_of(SQUARE))]:
            assert_array_equal(self.picture(both, "--no-props"), self.picture(alone))
            self.assertTrue((self.picture(both) != self.picture(alone)).any())

    def test_the_view_and_the_duration_of_a_sheet_fit_what_is_left(self):
        for both, alone in [(BOTH, SQUARE), (scene_of(BOTH), scene_of(SQUARE))]:
            expected = self.sheet(alone, "2x2")
            description = self.description
            assert_array_equal(self.sheet(both, "2x2", "--no-props"), expected)
            self.assertEqual(self.description, description)
            self.assertNotEqual(self.sheet(both, "2x2").tobytes(), expected.tobytes())

    def test_an_animation_is_as_without_them(self):
        for name in ["a.gif", "a.webp"]:
            self.export(SQUARE, name, "--size", "32x32")
            expected = (self.folder / name).read_bytes()
            self.export(BOTH, name, "--size", "32x32", "--no-props")
            self.assertEqual((self.folder / name).read_bytes(), expected)

    def test_the_child_of_a_prop_shows_and_sets_the_duration(self):
        parent = {**SQUARE, "name": "bomb", "prop": True}
        effect = {"emitters": [parent, {**SQUARE, "on_death": "bomb"}, PROP]}
        frames = self.sheet(effect, "4x1", "--no-props", "--at", 0, *VIEW)
        assert_array_equal(frames[:, 32, 32, 3], [0, 0, 255, 255])

    def test_nothing_but_props_is_explained(self):
        self.assertIn("no particle is alive", self.export(PROP, "a.png", "--no-props"))
        code, _, err = self.call("render", self.put("p.json", PROP), "--no-props", "-o", "a.gif")
        self.assertEqual(code, 1)
        self.assertIn("every emitter is a prop", err)

    def test_the_gallerys_objects_are_props(self):
        for name, sprite in [("campfire", "logs"), ("forge", "anvil"), ("forge", "hammer"),
                             ("muzzle_flash", "rifle"), ("treasure", "chest")]:
            emitters = json.loads(self.data("show", name))["emitters"]
            self.assertEqual({each.get("prop") for each in emitters if each["sprite"] == sprite},
                             {True}, name)


if __name__ == "__main__":
    unittest.main()
