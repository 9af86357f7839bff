"""darn run at a terminal: prompts, waits for input, Ctrl-C, Ctrl-D and colour."""

import sys
import time
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "runners"))
from terminal import TerminalTest

ADDER = r"""
#include <stdio.h>
int main(void) {
  int sum = 0, number;
  while (printf("Number? "), scanf("%d", &number) == 1)
    sum += number;
  printf("Sum: %d\n", sum);
  for (int i = 0; i < 1000000; i++) // long enough for the machine to look at the deadline
    continue;
  return 0;
}
"""
SPINNER = '#include <stdio.h>\nint main(void) { puts("spinning"); for (;;) continue; }\n'
DIVIDER = '#include <stdio.h>\nint main(void) { int n = 0; printf("open"); return 1 / n; }\n'


class Terminal(TerminalTest):
    def start(self, source, *options, **environment):
        self.launch({"prog.c": source}, ["run", "prog.c", *options], **environment)

    def test_prompts_come_first_and_waiting_is_free(self):
        self.start(ADDER, "--timeout", "2")
        self.expect(b"Number? ")
        self.type(b"3\n")
        self.expect(b"Number? ")
        time.sleep(2.5)
        self.type(b"4\n")
        self.expect(b"Number? ")
        self.type(b"\x04")
        self.expect(b"Sum: 7\r\n")
        self.assertEqual(self.status(), 0)

    def test_interrupt_at_a_prompt(self):
        self.start(ADDER, NO_COLOR="1")
        self.expect(b"Number? ")
        self.type(b"\x03")
        self.expect(b"prog.c:5:")
        self.expect(b"error: interrupted while waiting for input")
        self.assertEqual(self.status(), 130)

    def test_interrupt_in_a_loop(self):
        self.start(SPINNER, "--timeout", "1000", "--max-steps", "1e18", NO_COLOR="1")
        self.expect(b"spinning\r\n")
        self.type(b"\x03")
        self.expect(b"prog.c:2:")
        self.expect(b"error: interrupted here")
        self.assertEqual(self.status(), 130)

    def test_an_error_starts_a_line_and_has_colour(self):
        self.start(DIVIDER)
        self.expect(b"open\r\n\033[1mprog.c:2:")
        self.expect(b"\033[1;31merror: \033[0m")
        self.assertEqual(self.status(), 123)

    def test_colour_follows_the_environment(self):
        for environment, has_colour in (
            ({}, True),
            ({"NO_COLOR": ""}, True),
            ({"NO_COLOR": "0"}, False),
            ({"TERM": "dumb"}, False),
        ):
            self.launch({}, ["--help"], **environment)
            self.assertEqual("\033" in self.expect(b"completions."), has_colour, environment)
            self.assertEqual(self.status(), 0)


if __name__ == "__main__":
    unittest.main()
