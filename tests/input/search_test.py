"""Seeded slips are undone, a search repeats, and a probe stays in its sandbox."""

import json
import os
import random
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

DARN = os.environ["DARN"]
PYTHON = "/usr/bin/python3"
SUM = """#include <stdio.h>
int main(void) {
  int count, value;
  scanf("%d", &count);
  while (count--) scanf("%d", &value);
}
"""
SLIPS = ["{},", "{};", '"{}"', "({})", "x={}", "{}cm", "{} kg", "${}", "{}.0", "n: {}"]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def mend(self, typed, *words, **more):
        (self.folder / "typed.txt").write_text(typed)
        command = [DARN, "input", "--stdin=typed.txt", "--format=json", "--timeout=100", *words]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, **more)
        return json.loads(done.stdout)

    def run_python(self, source, *words, flags=()):
        (self.folder / "p.py").write_text(source)
        return self.mend("1\n", *words, "--", PYTHON, *flags, "p.py")


class Search(Case):
    def test_mixed_slips_are_undone(self):
        (self.folder / "sum.c").write_text(SUM)
        chance = random.Random(1)
        for _ in range(25):
            values = [str(chance.randint(-99, 999)) for _ in range(chance.randint(1, 8))]
            slipped = [chance.choice(SLIPS + ["{}"] * 4).format(value) for value in values]
            typed = f"{len(values)}\n{' '.join(slipped)}\n"
            answer = self.mend(typed, "sum.c")
            self.assertEqual(
                answer["input"].split()[: len(values) + 1], [str(len(values))] + values
            )
            rebuilt = typed
            for change in reversed(answer["changes"]):
                self.assertFalse(change["invented"], typed)
                rebuilt = rebuilt[: change["begin"]] + change["new"] + rebuilt[change["end"] :]
            self.assertEqual(rebuilt, answer["input"])

    def test_a_habit_takes_few_runs(self):
        (self.folder / "sum.c").write_text(SUM)
        values = [str(value) for value in range(3000)]
        for separator in (", ", ";"):
            answer = self.mend(f"3000\n{separator.join(values)}\n", "sum.c", "--probes=10")
            self.assertEqual(answer["input"].split(), ["3000"] + values)

    def test_mutation_repeats_whatever_the_jobs_and_tries_nothing_twice(self):
        script = 'cat >now; cksum <now >>"$0"; [ "$(head -n 1 now)" = "b a c" ]'
        logged = self.mend("a b c\n", "--no-sandbox", "--jobs=1", "--", "sh", "-c", script, "log")
        tried = (self.folder / "log").read_text().splitlines()
        self.assertEqual(logged["input"], "b a c\n")
        self.assertEqual((len(tried), len(set(tried))), (logged["probes"], logged["probes"]))
        script = 'read a b; [ "$a" -gt 300 ] && [ "$b" != x ]'
        one, three = (
            self.mend("5 x\n", "--seed=7", f"--jobs={jobs}", "--", "sh", "-c", script)
            for jobs in (1, 3)
        )
        self.assertEqual(one["status"], "fixed")
        self.assertEqual(one["input"], three["input"])
        self.assertEqual(one["input"].split()[0], "301")


class Sandbox(Case):
    def check_confined(self, source, error):
        """The script must fail in the sandbox, warm and cold, and work outside it."""
        for flags in ((), ("-B",)):
            answer = self.run_python(source, flags=flags)
            self.assertIn(error, answer["failure"]["message"])
        self.assertEqual(self.run_python(source, "--no-sandbox")["status"], "nothing-to-fix")

    def test_files_are_read_only(self):
        self.check_confined("open('new.txt', 'w')", "Read-only")

    def test_our_own_servers_are_out_of_reach(self):
        for family, address in (("AF_INET", ("127.0.0.1", 0)), ("AF_UNIX", f"{self.folder}/s")):
            with socket.socket(getattr(socket, family)) as server:
                server.bind(address)
                server.listen()
                source = f"from socket import *; socket({family}).connect({server.getsockname()!r})"
                self.check_confined(source, "Permission denied")

    def test_each_probe_has_an_empty_scratch_folder(self):
        source = "import os; open(os.environ['TMPDIR'] + '/f', 'x'); int(input()) / int(input())"
        self.assertEqual(self.run_python(source)["status"], "fixed")

    def test_memory_output_and_time_are_capped(self):
        for source, limit, error in (
            ("bytearray(200 << 20)", "--max-memory=100M", "MemoryError"),
            ("print('x' * 20000)", "--max-output=10K", "File too large"),
            ("while True: pass", "--timeout=2", "still running"),
        ):
            answer = self.run_python(source, limit, "--probes=1")
            self.assertIn(error, answer["failure"]["message"])

    def test_no_process_is_left(self):
        """A child that outlives its parent holds a lock, which must be free afterwards."""
        (self.folder / "lock").touch()
        source = (
            "import fcntl, os, time; lock = open('lock'); fcntl.flock(lock, fcntl.LOCK_EX)\n"
            "if not os.fork(): os.setsid(); time.sleep(60)"
        )
        for flags in ((), ("-B",)):
            self.assertEqual(self.run_python(source, flags=flags)["status"], "nothing-to-fix")
            subprocess.run(["flock", "-w", "20", self.folder / "lock", "true"], check=True)

    def test_refuses_without_a_working_bubblewrap(self):
        command = ["--", shutil.which("touch"), "ran"]
        environment = {**os.environ, "PATH": str(self.folder)}
        for cause in ("not installed", "bwrap: no namespaces"):
            error = self.mend("1\n", *command, env=environment)["errors"][0]
            self.assertIn(cause, error["message"])
            self.assertIn("--no-sandbox", error["help"])
            (self.folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1")
            (self.folder / "bwrap").chmod(0o755)
        self.assertFalse((self.folder / "ran").exists())


unittest.main()
