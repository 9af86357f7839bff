"""Measures darn's start-up, its speed beside gcc -O0 and Valgrind, and the memory of a repair."""

import argparse
import json
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
Command = Sequence[str | Path]


def output_of(command: Command) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def line_of(command: Command) -> str:
    return shlex.join(map(str, command))


def median_seconds(lines: Sequence[str], runs: int, scratch: Path) -> list[float]:
    """Times lines of shell, which must all print the same. hyperfine subtracts the shell's start."""
    if len({output_of(["sh", "-c", line]) for line in lines}) != 1:
        raise SystemExit(f"These print different results: {lines}")
    export = scratch / "times.json"
    options: Command = ["--runs", "1", "--style", "none", "--export-json", export]
    # The lines take turns, so that a change in the machine's load falls on all alike.
    turns = list(lines) * runs
    subprocess.run(["hyperfine", *options, *turns], check=True, stderr=subprocess.DEVNULL)
    times = [result["median"] for result in json.loads(export.read_text())["results"]]
    return [statistics.median(times[first :: len(lines)]) for first in range(len(lines))]


def measure_start(darn: Path, scratch: Path) -> None:
    source = HERE.parent / "examples/clock/clock.c"
    binary = scratch / "clock"
    given = " < " + line_of([source.parent / "tests/2.in"])
    compiled = line_of(["gcc", "-O0", source, "-o", binary]) + " && " + line_of([binary]) + given
    checked, native = median_seconds(
        [line_of([darn, "run", source]) + given, compiled], 40, scratch
    )
    print(f"A small program: darn run {checked * 1000:.1f} ms, ", end="")
    print(f"gcc's compile and run {native * 1000:.1f} ms: {native / checked:.1f} times faster\n")


def measure_kernels(darn: Path, scratch: Path) -> None:
    print(f"{'Kernel':<16}{'gcc -O0':>10}{'darn run':>20}{'Valgrind':>20}")
    ratios: list[list[float]] = []
    for source in sorted(HERE.glob("kernels/*.c")):
        binary = scratch / source.stem
        output_of(["gcc", "-O0", source, "-o", binary])
        checked: Command = [darn, "run", source, "--timeout", "100"]
        lines = [line_of([binary]), line_of(checked), line_of(["valgrind", "--quiet", binary])]
        native, *others = median_seconds(lines, 5, scratch)
        ratios.append([seconds / native for seconds in others])
        cells = "".join(f"{seconds:>10.3f} s {seconds / native:>6.1f}x" for seconds in others)
        print(f"{source.stem:<16}{native:>8.3f} s{cells}", flush=True)
    means = "".join(f"{statistics.geometric_mean(column):>19.1f}x" for column in zip(*ratios))
    print(f"{'Geometric mean':<26}{means}\n")


def measure_memory(darn: Path, scratch: Path) -> None:
    source = HERE / "grades/grades.c"
    export = scratch / "memory.txt"
    fix: Command = [darn, "fix", source, "--format", "json"]
    answer = json.loads(output_of(["time", "--format", "%M %e", "--output", export, *fix]))
    kilobytes, seconds = export.read_text().split()
    print(f"darn fix on {len(source.read_text().splitlines())} lines: {answer['status']} ", end="")
    print(f"in {seconds} s, with a peak of {int(kilobytes) * 1024 / 1e6:.0f} MB resident")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=HERE.parent / "build/darn")
    darn = parser.parse_args().darn.resolve()
    print("Median wall times of whole processes, start-up included.\n")
    with tempfile.TemporaryDirectory(prefix="darn-bench-") as scratch:
        for measure in (measure_start, measure_kernels, measure_memory):
            measure(darn, Path(scratch))


if __name__ == "__main__":
    main()
