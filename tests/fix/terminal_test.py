"""darn fix at a terminal: the choice between two patches, and Ctrl-C."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "runners"))
from terminal import TerminalTest

# In the only test `b` and `c` are equal, so either could be meant.
TORN = r"""
#include <stdio.h>
int main(void) {
  int a, b, c;
  scanf("%d", &a);
  scanf("%d", &b);
  scanf("%d", &c);
  printf("%d\n", a * a);
}
"""
PARITY = r"""
#include <stdio.h>
int main(void) {
  int n, odd = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++)
    odd = !odd;
  if (odd)
    puts("od");
  else
    puts("even");
}
"""


class Terminal(TerminalTest):
    def start(self, source, tests, *options):
        files = {"prog.c": source}
        for number, (given, expected) in enumerate(tests):
            files |= {f"tests/{number}.in": given + "\n", f"tests/{number}.out": expected + "\n"}
        self.launch(files, ["fix", "prog.c", "--timeout", "1000", *options], NO_COLOR="1")
        self.source = self.folder / "prog.c"

    def sample(self, label):
        self.expect(b"  " + label)
        return [int(word) for word in self.expect("↵".encode()).split()]

    def ask(self):
        """Returns the input that darn shows, and its two outputs."""
        self.start(TORN, [("7 13 13", "91")], "--apply")
        self.expect(b"the tests do not tell the two apart")
        given = self.sample(b"input")
        outputs = [self.sample(b"output 1"), self.sample(b"output 2")]
        self.assertNotEqual(*outputs)
        self.expect(b"Which output is right")
        return given, outputs

    def test_the_chosen_output_is_what_the_patch_gives(self):
        for reply, chosen in ((b"1\n", 0), (b"2\n", 1), (b"\n", 0)):
            given, outputs = self.ask()
            self.type(reply)
            self.expect(b"Applied patch 1.")
            self.assertEqual(self.status(), 0)
            command = [os.environ["DARN"], "run", self.source]
            printed = subprocess.check_output(command, input=" ".join(map(str, given)), text=True)
            self.assertEqual([int(printed)], outputs[chosen])

    def test_interrupt_at_the_question_applies_nothing(self):
        self.ask()
        self.type(b"\x03")
        self.assertEqual(self.status(), 130)
        self.assertEqual(self.source.read_text(), TORN)

    def test_interrupt_shows_the_best_so_far(self):
        self.start(PARITY, [("3", "odd"), ("5", "odd"), ("4000", "even"), ("4000", "many")])
        self.expect(b"Ctrl-C shows the best so far")
        self.type(b"\x03")
        self.expect(b"No small change makes every test pass, of those that there was time to try")
        self.expect(b"Partial patch")
        self.expect(b'"odd"')
        self.assertIn(self.status(), (1, 130))


if __name__ == "__main__":
    unittest.main()
