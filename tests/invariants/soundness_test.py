"""No reported fact is false of any sample, and planted facts are found.

Random traces mix planted relations with rare exceptions to them. Each fact is turned into Python
and evaluated on every sample, which shares nothing with the way that darn found it.
"""

import json
import math
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

TYPES = {"flag": "boolean", "r": "double", "s": "string", "t": "string", "v[]": "int[]"}
TYPES |= {"w[]": "int[]", "a": "int", "b": "int", "c": "int", "d": "int"}
NAME = r"(?:flag|return|[abcdrst]|[vw]\[[^\]]*\])"
TERM = re.compile(rf'"[^"]*"|(?<!\w)(orig\()?(size\()?({NAME})(?(2)\))(?(1)\))(?!\w)')


class Missing(Exception):
    pass


def make_call(chance, rules):
    def rarely(usual, other):
        return other if chance.random() < rules["noise"] else usual

    a, b = chance.randint(-2, rules["top"]), chance.randint(0, rules["top"])
    v = [chance.randint(0, 9) for _ in range(chance.randint(0, 5))]
    s = "".join(chance.choices("xy", k=chance.randint(0, 4)))
    before = {"flag": chance.random() < 0.5, "a": a, "b": b, "s": s, "v[]": v}
    before["c"] = rarely(rules["slope"] * a + 3, a)
    before["d"] = chance.choice([None, 4 * b + 1, 4 * b + 1]) if rules["gaps"] else 4 * b + 1
    before["r"] = rarely(a / 4 + 0.5, chance.choice([1e-9, math.nan, 2.0**70]))
    before |= {"t": rarely(s[1:], "z"), "w[]": rarely(v[::-1], [1])}
    after = before | {"v[]": rarely(sorted(v), v), "b": b + 1 if before["flag"] else b}
    after["return"] = rarely(a + b if before["flag"] else a - b, 2**62)
    return before, after


def spell(value):
    if isinstance(value, list):
        return f"[{' '.join(map(str, value))}]"
    return "nonsensical" if value is None else json.dumps(value)


def trace_of(calls):
    lines = ["decl-version 2.0", "var-comparability none"]
    points = {"f:::ENTER": TYPES, "f:::EXIT1": TYPES | {"return": "int"}}
    for point, types in points.items():
        lines += ["", f"ppt {point}"]
        for name, kind in types.items():
            lines += [f"variable {name}", f"  rep-type {kind}"]
    for call in calls:
        for (point, types), values in zip(points.items(), call):
            lines += ["", point]
            for name in types:
                lines += [name, spell(values[name]), "2" if values[name] is None else "1"]
    return "\n".join(lines) + "\n"


def value_of(match, before, now):
    values, name = before if match[1] else now, match[3]
    if index := re.fullmatch(r"([vw])\[(.+)\]", name):
        array = values[index[1] + "[]"]
        at = value_of(TERM.fullmatch(index[2]), before, values)
        if not 0 <= at < len(array):
            raise Missing
        return array[at]
    if values[name] is None:
        raise Missing
    return len(values[name]) if match[2] else values[name]


RULES = [
    (r"(.+) sorted by (\S+)", r"all(x \2 y for x, y in zip(\1, \1[1:]))"),
    (r"(.+) is the reverse of (.+)", r"\1 == \2[::-1]"),
    (r"(.+) is a substring of (.+)", r"\1 in \2"),
    (r"(\S+) (\S+) (\S+) \(elementwise\)", r"all(x \2 y for x, y in zip(\1, \3, strict=True))"),
    (r"(.+) one of \{(.+)\}", r"\1 in [\2]"),
    (r"(.+) == (\d+)  \(mod (\d+)\)", r"\1 % \3 == \2"),
    (r"(\S+) elements (.+)", r"all(x \2 for x in \1)"),
]


def holds(text, before, now):
    values = {"true": True, "false": False}

    def stand_in(match):
        if match[0].startswith('"'):
            return match[0]
        values[f"_{len(values)}"] = value_of(match, before, now)
        return f"_{len(values) - 1}"

    code = TERM.sub(stand_in, text.replace(" is a ", " IS ")).replace(" IS ", " is a ")
    for pattern, replacement in RULES:
        code = re.sub(f"^{pattern}$", replacement, code)
    return eval(code.replace("&&", "and").replace("||", "or"), values)


def check(seed, folder):
    chance = random.Random(seed)
    rules = {"noise": [0, 0.01, 0.05][seed % 3], "gaps": seed % 2, "top": chance.choice([4, 30])}
    rules["slope"] = chance.choice([-3, 2, 7])
    calls = [make_call(chance, rules) for _ in range(chance.choice([8, 20]) if seed > 5 else 60)]
    (folder / "f.dtrace").write_text(trace_of(calls))
    checked = 0
    for words in ([], ["--all"]):
        command = [os.environ["DARN"], "invariants", "f.dtrace", "--format=json", *words]
        command += ["--split", "a > b"]
        run = subprocess.run(command, cwd=folder, capture_output=True, check=True)
        points = json.loads(run.stdout)["points"]
        for index, point in enumerate(points):
            for fact, call in ((fact, call) for fact in point["details"] for call in calls):
                try:
                    if fact["premise"] is None or holds(fact["premise"], call[0], call[index]):
                        assert holds(fact["claim"], call[0], call[index]), (seed, fact, call)
                        checked += 1
                except Missing:
                    pass
        if seed in (0, 3):
            assert "v[] is the reverse of w[]" in points[0]["invariants"], points[0]
            assert "t is a substring of s" in points[0]["invariants"], points[0]
            assert "v[] sorted by <=" in points[1]["invariants"], points[1]
    return checked


with tempfile.TemporaryDirectory() as scratch:
    total = sum(check(seed, Path(scratch)) for seed in range(12))
assert total > 10000, total
print(total, "checks")
