"""Drawing a world in the editor's window."""

import filecmp
import json
import subprocess
import unittest

from session_test import FORMATS, PROGRAM, EditorTest, shows_danger, wait_for

# In a window of 1280 by 720.
RECTANGLE, DISC, LINE, POLYGON, UNIFORM, RADIAL, VORTEX, WIND, TARGET = (
    (x, 90) for x in (50, 115, 161, 220, 300, 362, 422, 488, 555))
OFFER = 1100, 106
PROBLEM = slice(114, 200), slice(12, 530)
# A stream of red that falls down the middle of the view, and stays where it lands.
STREAM = {"emission": {"rate": 60}, "lifetime": 2, "direction": [0, -1], "speed": 4, "prewarm": True,
          "collide": {"enabled": False, "restitution": 0},
          "size_over_lifetime": [[0.3, 0.3]] * 2, "color_over_lifetime": [[1, 0, 0, 1]] * 2}


def ruler(seconds):
    """On a timeline of 6 s."""
    return round(212 + seconds / 6 * 688), 642


def lowest_red(pixels):
    view = pixels[:560, :900]
    return ((view[:, :, 0] > 180) & (view[:, :, 1] < 60)).any(axis=1).nonzero()[0].max()


class WorldSessionTest(EditorTest):
    def open_stream(self, effect=STREAM):
        self.path = self.directory / "stream.json"
        self.path.write_text(json.dumps(effect))
        editor = self.open("edit", "stream.json")
        editor.command("space", "w")
        editor.click(ruler(3))
        return editor

    def save(self, editor):
        editor.wait_for_title("stream.json* - editor")
        editor.command("ctrl+s")
        editor.wait_for_title("stream.json - editor")
        return json.loads(self.path.read_text())

    @staticmethod
    def wait_for_stream_to_end(editor, y):
        editor.wait_for_pixels(lambda pixels: abs(lowest_red(pixels) - y) < 12, f"its end at {y}")

    def test_a_floor_stops_the_stream_after_one_click_and_while_it_is_dragged(self):
        editor = self.open_stream()
        free = lowest_red(editor.pixels())
        self.assertGreater(free, 500)
        editor.click(RECTANGLE)
        editor.drag((300, 400), (400, 420), (620, 440))
        self.wait_for_stream_to_end(editor, free)
        editor.click(OFFER)
        self.wait_for_stream_to_end(editor, 400)
        editor.point_at(350, 420)
        editor.xdotool("mousedown", 1)
        for y in (370, 320):
            editor.settle()
            editor.point_at(350, y)
            self.wait_for_stream_to_end(editor, y - 20)
        editor.xdotool("mouseup", 1)
        editor.settle()
        editor.drag((620, 300), (620, 280), (620, 250))
        self.wait_for_stream_to_end(editor, 250)
        scene = self.save(editor)
        (system,), (floor,) = scene["systems"], scene["world"]["colliders"]
        self.assertEqual(system["effect"]["simulation_space"], "world")
        x0, y0, x1, y1 = floor["rect"]
        self.assertAlmostEqual((x1 - x0) / (y1 - y0), 320 / 90, delta=0.05)

        editor.command("ctrl+z", "ctrl+z")
        self.wait_for_stream_to_end(editor, 400)
        editor.command("ctrl+z")
        self.assertNotIn("simulation_space", self.save(editor)["systems"][0]["effect"])
        editor.command("Delete")
        self.assertEqual(self.save(editor)["lifetime"], [2, 2])

    def test_the_button_passes_over_an_emitter_that_stands_still(self):
        editor = self.open_stream({"emitters": [{"name": "glow", "emission": {"rate": 1}}, STREAM]})
        editor.click(WIND)
        editor.click(OFFER)
        emitters = self.save(editor)["systems"][0]["effect"]["emitters"]
        self.assertEqual([emitter.get("wind_share", 0) for emitter in emitters], [0, 1])

    def test_every_tool_makes_its_thing_and_a_crash_loses_none(self):
        editor = self.open_stream()
        for tool in (DISC, LINE, UNIFORM, RADIAL, VORTEX):
            editor.click(tool)
            editor.drag((200, 300), (230, 300), (280, 360))
        editor.click(OFFER)
        editor.click(WIND)
        editor.click(OFFER)
        editor.click(TARGET)
        editor.click((700, 200))
        editor.click(OFFER)
        editor.command("F2")
        editor.enter("purse")
        editor.command("Home", "k")
        editor.click(ruler(2))
        editor.drag((700, 200), (700, 250), (760, 280))
        editor.command("ctrl+d", "F2")
        editor.enter("spare")
        wait_for(lambda: any(b"spare" in copy.read_bytes() for copy in self.copies()), "the copy")
        editor.kill()

        editor = self.open("edit", "smoke")
        editor.settle()
        editor.command("Return")
        scene = self.save(editor)
        world, effect = scene["world"], scene["systems"][0]["effect"]
        (disc, line), (purse, copy) = world["colliders"], world["targets"]
        unit = disc["disc"][2] / 100  # Each drag is 80 pixels across and 60 down.
        self.assertEqual(line["line"][:2], disc["disc"][:2])
        self.assertAlmostEqual(line["line"][2] - line["line"][0], 80 * unit, delta=0.03)
        self.assertEqual([force["type"] for force in world["forces"]], ["uniform", "radial", "vortex"])
        self.assertEqual(world["forces"][2]["radius"], disc["disc"][2])
        self.assertEqual(world["wind"], [3, 0])
        self.assertEqual((purse["name"], copy["name"]), ("purse", "spare"))
        self.assertEqual([key[0] for key in purse["path"]], [0, 2])
        self.assertAlmostEqual(purse["path"][1][2], -80 * unit, delta=0.03)
        self.assertEqual((effect["force_share"], effect["wind_share"], effect["home"]),
                         (1, 1, {"target": "purse"}))

    def test_a_polygon_that_crosses_itself_is_named_and_the_last_world_plays_on(self):
        editor = self.open_stream()
        editor.click(POLYGON)
        for corner in ((350, 350), (600, 350), (600, 450), (350, 450), (350, 350)):
            editor.click(corner)
        editor.click(OFFER)
        self.wait_for_stream_to_end(editor, 350)
        before = self.save(editor)
        self.assertEqual(len(before["world"]["colliders"][0]["polygon"]), 4)
        editor.drag((350, 450), (700, 400))
        editor.wait_for_pixels(lambda pixels: shows_danger(pixels[PROBLEM]), "the message")
        editor.click(ruler(5))
        self.wait_for_stream_to_end(editor, 350)
        editor.command("ctrl+s")
        self.assertEqual(json.loads(self.path.read_text()), before)
        editor.command("ctrl+z")
        editor.wait_for_pixels(lambda pixels: not shows_danger(pixels[PROBLEM]), "no message")
        editor.drag((475, 350), (470, 330), (460, 280))
        self.assertEqual(len(self.save(editor)["world"]["colliders"][0]["polygon"]), 5)

    def test_e_opens_a_scene_whole_and_its_export_is_that_of_render_in_that_world(self):
        burst = {**STREAM, "emission": {"burst": 3}, "prewarm": False, "lifetime": 0.5,
                 "simulation_space": "world", "collide": {}}
        (self.directory / "burst.json").write_text(json.dumps(burst))
        (self.directory / "scene.json").write_text(json.dumps(
            {"world": {"colliders": [{"line": [-1, -1, 1, -0.5, 0]}]}, "systems": [{"effect": burst}]}))
        editor = self.open("scene.json")
        editor.press("e")
        editor.wait_for_title("scene.json - editor")
        editor.command("space", "ctrl+e")
        editor.click(FORMATS[1])
        editor.command("Return", "Return")
        wait_for((self.directory / "scene.gif").exists, "the GIF")
        subprocess.run([PROGRAM, "render", "burst.json", "--tight", "--world", "scene.json", "--size", "512x512",
                        "-o", "cli.gif"], cwd=self.directory, check=True)
        self.assertTrue(filecmp.cmp(self.directory / "scene.gif", self.directory / "cli.gif",
                                    shallow=False))

    def test_what_cannot_be_edited_is_refused_with_the_cause(self):
        for words, cause in ((["maze"], "sillage lab"),
                             (["sparks", "--set", "field.wind=[1,0]"], "field")):
            result = subprocess.run([PROGRAM, "edit", *words, "--frames", "1"], text=True,
                                    env=self.desktop.environment, capture_output=True)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
