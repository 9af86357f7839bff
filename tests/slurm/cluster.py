"""`darn class --slurm` on a real Slurm, which `make test-slurm` starts."""

import json
import shutil
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "class"))
from classroom import ENDLESS, GOOD, OPTIONS, ROOT, WRONG, Classroom, files_of

# The endless loop then keeps its task busy for some seconds, in which it can be killed.
SLOW = ["--timeout", "20"]
OUT = "it's a %j $(report)"


def slurm(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def wait_for(condition):
    end = time.monotonic() + 300
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError(slurm("squeue"))
        time.sleep(0.05)


def wait_for_the_queue():
    wait_for(lambda: not slurm("squeue", "--noheader"))


def report_in(folder):
    return {path: data for path, data in files_of(folder).items() if path.parts[0] != "darn-store"}


class ClusterTest(Classroom):
    def submit(self):
        """Returns the array's id."""
        done = self.darn("class", *OPTIONS, *SLOW, "--out", OUT, "--slurm", "--tasks", "3")
        return done.stdout.split()[2]

    def log(self, part):
        return (self.folder / OUT / f"darn-store/slurm-{part}.log").read_text()

    def start_with_a_slow_task(self):
        """Returns the id of task 1, once it has stored a result and is busy with the next."""
        for number in range(1, 10):
            source = {4: ENDLESS, 5: WRONG}.get(number, GOOD)
            self.write(f"subs/s{number}.c", source)
        self.examine(*SLOW, out="single")
        self.examine(*SLOW, "--shard", "1/9", out="first")
        [first] = (self.folder / "first/darn-store").glob("?" * 64)
        array = self.submit()
        wait_for((self.folder / OUT / "darn-store" / first.name).exists)
        return f"{array}_1"

    def check_the_report(self):
        wait_for_the_queue()
        self.assertIn("3 submissions: 2 examined, 1 known already", self.log(1))
        self.assertIn("9 submissions, merged from 3 shards", self.log("merge"))
        self.assertEqual(report_in(self.folder / OUT), report_in(self.folder / "single"))

    def test_a_killed_task_is_named_and_run_again(self):
        slurm("scancel", "--full", "--signal=KILL", self.start_with_a_slow_task())
        wait_for_the_queue()
        self.assertIn("shard 1/3 has not finished", self.log("merge"))
        self.assertFalse((self.folder / OUT / "index.html").exists())
        self.submit()
        self.check_the_report()
        self.assertIn("0 examined, 3 known already", self.log(2))

    def test_the_merge_waits_for_a_requeued_task(self):
        task = self.start_with_a_slow_task()
        slurm("scontrol", "requeue", task)
        wait_for(lambda: slurm("squeue", "--noheader", "--jobs", task, "--format=%t") == "PD\n")
        slurm("scontrol", "update", f"JobId={task}", "StartTime=now")  # or it waits two minutes
        self.check_the_report()

    def test_the_example_of_the_manual(self):
        shutil.copytree(ROOT / "examples/class", self.folder / "class")
        command = "darn class class/submissions --tests class/tests --out report --slurm --tasks 2"
        self.darn(*command.split()[1:], "--sbatch=--time=10")
        wait_for_the_queue()
        counts = json.loads((self.folder / "report/results.json").read_text())["counts"]
        self.assertEqual(sum(counts.values()), 8)

    def test_a_refusal_is_passed_on(self):
        self.write("subs/a.c", GOOD)
        words = ["--out", "report", "--slurm", "--sbatch=--partition=none"]
        self.assertIn("partition", self.darn("class", *OPTIONS, *words, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
