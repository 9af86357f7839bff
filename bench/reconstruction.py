"""A reconstruction of JDial's benchmark (Hu et al., 2019), on programs of our own.

Each program in reconstruction/ is right. Its comments give the form of an input, the variables
that a user watches, and bugs to put in, one at a time. For each bug, five random inputs show it.

A manipulation is made at the first visit of a line where a watched variable differs from the same
visit of the right program, and sets that one variable. A late one is made at the first such visit
that comes at least so many steps later; an input whose run has none is left out of that row.
A patch is the wanted fix if it agrees with gcc's build of the right program on 60 further inputs.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
INPUTS = 5
HELD_OUT = 60
DELAYS = (1, 2, 5, 10)


def directives(label: str, source: str) -> list[str]:
    return re.findall(rf"^// {label}: (.*)$", source, re.MULTILINE)


def replace_code(source: str, old: str, new: str) -> str:
    comments, include, code = source.partition("#include")
    if code.count(old) != 1:
        raise SystemExit(f"`{old}` must appear exactly once in the code")
    return comments + include + code.replace(old, new)


def with_bug(source: str, bug: str) -> str:
    old, new = bug.split(" => ")
    return replace_code(source, old, new)


def run(command: Sequence[str | Path], folder: Path, given: str = "") -> str:
    return subprocess.run(command, cwd=folder, input=given, text=True, capture_output=True).stdout


@dataclass
class Moment:
    """The watched values just before a visit of a line, the last written last."""

    step: int
    line: int
    visit: int
    values: dict[str, str]


@dataclass
class Case:
    """One bug in one program, with a folder to work in."""

    darn: Path
    folder: Path
    finished: str
    bug: str
    chance: random.Random
    verdicts: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        right = self.finished
        for text in directives("unwritten", right):
            right = replace_code(right, text, "/* unwritten */")
        (self.folder / "finished.c").write_text(self.finished)
        (self.folder / "right.c").write_text(right)
        (self.folder / "wrong.c").write_text(with_bug(right, self.bug))
        (self.folder / "shown.c").write_text(with_bug(self.finished, self.bug))
        for name in ("finished", "shown"):
            subprocess.run(["gcc", f"{name}.c", "-o", name, "-lm"], cwd=self.folder, check=True)
        self.write_tests("held-out", [self.random_input() for _ in range(HELD_OUT)])

    def random_input(self) -> str:
        def draw(bounds: re.Match[str]) -> str:
            return str(self.chance.randint(int(bounds[1]), int(bounds[2])))

        return re.sub(r"(-?\d+)\.\.(\d+)", draw, directives("input", self.finished)[0]) + "\n"

    def failing_input(self) -> str:
        while True:
            given = self.random_input()
            if run(["./shown"], self.folder, given) != run(["./finished"], self.folder, given):
                return given

    def write_tests(self, name: str, inputs: Sequence[str]) -> list[str]:
        tests = self.folder / name
        tests.mkdir(exist_ok=True)
        for number, given in enumerate(inputs):
            (tests / f"{number}.in").write_text(given)
            (tests / f"{number}.out").write_text(run(["./finished"], self.folder, given))
        return ["--tests", name]

    def ask(self, words: Sequence[str], given: str = "") -> Any:
        return json.loads(run([self.darn, *words, "--format", "json"], self.folder, given))

    def moments(self, name: str, given: str) -> Iterator[Moment]:
        watched = directives("watch", self.finished)[0].split()
        values: dict[str, str] = {}
        visits: Counter[int] = Counter()
        line = 0
        for row in self.ask(["trace", name, "--unfold", "--most", "10000"], given)["rows"]:
            if row["kind"] != "step":
                continue
            if row["line"] != line:
                line = row["line"]
                visits[line] += 1
                yield Moment(row["step"], line, visits[line], dict(values))
            for change in row["changes"]:
                if change["name"].split("[")[0] in watched and "?" not in change["value"]:
                    values.pop(change["name"], None)
                    values[change["name"]] = change["value"]

    def manipulations(self, given: str) -> Iterator[tuple[int, list[str]]]:
        """Each step at which a watched value is wrong, with the options that put it right."""
        right = {(at.line, at.visit): at.values for at in self.moments("right.c", given)}
        for at in self.moments("wrong.c", given):
            wanted = right.get((at.line, at.visit), {})
            wrong = [name for name, value in at.values.items() if wanted.get(name, value) != value]
            if wrong:
                setting = f"{wrong[-1]}={wanted[wrong[-1]]}"
                yield at.step, ["--at", str(at.line), "--visit", str(at.visit), "--set", setting]

    def is_wanted(self, diff: str) -> bool:
        if diff not in self.verdicts:
            run(["patch", "--binary", "--output", "patched.c", "wrong.c"], self.folder, diff)
            patched = self.folder / "patched.c"
            source = patched.read_text()
            for text in directives("unwritten", source):
                source = source.replace("/* unwritten */", text, 1)
            patched.write_text(source)
            command: list[str | Path] = [self.darn, "test", patched, "--tests", "held-out"]
            judged = subprocess.run(command, cwd=self.folder, capture_output=True)
            self.verdicts[diff] = judged.returncode == 0
        return self.verdicts[diff]

    def attempt(self, options: Sequence[str], given: str) -> tuple[bool, str]:
        """Whether the first patch is the wanted fix, and what it changes."""
        answer = self.ask(["fix", "wrong.c", "--timeout", "3", *options], given)
        if answer.get("status") != "fixed":
            return False, answer.get("status", "refused")
        diff = answer["patches"][0]["diff"]
        changed = re.findall(r"^([-+])(?![-+]{2} )\s*(.*)", diff, re.MULTILINE)
        return self.is_wanted(diff), "  ".join(f"{sign} {text}" for sign, text in changed)


def try_input(case: Case, tally: dict[str, list[bool]], shows_misses: bool) -> None:
    given, other = case.failing_input(), case.random_input()
    manipulations = list(case.manipulations(given))
    first_step, first = manipulations[0]

    def score(row: str, options: list[str]) -> bool:
        is_wanted, patch = case.attempt(options, given)
        tally[row].append(is_wanted)
        if shows_misses and not is_wanted:
            print(f"  {row}; input {given.strip()}; {' '.join(options)}\n      {patch}", flush=True)
        return is_wanted

    was_found = score("One manipulation", first)
    score("One test", case.write_tests("one", [given]))
    score("A manipulation and a test", first + case.write_tests("other", [other]))
    score("Two tests", case.write_tests("both", [given, other]))
    for delay in DELAYS if was_found else ():
        late = next((words for step, words in manipulations if step >= first_step + delay), None)
        if late:
            score(f"{delay} late", late)


def share(count: int, total: int) -> str:
    return f"{count:>4} of {total:<4}{count / total:>5.0%}" if total else "   none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--darn", type=Path, default=HERE.parent / "build/darn")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--misses", action="store_true", help="show each unwanted patch")
    parser.add_argument("programs", type=Path, nargs="*")
    options = parser.parse_args()
    tally: dict[str, list[bool]] = defaultdict(list)
    for path in options.programs or sorted(HERE.glob("reconstruction/*.c")):
        for bug in directives("bug", path.read_text()):
            if options.misses:
                print(f"{path.name}: {bug}", flush=True)
            chance = random.Random(f"{options.seed} {path.name} {bug}")
            with tempfile.TemporaryDirectory(prefix="darn-bench-") as scratch:
                case = Case(options.darn.resolve(), Path(scratch), path.read_text(), bug, chance)
                for _ in range(INPUTS):
                    try_input(case, tally, options.misses)
    print("\nThe reconstruction: the wanted fix comes first, from")
    for row, results in tally.items():
        if not row.endswith("late"):
            print(f"  {row:<28}{share(sum(results), len(results))}")
    print("Of those from one manipulation, it is lost when the edit comes")
    for delay in DELAYS:
        results = tally[f"{delay} late"]
        label = f"{delay} step{'s' * (delay > 1)} late"
        print(f"  {label:<28}{share(results.count(False), len(results))}")


if __name__ == "__main__":
    main()
