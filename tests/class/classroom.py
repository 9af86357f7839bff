"""What the tests of `darn class` share: a scratch class whose task is to double a number."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

DARN = os.path.abspath(os.environ["DARN"])
ROOT = Path(__file__).resolve().parents[2]
OPTIONS = ["subs", "--tests", "tests", "--hidden", "secret*"]


def program(statement='printf("%d\\n", 2 * n);', before=""):
    return f"""#include <stdio.h>
#include <stdlib.h>
{before}
int main(void) {{
  int n;
  scanf("%d", &n);
  {statement}
  return 0;
}}
"""


GOOD = program()
WRONG = program('printf("%d\\n", 3 * n);')
ENDLESS = program("while (n) n |= 1;")


def files_of(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


class Classroom(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, number in {"1": 4, "2": 21, "secret": 770077}.items():
            self.add_test(name, number)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def add_test(self, name, number):
        self.write(f"tests/{name}.in", f"{number}\n")
        self.write(f"tests/{name}.out", f"{2 * number}\n")

    def darn(self, *words, status=0, **options):
        done = subprocess.run(
            [DARN, *words], cwd=self.folder, capture_output=True, text=True, **options
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def examine(self, *words, out="report"):
        done = self.darn("class", *OPTIONS, "--out", out, "--format", "json", *words)
        return json.loads(done.stdout)

    def start(self, *words, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(
            [DARN, "class", *OPTIONS, "--out", "report", *words], cwd=self.folder, **options
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def results(self, out="report"):
        document = json.loads((self.folder / out / "results.json").read_text())
        return {result["name"]: result for result in document["submissions"]}
