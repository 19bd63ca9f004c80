"""Species, reactions and sweeps from the command line. Expected values are exact solutions."""

import csv
import io
import json
import math
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from program import ProgramTest

SAMPLE = Path(__file__).resolve().parents[1] / "formats" / "scene-1-chemistry.json"
TERMS = ["mass", "deposited", "decayed", "outflow", "removed"]


def cell(**keys):
    """a + b -> c in one cell, where a = 1 / (1 + rate * time)."""
    return {"field": {
        "width": 1, "height": 1, "diffusion": 0, "decay": 0, "tick_duration": 0.05,
        "species": [{"name": "a", "initial": [1]}, {"name": "b", "initial": [1]}, {"name": "c"}],
        "reactions": [{"from": {"a": 1, "b": 1}, "to": {"c": 1}, "rate": 0.5}], **keys}}


def sets(*overrides):
    return [word for override in overrides for word in ("--set", override)]


class Chemistry(ProgramTest):
    def grid(self, *words, ticks=0):
        return np.loadtxt(io.StringIO(self.text("field", *words, "--ticks", ticks)), delimiter=",").tolist()

    def rows(self, *words):
        return list(csv.DictReader(io.StringIO(self.text("field", *words))))

    def test_each_species_has_its_grid(self):
        scene = self.put("cell.json", cell())
        self.assertAlmostEqual(self.grid(scene, ticks=20), 2 / 3, delta=1e-4)
        self.assertAlmostEqual(self.grid(scene, "--species", "c", ticks=20), 1 / 3, delta=1e-4)
        start = ("--initial", self.put("start.csv", "7\n"))
        self.assertEqual(self.grid(scene, *start), 7)
        last = self.rows(scene, *start, "--species", "c", "--ticks", 0, "--series", "-")[-1]
        self.assertEqual([last[key] for key in ("mass", "b.mass", "c.mass")], ["1", "1", "7"])
        self.assert_fails(1, ("field", scene, "--ticks", 1, "--species", "salt"), '"salt"', "a, b, c")

    def test_a_picture_has_the_species_colour_at_its_scale(self):
        scene = self.put("cell.json", cell())
        own = sets("field.species.b.color=#ff8000", "field.species.b.scale=1", "field.width=640",
                   "field.species.a.initial=0", "field.species.b.initial=1")
        self.data("field", scene, "--ticks", 0, "--species", "b", *own, "-o", "b.png")
        with Image.open(self.folder / "b.png") as picture:
            np.testing.assert_allclose(picture.convert("RGB").getpixel((0, 0)), (255, 128, 0), atol=1)

    def test_overrides_reach_one_species_and_one_reaction(self):
        scene = self.put("cell.json", cell())
        for overrides, expected in [
                (["field.reactions.0.rate=1"], 1 / 2),
                (["field.reactions=[]", "field.species.a.decay=1"], math.exp(-1)),
                (["field.reactions=[]", "field.species.0.initial=3"], 3),
                (['field.reactions.0.from={"a":1}'], math.exp(-0.5)),
                (["field.reactions[0].from.b=0"], math.exp(-0.5))]:
            self.assertAlmostEqual(self.grid(scene, *sets(*overrides), ticks=20), expected, delta=1e-4)

    def test_the_series_keeps_its_columns_and_closes_for_each_species(self):
        rows = self.rows(SAMPLE, "--ticks", 30, "--series", "-")
        own = [*TERMS, "middle", "reacted"]
        self.assertEqual(list(rows[0]), ["tick", "time", *own, *(f"{s}.{t}" for s in ("base", "salt") for t in own)])
        for name, prefix in (("acid", ""), ("base", "base."), ("salt", "salt.")):
            last = {term: float(rows[-1][prefix + term]) for term in own}
            gained = last["deposited"] + last["reacted"] - last["decayed"] - last["outflow"] - last["removed"]
            self.assertAlmostEqual(float(rows[0][prefix + "mass"]) + gained, last["mass"], delta=1e-10)
            self.assertEqual(last["middle"], self.grid(SAMPLE, "--species", name, ticks=30)[1][2])

    def test_no_two_columns_share_a_name(self):
        probes = [{"name": name} for name in ("mass", "reacted", "b.mass", "b.x", "x", "field.decay")]
        scene = self.put("cell.json", cell(probes=probes))
        names = self.text("field", scene, "--ticks", 0, "--sweep", "field.decay=0").splitlines()[0].split(",")
        self.assertEqual(len(set(names)), 3 + 3 * 12)

    def test_a_scene_keeps_every_key_and_reads_back_to_the_same_run(self):
        shown = self.text("show", SAMPLE)
        saved, field = json.loads(SAMPLE.read_text("utf-8"))["field"], json.loads(shown)["field"]
        for key in ("diffusion", "advection", "species", "reactions", "deposits", "initial"):
            self.assertEqual(field[key], saved[key])
        series = ("--ticks", 30, "--series", "-")
        self.assertEqual(self.text("field", self.put("again.json", shown), *series),
                         self.text("field", SAMPLE, *series))
        self.assertEqual(self.text("show", "again.json"), shown)

    def test_every_form_of_grid_is_read_and_no_output_replaces_one(self):
        np.save(self.folder / "grid.npy", [[0.25, 0.5]])
        regions = {"value": 0.25,
                   "regions": [{"rect": [0, -1, 1, 1], "value": 9}, {"disc": [0.25, 0, 0.1], "value": 0.5}]}
        for grid in ("grid.npy", self.put("grid.csv", "0.25,0.5\n"), [0.25, 0.5], ["0.25 0.5"], regions):
            species = [{"name": "a", "diffusion": grid, "initial": grid}]
            scene = self.put("two.json", {"field": {"width": 2, "height": 1, "diffusion": grid, "species": species}})
            field = json.loads(self.text("show", scene))["field"]
            self.assertEqual([field["diffusion"], field["species"][0]["diffusion"], field["species"][0]["initial"]],
                             [["0.25 0.5"]] * 3)
        for keys in ({"diffusion": "grid.csv"}, {"species": [{"diffusion": "grid.csv"}]},
                     {"species": [{"initial": "grid.csv"}]}):
            scene = self.put("two.json", {"field": {"width": 2, "height": 1, **keys}})
            self.assert_fails(1, ("field", scene, "--ticks", 1, "-o", "grid.csv"), "grid.csv")
            self.assert_fails(1, ("field", scene, "--ticks", 1, "--sweep", "field.decay=0", "-o", "grid.csv"),
                              "grid.csv")
        self.assertEqual((self.folder / "grid.csv").read_text(), "0.25,0.5\n")

    def test_a_later_number_or_humidity_replaces_a_grid(self):
        scene = self.put("lost.json", {"field": {"diffusion": "missing.csv"}})
        self.assertEqual(json.loads(self.text("show", scene, *sets("field.diffusion=0.5")))["field"]["diffusion"], 0.5)
        self.assertNotIn("diffusion", json.loads(self.text("show", SAMPLE, *sets("field.humidity=20")))["field"])
        both = self.put("both.json", {"field": {"width": 1, "height": 1, "humidity": 20, "diffusion": [1]}})
        field = json.loads(self.text("show", both))["field"]
        self.assertEqual((field["humidity"], field["diffusion"]), (20, ["1"]))

    def test_each_mistake_is_named(self):
        self.put("tall.csv", "1\n2\n")
        for keys, parts in [
                ({"sources": [{"species": "salt"}]}, ["field.sources[0].species", '"salt"', "a, b, c"]),
                ({"deposits": [{"species": 1}]}, ["field.deposits[0].species is 1"]),
                ({"agents": {"count": 1, "species": "salt"}}, ["field.agents.species", '"salt"']),
                ({"reactions": [{"to": {"salt": 1}, "rate": 1}]}, ["field.reactions[0].to", '"salt"']),
                ({"reactions": [{"from": {"a": 1}, "rate": -1}]}, ["field.reactions[0].rate is -1"]),
                ({"reactions": [{"from": {"a": 1}}]}, ["field.reactions[0]", '"rate"']),
                ({"reactions": [{"from": {"a": 0.5}, "rate": 1}]}, ["field.reactions[0].from.a is 0.5"]),
                ({"reactions": ["a -> b"]}, ["field.reactions[0]", "expected an object"]),
                ({"diffusion": [1, 2]}, ["field.diffusion has 2 values; expected 1"]),
                ({"diffusion": "0,1"}, ['field.diffusion is "0,1"; expected a number']),
                ({"species": [{"initial": -1}]}, ["field.species[0].initial is -1"]),
                ({"diffusion": [-1]}, ["diffusion", "-1"]),
                ({"diffusion": {"value": 1}}, ["field.diffusion", "regions"]),
                ({"species": [{"diffusion": "tall.csv"}, {}, {}]}, ["field.species[0].diffusion", "tall.csv"]),
                ({"species": [{"name": "a"}, {"name": "a"}]}, ["field.species[1].name"]),
                ({"species": [{"colour": "#ff0000"}]}, ['did you mean "color"']),
                ({"species": [{}] * 9}, ["field.species has 9 entries"])]:
            self.assert_fails(1, ("check", self.put("bad.json", cell(**keys))), *parts)
        for system in ({"carried_species": "salt"}, {"effect": {"deposit_species": "salt"}}):
            self.assert_fails(1, ("check", self.put("bad.json", {**cell(), "systems": [system]})), "systems[0]",
                              '"salt"', "a, b, c")
        scene = self.put("cell.json", cell())
        self.assert_fails(1, ("check", scene, *sets("field.species.salt.decay=1")), '"salt"', "a, b, c")
        self.assert_fails(1, ("check", scene, *sets("field.reactions.1.rate=1")), '"1" is no reaction')

    def test_an_effect_alone_gets_the_species_that_it_names(self):
        effect = self.put("drop.json", {"deposit": 1, "deposit_species": "ink"})
        self.assertGreater(np.sum(self.grid(effect, "--species", "ink", ticks=2)), 0)
        self.assert_fails(1, ("check", effect, *sets("deposit_species=" + "x" * 40)), "no species")

    def test_a_field_that_stops_fails_and_replaces_no_file(self):
        scene = self.put("boom.json", cell(reactions=[{"from": {"a": 2}, "to": {"a": 3}, "rate": 1}]))
        old = [self.put(name, "old") for name in ("old.csv", "old.png", "old.gif")]
        for words in (("field", "--ticks", 99, "-o", "old.csv"), ("field", "--ticks", 99, "--series", "old.csv"),
                      ("field", "--ticks", 99, "--sweep", "field.reactions.0.rate=0,1", "-o", "old.csv"),
                      ("render", "--ticks", 99, "-o", "old.png"), ("render", "--size", "16x16", "--duration", 2, "-o",
                                                                   "old.gif")):
            self.assert_fails(1, (*words, scene), "reaction", "tick 2")
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir() if path.name != scene},
                         dict.fromkeys(old, "old"))

    def test_a_sweep_is_one_table(self):
        scene = self.put("cell.json", cell())
        key = "field.reactions.0.rate"
        rows = self.rows(scene, "--ticks", 20, "--every", 20, *sets(f"{key}=9"), "--sweep", f"{key}=0, 0.5,1")
        self.assertEqual([(row[key], row["tick"]) for row in rows],
                         [(v, t) for v in ("0", "0.5", "1") for t in ("0", "20")])
        np.testing.assert_allclose([float(row["mass"]) for row in rows[1::2]], [1, 2 / 3, 1 / 2], atol=1e-4)
        values = ["[]", '[{"from": {"a": 1}, "to": {}, "rate": 1}]']
        rows = self.rows(scene, "--ticks", 20, "--every", 20, "--sweep", "field.reactions=" + ",".join(values))
        self.assertEqual([row["field.reactions"] for row in rows[1::2]], values)
        np.testing.assert_allclose([float(row["reacted"]) for row in rows[1::2]], [0, math.exp(-1) - 1], atol=1e-4)

    def test_a_sweep_keeps_text_as_text_and_numbers_as_numbers(self):
        scene = self.put("cell.json", cell())
        rows = self.rows(scene, "--ticks", 0, "--sweep", r'name==1+1,@home,it"s,"a,\"b"')
        self.assertEqual([row["name"] for row in rows], ["'=1+1", "'@home", 'it"s', r'"a,\"b"'])
        rows = self.rows("fountain", "--ticks", 0, "--sweep", "inherit.velocity=-1,1e-1")
        self.assertEqual([row["inherit.velocity"] for row in rows], ["-1", "1e-1"])

    def test_a_sweep_checks_every_value_before_it_runs(self):
        words = ("field", self.put("cell.json", cell()), "--ticks", 10 ** 11, "--sweep")
        self.assert_fails(1, (*words, "field.reactions.0.rate=1,2,-3"), "--sweep at -3", "rate is -3")
        self.assert_fails(1, (*words, "field.probes=[],[{}]"), "one table cannot hold both")
        self.assert_fails(2, (*words, "field.decay=1,,2"), "value 2 of --sweep is empty")
        self.assert_fails(2, (*words, "field.decay=1", "--sweep", "field.width=1"), "twice")
        self.assert_fails(2, (*words, "field.decay=1", "-o", "grid.npy"), "no grid")


if __name__ == "__main__":
    unittest.main()
