"""Notes on settings that are valid, but probably not what was meant."""

import math
import unittest

from program import ProgramTest

STILL = {"width": 5, "height": 5, "spacing": 1, "diffusion": 0, "decay": 0}
RUNS = [["field", "--ticks", 9], ["field", "--ticks", 9, "--series", "s.csv"],
        ["render", "--ticks", 9, "--size", "32x32", "-o", "a.png"],
        ["render", "--duration", 0.2, "--size", "32x32", "-o", "a.gif"]]


class Advice(ProgramTest):
    def notes(self, *words):
        code, _, err = self.call(*words)
        self.assertEqual(code, 0, err)
        return err

    def test_a_source_that_meets_the_capacity_is_named_once(self):
        self.put("s.json", {"field": {**STILL, "capacity": 5, "sources": [{"position": [1, 2], "amount": 2}]}})
        for words in RUNS:
            notes = self.notes(*words, "s.json")
            self.assertEqual(notes.count("field.capacity"), 1, notes)
            self.assertIn("in tick 3 the source at (1, 2)", notes)

    def test_a_ribbon_that_cannot_move_is_pointed_to_trail(self):
        still = {"speed": 0, "ribbon": {"seconds": 0.5}}
        for more, count in (({}, 1), ({"speed": 1}, 0), ({"gravity": [0, -1]}, 0)):
            self.put("e.json", {**still, **more})
            self.put("s.json", {"field": STILL, "systems": [{"effect": "e.json"}]})
            for words in (["check", "e.json"], ["render", "e.json", "--size", "32x32", "-o", "a.png"],
                          [*RUNS[3], "e.json"], [*RUNS[2], "s.json"]):
                notes = self.notes(*words)
                self.assertEqual(notes.count('"trail": true'), count, (words, notes))

    def test_a_source_on_cells_that_start_full(self):
        self.put("grid.csv", "0,0,0\n0,0,7\n0,0,0\n")
        self.put("s.json", {"field": {**STILL, "width": 3, "height": 3, "initial": "grid.csv",
                                      "sources": [{"position": [0, 0], "radius": 1.1, "amount": 0.01}]}})
        self.assertIn("field.capacity, which is 5", self.notes("field", "s.json", "--ticks", 1))

    def test_a_deposit_larger_than_the_capacity(self):
        self.put("s.json", {"field": {**STILL, "deposit_amount": 100, "deposits": [{}]}})
        self.assertIn("the deposit at (0, 0) met field.capacity", self.notes("field", "s.json", "--ticks", 1))

    def test_an_amount_equal_to_the_capacity(self):
        for items in {"sources": [{"amount": 5}]}, {"deposit_amount": 5, "deposits": [{}]}:
            self.put("s.json", {"field": {**STILL, "width": 2, "height": 2, "initial": [5] * 4, **items}})
            self.assertIn("field.capacity", self.notes("field", "s.json", "--ticks", 3))
        self.put("s.json", {"field": {**STILL, "deposit_amount": 5, "deposits": [{}]}})
        self.assertEqual(self.notes("field", "s.json", "--ticks", 3), "")

    def test_sources_that_lose_nothing_get_no_note(self):
        for source in [{"amount": 0.5}, {"hold": 9}, {"amount": 9, "first_tick": 10}]:
            self.put("s.json", {"field": {**STILL, "sources": [{"position": [0, 0], **source}]}})
            self.assertEqual(self.notes("field", "s.json", "--ticks", 9), "")

    def test_the_built_in_scenes_get_no_note(self):
        for name in self.text("list", "--scenes").split():
            ticks = 100 if '"species"' in self.text("show", name, "--short") else 600  # Their ticks cost far more.
            self.assertEqual(self.notes("field", name, "--ticks", ticks), "", name)

    def test_check_counts_the_substeps(self):
        field = {"width": 512, "height": 512, "spacing": 0.001, "tick_duration": 1, "diffusion": 0.003, "decay": 0}
        substeps = math.ceil(4 * 0.003 / 0.001**2 / 0.85)
        code, out, err = self.call("check", self.put("s.json", {"field": field}))
        self.assertEqual(code, 0)
        self.assertTrue(out.decode().endswith(f" slots=0 substeps={substeps}\n"), out)
        for part in [f"{substeps} sub-steps", "field.spacing", "field.tick_duration"]:
            self.assertIn(part, err)
        self.assertIn(" substeps=1\n", self.text("check", self.put("s.json", {"field": STILL})))

    def test_a_webp_too_fast_for_browsers(self):
        words = ["render", "sparks", "--size", "16x16", "--duration", 0.1, "-o", "a.webp", "--fps"]
        self.assertEqual(self.notes(*words, 90), "")
        self.assertIn("browsers stretch", self.notes(*words, 100))

    def test_a_path_whose_columns_go_by_their_order(self):
        self.put("p.csv", "a,b,c\n0,0,0\n2,4,6\n")
        for words in [["sample", "--at", 1], ["render", "--at", 1, "--size", "64x64", "-o", "a.png"],
                      ["render", "--duration", 0.2, "--size", "16x16", "-o", "a.gif"]]:
            self.assertIn("note: p.csv", self.notes(*words, "smoke", "--path", "p.csv"))


if __name__ == "__main__":
    unittest.main()
