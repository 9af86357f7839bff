"""Whatever is killed, damaged or in the way, no result is lost or wrong."""

import fcntl
import os
import pty
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from classroom import ENDLESS, GOOD, OPTIONS, WRONG, Classroom, files_of, program

FOR_EVER = ["--timeout", "1000", "--max-steps", "1e15", "--jobs", "1"]


def wait_for(condition):
    while not (found := condition()):
        time.sleep(0.001)
    return found


def state_of(pid):
    """Its state and its parent; a process that is gone counts as a zombie."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return ["Z", "0"]


def worker_of(process):
    def workers():
        pids = filter(str.isdigit, os.listdir("/proc"))
        return [int(pid) for pid in pids if state_of(pid)[1] == str(process.pid)]

    return wait_for(workers)[0]


def bytes_written_by(pid):
    return int(Path(f"/proc/{pid}/io").read_text().partition("wchar:")[2].split()[0])


def is_running_tests(pid):
    """A worker sets its timer once it has parsed, and so is out of libclang's own handlers."""
    caught = Path(f"/proc/{pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return int(caught, 16) >> (signal.SIGPROF - 1) & 1


class ResumeTest(Classroom):
    def stored(self):
        return sorted((self.folder / "report/darn-store").glob("?" * 64))

    def start_stuck(self, *words):
        """Starts a class of two. Returns darn, and the process that is stuck in the second."""
        self.write("subs/a.c", GOOD)
        self.write("subs/b.c", ENDLESS)
        process = self.start(*FOR_EVER, *words)
        wait_for(self.stored)
        worker = worker_of(process)
        wait_for(lambda: is_running_tests(worker))
        return process, worker

    def test_killed_at_twenty_moments(self):
        for number in range(30):
            self.write(f"subs/s{number}.c", WRONG if number % 10 == 3 else GOOD)
        self.examine(out="calm")
        calm = files_of(self.folder / "calm")
        chance = random.Random(10)
        store = self.folder / "report/darn-store"
        for kill in range(20):
            if kill % 4 == 3:  # so that there are pages to write again
                for page in (self.folder / "report").glob("feedback/*"):
                    page.unlink()
            before = self.stored()
            (store / "darn-format").unlink(missing_ok=True)
            process = self.start()
            # Timed from the start of its work, so that the kills fall within it on any machine.
            wait_for((store / "darn-format").exists)
            time.sleep(chance.uniform(0, 0.01 if len(before) == 30 else 0.1))
            process.kill()
            process.wait()
            self.assertLessEqual(set(before), set(self.stored()))
            for path, content in files_of(self.folder / "report").items():
                if path.parts[0] != "darn-store" or len(path.name) == 64:
                    self.assertEqual(content, calm[path], path)
        known = len(self.stored())
        self.assertEqual(self.examine()["examined"], 30 - known)
        self.assertEqual(files_of(self.folder / "report"), calm)

    def test_a_worker_dies_with_its_parent(self):
        process, worker = self.start_stuck()
        process.kill()
        wait_for(lambda: state_of(worker)[0] == "Z")
        self.assertEqual(len(self.stored()), 1)

    def test_ctrl_c_keeps_only_what_is_finished(self):
        process, _ = self.start_stuck()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertIn(b"interrupted after 1 of 2 submissions", process.stderr.read())
        self.assertEqual(len(self.stored()), 1)

    def test_a_worker_killed_from_outside_is_not_stored(self):
        process, worker = self.start_stuck()
        os.kill(worker, signal.SIGKILL)
        self.assertEqual(process.wait(), 1)
        self.assertEqual(self.results()["b"]["status"], "unfinished")
        self.assertEqual(len(self.stored()), 1)

    def test_a_crash_is_a_result(self):
        process, worker = self.start_stuck()
        os.kill(worker, signal.SIGABRT)
        self.assertEqual(process.wait(), 0)
        self.assertIn("darn itself crashed", self.results()["b"]["error"]["message"])
        self.assertEqual(len(self.stored()), 2)

    def test_a_search_that_is_stopped_loses_no_marks(self):
        self.write("tests/3.in", "4\n")
        self.write("tests/3.out", "9\n")  # so that no patch passes both this and test 1
        busy = "for (int i = 0; i < 20000; i++) { if (i % 7 > n) sum += i; else sum -= n + 1; }"
        self.write("subs/a.c", program(f'long sum = 0; {busy} printf("%d\\n", 2 * n);'))
        worker = worker_of(process := self.start(*FOR_EVER))
        wait_for(lambda: bytes_written_by(worker) > 500)
        os.kill(worker, signal.SIGXCPU)
        self.assertEqual(process.wait(), 0)
        result = self.results()["a"]
        self.assertEqual((result["status"], result["passed"]), ("failed", 3))
        self.assertIn("past the limit of 1000 s", result["cut_short"])
        self.assertIn("The time ran out for 1,", (self.folder / "report/index.html").read_text())

    def test_one_that_changes_meanwhile_is_not_stored(self):
        process, worker = self.start_stuck()
        self.write("subs/b.c", GOOD)
        os.kill(worker, signal.SIGABRT)
        self.assertEqual(process.wait(), 1)
        self.assertIn("changed while", self.results()["b"]["error"]["message"])

    def test_damaged_results_are_redone(self):
        for name in "abcd":
            self.write(f"subs/{name}.c", GOOD)
        self.examine()
        before = files_of(self.folder / "report")
        first, second, third, fourth = self.stored()
        first.write_bytes(first.read_bytes()[:200])
        second.write_bytes(second.read_bytes().replace(b'"passed":3', b'"passed":2'))
        third.write_bytes(fourth.read_bytes())
        self.assertEqual(self.examine()["examined"], 3)
        self.assertEqual(files_of(self.folder / "report"), before)

    def test_other_files_are_left_alone(self):
        for name in "abc":
            self.write(f"subs/{name}.c", GOOD)
        notes = self.write("report/feedback/notes.html", "mine")
        self.examine()
        edited = [
            self.write(f"report/{name}", "mine") for name in ["results.csv", "feedback/b.html"]
        ]
        for name in "bc":
            (self.folder / f"subs/{name}.c").unlink()
        done = self.darn("class", *OPTIONS, "--out", "report", status=2)
        self.assertIn("report/results.csv is not as darn wrote it", done.stderr)
        edited[0] = edited[0].rename(self.folder / "report/marks.csv")
        self.examine()
        self.assertEqual([path.read_text() for path in [notes, *edited]], ["mine"] * 3)
        self.assertFalse((self.folder / "report/feedback/c.html").exists())

    def test_two_runs_take_turns(self):
        self.write("subs/a.c", GOOD)
        with self.write("report/darn-store/lock", "").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            runs = [self.start(stdout=subprocess.PIPE) for _ in range(2)]
            for run in runs:
                self.assertIn(b"Waiting for another darn", run.stderr.readline())
        counts = sorted(run.stdout.readline().split()[2] for run in runs)
        self.assertEqual(counts, [b"0", b"1"])

    def test_the_bar_is_drawn_at_a_terminal(self):
        self.write("subs/a.c", GOOD)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.start(stderr=theirs, env={**os.environ, "TERM": "xterm"}).wait()
        self.assertRegex(os.read(ours, 4096), rb"^\r\[-+\] 0 of 1")


if __name__ == "__main__":
    unittest.main()
