"""Tries the faults one at a time on a copy of the tree: hunt.py ROOT FOLDER [TEXT...]."""

import os
import re
import subprocess
import sys
from pathlib import Path

from faults import Fault, read_faults

# The kernels' speed hardly matters here, and the time to compile them does.
OPTIONS = ("-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-O1", "-DSILLAGE_BUILD_TESTS=ON",
           "-DSILLAGE_BUILD_PROGRAM=OFF", "-DSILLAGE_INSTALL=OFF")
COPIED = ("CMakeLists.txt", "assets", "cmake", "presets", "src", "tests")
LONGEST_TEST_SECONDS = 300


class BuildError(Exception):
    pass


def files_of(tree: Path) -> set[Path]:
    paths = (path for top in COPIED for path in (tree / top, *(tree / top).rglob("*")))
    return {path.relative_to(tree) for path in paths if path.is_file()}


def mirror(root: Path, copy: Path) -> None:
    """Writes only what differs, so that a second run builds little."""
    originals = files_of(root)
    for stale in files_of(copy) - originals:
        (copy / stale).unlink()
    for name in originals:
        content = (root / name).read_bytes()
        if not (copy / name).exists() or (copy / name).read_bytes() != content:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)


def cmake(copy: Path, *arguments: str) -> None:
    done = subprocess.run(["cmake", *arguments], cwd=copy, capture_output=True, text=True)
    if done.returncode != 0:
        raise BuildError(done.stdout + done.stderr)


def first_failure(copy: Path, tests: list[str]) -> str | None:
    for test in tests:
        target = "test_" + test.replace("/", "_")
        cmake(copy, "--build", "build", "--parallel", str(os.cpu_count()), "--target", target)
        folder = copy / "build/tests" / Path(test).parent
        done = subprocess.run([folder / target], cwd=folder, capture_output=True, text=True,
                              timeout=LONGEST_TEST_SECONDS)
        if done.returncode != 0:
            case = re.search(r"\[  FAILED  \] (\w+)$", done.stdout + done.stderr, re.MULTILINE)
            return f"{test}: {case[1] if case else f'exit status {done.returncode}'}"
    return None


def try_fault(copy: Path, fault: Fault) -> bool:
    """Prints what became of it, and returns whether it was caught."""
    file = copy / fault.file
    right = file.read_text()
    catcher = None
    try:
        file.write_text(fault.applied_to(right))
        catcher = first_failure(copy, fault.tests)
        outcome = f"caught by {catcher}" if catcher else "SURVIVED"
    except ValueError as error:
        outcome = f"DOES NOT APPLY: {error}"
    except BuildError as error:
        outcome = f"DOES NOT COMPILE:\n{error}"
    except subprocess.TimeoutExpired as error:
        outcome = f"NO VERDICT: {error}"
    finally:
        file.write_text(right)
    print(f"{fault.group}: {fault.name}\n    {outcome}", flush=True)
    return catcher is not None


def main() -> int | str:
    root, copy, texts = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or [""]
    faults = [f for f in read_faults() if any(text in f"{f.group}: {f.name}" for text in texts)]
    if not faults:
        return f"No fault has {' or '.join(map(repr, texts))} in its group or name."
    mirror(root, copy)
    try:
        cmake(copy, "-B", "build", *OPTIONS)
        failure = first_failure(copy, sorted({test for fault in faults for test in fault.tests}))
    except BuildError as error:
        return f"The tree does not build:\n{error}"
    if failure:
        return f"A test fails without any fault: {failure}"
    caught = sum(try_fault(copy, fault) for fault in faults)
    print(f"{caught} of {len(faults)} faults caught")
    return 0 if caught == len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
