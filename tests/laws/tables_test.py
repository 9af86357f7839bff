"""`darn laws` on folders: each kind of law, files from spreadsheets, and two independent oracles."""

import csv
import itertools
import json
import math
import os
import random
import re
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

WORDS = ["".join(w) for n in range(4) for w in itertools.product("a b", repeat=n)]
VALUES = {"int": range(-8, 9), "text": WORDS, "set": range(8), "form": range(16)}


def tabulate(header, function, values=VALUES):
    columns = header.split(",")
    arguments = itertools.product(*(values[column] for column in columns[:-1]))
    return [columns] + [[str(cell) for cell in (*row, function(*row))] for row in arguments]


def ask(tables, *options, save=lambda text: text, suffix="csv", **dialect):
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in tables.items():
            path = Path(folder, f"{name}.{suffix}")
            with path.open("w", newline="") as file:
                csv.writer(file, lineterminator="\n", **dialect).writerows(rows)
            path.write_bytes(save(path.read_text()).encode())
        command = [os.environ["DARN"], "laws", folder, "--format=json", "--timeout=200", *options]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


def texts(answer):
    return [law["text"] for law in answer["laws"]]


class Kinds(unittest.TestCase):
    def holds(self, tables, *wanted, options=()):
        found = texts(ask(tables, *options))
        for text in wanted:
            self.assertIn(text, found)
        return found

    def test_sets(self):
        found = self.holds(
            {
                "union": tabulate("set,set,set", lambda a, b: a | b),
                "flip": tabulate("set,set", lambda a: 7 - a),
                "within": tabulate("set,set,bool", lambda a, b: a & b == a),
            },
            "union(x, y) = z <=> union(y, x) = z",
            "union(x, x) = x",
            "flip(flip(x)) = x",
            "if p = true: within(x, y) = p & within(y, z) = p => within(x, z) = p",
            "if within(y, x): union(x, y) = x",
        )
        self.assertNotIn("flip(x) = y <=> flip(y) = x", found)

    def test_valid_implies_satisfiable(self):
        self.holds(
            {
                "and": tabulate("form,form,form", lambda a, b: a & b),
                "valid": tabulate("form,bool", lambda a: a == 15),
                "sat": tabulate("form,bool", lambda a: a != 0),
            },
            "if p = true: valid(x) = p => sat(x) = p",
            "valid(x) = p & valid(y) = p => valid(and(x, y)) = p",
        )

    def test_strings(self):
        tables = {
            "lstrip": tabulate("text,text", str.lstrip),
            "concat": tabulate("text,text,text", str.__add__),
            "len": tabulate("text,int", len),
        }
        self.holds(
            tables,
            "lstrip(lstrip(x)) = y <=> lstrip(x) = y",
            "len(concat(x, y)) = a <=> len(concat(y, x)) = a",
        )
        self.holds(
            tables,
            "lstrip(x) = y => lstrip(y) = y",
            "if y is empty: len(concat(x, y)) = a <=> len(x) = a",
            options=["--all"],
        )

    def test_inverse_of_a_partial_function(self):
        tables = {
            "double": tabulate("int,int", lambda a: 2 * a),
            "half": tabulate("int,int", lambda a: "Error" if a % 2 else a // 2),
        }
        self.holds(tables, "double(half(x)) = x", options=["--undefined", "Error"])
        self.assertIn("--undefined Error", ask(tables)["notes"][0])

    def test_period_and_tolerance(self):
        turns = tabulate("int,int", lambda a: [0, 1, 0, -1][a % 4])
        self.holds({"sin": turns}, "if x = z + 4*k: sin(x) = y <=> sin(z) = y")
        angles = {"angle": [n * math.pi / 6 for n in range(-20, 20)]}
        tables = {"sin": tabulate("angle,real", math.sin, angles)}
        law = "if x = y + 2*pi*k: sin(x) = a <=> sin(y) = a"
        self.holds(tables, law, options=["--tolerance", "1e-9"])
        self.assertNotIn(law, texts(ask(tables)))

    def test_one_wrong_row_among_many(self):
        table = tabulate("n,n,n", lambda a, b: (a + b) % 211, {"n": range(211)})
        table[5000][2] = "0"
        answer = ask({"add": table})
        self.assertFalse([text for text in texts(answer) if "add(x, add(y, z))" in text])
        self.assertEqual(answer["near_laws"][0]["name"], "commutative")
        row = "add({}, {}) = {}".format(*table[5000])
        self.assertIn(row, answer["near_laws"][0]["counterexample"]["calls"])


class Spreadsheets(unittest.TestCase):
    def test_same_laws(self):
        tables = {
            "lstrip": tabulate("text,text", str.lstrip, {"text": [*WORDS[1:], 'a,"b', " ;\n"]}),
            "mean": tabulate("x,x,x", lambda a, b: (a + b) / 2, {"x": [n / 2 for n in range(9)]}),
        }
        clean = ask(tables)
        self.assertGreater(len(clean["laws"]), 2)
        commas = lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text)
        for variant in [
            {"save": lambda text: "\ufeff" + text.replace("\n", "\r\n")},
            {"save": lambda text: "\n" + text + ",,\n  \n\n"},
            {"save": lambda text: text.rstrip("\n")},
            {"delimiter": ";", "save": commas},
            {"delimiter": ";", "save": lambda text: "sep=;\n" + text},
            {"delimiter": "\t", "suffix": "tsv"},
            {"quoting": csv.QUOTE_ALL, "suffix": "CSV"},
        ]:
            self.assertEqual(ask(tables, **variant), clean, variant)


def random_tables(seed):
    """Small and gappy, so that many laws hold by chance."""
    chance = random.Random(seed)
    values = {"int": range(-2, 3), "bool": [True, False]}
    tables = {}
    for name, header in {"f": "int,int", "g": "int,int,int", "h": "int,int,bool"}.items():
        results = chance.sample(values[header.split(",")[-1]], 2)
        header, *rows = tabulate(header, lambda *_: chance.choice(results), values)
        tables[name] = [header] + [row for row in rows if chance.random() < 0.7]
    return tables


def database_of(tables):
    database = sqlite3.connect(":memory:")
    for name, (header, *rows) in tables.items():
        columns = [f"a{n}" for n in range(1, len(header))] + ["result"]
        database.execute(f"CREATE TABLE {name} ({', '.join(c + ' TEXT' for c in columns)})")
        database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(header))})", rows)
    return database


def check(tables, laws):
    with tempfile.NamedTemporaryFile("w") as saved:
        json.dump({"schema": 1, "laws": laws}, saved)
        saved.flush()
        return ask(tables, "--check", saved.name, "--explain")["laws"]


class Oracles(unittest.TestCase):
    def test_counts_agree_with_sqlite(self):
        for seed in range(2):
            tables = random_tables(seed)
            found = random.Random(seed).sample(ask(tables, "--all", "--explain")["laws"], 300)
            others = random_tables(seed + 100)
            checked = check(others, found)
            self.assertEqual([law["text"] for law in checked], [law["text"] for law in found])
            self.assertGreater(sum("breaks" in law for law in checked), 50)
            for data, laws in ((tables, found), (others, checked)):
                database = database_of(data)
                for law in laws:
                    counts = [len(database.execute(sql).fetchall()) for sql in law["sql"].values()]
                    self.assertEqual(counts, [law["support"], law.get("breaks", 0)], law)

    def test_search_agrees_with_brute_force(self):
        """Every relation between two flat atoms, over three variables."""
        values, chance = {"int": range(-2, 3)}, random.Random(7)
        tables = {"f": tabulate("int,int", abs, values), "g": tabulate("int,int,int", max, values)}
        for row in chance.sample(tables["g"][1:], 6):
            tables["g"].remove(row)
        rows = {name: {tuple(r[:-1]): r[-1] for r in table[1:]} for name, table in tables.items()}
        atoms = [("f", v) for v in itertools.product("xyz", repeat=2)]
        atoms += [("g", v) for v in itertools.product("xyz", repeat=3)]

        def form(left, relation, right):
            def spell(*sides):
                names = {}
                text = relation.join(name + "".join(variables) for name, variables in sides)
                return re.sub("[u-z]", lambda m: str(names.setdefault(m[0], len(names))), text)

            return (
                min(spell(left, right), spell(right, left))
                if relation == "<=>"
                else spell(left, right)
            )

        expected = {}
        for pair in itertools.permutations(atoms, 2):
            (_, first), (_, second) = pair
            used = first + second
            if not set(first) & set(second) or 1 in (used.count(first[-1]), used.count(second[-1])):
                continue
            outcomes = []
            for values in itertools.product(map(str, range(-2, 3)), repeat=len(set(used))):
                value = dict(zip(set(used), values)).get
                results = [rows[name].get(tuple(map(value, v[:-1]))) for name, v in pair]
                if None not in results:
                    outcomes.append(
                        (results[0] == value(first[-1]), results[1] == value(second[-1]))
                    )
            if (True, True) in outcomes and (True, False) not in outcomes:
                relation = "=>" if (False, True) in outcomes else "<=>"
                expected[form(pair[0], relation, pair[1])] = outcomes.count((True, True))

        found = {}
        for law in ask(tables, "--all")["laws"]:
            sides = [re.findall(r"\w", " ".join(law[side])) for side in ("left", "right")]
            is_flat = law["text"].count("(") == 2 and len(law["left"]) == len(law["right"]) == 1
            if is_flat and not law["if"] and len(set(sides[0][1:] + sides[1][1:])) <= 3:
                left, right = [(side[0], side[1:]) for side in sides]
                self.assertNotIn(form(left, law["relation"], right), found)
                found[form(left, law["relation"], right)] = law["support"]
        self.assertGreater(len(expected), 20)
        self.assertEqual(found, expected)


unittest.main()
