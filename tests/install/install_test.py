"""darn as it is installed: its examples, manual page, completions and Debian package."""

import json
import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["DARN"]).resolve().parent
# What is typed, and what the Tab key should make of it.
COMPLETIONS = {
    "darn loc": "darn locate",
    "darn --vers": "darn --version",
    "darn --generate z": "darn --generate zsh",
    "darn fix a.c --syn": "darn fix a.c --syntactic-weight",
    "darn fix a.c --method f": "darn fix a.c --method formula",
    "darn locate --method=m": "darn locate --method=maxsat",
    "darn trace --format h": "darn trace --format html",
    "darn run --format h": "darn run --format h",
    "darn test --tests ca": "darn test --tests cases/",
    "darn run -I ca": "darn run -I cases/",
    "darn run test/ cat": "darn run test/ cat.c",
    "darn run --stdin cat": "darn run --stdin cat.c",
    "darn run --seed cat": "darn run --seed cat",
}


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0 and not done.stderr, done
    return done.stdout


def make(target, stage):
    settings = [f"BUILD={BUILD}", f"DESTDIR={stage}", "PREFIX=/opt/my tools"]
    output_of(
        "make", "-C", ROOT, "--old-file=all", target, *settings, env={"PATH": os.environ["PATH"]}
    )


def files_in(folder):
    return [path for path in folder.rglob("*") if not path.is_dir()]


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        make("install", cls.scratch / "stage")
        cls.share = cls.scratch / "stage/opt/my tools/share"
        cls.darn = cls.share.parent / "bin/darn"
        cls.overview = output_of(cls.darn, "--help")
        names = re.findall(r"(?m)^  ([a-z]+)  ", cls.overview)
        cls.helps = {name: output_of(cls.darn, name, "--help") for name in names}
        cls.home = cls.scratch / "home"
        (cls.home / "cases").mkdir(parents=True)
        (cls.home / "cat.c").touch()

    def run_example(self, line, folder):
        words = [self.darn, *shlex.split(line)[1:]]
        words[2:2] = ["--timeout=100"]
        pipes = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        # With no PATH, `open` finds no browser to start.
        environment = {} if words[1] == "open" else None
        with subprocess.Popen(words, cwd=folder, env=environment, text=True, **pipes) as process:
            if words[1] == "open":
                first_line = process.stdout.readline()
                process.terminate()
                self.assertIn("http://127.0.0.1:", first_line)
                return
            printed = process.stdout.read()
        self.assertTrue(printed)
        # The status of a command that has found the example's bug.
        finding = {"run": 123, "test": 1, "invariants": 1, "grade": 1}.get(words[1])
        self.assertIn(process.returncode, (0, finding), printed)

    def test_every_command_has_examples_that_work(self):
        examples = re.search("with the files in (.*):", self.overview)[1]
        self.assertEqual(examples, str(self.share / "doc/darn/examples"))
        folder = shutil.copytree(examples, self.scratch / "examples")
        self.assertIn("laws", self.helps)
        for name, text in self.helps.items():
            lines = re.findall(rf"(?m)^  (darn {name} .*)", text)
            self.assertTrue(lines, f"`darn {name}` has no example")
            for line in lines:
                with self.subTest(line):
                    self.run_example(line, folder)

    def test_the_manual_page_has_every_option_and_example(self):
        page = self.share / "man/man1/darn.1"
        text = output_of("groff", "-man", "-ww", "-Tutf8", "-P-cbou", page)
        for usage in self.helps.values():
            for words in re.findall(r"(?m)^  (darn .*|--\S+)", usage):
                self.assertIn(words, " ".join(text.split()))

    def test_the_links_of_the_readme_lead_somewhere(self):
        manual = self.share / "doc/darn"
        links = re.findall(r"\]\(([^)#]+)", (manual / "README.md").read_text())
        self.assertIn("docs/tutorial.md", links)
        self.assertEqual([link for link in links if not (manual / link).exists()], [])

    def test_the_bundled_libraries_keep_their_licences(self):
        text = (self.share / "doc/darn/copyright").read_text()
        libraries = json.loads((ROOT / "web/package.json").read_text())["dependencies"]
        for library in libraries.keys() - {"esbuild"}:
            self.assertRegex(text, rf"==== {library} ====\n[^=]*Copyright")

    def test_uninstall_leaves_only_what_was_there(self):
        stage = shutil.copytree(self.scratch / "stage", self.scratch / "copy")
        other = stage / "opt/my tools/bin/other"
        other.touch()
        make("uninstall", stage)
        self.assertEqual(files_in(stage), [other])

    def check_tab_key(self, shell, setup):
        """Types each line at a real prompt, presses Tab, and has the shell print the result."""
        terminal, inside = pty.openpty()
        self.addCleanup(os.close, terminal)
        settings = {"PATH": os.environ["PATH"], "HOME": self.home, "TERM": "dumb"}
        streams = dict(stdin=inside, stdout=inside, stderr=inside)
        process = subprocess.Popen(
            ["setsid", "--ctty", *shell], cwd=self.home, env=settings, **streams
        )
        os.close(inside)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def answer_to(keys):
            os.write(terminal, keys.encode() + b"\n")
            screen = b""
            while not (found := re.search(rb"<<([^%]*)>>.*ready> ", screen, re.DOTALL)):
                self.assertTrue(select.select([terminal], [], [], 60)[0], screen)
                screen += os.read(terminal, 4096)
            return found[1].decode()

        answer_to(f"PS1='ready> '; {setup}; darn() {{ printf '<<%s>>' \"darn $*\"; }}; darn")
        for typed, completed in COMPLETIONS.items():
            self.assertEqual(answer_to(f"{typed}\t").rstrip("=/"), completed.rstrip("/"))

    def test_bash_completes(self):
        script = self.share / "bash-completion/completions/darn"
        self.check_tab_key(["bash", "--norc"], f"source '{script}'")

    def test_zsh_completes(self):
        folder = self.share / "zsh/site-functions"
        self.check_tab_key(["zsh", "-f"], f"fpath+=('{folder}'); autoload compinit; compinit -uD")

    def test_fish_completes(self):
        script = self.share / "fish/vendor_completions.d/darn.fish"
        for typed, completed in COMPLETIONS.items():
            commands = f"source '{script}'; complete -C '{typed}'"
            settings = {"PATH": os.environ["PATH"], "HOME": self.home}
            offers = output_of("fish", "--no-config", "-c", commands, cwd=self.home, env=settings)
            wanted = [] if typed == completed else completed.split()[-1:]
            self.assertEqual(re.findall(r"(?m)^[^\t\n]+", offers)[:1], wanted, typed)

    def test_the_package_depends_on_what_darn_loads(self):
        output_of(ROOT / "packaging/build-deb", BUILD, self.scratch)
        (package,) = self.scratch.glob("darn_*.deb")
        depends = output_of("dpkg-deb", "--field", package, "Depends")
        for name in ("libclang1-", "libz3-4", "libmicrohttpd12", "libglib2.0-0", "bubblewrap"):
            self.assertIn(name, depends)
        self.assertNotIn("-dev", depends)
        self.assertIn("./usr/share/man/man1/darn.1.gz", output_of("dpkg-deb", "-c", package))


if __name__ == "__main__":
    unittest.main()
