"""Measures `darn laws`: speed on large tables, and errors against the number of rows."""

from __future__ import annotations

import argparse
import csv
import itertools
import json
import operator
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable, Sequence

Function = tuple[str, Callable[..., Any]]  # its header, and itself
Library = tuple[dict[str, Sequence[Any]], dict[str, Function]]  # each type's values; the functions


def words(alphabet: str, longest: int) -> list[str]:
    return ["".join(w) for n in range(longest + 1) for w in itertools.product(alphabet, repeat=n)]


def field(prime: int) -> Library:
    return {"int": range(prime)}, {
        "add": ("int,int,int", lambda a, b: (a + b) % prime),
        "multiply": ("int,int,int", lambda a, b: a * b % prime),
        "subtract": ("int,int,int", lambda a, b: (a - b) % prime),
        "negate": ("int,int", lambda a: -a % prime),
    }


def sets(size: int) -> Library:
    return {"set": range(1 << size)}, {
        "union": ("set,set,set", operator.or_),
        "intersection": ("set,set,set", operator.and_),
        "complement": ("set,set", lambda a: ~a % (1 << size)),
        "subset": ("set,set,bool", lambda a, b: a & b == a),
        "count": ("set,int", int.bit_count),
    }


def strings(alphabet: str, longest: int) -> Library:
    return {"string": words(alphabet, longest)}, {
        "concat": ("string,string,string", operator.add),
        "reverse": ("string,string", lambda s: s[::-1]),
        "upper": ("string,string", str.upper),
        "lstrip": ("string,string", str.lstrip),
        "length": ("string,int", len),
    }


def write(library: Library, folder: Path, rows: int, seed: int) -> None:
    """Distinct rows drawn at random; all of them where a function has no more."""
    values, functions = library
    chance = random.Random(seed)
    folder.mkdir(exist_ok=True)
    for name, (header, function) in functions.items():
        domains = [values[column] for column in header.split(",")[:-1]]
        total = len(domains[0]) ** len(domains)
        with (folder / f"{name}.csv").open("w", newline="") as file:
            table = csv.writer(file)
            table.writerow(header.split(","))
            for number in chance.sample(range(total), min(rows, total)):
                row = [d[number // len(d) ** i % len(d)] for i, d in enumerate(domains)]
                table.writerow([*row, function(*row)])


def laws(darn: str, *arguments: Any) -> Any:
    command = [darn, "laws", *map(str, arguments), "--format", "json", "--timeout", "60"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


def speed(darn: str, scratch: Path) -> None:
    cases = {"field": field(317), "sets": sets(17), "strings": strings("abA ", 9)}
    paths = {name: scratch / f"large-{name}" for name in cases}
    for name, library in cases.items():
        write(library, paths[name], 100_000, 0)
    paths["modular.c"] = Path(__file__).parent.parent / "examples/laws/modular.c"
    for name, path in paths.items():
        timer = ["/usr/bin/time", "--format", "%e s, %U s of CPU, %M KB"]
        run = subprocess.run(
            [*timer, darn, "laws", str(path), "--timeout", "60"], capture_output=True, text=True
        )
        print(f"{name}: {run.stderr.strip()}; {run.stdout.splitlines()[0]}")


def errors(darn: str, scratch: Path) -> None:
    saved = scratch / "laws.json"
    cases = {"field": field(31), "sets": sets(5), "strings": strings("aA ", 3)}
    for name, library in cases.items():
        whole, part = scratch / f"whole-{name}", scratch / f"part-{name}"
        write(library, whole, 10**9, 0)
        named = {law["text"] for law in laws(darn, whole)["laws"] if "name" in law}
        for rows in (25, 50, 100, 250, 500, 1000):
            counts = []
            for seed in range(5):
                write(library, part, rows, seed)
                answer = laws(darn, part)
                saved.write_text(json.dumps(answer))
                spurious = sum("breaks" in w for w in laws(darn, whole, "--check", saved)["laws"])
                missed = len(named - {law["text"] for law in answer["laws"]})
                counts.append((len(answer["laws"]), spurious, missed))
            printed, wrong, lost = map(statistics.mean, zip(*counts))
            print(
                f"{name} {rows}: {printed} printed, {wrong} spurious, {lost} of {len(named)} missed"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "errors"])
    parser.add_argument("--darn", default="build/darn")
    parser.add_argument("--keep", type=Path, help="an existing folder to leave the tables in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        measure = speed if options.measure == "speed" else errors
        measure(options.darn, options.keep or Path(temporary))
