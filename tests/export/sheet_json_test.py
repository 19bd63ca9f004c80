"""A sheet's description plays as an animation in pixi and in readers of Aseprite's tags."""

import json
import unittest

from exports import SQUARE, VIEW, ExportTest


class SheetJsonTest(ExportTest):
    def test_the_frames_are_one_animation_in_order(self):
        self.sheet("sparks", "2x2")
        names = ["sheet_000", "sheet_001", "sheet_002", "sheet_003"]
        self.assertEqual(list(self.description["frames"]), names)
        self.assertEqual(self.description["animations"], {"sheet": names})
        self.assertEqual(self.description["meta"]["frameTags"],
                         [{"name": "sheet", "from": 0, "to": 3, "direction": "forward"}])
        self.assertEqual(set(self.description["meta"]),
                         {"app", "version", "image", "format", "size", "scale", "frameRate", "loop",
                          "premultipliedAlpha", "pixelsPerUnit", "frameTags"})

    def test_empty_cells_are_no_part_of_it_and_any_name_is_escaped(self):
        name = 'a "b" \\ é'
        self.export(SQUARE, name + ".png", "--sheet", "2x2", "--fps", 3, "--duration", 1, *VIEW)
        description = json.loads((self.folder / (name + ".json")).read_text("utf-8"))
        self.assertEqual(description["animations"], {name: [f"{name}_00{i}" for i in range(3)]})
        tag, = description["meta"]["frameTags"]
        self.assertEqual((tag["name"], tag["to"]), (name, 2))

    def test_the_emitters_place_may_lie_outside_the_frame(self):
        for view, place in ("-2,-2,6,6", {"x": 0.25, "y": 0.75}), ("4,2,12,10", {"x": -0.5, "y": 1.25}):
            self.sheet(SQUARE, "2x1", "--view", view, "--size", "32x32")
            for frame in self.description["frames"].values():
                self.assertEqual(frame["pivot"], place)
                self.assertEqual(frame["anchor"], place)

    def test_a_sheet_replaces_its_old_description_and_serves_as_an_atlas(self):
        for _ in range(2):
            frames = self.sheet("sparks", "2x2", *VIEW)
        emitter = self.put("pixi.json", {"lifetime": {"min": 1, "max": 1}, "frequency": 0.1})
        self.data("import", emitter, "--texture", "sheet.json", "--strict", "-o", "out.json")
        flipbook = json.loads((self.folder / "out.json").read_text())["flipbook"]
        self.assertEqual((flipbook["columns"], flipbook["rows"]), (2, 2))
        self.assertTrue(frames[3, ..., 3].any())
        self.assertTrue((self.still("out.png")[64:, 64:, 3] == frames[3, ..., 3]).all())


if __name__ == "__main__":
    unittest.main()
