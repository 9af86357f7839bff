"""Measures `darn class` on a folder of submissions: time, a rerun, scale, kills and shards.

Usage: class.py SUBMISSIONS [--only MEASURE...] -- OPTIONS, where OPTIONS go to `darn class` and
include --tests. docs/figures.md has the method.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MEASURES = ["scale", "kills", "shards"]


@dataclass
class Bench:
    darn: Path
    submissions: Path
    options: list[str]
    scratch: Path

    def command(self, out: str, submissions: Path | None = None) -> list[str]:
        folders = [str(submissions or self.submissions), "--out", str(self.scratch / out)]
        return [str(self.darn), "class", *folders, *self.options, "--format", "json"]

    def run(self, command: list[str]) -> dict[str, Any]:
        """Its answer, with the wall time and the peak memory of its largest process."""
        peak = self.scratch / "peak"
        start = time.monotonic()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", str(peak), *command], stdout=subprocess.PIPE, check=True
        )
        answer: dict[str, Any] = json.loads(done.stdout)
        return answer | {"wall": time.monotonic() - start, "peak": int(peak.read_text()) / 1024}

    def results(self, out: str) -> list[dict[str, Any]]:
        document = json.loads((self.scratch / out / "results.json").read_text())
        return list(document["submissions"])

    def compare(self, out: str) -> str:
        pairs = list(zip(self.results("first"), self.results(out), strict=True))
        different = [(left, right) for left, right in pairs if left != right]
        timed = sum(left["timed_out"] or right["timed_out"] for left, right in different)
        marks = sum(left["passed"] != right["passed"] for left, right in different)
        return (
            f"{len(different)} of {len(pairs)} results differ from the first run's"
            f" ({timed} of them ran out of time; {marks} differ in marks)"
        )


def show(label: str, answer: dict[str, Any]) -> None:
    print(
        f"{label}: {answer['total']} submissions, {answer['examined']} examined,"
        f" {answer['wall']:.2f} s, largest process {answer['peak']:.0f} MB",
        flush=True,
    )


def copy_class(bench: Bench, entries: list[Path], copies: int) -> Path:
    """Each copy has a name of its own, and each folder a file of its own, so none shares work."""
    folder = bench.scratch / f"copies-{copies}"
    folder.mkdir()
    for entry in entries:
        for copy in range(copies):
            target = folder / f"{copy}-{entry.name}"
            if entry.is_dir():
                shutil.copytree(entry, target, symlinks=True)
                (target / "copy.txt").write_text(target.name)
            else:
                shutil.copy(entry, target)
    return folder


def measure_scale(bench: Bench) -> None:
    entries = sorted(bench.submissions.iterdir())
    tenth = random.Random(1).sample(entries, max(1, len(entries) // 10))
    walls = []
    for copies in [1, 10]:
        command = bench.command(f"scale-{copies}", copy_class(bench, tenth, copies))
        answer = bench.run(command)
        walls.append(answer["wall"])
        show(f"a tenth of the class x{copies}", answer)
        show("  again, which is the main process alone", bench.run(command))
    print(f"ten times the submissions take {walls[1] / walls[0]:.1f} times as long")


def measure_kills(bench: Bench, whole_seconds: float) -> None:
    chance = random.Random(1)
    kills = 0
    for _ in range(20):
        with subprocess.Popen(bench.command("killed"), stdout=subprocess.DEVNULL) as process:
            try:
                process.wait(chance.uniform(0, whole_seconds / 12))
            except subprocess.TimeoutExpired:
                process.kill()
                kills += 1
    show(f"resumed after {kills} kills", bench.run(bench.command("killed")))
    print(f"  {bench.compare('killed')}")


def measure_shards(bench: Bench) -> None:
    for shard in range(1, 5):
        bench.run([*bench.command("merged"), "--shard", f"{shard}/4"])
    show("merging 4 shards", bench.run([*bench.command("merged"), "--merge"]))
    print(f"  {bench.compare('merged')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=Path("build/darn"))
    parser.add_argument("--only", nargs="*", choices=MEASURES, default=MEASURES)
    parser.add_argument("submissions", type=Path)
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    arguments = parser.parse_args(sys.argv[1:split])
    with tempfile.TemporaryDirectory() as scratch:
        options = sys.argv[split + 1 :]
        bench = Bench(arguments.darn.resolve(), arguments.submissions, options, Path(scratch))
        first = bench.run(bench.command("first"))
        show("first run", first)
        results = bench.results("first")
        patched = sum(result.get("patch", {}).get("whole", False) for result in results)
        timed_out = sum(result["timed_out"] for result in results)
        print(f"  {first['counts']}; {patched} patched, {timed_out} ran out of time")
        show("again", bench.run(bench.command("first")))
        if "scale" in arguments.only:
            measure_scale(bench)
        if "kills" in arguments.only:
            measure_kills(bench, first["wall"])
        if "shards" in arguments.only:
            measure_shards(bench)


if __name__ == "__main__":
    main()
