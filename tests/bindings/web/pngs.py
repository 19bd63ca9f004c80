"""Writes PNG files of each kind to a folder, each with NAME.rgba, its pixels as Pillow reads them."""
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

folder = Path(sys.argv[1])
noise = np.random.default_rng(1).integers(0, 256, (11, 13, 4), dtype=np.uint8)
source = Image.fromarray(noise, "RGBA")
for mode in ("1", "L", "LA", "RGB", "RGBA"):
    source.convert(mode).save(folder / f"{mode}.png")
for bits in (1, 2, 4, 8):
    source.quantize(2**bits).save(folder / f"palette{bits}.png", bits=bits)
source.convert("RGB").save(folder / "keyed.png", transparency=tuple(int(c) for c in noise[0, 0, :3]))


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


# Pillow writes neither interlaced files nor 16-bit colour. The rows take each filter in turn.
passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
rows = [row for x, y, dx, dy in passes for row in noise[y::dy, x::dx]]
data = b"".join(bytes([i % 5]) + np.repeat(row, 2).tobytes() for i, row in enumerate(rows))
header = struct.pack(">IIBBBBB", 13, 11, 16, 6, 0, 0, 1)
(folder / "interlaced.png").write_bytes(
    b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))

for path in folder.glob("*.png"):
    path.with_suffix(".rgba").write_bytes(Image.open(path).convert("RGBA").tobytes())
