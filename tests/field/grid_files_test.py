"""Grid files through `sillage field`, with NumPy on the other side."""

import io
import itertools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

GRID = np.array([[0, 1, 2.5], [3, 0.125, 100]])


def npy_bytes(array, version=None):
    buffer = io.BytesIO()
    np.lib.format.write_array(buffer, array, version=version)
    return buffer.getvalue()


class GridFiles(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def run_still_field(self, content, shape=GRID.shape, *flags):
        """One tick in which nothing moves, from a file whose name does not tell its kind."""
        field = {"height": shape[0], "width": shape[1], "diffusion": 0, "decay": 0}
        (self.directory / "scene.json").write_text(json.dumps({"field": field}))
        (self.directory / "start.grid").write_bytes(content)
        command = [os.environ["SILLAGE"], "field", "scene.json", "--ticks", "1"]
        return subprocess.run(
            [*command, "--initial", "start.grid", *flags],
            cwd=self.directory, capture_output=True, text=True, timeout=60, check=False,
        )

    def assert_reads(self, content, expected):
        result = self.run_still_field(content, expected.shape)
        self.assertEqual(result.returncode, 0, result.stderr)
        cells = np.loadtxt(io.StringIO(result.stdout), delimiter=",", ndmin=2)
        np.testing.assert_array_equal(cells, expected.astype(float), strict=True)

    def assert_refused(self, content, message):
        result = self.run_still_field(content)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("start.grid: ", result.stderr)
        self.assertIn(message, result.stderr)

    def test_npy_of_any_number_type_and_order(self):
        types = ["f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"]
        for byte_order, kind, order in itertools.product("<>", types, "CF"):
            with self.subTest(type=byte_order + kind, order=order):
                array = GRID.astype(byte_order + kind, order=order)
                self.assert_reads(npy_bytes(array), array)

    def test_npy_of_later_versions(self):
        for version in (2, 0), (3, 0):
            self.assert_reads(npy_bytes(GRID, version), GRID)

    def test_one_axis_is_enough_for_a_row_or_a_column(self):
        for shape in (1, 6), (6, 1):
            self.assert_reads(npy_bytes(GRID.ravel()), GRID.reshape(shape))

    def test_both_formats_keep_every_bit(self):
        array = 10 ** np.random.default_rng(1).uniform(-190, 300, (13, 21))
        text = io.BytesIO()
        np.savetxt(text, array)
        self.assert_reads(text.getvalue(), array)
        result = self.run_still_field(npy_bytes(array), array.shape, "-o", "out.npy")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual((self.directory / "out.npy").read_bytes(), npy_bytes(array))

    def test_csv_as_spreadsheets_save_it(self):
        self.assert_reads(b"\xef\xbb\xbfa;b;c\r\n0;1;2,5\r\n3;0,125;100\r\n\r\n", GRID)
        self.assert_reads("0\t1\t2.5\n3\t0.125\t100".encode("utf-16"), GRID)
        for header in b"0m,1m,2m", b"0-1,1-2,2-3", b"#A,B,C", b"#GRID", b"1.5.2024":
            self.assert_reads(header + b"\n0,1,2.5\n3,0.125,100\n", GRID)

    def test_bad_csv_is_refused_with_its_place(self):
        for content, message in [
            (b"", "0 rows of numbers; expected 2"),
            (b"1,2,3\n", "1 row of numbers; expected 2"),
            (b"1,2,3\n4,5,6\n\n7,8,9\n", "line 4: one row too many"),
            (b"1,2\n3,4\n5,6\n", "line 1: 2 values; expected 3"),
            (b"1,2,3\n4,-0.5,6\n", "line 2, column 2: the value is -0.5"),
            (b"1,2,3\n4,5,nan\n", "line 2, column 3"),
            (b"#N/A,#N/A,#N/A\n1,2,3\n4,5,6\n", 'line 1, column 1: "#N/A"'),
            (b"a;b;c\nnan;nan;nan\n1;2;3\n4;5;6\n", 'line 2, column 1: "nan"'),
            (b"1e999 1.2.3 4..5\n1 2 3\n4 5 6\n", 'line 1, column 1: "1e999"'),
            (b"1\t2\t3\n####\t0\t0\n4\t5\t6\n", 'line 2, column 1: "####"'),
            (b"1O,2O,3O\n4,5,6\n", "line 1 is read as a header, which leaves 1 row of numbers"),
            (b"1,2,1e999\n4,5,6\n", "line 1, column 3"),
        ]:
            with self.subTest(content):
                self.assert_refused(content, message)

    def test_bad_arrays_are_refused_with_the_cause(self):
        for array, message in [
            (GRID.T, "shape is (3, 2); expected (2, 3)"),
            (GRID.ravel(), "shape is (6,)"),
            (GRID[:, :, None], "shape is (2, 3, 1)"),
            (np.array(1.0), "shape is ()"),
            (np.asfortranarray(np.where(GRID == 3, np.nan, GRID)), "cell [1, 0] is NaN"),
            (np.where(GRID == 1, np.inf, GRID), "cell [0, 1] is infinity"),
            (np.where(GRID == 100, -7, GRID).astype(">i2"), "cell [1, 2] is -7"),
            (GRID.astype(complex), "type is '<c16'"),
            (GRID.astype(object), "type is '|O'"),
            (np.zeros(GRID.shape, [("a", float)]), "type is a record"),
        ]:
            with self.subTest(message):
                self.assert_refused(npy_bytes(array), message)

    def test_damaged_npy_is_refused(self):
        whole = npy_bytes(GRID)
        archive = io.BytesIO()
        np.savez(archive, GRID)
        for content, message in [
            (whole[:7], "ends within its header"),
            (whole[:60], "ends within its header"),
            (whole[:-1], "47 bytes of data; its shape and type need 48"),
            (whole + whole, "bytes of data"),
            (whole[:6] + b"\x09" + whole[7:], "version is 9"),
            (whole[:6] + b"\0" + whole[7:], "version is 0"),
            (whole.replace(b"<f8", b"?f8"), "type is '?f8'"),
            (whole.replace(b"<f8", b"<f2"), "type is '<f2'"),
            (whole.replace(b"(2, 3)", b"(2, 4)"), "shape is (2, 4)"),
            (whole.replace(b"(2, 3)", b"(2, x)"), "shape is (2, x)"),
            (whole.replace(b"descr", b"other"), "no descr"),
            (whole.replace(b"shape", b"other"), "no shape"),
            (whole.replace(b"False", b"Maybe"), "fortran_order"),
            (archive.getvalue(), ".npz"),
        ]:
            with self.subTest(message):
                self.assert_refused(content, message)


if __name__ == "__main__":
    unittest.main()
