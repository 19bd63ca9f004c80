"""What is compared with what, and the ratio that each comparison aims at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Own:
    """A key of `sillage bench`."""

    key: str

    @property
    def prefix(self) -> str:
        """What to ask for. The gallery's figures all come from one long run."""
        return "gallery_ns_" if self.key.startswith("gallery_ns_") else self.key

    @property
    def unit(self) -> str:
        return next(word for word in self.key.split("_") if word in ("ns", "us", "ms"))


@dataclass(frozen=True)
class Love:
    """A run of love/main.lua."""

    mode: str
    count: int
    size: int = 8


@dataclass(frozen=True)
class NumPy:
    """A run of a script in this folder, whose `mass` must be the figure `mass_key` of Sillage."""

    script: str
    mass_key: str


Work = Own | Love | NumPy


@dataclass(frozen=True)
class Row:
    work: str
    own: Own
    against: str
    peer: Work
    target: float
    avx2_target: float | None = None
    is_cost: bool = False  # The ratio is Sillage's time over the peer's, and the target its most.


def faster(work: str, key: str, against: str, peer: Work, *targets: float) -> Row:
    return Row(work, Own(key), against, peer, *targets)


def costs(work: str, key: str, against: str, peer_key: str, *targets: float) -> Row:
    return Row(work, Own(key), against, Own(peer_key), *targets, is_cost=True)


UPDATE, BUILD, FRAME = "LÖVE's update", "LÖVE's update and draw", "LÖVE on llvmpipe"
FACE_FORM, ONE_THREAD = "the face form in plain C", "one thread"

ROWS = [
    faster("vertices, the gallery's median effect", "gallery_ns_median", BUILD, Love("build", 5_000), 6, 4),
    faster("vertices, the gallery's worst effect", "gallery_ns_worst", BUILD, Love("build", 5_000), 2, 1.5),
    faster("two samples, 100,000", "sample_ns_100k", UPDATE, Love("update", 100_000), 15, 9),
    faster("two samples, 1,000,000", "sample_ns_1m", UPDATE, Love("update", 1_000_000), 20, 12),
    faster("vertices, 5,000", "quads_ns_5k", BUILD, Love("build", 5_000), 10, 7),
    faster("vertices, 100,000", "quads_ns_100k", BUILD, Love("build", 100_000), 25, 18),
    faster("vertices, 1,000,000", "quads_ns_1m", BUILD, Love("build", 1_000_000), 35, 22),
    costs("vertices, 10,000,000", "quads_huge_ns_10m", "1,000,000", "quads_ns_1m", 1.2),
    costs("vertices in WORLD space", "quads_world_ns_100k", "LOCAL", "quads_ns_100k", 1.25),
    costs("with curves, variation, noise, flipbook", "quads_rich_ns_100k", "none of them",
          "quads_ns_100k", 2.5),
    faster("with curves, variation, noise, flipbook", "quads_rich_ns_100k", BUILD,
           Love("build", 100_000), 8),
    faster("with radial and tangential acceleration", "quads_pushed_ns_100k", "LÖVE with the same",
           Love("pushed", 100_000), 2),
    costs("with radial and tangential acceleration", "quads_pushed_ns_100k", "neither",
          "quads_ns_100k", 2.5),
    faster("vertices, 100,000 among 200 colliders", "collide_ns_200", BUILD, Love("build", 100_000), 8, 5),
    costs("among 2,000 colliders", "collide_ns_2k", "200", "collide_ns_200", 1.5),
    costs("a seek of a year among colliders", "collide_seek_ms_year", "one of a lifetime",
          "collide_seek_ms_lifetime", 1.2),
    costs("8 ticks back and played again", "collide_rollback_ms", "one tick", "collide_tick_ms", 12),
    costs("vertices of 1,000 systems of 100", "systems_quads_ns_1000x100", "one of 100,000",
          "quads_ns_100k", 2),
    costs("vertices of 4,000 systems of 12", "systems_quads_ns_4000x12", "one of 100,000",
          "quads_ns_100k", 1.7),
    costs("500 trails' state saved and restored", "game_trails_state_us", "their update",
          "game_trails_update_us", 5),
    costs("vertices at quality 0.1", "game_tenth_ns_100k", "quality 1", "game_plain_ns_100k", 0.25),
    costs("with a tint and a turned camera", "game_styled_ns_100k", "neither", "game_plain_ns_100k", 1.1),
    costs("a seek of a year", "seek_us_year", "one of a lifetime", "seek_us_lifetime", 1.5),
    faster("frame, 100,000 of 8 pixels", "frame_ms_100k_8px", FRAME, Love("frame", 100_000), 18, 15),
    faster("frame, 5,000 of 64 pixels", "frame_ms_5k_64px", FRAME, Love("frame", 5_000, 64), 10, 7),
    faster("frame, 100,000 of 8 pixels", "frame_ms_100k_8px", ONE_THREAD,
           Own("frame_one_thread_ms_100k_8px"), 1.7),
    faster("frame, 5,000 of 64 pixels", "frame_ms_5k_64px", ONE_THREAD,
           Own("frame_one_thread_ms_5k_64px"), 1.7),
    costs("an edit, 100,000", "studio_edit_ms_100k", "an ordinary frame", "studio_frame_ms_100k", 2),
    costs("a jump in time, 100,000", "studio_jump_ms_100k", "an ordinary frame",
          "studio_frame_ms_100k", 2),
    faster("transport, 40 × 26", "field_ns_40x26", FACE_FORM, Own("field_plain_ns_40x26"), 12, 7),
    faster("transport, 512 × 512", "field_ns_512", FACE_FORM, Own("field_plain_ns_512"), 8, 7),
    costs("transport, 4096 × 4096", "field_ns_4096", "memcpy", "field_copy_ns_4096", 0.5, 0.7),
    faster("transport, 4096 × 4096, all cores", "field_threads_ns_4096", ONE_THREAD,
           Own("field_ns_4096"), 1.7),
    costs("transport after 40,000 ticks of decay", "field_decayed_ns_40x26", "a fresh field",
          "field_ns_40x26", 1.1),
    costs("transport with walls and wind per face", "field_walls_ns_512", "the plain kernel",
          "field_box_ns_512", 2),
    costs("the same with a diffusion for each cell", "field_walls_grid_ns_512", "one diffusion",
          "field_walls_ns_512", 4),
    costs("the same with limited advection", "field_walls_limited_ns_512", "upwind",
          "field_walls_ns_512", 14),
    costs("the wind round walls, a cell, 1024 × 1024", "field_settle_cell_ns_1024", "256 × 256",
          "field_settle_cell_ns_256", 1.2),
    faster("Gray–Scott, 512 × 512", "field_gray_scott_ms_512", "the same scheme in plain C",
           Own("field_gray_scott_plain_ms_512"), 6),
    faster("Gray–Scott, 512 × 512", "field_gray_scott_ms_512", "plain C with its equations written out",
           Own("field_gray_scott_written_out_ms_512"), 6),
    faster("Gray–Scott, 512 × 512", "field_gray_scott_ms_512", "the same scheme in NumPy",
           NumPy("gray_scott.py", "field_gray_scott_mass"), 6),
]
