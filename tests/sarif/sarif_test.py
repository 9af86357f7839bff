"""--format sarif, read as the standard tells a consumer to read it, and checked by its schema."""

import base64
import codecs
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

LOGS = []
DOUBLER = """#include <stdio.h>
#include "twice.h"
int main(void) {
  int n;
  scanf("%d", &n);
  /* é😀 */ printf("%d é😀\\n", twice(n));
  return 0;
}
"""
TWICE = "/* é😀 */ static int twice(int n) { return n * 3; }\n"
DOUBLES = {"4\n": "8 é😀\n", "7\n": "14 é😀\n", "0\n": "0 é😀\n"}


def tearDownModule():
    spoilt = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "darn", "odd": 1}}}]}
    checked = subprocess.run(
        ["node", Path(__file__).with_name("validate.mjs")],
        input=json.dumps([spoilt, *LOGS]).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    spoilt_fault, *faults = json.loads(checked.stdout)
    assert spoilt_fault and not any(faults), faults


def path_of(run, artifact):
    base = (
        run["originalUriBaseIds"][artifact["uriBaseId"]]["uri"] if "uriBaseId" in artifact else ""
    )
    uri = urlsplit(base + artifact["uri"])
    assert uri.scheme == "file" and ".." not in uri.path.split("/"), uri
    return Path(os.fsdecode(unquote_to_bytes(uri.path)))


def byte_range(run, data, region):
    if "byteOffset" in region:
        return region["byteOffset"], region["byteOffset"] + region["byteLength"]
    assert (run["columnKind"], run["defaultEncoding"]) == ("utf16CodeUnits", "UTF-8")
    text = data.removeprefix(codecs.BOM_UTF8)
    lines = text.splitlines(keepends=True)

    def offset(line, column):
        units = lines[line - 1].decode().encode("utf-16-le")
        assert 2 * (column - 1) <= len(units)
        before = units[: 2 * (column - 1)].decode("utf-16-le").encode()
        return len(data) - len(text) + sum(map(len, lines[: line - 1])) + len(before)

    return [offset(region[f"{side}Line"], region[f"{side}Column"]) for side in ("start", "end")]


def marked(run, location):
    place = location["physicalLocation"]
    data = path_of(run, place["artifactLocation"]).read_bytes()
    begin, end = byte_range(run, data, place["region"])
    return data[begin:end].decode()


def fixed_files(run, fix):
    files = {}
    for change in fix["artifactChanges"]:
        path = path_of(run, change["artifactLocation"])
        old = new = path.read_bytes()
        for replacement in reversed(change["replacements"]):
            begin, end = byte_range(run, old, replacement["deletedRegion"])
            content = replacement["insertedContent"]
            if "byteOffset" in replacement["deletedRegion"]:
                new = new[:begin] + base64.b64decode(content["binary"]) + new[end:]
            else:
                new = new[:begin] + content["text"].encode() + new[end:]
        files[path] = new
    return files


def shown(holder):
    text = holder["message"]["text"]
    assert not re.search(r"(?<!\\)\]\(", text), f"this has a link: {text}"
    return re.sub(r"\\([][])", r"\1", text.format())  # Python's braces are SARIF's


def rules_of(run):
    return [result["ruleId"] for result in run["results"]]


def region_of(result):
    return result["locations"][0]["physicalLocation"].get("region")


class Sarif(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="darn é #")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(content if type(content) is bytes else content.encode())

    def write_tests(self, tests):
        for number, (given, expected) in enumerate(tests.items(), 1):
            self.write(f"tests/{number}.in", given)
            self.write(f"tests/{number}.out", expected)

    def write_doubler(self):
        self.write("a.c", DOUBLER)
        self.write("twice.h", TWICE)
        self.write_tests(DOUBLES)

    def darn(self, status, *words, below=""):
        command = [os.environ["DARN"], *words, "--timeout=100"]
        done = subprocess.run(command, cwd=self.folder / below, input=b"", capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def sarif(self, status, *words, below=""):
        log = json.loads(self.darn(status, *words, "--format", "sarif", below=below))
        json.dumps(log, ensure_ascii=False).encode()  # refuses a lone surrogate
        LOGS.append(log)
        (run,) = log["runs"]
        for result in run.get("results", []):
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
        return run

    def check_fix(self, *words):
        run = self.sarif(0, "fix", *words)
        files = fixed_files(run, run["results"][-1]["fixes"][0])
        self.assertTrue(all(path.read_bytes() != data for path, data in files.items()))
        sources = {path: path.read_bytes() for path in self.folder.glob("*.[ch]")}
        self.darn(0, "fix", *words, "--apply")
        self.assertEqual({path: path.read_bytes() for path in sources}, sources | files)
        return run

    def test_a_fault_has_its_notes_and_its_stack(self):
        name = os.fsdecode(b"c:%41 #?\xc3\xa9\xff.c")
        source = (
            "/* é😀 */ int last(int *a) { return a[2]; } int puts(const char *); \r"
            "int middle(int *a) { return last(a); }\r\n"
            'int main(void) { puts("\\xff{0}"); int row[2] = {0}; return middle(row); }'
        )
        self.write(name, codecs.BOM_UTF8 + source.encode())
        run = self.sarif(123, "run", f"./{name}")
        (fault,) = run["results"]
        self.assertEqual(fault["ruleId"], "out-of-bounds")
        frames = [marked(run, frame["location"]) for frame in fault["stacks"][0]["frames"]]
        self.assertEqual(frames, ["a[2]", "last(a)", "middle(row)"])
        self.assertEqual(marked(run, fault["relatedLocations"][0]), "row")
        self.assertEqual(run["properties"]["stdout"], "\ufffd{0}\n")
        self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_a_clean_run_has_no_results(self):
        self.write("a.c", "int main(void) { return 7; }")
        run = self.sarif(7, "run", self.folder / "a.c", below="/")
        self.assertEqual(run["originalUriBaseIds"]["SRCROOT"]["uri"], "file:///")
        self.assertEqual((run["results"], run["properties"]["exitStatus"]), ([], 7))

    def test_files_outside_the_folder_and_generated_calls(self):
        self.write("a.c", "int ratio(int n) { return 1 / n; }")
        self.write("deep/x", "")
        self.write("below/x", "")
        (self.folder / "below/link").symlink_to("../deep")
        run = self.sarif(123, "run", "link/../a.c", "--call", "ratio(0)", below="below")
        (fault,) = run["results"]
        self.assertEqual(marked(run, fault["locations"][0]), "1 / n")
        self.assertNotIn("relatedLocations", fault)

    def test_messages_keep_the_users_text(self):
        self.write("a.c", '#include <stdio.h>\nint main(void) { puts("{0}[a](1)"); return 3; }')
        self.write_tests({"1": b"}\xff\x1b\n", "2": "{0}[a](1)\n", "3": "{0}[a](1)\n"})
        self.write("tests/2.status", "0")
        run = self.sarif(1, "test", "a.c")
        self.assertEqual(
            [shown(result).replace("\\\\", "\\") for result in run["results"]],
            [
                "Test 1, input `1`: expected `}\\xff\\x1b↵`, but got `{0}[a](1)↵`, "
                "printed on line 2.",
                "Test 2, input `2`: expected exit status 0, but got 3.",
            ],
        )
        self.assertEqual(rules_of(run), ["wrong-output", "wrong-status"])

    def test_suspects_are_ranked(self):
        self.write_doubler()
        words = ["locate", "a.c", "--method=spectrum", "--top=2"]
        suspects = json.loads(self.darn(0, *words, "--format=json"))["suspects"][:2]
        run = self.sarif(0, *words)
        self.assertEqual(rules_of(run), ["wrong-output", "suspect", "suspect"])
        for suspect, result in zip(suspects, run["results"][1:]):
            self.assertEqual(region_of(result), {"startLine": suspect["line"]})
            self.assertAlmostEqual(result["rank"], 100 * suspect["score"], 2)

    def test_fixes_apply_to_files_as_people_save_them(self):
        self.write_doubler()
        self.write("a.c", DOUBLER.replace("%d é", "%d è").replace("\n", "\r\n"))
        self.write("twice.h", codecs.BOM_UTF8 + TWICE.encode().rstrip())
        run = self.check_fix("a.c")
        self.assertEqual(len(run["results"][-1]["fixes"][0]["artifactChanges"]), 2)

    def test_fixes_apply_to_a_file_that_is_not_utf8(self):
        self.write_doubler()
        self.write("twice.h", TWICE.encode("latin-1", "ignore"))
        self.assertNotIn("defaultEncoding", self.check_fix("a.c"))

    def test_a_fix_at_the_end_of_a_file_that_does_not_compile(self):
        self.write("a.c", "int main(void) {\r\n  return 0;\r\n")
        self.assertEqual(rules_of(self.check_fix("a.c")), ["compile", "mistake"])

    def test_a_demand(self):
        self.write("a.c", "int main(void) {\n  int n = 3;\n  return n;\n}\n")
        run = self.sarif(0, "fix", "a.c", "--at=3", "--set=n=4", "--patches=2")
        self.assertEqual(rules_of(run), ["unmet-demand", "mistake"])

    def test_hints_give_no_more_than_their_level(self):
        self.write(
            "a.c",
            '#include <stdio.h>\nint main(void) {\n  int sum;\n  sum += 2;\n  printf("%d", sum);\n}',
        )
        self.write_tests({"": "2"})
        for level, message in enumerate(["", ", where a variable starts with no value"], 1):
            run = self.sarif(0, "fix", "a.c", f"--hint={level}")
            self.assertNotRegex(json.dumps(run), "fixes|Help|= 0")
            self.assertEqual(shown(run["results"][-1]), f"Look at this line{message}.")
            self.assertEqual(region_of(run["results"][-1]), {"startLine": 3})

    def test_a_compile_error_is_a_result(self):
        self.write("a.c", "int main(void) { return missing; }")
        run = self.sarif(2, "test", "a.c")
        self.assertEqual(marked(run, run["results"][0]["locations"][0]), "missing")
        self.assertFalse(run["invocations"][0]["executionSuccessful"])

    def test_a_refusal_is_a_notification(self):
        for words, cause in ((["absent.c"], "absent.c"), (["a.c", "--hnit=1"], "--hint?")):
            run = self.sarif(2, "fix", *words)
            (invocation,) = run["invocations"]
            self.assertIn(cause, shown(invocation["toolExecutionNotifications"][0]))
            self.assertFalse(invocation["executionSuccessful"])
            self.assertNotIn("results", run)


if __name__ == "__main__":
    unittest.main()
