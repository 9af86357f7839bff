"""The template under examples/gradescope, against Gradescope's "Autograder Specifications"."""

import json
import os
import shutil
import subprocess
import unittest

from classroom import DARN, ROOT, Classroom

VISIBILITY = {"hidden", "after_due_date", "after_published", "visible"}
FORMAT = {"text", "html", "simple_format", "md", "ansi"}
NUMBER = (int, float)
SHARED = {"score": NUMBER, "output": str, "output_format": FORMAT, "extra_data": dict}
SHARED["visibility"] = VISIBILITY
RESULTS = SHARED | {"execution_time": NUMBER, "stdout_visibility": VISIBILITY, "tests": list}
RESULTS |= {"test_output_format": FORMAT, "test_name_format": FORMAT, "leaderboard": list}
TEST = SHARED | {"max_score": NUMBER, "status": {"passed", "failed"}, "name": str}
TEST |= {"name_format": FORMAT, "number": str, "tags": list}
# It "installs" only a package that is there.
APT_GET = """#!/bin/sh
for last; do :; done
if [ "$1" = install ]; then [ -f "$last" ] && ln -s "$DARN" bin/darn; fi
"""


class GradescopeTest(Classroom):
    def check_fields(self, value, fields):
        for name, item in value.items():
            check = self.assertIn if isinstance(fields[name], set) else self.assertIsInstance
            check(item, fields[name], name)

    def autograde(self, *files):
        """Lays out /autograder as Gradescope does, but in the scratch folder."""
        source = self.folder / "source"
        shutil.copytree(ROOT / "examples/gradescope", source)
        shutil.copytree(ROOT / "examples/class/tests", source / "tests")
        shutil.copy(ROOT / "examples/class/reference.c", source)
        shutil.copy(source / "run_autograder", self.folder)
        for name in ["submission", "results", "bin"]:
            (self.folder / name).mkdir()
        for file in files:
            shutil.copy(ROOT / "examples/class/submissions" / file, self.folder / "submission")
        self.write("source/darn_1_amd64.deb", "")
        self.write("bin/apt-get", APT_GET).chmod(0o755)
        environment = {**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        environment |= {"AUTOGRADER": str(self.folder), "DARN": DARN}
        for script in ["source/setup.sh", "./run_autograder"]:
            subprocess.run([script], cwd=self.folder, env=environment, check=True)
        results = json.loads((self.folder / "results/results.json").read_text())
        self.check_fields(results, RESULTS)
        for test in results["tests"]:
            self.check_fields(test, TEST)
        self.assertEqual(results["score"], sum(test["score"] for test in results["tests"]))
        formats = [value for name, value in results.items() if name.endswith("_format")]
        self.assertEqual(formats, ["text"] * 3)
        return results

    def test_a_mistake(self):
        results = self.autograde("s03.c")
        self.assertIn("Look at line 10, where a comparison", results["output"])
        self.assertEqual(
            [(test["name"], test["status"], test["visibility"]) for test in results["tests"]],
            [
                ("Test 1", "failed", "visible"),
                ("Test 2", "passed", "visible"),
                ("Test 3", "failed", "visible"),
                ("Hidden test 1", "failed", "after_published"),
                ("Hidden test 2", "failed", "after_published"),
            ],
        )
        self.assertEqual(["output" in test for test in results["tests"]], [1, 0, 1, 0, 0])
        self.assertNotIn("\x1b", results["tests"][0]["output"])

    def test_a_hidden_failure_is_not_told_early(self):
        results = self.autograde("s05.c")
        self.assertEqual(
            (results["score"], results["output"]), (4, "Visible tests passed: 3 of 3.\n")
        )

    def test_nothing_handed_in(self):
        results = self.autograde()
        self.assertEqual(results["score"], 0)
        self.assertIn("it holds no C file", results["output"])


if __name__ == "__main__":
    unittest.main()
