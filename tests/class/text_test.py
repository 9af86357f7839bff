"""Hidden tests stay hidden, and names and output stay text."""

import csv
import json
import os
import re
import unittest
from html.parser import HTMLParser
from urllib.parse import unquote

from classroom import GOOD, OPTIONS, WRONG, Classroom, files_of, program

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"
NAMES = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1", "\t=1", 'a",b', "a\nb", "é ü", "É Ü"]
NAMES += [
    "<img src=x onerror=alert(1)>",
    "\x1b]0;title\x07",
    "\udcff",
    "\u202e",
    "a#b%41",
    "x" * 250,
]
TAGS = "html meta title style main h1 h2 h3 p a b span pre mark div ul li section svg rect"
TAGS += " table thead tr th td code"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


class TextTest(Classroom):
    def test_feedback_does_not_depend_on_what_hidden_tests_hold(self):
        self.write("reference.c", GOOD)
        self.write("subs/wrong.c", WRONG)
        self.write("subs/echo.c", program('printf("%d\\n", n < 100 ? 2 * n : n);'))
        self.write("subs/fault.c", program('int a[50]; a[n] = 2 * n; printf("%d\\n", a[n]);'))
        self.write("subs/syntax.c", WRONG.replace("int n;", "int n"))
        seen = []
        for name, number in [("secret", 770077), ("secret-880088", 880088)]:
            for path in self.folder.glob("tests/secret*"):
                path.unlink()
            self.add_test(name, number)
            words = ["--reference", "reference.c", "--hint", "3", "--format", "gradescope"]
            self.darn("class", *OPTIONS, "--out", name, *words)
            self.assertEqual(
                [each["hidden_passed"] for each in self.results(name).values()], [0] * 4
            )
            seen.append(
                [files_of(self.folder / name / part) for part in ["feedback", "gradescope"]]
            )
        self.assertEqual(list(map(len, seen[0])), [4, 4])
        self.assertEqual(seen[0], seen[1])

    def test_every_test_may_be_hidden_and_a_name_may_end_in_dots(self):
        for source, score in [(WRONG, 0), (GOOD.replace("int n;", "int n"), 0), (GOOD, 3)]:
            self.write("subs/a../main.c", source)
            self.darn("class", *OPTIONS, "--hidden", "*", "--out", "report", "--format=gradescope")
            results = json.loads((self.folder / "report/gradescope/a../results.json").read_text())
            self.assertEqual(results["score"], score)
        self.assertEqual(results["output"], "Every test is hidden.\n")

    def test_a_hint_holds_back_what_the_next_gives(self):
        self.write("subs/a.c", program('int sum; sum += 2 * n; printf("%d\\n", sum);'))
        for level, expected in enumerate([(0, 0), (1, 0), (0, 1)], 1):
            self.examine("--hint", str(level))
            text = Page(self.folder / "report/feedback/a.html").text
            self.assertEqual(("starts with no value" in text, "sum = 0" in text), expected)

    def test_names_and_output_stay_text(self):
        for name in NAMES:
            self.write(f"subs/{name}/main.c", GOOD)
        self.write("subs/\x1b[2J.zip", "")
        self.write("subs/noisy/<b>\udcfe.c", program(f'puts("\\033[2J{MARKUP}");'))
        self.add_test("<i>=1", 5)
        done = self.darn("class", *OPTIONS, "--out", "report", "--timeout", "0.5")
        self.assertIn("\\x1b[2J.zip", done.stdout)
        report = self.folder / "report"
        self.assertLessEqual(set(NAMES), set(self.results()))

        pages = list(report.glob("feedback/*"))
        self.assertEqual(len({page.name.casefold() for page in pages}), len(NAMES) + 2)
        for path in [report / "index.html", *pages]:
            self.assertLessEqual(Page(path).tags, set(TAGS.split()))
        self.assertIn(MARKUP, Page(report / "feedback/noisy.html").text)
        links = {report / unquote(link) for link in Page(report / "index.html").links}
        self.assertLessEqual(set(pages), links)
        for path in [report / "index.html", report / "results.csv", *pages]:
            self.assertNotRegex(path.read_text() + done.stdout, "[\0-\t\x0b-\x1f\x7f-\x9f\u202e]")

        table = (report / "results.csv").read_bytes()
        self.assertTrue(table.startswith(b"\xef\xbb\xbf"))
        lines = table.decode("utf-8-sig").splitlines()
        rows = list(csv.reader(lines))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        self.assertLessEqual({"é ü", 'a",b', "'=1+1"}, {row[0] for row in rows})
        for row in rows + [line.split(";") for line in lines]:
            self.assertEqual([cell for cell in row if re.match(r'[\s"]*[-=+@]', cell)], [])

    def test_the_slurm_script_passes_each_word_as_it_is(self):
        # This sbatch notes its options, and runs the job at once from another folder.
        self.write(
            "bin/sbatch",
            """#!/bin/sh
            echo "$@" >>"$CALLS"
            while [ "${1#/}" = "$1" ]; do shift; done
            cd /
            if [ "$2" ]; then sh "$@"; else
              for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh "$1"; done
            fi
            echo '41;cluster'
            """,
        ).chmod(0o755)
        self.write("subs/a.c", GOOD)
        self.write("subs/b.c", WRONG)
        out = 'it\'s "$(touch ran)" `touch ran` %j\\\n#SBATCH -J x; touch ran'
        environment = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        environment["CALLS"] = str(self.folder / "calls")
        words = ["--slurm", "--tasks", "2", "--sbatch=--time=5", "--out", out, "--format=json"]
        done = self.darn("class", *OPTIONS, *words, env={**os.environ, **environment})
        self.assertEqual(json.loads(done.stdout)["array_job"], "41")
        self.assertRegex(
            (self.folder / "calls").read_text(),
            "(?s)--time=5 --array=1-2 .*--time=5 --dependency=afterany:41 ",
        )
        self.assertEqual([each["passed"] for each in self.results(out).values()], [3, 0])
        self.assertFalse((self.folder / "ran").exists())


if __name__ == "__main__":
    unittest.main()
