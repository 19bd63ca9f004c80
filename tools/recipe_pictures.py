#!/usr/bin/python3
"""Compiles and runs the C of docs/recipes.md, and saves what it draws as that page's pictures.

Needs Pillow, a C compiler, the built libraries and a display with OpenGL, such as xvfb-run's.

A recipe is a picture whose title gives its moment, then any JSON, which is the file of the art
folder that has the picture's name, and then its C. The comments "Each step:" and "Each frame:" or
"When ...:" divide that. The picture without any C is of the shooter.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from contact_sheet import ROOT, program_from_arguments
from PIL import Image

PAGE = ROOT / "docs/recipes.md"
SHOOTER = ROOT / "docs/examples/shooter"
PICTURE = re.compile(r'!\[[^]]*\]\((images/recipes/\S+) "([\d.]+) s( on the floor)?"\)')
DEFAULT_FRAME = "sil_sdl_draw_pool(painter, pool, alpha, view, &error);"


@dataclass
class Recipe:
    picture: Path
    seconds: str
    shows_floor: bool
    effect: str
    code: str

    def statements(self) -> str:
        if not self.code:
            return f'play_shooter({self.seconds}); end_picture("{self.picture.stem}.bmp");\n'
        rest, frame = [*re.split(r"// (?:Each frame|When .*):", self.code), DEFAULT_FRAME][:2]
        once, _, step = rest.partition("// Each step:")
        return f"""{{
            begin_recipe();
            {once}
            while (next_step({self.seconds})) {{
                {step}
                sil_pool_update(pool, now);
            }}
            begin_frame({int(self.shows_floor)});
            {frame}
            end_picture("{self.picture.stem}.bmp");
        }}\n"""


def fenced(language: str, text: str) -> str:
    return "".join(re.findall(f"```{language}\n(.*?)```", text, re.DOTALL))


def read_page() -> tuple[str, list[Recipe]]:
    """The functions that all recipes share, and the recipes."""
    shared, recipes = "", []
    for section in re.split(r"^##+ ", PAGE.read_text("utf-8"), flags=re.MULTILINE):
        if match := PICTURE.search(section):
            recipes.append(Recipe(PAGE.parent / match[1], match[2], bool(match[3]),
                                  fenced("json", section), fenced("c", section)))
        else:
            shared += fenced("c", section)
    return shared, recipes


def run_recipes(build: Path, environment: dict[str, str]) -> list[tuple[Recipe, Image.Image, str]]:
    """Each recipe, with what it drew and what it printed."""
    shared, recipes = read_page()
    body = "".join(recipe.statements() for recipe in recipes)
    sources = [SHOOTER / name for name in ("game.c", "effects.c", "draw.c")]
    libraries = [build / "src/io/libsillage_io.a", build / "src/sdl/libsillage_sdl.a",
                 build / "libsillage_core.a"]
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libcjson", "SDL2_image"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(SHOOTER / "art", folder / "art")
        for recipe in recipes:
            if recipe.effect:
                (folder / f"art/{recipe.picture.stem}.json").write_text(recipe.effect, "utf-8")
        (folder / "recipes.c").write_text(
            f'#include "recipe_stage.inc"\n{shared}int main(void) {{ open_stage(); {body} }}\n',
            "utf-8")
        subprocess.run([environment.get("CC", "cc"), "-std=c11", "-Wall", "-Wextra", "-Werror",
                        "-DSDL_DISABLE_IMMINTRIN_H", f"-I{ROOT}/src/include", f"-I{ROOT}/tools",
                        f"-I{SHOOTER}", "recipes.c", *sources, *libraries,
                        *shlex.split(flags.decode()), "-lm", "-o", "recipes"],
                       cwd=folder, check=True)
        output = subprocess.check_output([folder / "recipes"], cwd=folder, env=environment,
                                         text=True)
        return [(recipe, Image.open(folder / f"{recipe.picture.stem}.bmp").convert("RGB"), printed)
                for recipe, printed in zip(recipes, output.split("\f"))]


def main() -> None:
    build = program_from_arguments(__doc__).parent
    for recipe, image, printed in run_recipes(build, dict(os.environ)):
        recipe.picture.parent.mkdir(exist_ok=True)
        image.save(recipe.picture, quality=90, method=6)
        print(printed, end="")


if __name__ == "__main__":
    main()
