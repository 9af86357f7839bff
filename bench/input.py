"""Measures `darn input`: the coverage of mended inputs, and the repair rate by probes and jobs.

Each line of a data file is a JSON object with the program's `source`, the `bad` input and the list
of those `meant`; `file` is "prog.py" for Python, and is left out for C.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def mend(options: argparse.Namespace, case: Record, typed: str, probes: int, jobs: int) -> Record:
    name = case.get("file", "prog.c")
    subject = ["--", options.python, name] if name.endswith(".py") else [name]
    words = ["--stdin=typed.txt", "--format=json", f"--probes={probes}", f"--jobs={jobs}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(case["source"], errors="surrogateescape")
        Path(folder, "typed.txt").write_text(typed, errors="surrogateescape")
        done = subprocess.run(
            [options.darn, "input", *words, *subject], cwd=folder, capture_output=True
        )
    answer: Record = json.loads(done.stdout)
    return answer


def report_coverage(options: argparse.Namespace, cases: list[Record]) -> None:
    pairs = []
    for case in cases:
        mended = mend(options, case, case["bad"], 1000, 1)
        meant = mend(options, case, case["meant"][0], 1, 1)
        if (mended["status"], meant["status"]) == ("fixed", "nothing-to-fix"):
            counts = (mended["coverage"], meant["coverage"])
            pairs.append([count["covered"] / count["statements"] for count in counts])
    ours, theirs = (statistics.mean(side) for side in zip(*pairs))
    kept = statistics.mean(mended >= 0.75 * meant for mended, meant in pairs)
    print(f"  coverage in {len(pairs)} cases: mended {ours:.1%}, meant {theirs:.1%};")
    print(f"  {kept:.1%} reach three quarters of the meant input's")


def report_rates(options: argparse.Namespace, cases: list[Record]) -> None:
    for jobs in options.jobs:
        for probes in options.probes:
            answers = [mend(options, case, case["bad"], probes, jobs) for case in cases]
            seconds = [answer["seconds"] for answer in answers if answer["status"] == "fixed"]
            median = statistics.median(seconds) if seconds else float("nan")
            rate = len(seconds) / len(cases)
            print(f"  {jobs} jobs, {probes:4} probes: {rate:6.1%} mended, median {median:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--darn", type=lambda path: Path(path).resolve(), default="build/darn")
    parser.add_argument("--python", default="/usr/bin/python3")
    parser.add_argument("--probes", type=int, nargs="+", default=[2, 5, 20, 200])
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 2, 4])
    options = parser.parse_args()
    for path in options.data:
        cases = [json.loads(line) for line in path.read_text().splitlines()]
        print(f"{path.stem}: {len(cases)} cases")
        report_coverage(options, cases)
        report_rates(options, cases)


if __name__ == "__main__":
    main()
