"""A test case that runs darn at a pseudo-terminal."""

import os
import pty
import select
import signal
import tempfile
import unittest
from pathlib import Path


class TerminalTest(unittest.TestCase):
    def launch(self, files: dict[str, str], words: list[str], **environment: str) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        self.screen = b""
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(self.folder)
            os.execve(os.environ["DARN"], ["darn", *words], {"TERM": "xterm", **environment})
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(self.stop)

    def stop(self) -> None:
        if self.process:
            os.kill(self.process, signal.SIGKILL)
            self.status()

    def expect(self, text: bytes) -> str:
        """Returns what came before the text."""
        while text not in self.screen:
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], self.screen)
            try:
                self.screen += os.read(self.terminal, 4096)
            except OSError:
                self.fail(f"darn ended without {text!r}: {self.screen!r}")
        before, _, self.screen = self.screen.partition(text)
        return before.decode()

    def type(self, keys: bytes) -> None:
        os.write(self.terminal, keys)

    def status(self) -> int:
        process, self.process = self.process, 0
        return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
