"""What the runners share: a scratch copy of a case, running a command, and comparing with gcc."""

import difflib
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A guard against hangs, never a measure of speed.
PATIENCE_SECONDS = 120


class Failure(Exception):
    """A test failed, for the reason given."""


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str


def to_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def execute(
    command: Sequence[str | Path],
    folder: Path,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
    seconds: float = PATIENCE_SECONDS,
) -> Outcome:
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "LC_ALL": "C.UTF-8", "TZ": "UTC", **(environment or {})},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            stdout, stderr = process.communicate(stdin, seconds)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
    return Outcome(process.returncode, to_text(stdout), to_text(stderr))


@contextmanager
def scratch_copy(case: Path) -> Iterator[Path]:
    """A folder that holds `CASE.*` and the contents of the folder `CASE`."""
    with tempfile.TemporaryDirectory(prefix="darn-test-") as name:
        folder = Path(name)
        for path in case.parent.glob(f"{case.stem}.*"):
            shutil.copy(path, folder)
        if case.with_suffix("").is_dir():
            shutil.copytree(case.with_suffix(""), folder, dirs_exist_ok=True)
        yield folder


def units_of(case: Path) -> list[str]:
    return [case.name, *sorted(path.name for path in case.parent.glob(f"{case.stem}.*.c"))]


def input_of(case: Path) -> bytes:
    path = case.with_suffix(".in")
    return path.read_bytes() if path.exists() else b""


def difference(expected: str, got: str, expected_name: str, got_name: str) -> str:
    lines = difflib.unified_diff(
        expected.split("\n"), got.split("\n"), expected_name, got_name, lineterm=""
    )
    return to_bytes("\n".join(list(lines)[:200])).decode("utf-8", "backslashreplace")


def build_with_gcc(words: Sequence[str], folder: Path) -> Path:
    built = execute(["gcc", "-O0", "-w", *words, "-o", "native", "-lm"], folder)
    if built.status:
        raise Failure(f"gcc refuses the program:\n{built.stderr}")
    return folder / "native"


def require_agreement(native: Outcome, checked: Outcome) -> None:
    def transcript(outcome: Outcome) -> str:
        return f"{outcome.stdout}\n[stderr]\n{outcome.stderr}\n[status {outcome.status}]"

    if native != checked:
        raise Failure(difference(transcript(native), transcript(checked), "gcc", "darn"))
