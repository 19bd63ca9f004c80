"""The lab in a real window, driven as a teacher would drive it."""

import io
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from session_test import PROGRAM, Desktop, Editor, shows_danger, wait_for

# In a window of 1280 by 720.
DIFFUSION_BOX, REFUSAL = (1235, 84), np.s_[55:110, 630:960]
PROBE_NAME, SOURCE_RATE, TITLE = (140, 236), (185, 266), (1100, 476)
OTHER_PAGE, ADD_SPECIES, SPECIES_NAME, LIMITED = (1190, 58), (1255, 84), (1120, 114), (1220, 416)
REACTIONS, MISTAKE, REMOVE_SECOND = ((1150, 295), (1150, 325)), np.s_[310:332, 985:1270], (1255, 325)
WALL, NOTICE = (122, 130, 150), np.s_[400:480, 230:970]


class LabTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.desktop = Desktop(24)
        self.addCleanup(self.desktop.close)
        self.desktop.environment["XDG_STATE_HOME"] = str(self.directory / "state")
        self.desktop.run("xdotool", "mousemove", 0, 0)

    def open(self, *arguments):
        lab = Editor(self.desktop, self.directory, *arguments)
        self.addCleanup(lab.kill)
        lab.find()
        return lab

    def field(self, name, ticks):
        text = subprocess.check_output([PROGRAM, "field", name, "--ticks", str(ticks)],
                                       cwd=self.directory, text=True)
        return np.loadtxt(io.StringIO(text), delimiter=",")

    def test_what_is_painted_in_mid_run_replays_exactly(self):
        lab = self.open("lab")
        lab.command("space", "Right")
        lab.drag((400, 150), (500, 120), (600, 150))
        lab.command("3")
        lab.drag((520, 220), (530, 320))
        lab.drag((700, 350), (750, 400), (800, 400))
        lab.command("ctrl+z", "4")
        lab.click((400, 400))
        lab.command("5")
        lab.click((700, 150))
        lab.wait_for_pixels(lambda pixels: tuple(pixels[300, 528]) == WALL
                            and tuple(pixels[375, 725]) != WALL, "the first wall alone")
        for diffusion, is_refused in (("500", True), ("0.02", False)):
            lab.click(DIFFUSION_BOX)
            lab.enter(diffusion)
            lab.wait_for_pixels(
                lambda pixels: shows_danger(pixels[REFUSAL]) == is_refused,
                f"the answer to a diffusion of {diffusion}")
        lab.command("ctrl+s")
        lab.enter("mine")
        lab.wait_for_title("mine.json - lab")
        # K puts the cells that the lab shows into the scene.
        lab.press("r", *["Right"] * 7)
        lab.command("k", "ctrl+shift+s")
        lab.enter("later")
        lab.wait_for_title("later.json - lab")
        lab.press("ctrl+q")
        lab.finish()

        field = json.loads((self.directory / "mine.json").read_text())["field"]
        self.assertEqual(field["diffusion"], 0.02)
        self.assertEqual(len(field["sources"]), 2)
        self.assertEqual([probe["name"] for probe in field["probes"]], ["a", "b", "c"])
        self.assertEqual(set(self.field("mine.json", 0).flat), {0, 1})
        np.testing.assert_array_equal(self.field("later.json", 0), self.field("mine.json", 7))

    def test_a_lesson_is_changed_probed_titled_and_exported(self):
        lab = self.open("lab", "wraparound", "--set", "field.probes=[]", "--set", "field.decay=0.25")
        lab.command("space", "ctrl+s")
        lab.enter("lesson")
        lab.wait_for_title("lesson.json - lab")
        path = self.directory / "lesson.json"
        self.assertNotIn("name", json.loads(path.read_text()))
        lab.command("5")
        lab.click((500, 200))
        lab.drag((502, 201), (540, 200), (620, 200))
        lab.click(PROBE_NAME)
        lab.enter("far end")
        lab.click(TITLE)
        lab.enter("Lesson 1")
        lab.press("r", *["Right"] * 5)
        lab.command("ctrl+s", "ctrl+e", "Return", "ctrl+shift+e", "Return")
        wait_for((self.directory / "lesson.csv").exists, "the plots")
        lab.press("ctrl+q")
        lab.finish()

        scene = json.loads(path.read_text())
        (probe,) = scene["field"]["probes"]
        self.assertEqual((scene["name"], scene["field"]["decay"], probe["name"]), ("Lesson 1", 0.25, "far end"))
        self.assertGreater(probe["position"][0], 0)
        for name, words in (("lesson.png", ["render", "-o"]), ("lesson.csv", ["field", "--series"])):
            expected = subprocess.check_output([PROGRAM, *words, "-", path, "--ticks", "5"])
            self.assertTrue((self.directory / name).read_bytes() == expected, name)

        lab = self.open("lab", "lesson.json", "--set", "watch=The far end.")
        lab.wait_for_title("lesson.json* - lab")
        lab.press("ctrl+s")
        lab.wait_for_title("lesson.json - lab")
        self.assertEqual(json.loads(path.read_text()), {**scene, "watch": "The far end."})

    def test_a_reaction_is_typed_corrected_stopped_saved_and_exported(self):
        path = self.directory / "room.json"
        path.write_text(json.dumps({"field": {
            "diffusion": 0.02, "decay": 0, "probes": [{"name": "p", "position": [0, 3]}]}}))
        lab = self.open("lab", "room.json")
        lab.command("space")
        lab.click(LIMITED)
        lab.click((560, 170))
        lab.click(OTHER_PAGE)
        lab.click(ADD_SPECIES)
        lab.click(SPECIES_NAME)
        lab.enter("acid")
        lab.command("4")
        lab.click((565, 190))
        lab.command("8")
        lab.drag((700, 150), (700, 400))
        lab.click(REACTIONS[0])
        lab.enter("a + 2acid -> 3 acix")
        lab.wait_for_pixels(lambda pixels: shows_danger(pixels[MISTAKE]), "the mistake")
        lab.click(REACTIONS[0])
        lab.press("End", "BackSpace", "d")
        lab.command("Return")
        lab.click(REACTIONS[1])
        lab.enter("2 acid -> 8 acid")
        lab.command("space")
        lab.wait_for_pixels(lambda pixels: shows_danger(pixels[REFUSAL]), "the stop")
        lab.command("space")
        lab.click(REMOVE_SECOND)
        lab.wait_for_pixels(lambda pixels: not shows_danger(pixels[REFUSAL]), "the way on")
        lab.press("r", *["Right"] * 5)
        lab.command("a", "ctrl+s", "ctrl+e", "Return", "ctrl+shift+e", "Return")
        wait_for((self.directory / "room.csv").exists, "the plots")
        lab.press("ctrl+q")
        lab.finish()

        field = json.loads(path.read_text())["field"]
        self.assertEqual([species["name"] for species in field["species"]], ["a", "acid"])
        self.assertEqual(field["reactions"], [{"from": {"a": 1, "acid": 2}, "to": {"acid": 3}, "rate": 0.1}])
        self.assertEqual((field["sources"][0]["species"], field["advection"]), ("acid", "limited"))
        self.assertNotIsInstance(field["diffusion"], float)
        # In a closed room without decay, only the reaction can take any away.
        self.assertLess(self.field("room.json", 5).sum(), 0.99 * self.field("room.json", 0).sum())
        for name, words in (("room.png", ["render", "--species", "acid", "--legend", "-o"]),
                            ("room.csv", ["field", "--series"])):
            expected = subprocess.check_output([PROGRAM, *words, "-", path, "--ticks", "5"])
            self.assertTrue((self.directory / name).read_bytes() == expected, name)

    def test_a_source_is_selected_changed_and_moved_and_never_doubled(self):
        path = self.directory / "room.json"
        path.write_text('{"field": {"diffusion": 0, "decay": 0}}')

        def save():
            before = path.read_text()
            lab.command("ctrl+s")
            wait_for(lambda: path.read_text() != before, "the saved scene")
            return json.loads(path.read_text())["field"]["sources"]

        lab = self.open("lab", "room.json")
        lab.command("space", "4")
        lab.click((450, 150))
        lab.click((452, 151))
        (placed,) = save()
        lab.click(SOURCE_RATE)
        lab.enter("0.75")
        (changed,) = save()
        self.assertEqual((changed["position"], changed["amount"]), (placed["position"], 0.75))
        lab.drag((448, 149), (500, 150), (700, 150))
        (moved,) = save()
        self.assertTrue(placed["position"][0] < 0 < moved["position"][0])
        self.assertEqual({**moved, "position": placed["position"]}, changed)
        lab.command("ctrl+z")
        self.assertEqual(save(), [changed])

    def test_smoke_goes_round_a_wall_that_was_just_painted_and_is_saved(self):
        def shows_smoke(pixels, x, y):
            # No colour of the chemical, which is left out here, or of a mark is as warm.
            patch = pixels[y - 12:y + 12, x - 12:x + 12]
            return (patch[..., 0] > patch[..., 2] + 3).sum() > 40

        path = self.directory / "room.json"
        path.write_text(json.dumps({
            "field": {"width": 80, "height": 52, "spacing": 0.25, "diffusion": 0.001, "wind": [0.1, 0],
                      "edges": {"left": "open", "right": "open", "bottom": "closed", "top": "closed"},
                      "flow": {"around_walls": True}},
            "world": {"colliders": [{"rect": [6, -6, 8, -5], "color": "#ff00ff"}]}}))

        def save():
            before = path.read_text()
            lab.command("ctrl+s")
            wait_for(lambda: path.read_text() != before, "the saved scene")
            return json.loads(path.read_text())

        lab = self.open("lab", "room.json")
        lab.wait_for_pixels(lambda pixels: tuple(pixels[445, 792]) == (255, 0, 255), "the collider")
        lab.command("w", "7")
        lab.click((300, 400))
        lab.drag((302, 401), (320, 300), (340, 180))
        pixels = lab.wait_for_pixels(lambda pixels: shows_smoke(pixels, 700, 180), "smoke downwind")
        self.assertFalse(shows_smoke(pixels, 560, 290))
        lab.command("3")
        lab.drag((560, 50), (560, 150), (560, 260))
        lab.wait_for_pixels(lambda pixels: shows_smoke(pixels, 560, 290), "smoke past the wall's end")

        scene = save()
        (system,) = scene["systems"]
        np.testing.assert_allclose(system["position"], [-6.9, 2.7], atol=0.1)
        self.assertEqual(scene["world"]["colliders"][0]["rect"], [6, -6, 8, -5])
        lab.command("ctrl+z", "ctrl+z")
        (system,) = save()["systems"]
        np.testing.assert_allclose(system["position"], [-8.2, -4.1], atol=0.1)
        lab.command("2")
        lab.click((300, 400))
        erased = save()
        self.assertNotIn("systems", erased)
        self.assertEqual(erased["world"], scene["world"])

    def test_the_plots_never_replace_the_grid_that_the_scene_starts_from(self):
        grid = self.directory / "room.csv"
        grid.write_text("1,0\n0,0\n")
        (self.directory / "room.json").write_text(
            '{"field": {"width": 2, "height": 2, "initial": "room.csv"}}')
        lab = self.open("lab", "room.json")
        lab.command("space", "ctrl+shift+e", "Return", "Return")
        lab.wait_for_pixels(lambda pixels: shows_danger(pixels[NOTICE]), "the refusal")
        self.assertEqual(grid.read_text(), "1,0\n0,0\n")

    def test_l_a_crash_and_the_question_on_quitting(self):
        path = self.directory / "room.json"
        path.write_text('{"field": {"diffusion": 0, "decay": 0}}')
        lab = self.open("room.json")
        lab.press("l")
        lab.wait_for_title("room.json - lab")
        lab.click((500, 200))
        wait_for(lambda: list(self.directory.glob("state/sillage/*.unsaved")), "the copy")
        lab.kill()

        lab = self.open("lab", "maze")
        lab.settle()
        lab.command("Return")
        lab.wait_for_title("room.json* - lab")
        lab.command("ctrl+q")
        lab.press("Return")
        lab.finish()
        self.assertEqual(self.field("room.json", 0).max(), 1)


if __name__ == "__main__":
    unittest.main()
