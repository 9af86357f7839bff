"""Measures the search: candidates a second, two threads against one, and a long run."""

import argparse
import json
import re
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from reconstruction import directives, with_bug

HERE = Path(__file__).resolve().parent
SEARCH_SECONDS = 6
Command = Sequence[str | Path]


@dataclass
class Timed:
    output: str
    wall: float
    processor: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: Command, given: str = "") -> Timed:
    wall, processor = time.monotonic(), processor_seconds()
    output = subprocess.run(command, input=given, text=True, capture_output=True).stdout
    return Timed(output, time.monotonic() - wall, processor_seconds() - processor)


def hopeless_task(scratch: Path) -> Path:
    """The grades program, with each test's expected output given to the next: nothing fits all."""
    folder = shutil.copytree(HERE / "grades", scratch / "grades")
    paths = sorted(folder.glob("tests/*.out"))
    outputs = [path.read_text() for path in paths]
    for path, output in zip(paths, outputs[1:] + outputs[:1]):
        path.write_text(output)
    return Path(folder, "grades.c")


def mutants(source: str) -> Iterator[str]:
    for found in re.finditer(r" (<|>|==|!=) ", source):
        for operator in ("<=", ">="):
            yield source[: found.start(1)] + operator + source[found.end(1) :]


def compiled_rates(source: Path) -> Iterator[tuple[str, float]]:
    """Candidates a second where each is compiled, and run on one test only."""
    given = min(source.parent.glob("tests/*.in")).read_text()
    mutant, binary = source.with_name("mutant.c"), source.with_name("mutant")
    ways: dict[str, list[Command]] = {
        "tcc -run": [["tcc", "-run", mutant]],
        "gcc -O0": [["gcc", "-O0", "-w", mutant, "-o", binary], [binary]],
    }
    for name, commands in ways.items():
        seconds, printed = [], False
        for text in mutants(source.read_text()):
            mutant.write_text(text)
            runs = [timed(command, given) for command in commands]
            seconds.append(sum(run.processor for run in runs))
            printed |= bool(runs[-1].output)
        if not printed:
            raise SystemExit(f"{name} ran no candidate")
        yield name, len(seconds) / sum(seconds)


def search(darn: Path, source: Path, jobs: int) -> tuple[int, Timed]:
    """Later candidates are cheaper, so each run gets the processor time to reach the same ones."""
    options = ["--jobs", str(jobs), "--timeout", str(SEARCH_SECONDS / jobs), "--format", "json"]
    run = timed([darn, "fix", source, *options])
    answer = json.loads(run.output)
    if not answer["timed_out"]:
        raise SystemExit("The search was meant to use all of its time")
    return answer["candidates"], run


def measure_candidates(darn: Path, scratch: Path) -> None:
    source = hopeless_task(scratch)
    (count, alone), (shared_count, shared) = (search(darn, source, jobs) for jobs in (1, 2))
    rate = count / alone.processor
    print(f"Candidates a second of processor time, on {source.name}")
    print(f"  {'darn fix':<10}{rate:>9,.0f}")
    for name, other in compiled_rates(source):
        print(f"  {name:<10}{other:>9,.0f}   darn is {rate / other:,.0f} times faster")
    gain = (shared_count / shared.wall) / (count / alone.wall)
    print(f"Two threads try them {gain:.2f} times as fast as one ", end="")
    print(f"(cores kept busy: {shared.processor / shared.wall:.2f} ", end="")
    print(f"against {alone.processor / alone.wall:.2f})\n")


def measure_long_run(darn: Path, scratch: Path) -> None:
    right = HERE / "repair/long_run.c"
    source = right.read_text()
    given = directives("input", source)[0]
    line = source[: source.index("printf")].count("\n") + 1
    total = timed([darn, "run", right], given).output.strip()
    wrong = scratch / right.name
    print("A manipulation 100,000 steps into a run")
    for bug in directives("bug", source):
        wrong.write_text(with_bug(source, bug))
        run = timed([darn, "fix", wrong, f"--at={line}", f"--set=total={total}", "--apply"], given)
        verdict = "the wanted fix" if wrong.read_text() == source else "not the wanted fix"
        print(f"  {bug:<36}{run.wall:>6.2f} s ({run.processor:.2f} s of processor)  {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=HERE.parent / "build/darn")
    darn = parser.parse_args().darn.resolve()
    with tempfile.TemporaryDirectory(prefix="darn-bench-") as scratch:
        for measure in (measure_candidates, measure_long_run):
            measure(darn, Path(scratch))


if __name__ == "__main__":
    main()
