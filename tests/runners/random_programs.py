"""Checks that darn agrees with gcc on programs from Csmith, which have no undefined behaviour."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import common
from common import Failure

HEADERS = "-I/usr/include/csmith"
NATIVE_SECONDS = 1


def check(darn: Path, seed: int, folder: Path) -> bool:
    """Returns false for a program that runs too long to compare, as about one in ten does."""
    made = common.execute(["csmith", "--seed", str(seed), "--output", "random.c"], folder)
    if made.status:
        raise Failure(f"csmith failed:\n{made.stdout}{made.stderr}")
    binary = common.build_with_gcc(["random.c", HEADERS], folder)
    try:
        # With the argument 1 it prints a checksum after each variable, which locates a difference.
        native = common.execute([binary, "1"], folder, seconds=NATIVE_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    run = [str(darn), "run", "random.c", HEADERS, "--timeout", "100", "--", "1"]
    common.require_agreement(native, common.execute(run, folder))
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=common.ROOT / "build/darn")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    agreed = failures = 0
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory(prefix="darn-test-") as folder:
            try:
                agreed += check(options.darn.resolve(), seed, Path(folder))
            except Failure as failure:
                print(f"csmith --seed {seed}: {failure}", flush=True)
                failures += 1
    print(f"{agreed} agree, {failures} differ, {options.count - agreed - failures} run too long")
    return failures > 0 or agreed == 0


if __name__ == "__main__":
    sys.exit(main())
