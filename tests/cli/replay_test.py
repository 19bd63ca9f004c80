"""`replay` on the sample of each format version, and what `--record` refuses."""

import struct
import unittest
from pathlib import Path

from program import HOSTS, ProgramTest

SAMPLE = Path(__file__).resolve().parents[1] / "formats" / "recording-1.silrec"
END, TICKS, OPENED, SPRITE, COMMAND = 0, 1, 2, 3, 16


def records_of(data):
    """Each record's kind, ticks, content and end, read as the manual describes them."""
    at = 16
    while at < len(data):
        kind, ticks, words = struct.unpack_from("<BBI", data, at)
        end = at + 8 * (words + 2)
        yield kind, ticks, data[at + 8:end - 8], end
        at = end


class Replay(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sample = SAMPLE.read_bytes()
        self.records = list(records_of(self.sample))

    def put_bytes(self, data):
        (self.folder / "run.silrec").write_bytes(data)
        return "run.silrec"

    def test_the_version_1_sample_replays_on_every_host(self):
        self.assertEqual(self.sample[:16], b"SILRECRD" + struct.pack("<Q", 1))
        self.assertEqual({record[0] for record in self.records},
                         {END, TICKS, OPENED, SPRITE, *range(COMMAND, COMMAND + 11)})
        [recorded] = struct.unpack("<Q", self.records[-1][2])
        for host in HOSTS:
            self.assertEqual(self.text("replay", SAMPLE, env=host),
                             f"ticks=24\nchecksum={recorded:016x}\n")

    def test_the_version_3_sample_replays_on_every_host(self):
        path = SAMPLE.with_name("recording-3.silrec")
        self.assertEqual(path.read_bytes()[:16], b"SILRECRD" + struct.pack("<Q", 3))
        [recorded] = struct.unpack("<Q", list(records_of(path.read_bytes()))[-1][2])
        for host in HOSTS:
            self.assertIn(f"checksum={recorded:016x}", self.text("replay", path, env=host))

    def test_the_sample_with_a_drift_replays_on_every_host(self):
        path = SAMPLE.with_name("recording-3-drift.silrec")
        records = list(records_of(path.read_bytes()))
        self.assertIn(31, {record[0] for record in records})
        [recorded] = struct.unpack("<Q", records[-1][2])
        for host in HOSTS:
            self.assertIn(f"checksum={recorded:016x}", self.text("replay", path, env=host))

    def test_the_sample_with_a_world_replays_on_every_host(self):
        path = SAMPLE.with_name("recording-3-world.silrec")
        self.assertIn(b"THINGS\0\0", path.read_bytes())
        [recorded] = struct.unpack("<Q", list(records_of(path.read_bytes()))[-1][2])
        for host in HOSTS:
            self.assertIn(f"checksum={recorded:016x}", self.text("replay", path, env=host))

    def test_the_sample_with_chemistry_replays_on_every_host(self):
        path = SAMPLE.with_name("recording-3-chemistry.silrec")
        records = list(records_of(path.read_bytes()))
        self.assertLess({32, 33, 34, 35}, {record[0] for record in records})
        [recorded] = struct.unpack("<Q", records[-1][2])
        for host in HOSTS:
            self.assertIn(f"checksum={recorded:016x}", self.text("replay", path, env=host))

    def test_the_sample_with_an_atlas_replays_without_its_files(self):
        path = SAMPLE.with_name("recording-3-atlas.silrec")
        [recorded] = struct.unpack("<Q", list(records_of(path.read_bytes()))[-1][2])
        self.assertIn(f"checksum={recorded:016x}", self.text("replay", path))

    def test_the_version_2_sample_replays_on_every_host(self):
        path = SAMPLE.with_name("recording-2.silrec")
        self.assertEqual(path.read_bytes()[:16], b"SILRECRD" + struct.pack("<Q", 2))
        records = list(records_of(path.read_bytes()))
        self.assertEqual({record[0] for record in records},
                         {END, TICKS, OPENED, SPRITE, *range(COMMAND, COMMAND + 14)})
        [recorded] = struct.unpack("<Q", records[-1][2])
        for host in HOSTS:
            self.assertEqual(self.text("replay", path, env=host),
                             f"ticks=27\nchecksum={recorded:016x}\n")

    def test_a_cut_is_a_warning(self):
        boundary = self.records[8][3]
        for kept in (0, 5, 16, 100, boundary - 1, boundary, len(self.sample) - 1):
            code, out, err = self.call("replay", self.put_bytes(self.sample[:kept]))
            ticks = sum(ticks for _, ticks, _, end in self.records if end <= kept)
            self.assertEqual(code, 0, err)
            self.assertRegex(out.decode(), rf"^ticks={ticks}\nchecksum=[0-9a-f]{{16}}\n$")
            self.assertIn("warning: run.silrec: the recording is cut short", err)

    def test_damage_is_refused_with_its_cause(self):
        sample = self.sample
        start, end = self.records[5][3], self.records[6][3]
        for data, parts in [
            (sample[:8] + b"\4" + sample[9:], ["version 4", "reads versions 1 to 3", "newer"]),
            (sample[:start] + sample[end:], [f"corrupt at byte {start}", "checksum"]),
            (sample[:start + 5] + b"\1" + sample[start + 6:], [f"corrupt at byte {start}", "head"]),
            (sample + sample, [f"corrupt at byte {len(sample)}", "follow its end"]),
            (b"{}", ["not a recording", "--record"]),
        ]:
            with self.subTest(parts):
                self.assert_fails(1, ["replay", self.put_bytes(data)], "run.silrec: ", *parts)
        self.assert_fails(1, ["replay", "gone.silrec"], "gone.silrec", "No such file")

    def test_a_recording_is_not_taken_for_a_scene(self):
        self.assert_fails(1, [SAMPLE], "sillage replay")

    def test_the_window_needs_a_display(self):
        self.assert_fails(1, ["replay", SAMPLE, "--window"], "no display", "without --window")

    def test_record_checks_its_file_first_and_loses_none(self):
        self.assert_fails(1, ["--record", "gone/run.silrec"], "gone/run.silrec: cannot write it")
        self.assert_fails(1, ["--record", "."], "Is a directory")
        self.assert_fails(1, ["--record", self.put("fire.json", "{}")], "is not a recording")
        self.assert_fails(1, ["--record", self.put_bytes(self.sample)], "no display")
        self.assertEqual({path.name: path.read_bytes() for path in self.folder.iterdir()},
                         {"fire.json": b"{}", "run.silrec": self.sample})


if __name__ == "__main__":
    unittest.main()
