"""Measures what regression awareness costs and gains, and repair by formula beside the search.

CASES holds a folder for each faulty program, with `prog.c`, its `tests`, more tests in `hidden`,
and the numbers of its faulty lines in `lines.txt`.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def ask(darn: Path, case: Path, *words: str) -> Record:
    """darn's answer, with the processor time that it took as `cpu`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(darn), *words, "prog.c", "--format", "json", "--jobs", "1"]
    answer: Record = json.loads(subprocess.run(command, cwd=case, stdout=subprocess.PIPE).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    answer["cpu"] = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return answer


def examined(answer: Record, wanted: set[int]) -> tuple[float, float]:
    """Lines read up to the first wanted one: with ties in any order, and in the worst."""
    scores = {suspect["line"]: suspect["score"] for suspect in answer["suspects"]}
    best = max(scores.get(line, 0) for line in wanted)
    above = sum(score > best for score in scores.values())
    tied = [line in wanted for line, score in scores.items() if score == best]
    return above + 1 + tied.count(False) / (1 + tied.count(True)), above + 1 + tied.count(False)


def first_patch_is_right(darn: Path, case: Path, answer: Record) -> bool:
    if answer["status"] != "fixed":
        return False
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(case / "prog.c", scratch)
        diff = answer["patches"][0]["diff"].encode()
        subprocess.run(["patch", "-s", "--binary", "prog.c"], input=diff, cwd=scratch, check=True)
        command = [str(darn), "test", "prog.c", "--tests", str(case / "hidden")]
        return subprocess.run(command, cwd=scratch, capture_output=True).returncode == 0


def solver_figures(answer: Record) -> Record:
    solver = answer.get("solver", {})
    return {"terms": solver.get("terms"), "solving": solver.get("seconds"), "cpu": answer["cpu"]}


def measure_ranking(darn: Path, case: Path) -> dict[str, Record]:
    faulty = set(map(int, (case / "lines.txt").read_text().split()))
    rankings = {
        method: ask(darn, case, "locate", "--method", method, "--explain")
        for method in ("maxsat", "regression", "auto")
    }
    patchable = [each["line"] for each in rankings["auto"]["suspects"] if each["signals"]["patch"]]
    figures = {}
    for method, answer in rankings.items():
        average, worst = examined(answer, faulty)
        ranks = [examined(answer, {line})[0] for line in patchable]
        figures[method] = {
            "examined": average,
            "worst": worst,
            "patchable": statistics.mean(ranks) if ranks else None,
            **solver_figures(answer),
        }
    return figures


def measure_repair(darn: Path, case: Path) -> dict[str, Record]:
    figures = {}
    for method in ("formula", "summaries", "search"):
        answer = ask(darn, case, "fix", "--method", method)
        figures[method] = {
            "fixed": answer["status"] == "fixed",
            "right": first_patch_is_right(darn, case, answer),
            **solver_figures(answer),
        }
    return figures


def summary(name: str, values: list[float]) -> str:
    if isinstance(values[0], bool):
        return f"{name} {sum(values)} of {len(values)}"
    is_cost = name in ("terms", "solving", "cpu")
    return f"{name} {statistics.median(values) if is_cost else statistics.mean(values):.4g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["ranking", "repair"])
    parser.add_argument("cases", type=Path)
    parser.add_argument("--darn", type=Path, default=Path("build/darn"))
    options = parser.parse_args()
    measure = measure_ranking if options.what == "ranking" else measure_repair
    cases = sorted(options.cases.resolve().iterdir())
    results = [measure(options.darn.resolve(), case) for case in cases]
    print("Costs are medians, in terms and seconds; ranks are means.")
    for method, names in results[0].items():
        columns = {
            name: [each[method][name] for each in results if each[method][name] is not None]
            for name in names
        }
        parts = [summary(name, values) for name, values in columns.items() if values]
        print(f"{method}: {'; '.join(parts)}")


if __name__ == "__main__":
    main()
