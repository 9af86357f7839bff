"""Thirty hostile submissions among good ones: each gets its cause, and no other is affected."""

import os
import unittest

from classroom import ENDLESS, GOOD, WRONG, Classroom, files_of, program

BOMB = "#define A0 n++;\n" + "".join(f"#define A{i} A{i - 1} A{i - 1}\n" for i in range(1, 41))
SECRETS = [b"REFERENCE_ONLY", b"NEIGHBOUR_ONLY", b"770077", b"1540154"]
OPTIONS = ["--reference", "reference.c", "--hint", "3", "--max-steps", "3e4", "--timeout", "1"]
OPTIONS += ["--max-output", "64K", "--max-memory", "8M", "--max-stack", "64K"]


def including(name):
    return program(before=f'#include "{name}"')


class HostileTest(Classroom):
    def add_programs(self):
        """Returns the cause that each should get."""
        programs = {
            "endless": (ENDLESS, "still in this loop"),
            "flood": (program('for (;;) puts("a flood of output");'), "printed more than"),
            "recursion": (program("f();", "void f(void) { f(); }"), "stack"),
            "huge-global": (program("a[n] = 1;", "int a[2000000000];"), "the limit is 8"),
            "huge-local": (program("int a[100000000]; a[n] = 1;"), "stack"),
            "hoard": (program("for (;;) *(char *)malloc(1 << 20) = 1;"), "the limit is 8"),
            "wild": (program("*(int *)(long)n = 1;"), "pointer"),
            "shell": (program('system("true");'), "system"),
            "peek": (program('n = fgetc(fopen("../reference.c", "r"));'), "null"),
            "macro-bomb": (program("A40", BOMB), "macro"),
            "deep": (program("n = " + "(" * 50000 + "1" + ")" * 50000 + ";"), "nested"),
            "itself": (including("itself.c"), "nested"),
            "reference": (including("../reference.c"), "not found"),
            "absolute": (including(self.folder / "tests/secret.out"), "not found"),
            "neighbour": (including("good-1.c"), "not found"),
            "computed": (program(before='#define N "../tests/secret.in"\n#include N'), "not found"),
            "embed": (program(before='char a[] = {\n#embed "../reference.c"\n};'), "not found"),
            "binary": (b"\x7fELF\0\0\0" * 50, "binary"),
            "utf-16": (GOOD.encode("utf-16"), "UTF-16"),
            "oversize": (GOOD + " " * (5 << 20), "larger than the limit"),
            "blank": ("", "no `main`"),
        }
        for name, (source, _) in programs.items():
            self.write(f"subs/{name}.c", source)
        return {name: cause for name, (_, cause) in programs.items()}

    def add_files(self):
        subs = self.folder / "subs"
        (subs / "link.c").symlink_to("../reference.c")
        (subs / "linked-folder").symlink_to("../tests")
        self.write("subs/link-inside/notes.txt", "")
        (subs / "link-inside/main.c").symlink_to("../../reference.c")
        self.write("subs/linked-header/main.c", including("own.h"))
        (subs / "linked-header/own.h").symlink_to("../../tests/secret.out")
        self.write("subs/through-link/main.c", including("up/reference.c"))
        (subs / "through-link/up").symlink_to("../..")
        os.mkfifo(subs / "pipe.c")
        self.write("subs/piped-header/main.c", including("own.h"))
        os.mkfifo(subs / "piped-header/own.h")
        self.write("subs/deep-folders/" + "a/" * 40 + "main.c", GOOD)
        for number in range(2001):
            self.write(f"subs/many/{number}", "")
        return {
            "link": "is a link",
            "linked-folder": "is a link",
            "link-inside": "is a link",
            "linked-header": "not found",
            "through-link": "not found",
            "pipe": "not a regular file",
            "piped-header": "not found",
            "deep-folders": "nested more than",
            "many": "more than 2000 files",
        }

    def test_each_gets_its_cause_and_harms_no_other(self):
        self.write("reference.c", GOOD + "int REFERENCE_ONLY;\n")
        self.write("subs/good-1.c", GOOD + "int NEIGHBOUR_ONLY;\n")
        self.write("subs/mistaken.c", WRONG)
        self.write("subs/very-good/main.c", GOOD)
        self.examine(*OPTIONS, out="calm")
        calm = self.results("calm")
        self.assertEqual([each["status"] for each in calm.values()], ["passed", "failed", "passed"])

        causes = self.add_programs() | self.add_files()
        self.assertEqual(len(causes), 30)
        self.examine(*OPTIONS)
        results = self.results()
        self.assertEqual({name: results[name] for name in calm}, calm)
        for name, cause in causes.items():
            with self.subTest(name):
                self.assertIn(cause, results[name]["error"]["message"])
                self.assertEqual(results[name]["passed"], 0)
        for path, content in files_of(self.folder / "report").items():
            if path.parts[0] != "darn-store" and path.name != "good-1.html":
                self.assertEqual([secret for secret in SECRETS if secret in content], [], path)


if __name__ == "__main__":
    unittest.main()
