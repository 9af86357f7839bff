"""Recall of `darn invariants` against written specifications, and its precision on fresh runs.

Each program in invariants/ has a specification beside it: a point's title, then its clauses,
indented. A clause is recalled if Z3 proves it from the facts of the default output at that point,
with those of its struct and of its function's entry. Any name, such as `orig(s->count)`, is an
integer variable.
"""

from __future__ import annotations

import argparse
import ast
import json
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

PROGRAMS = Path(__file__).parent / "invariants"
TEST_COUNT, FRESH_COUNT, COMMAND_COUNT = 20, 200, 100
CONSTANTS = {
    **{"NORTH": 0, "SOUTH": 1, "WEST": 2, "EAST": 3, "WIDTH": 5, "HEIGHT": 4},
    **{"KEY_X": 2, "KEY_Y": 1, "HOURLY": 0, "SALARIED": 1, "RETIRED": 2, "CAPACITY": 6},
    **{"true": 1, "false": 0},
}
COMMANDS: dict[str, Callable[[random.Random], str]] = {
    "calculator": lambda chance: chance.choice("0123456789+++---===c"),
    "puzzle": lambda chance: chance.choice("nnnnsssswwwweeeekkkkkoo" * 3 + "r"),
    "employee": lambda chance: f"{chance.choice('hhllllllllpppppuur')} {chance.randint(-2, 40)}\n",
    "stack": lambda chance: f"{chance.choice('uuuuuuuuuuooooooookkki')} {chance.randint(-99, 99)}\n",
}

PATH = r"[A-Za-z_](?:\w|->)*(?:\[[^\]]*\])?"
NAME = re.compile(rf"orig\(size\({PATH}\)\)|(?:orig|size)\({PATH}\)|{PATH}")
OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "mod", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "=", ast.NotEq: "distinct", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}


def variable(name: str) -> str:
    """An element is a function of its array and its index, so that equal ones give equal values."""
    inner = re.fullmatch(r"orig\((.*)\)", name)
    element = re.fullmatch(r"([^[]+)\[([^.]+?)(-1)?\]", inner[1] if inner else name)
    if not element:
        return str(CONSTANTS.get(name, f"|{name}|"))
    array, index = (f"orig({each})" if inner else each for each in (element[1] + "[]", element[2]))
    return f"(element |{array}| (- |{index}| {int(bool(element[3]))}))"


def number(node: ast.expr, names: list[str]) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.Name):
        return variable(names[int(node.id[1:])])
    if isinstance(node, ast.UnaryOp):
        return f"(- {number(node.operand, names)})"
    assert isinstance(node, ast.BinOp)
    return f"({OPERATORS[type(node.op)]} {number(node.left, names)} {number(node.right, names)})"


def truth(node: ast.expr, names: list[str]) -> str:
    if isinstance(node, ast.BoolOp):
        return f"({OPERATORS[type(node.op)]} {' '.join(truth(v, names) for v in node.values)})"
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return f"(not {truth(node.operand, names)})"
    if not isinstance(node, ast.Compare):
        return f"(distinct {number(node, names)} 0)"
    left, right = number(node.left, names), node.comparators[0]
    if isinstance(right, ast.Set):
        return f"(or {' '.join(f'(= {left} {number(each, names)})' for each in right.elts)})"
    return f"({OPERATORS[type(node.ops[0])]} {left} {number(right, names)})"


def formula(text: str, rename: Callable[[str], str] = lambda name: name) -> str:
    """In SMT-LIB. What is said of all an array's elements is left out, as `true`."""
    if " ==> " in text:
        return "(=> {} {})".format(*(formula(side, rename) for side in text.split(" ==> ")))
    if re.search(r" (elements|sorted|in|is|\(elementwise\))( |$)", text):
        return "true"
    names: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        names.append(match[0] if match[0] in CONSTANTS else rename(match[0]))
        return f"v{len(names) - 1}"

    text = NAME.sub(stand_in, text.replace(" one of ", " == "))
    text = re.sub("!(?!=)", " not ", text).replace("&&", " and ").replace("||", " or ")
    return truth(ast.parse(text.strip(), mode="eval").body, names)


def known_at(title: str, points: dict[str, Any], receiver: str) -> list[str]:
    def said(at: str, rename: Callable[[str], str]) -> list[str]:
        return [formula(text, rename) for text in points[at]["invariants"]]

    def before(name: str) -> str:
        return f"orig({name})" if receiver in name else name

    def field(name: str) -> str:
        return re.sub(r"\b(?!size\()(?=[a-z])", receiver, name)

    struct = next(name for name in points if name.startswith("struct"))
    known = said(title, lambda name: name)
    if title != struct:
        known += said(struct, field)
    if title.endswith("at exit"):
        known += said(title.replace("at exit", "on entry"), before)
        known += said(struct, lambda name: before(field(name)))
    return known


def proves(known: list[str], clause: str) -> bool:
    """Facts that contradict one another prove nothing."""
    names = set(re.findall(r"\|[^|]*\|", " ".join([*known, clause])))
    script = ["(declare-fun element (Int Int) Int)"]
    script += [f"(declare-const {name} Int)" for name in sorted(names)]
    script += [f"(assert {fact})" for fact in known]
    script += ["(check-sat)", f"(assert (not {clause}))", "(check-sat)"]
    run = subprocess.run(["z3", "-in"], input="\n".join(script), text=True, capture_output=True)
    assert "error" not in run.stdout, run.stdout
    return run.stdout.split() == ["sat", "unsat"]


def clauses_of(name: str) -> list[tuple[str, str]]:
    clauses, title = [], ""
    for line in (PROGRAMS / f"{name}.spec").read_text().splitlines():
        if line.startswith("  "):
            clauses.append((title, line.strip()))
        elif not line.startswith("#"):
            title = line
    return clauses


def write_tests(folder: Path, name: str, count: int, chance: random.Random) -> Path:
    folder.mkdir()
    for index in range(count):
        commands = (COMMANDS[name](chance) for _ in range(COMMAND_COUNT))
        (folder / f"{index + 1}.in").write_text("".join(commands))
    return folder


def measure(darn: str, name: str, seed: int, is_verbose: bool) -> list[int]:
    """Clauses; those recalled with and without partitioning; facts; those that survive."""
    clauses, receiver = clauses_of(name), {"puzzle": "a"}.get(name, name[0]) + "->"
    figures = [len(clauses)]
    with tempfile.TemporaryDirectory() as scratch:
        chance = random.Random(seed)
        tests = write_tests(Path(scratch) / "tests", name, TEST_COUNT, chance)
        fresh = write_tests(Path(scratch) / "fresh", name, FRESH_COUNT, chance)

        def ask(*words: str) -> Any:
            command = [darn, "invariants", str(PROGRAMS / f"{name}.c"), "--tests", str(tests)]
            command += ["--format=json", "--timeout=100", *words]
            return json.loads(subprocess.run(command, capture_output=True).stdout)

        for words in ((), ("--no-split",)):
            points = {point["title"]: point for point in ask(*words)["points"]}
            missed = [
                f"{title}: {clause}"
                for title, clause in clauses
                if not proves(known_at(title, points, receiver), formula(clause))
            ]
            figures.append(len(clauses) - len(missed))
            if is_verbose and not words:
                print("".join(f"  missed {each}\n" for each in missed), end="")
        challenge = ask("--challenge-tests", str(fresh))["challenge"]
    for each in challenge["refuted"] if is_verbose else []:
        print(f"  refuted {each['point']}: {each['invariant']}")
    return figures + [challenge["facts"], challenge["facts"] - len(challenge["refuted"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", default="build/darn")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--verbose", action="store_true", help="name each miss")
    options = parser.parse_args()
    rows = {}
    for name in COMMANDS:
        runs = [measure(options.darn, name, seed, options.verbose) for seed in options.seeds]
        rows[name] = [sum(column) for column in zip(*runs)]
    rows["all"] = [sum(column) for column in zip(*rows.values())]
    print(f"{'program':12}{'recall':>18}{'unpartitioned':>18}{'precision':>18}")
    for name, (clauses, split, unsplit, facts, survivors) in rows.items():
        shares = [(split, clauses), (unsplit, clauses), (survivors, facts)]
        print(f"{name:12}" + "".join(f"{f'{a}/{b} {a / b:6.1%}':>18}" for a, b in shares))


if __name__ == "__main__":
    main()
