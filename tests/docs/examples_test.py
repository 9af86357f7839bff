"""Runs every example of the manual, or of the pages given. tests/README.md has their forms."""

import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "runners"))

import common
import golden
from common import ROOT, Failure
from markdown import Block, blocks_of, pages

DARN = Path(os.environ["DARN"]).resolve()
ENDED = "\x1e"  # around the status of each command
# A server is ended once it has spoken, as its user would end it.
PRELUDE = r"""
exec 2>&1 </dev/null
darn() {
  if [[ $1 != open || $* == *--help* ]]; then command darn "$@"; return; fi
  local output line
  exec {output}< <(exec darn "$@")
  read -r -u "$output" line && echo "$line" && kill $!
  wait $!
}
"""
COMMAND = r"(?:.*\\\n)*.+"


@dataclass(frozen=True)
class Example:
    block: Block
    command: str
    shown: str | None = None  # None if it only has to succeed


def shows(shown: str, printed: str) -> bool:
    """A line `...` stands for any lines, and `...` within a line for any text."""
    pattern = "".join(
        r"(?:.*\n)*?"
        if line.strip() == "..."
        else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in golden.masked(shown).splitlines()
    )
    lines = golden.masked(printed).splitlines()
    return bool(re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in lines)))


def is_part(shown: object, answer: object) -> bool:
    if isinstance(shown, dict) and isinstance(answer, dict):
        return all(key in answer and is_part(value, answer[key]) for key, value in shown.items())
    if isinstance(shown, list) and isinstance(answer, list):
        is_start = 0 < len(shown) <= len(answer) or shown == answer
        return is_start and all(map(is_part, shown, answer))
    if isinstance(shown, str) and isinstance(answer, str):
        return bool(re.fullmatch(".*".join(map(re.escape, shown.split("..."))), answer, re.DOTALL))
    return shown == answer


def shows_json(shown: str, printed: str) -> bool:
    try:
        return is_part(*(json.loads(golden.masked(text, "0")) for text in (shown, printed)))
    except json.JSONDecodeError:
        return False


def commands_of(block: Block) -> list[str]:
    prompt = r"\$ " if block.language == "console" else "(?!#)"
    return re.findall(rf"(?m)^{prompt}({COMMAND})", block.text)


def options_of(command: str) -> list[str]:
    return re.findall(r"(?<![\w-])--[a-z][\w-]*", command)


def require_words(words: list[str], text: str, where: str) -> None:
    for word in words:
        if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text):
            raise Failure(f"`{word}` is not in {where}")


def check_run_elsewhere(block: Block, path: str) -> None:
    if not (ROOT / path).is_file():
        raise Failure(f"there is no file {path}")
    for command in commands_of(block):
        words = [word for word in shlex.split(command, comments=True) if word != "sudo"]
        names = [word for word in words[:2] if re.fullmatch(r"[\w-]+", word)]
        require_words(names + options_of(command), (ROOT / path).read_text(), path)


def check_synopsis(block: Block) -> None:
    for line in block.text.splitlines():
        name = re.findall(r"^darn ([a-z]+)", line)
        usage = common.execute([DARN, *name, "--help"], ROOT)
        if usage.status:
            raise Failure(usage.stderr)
        require_words(options_of(line), usage.stdout, "darn's help")


def examples_of(block: Block, later: str) -> list[Example]:
    kind, _, subject = re.sub(r"^(output of|save as|run by) ", r"\1:", block.label).partition(":")
    if kind == "output of":
        return [Example(block, subject, block.text)]
    if kind == "save as":
        require_words([Path(subject).parts[0]], later, "any later example")
        path = shlex.quote(subject)
        return [
            Example(block, f"printf %s {shlex.quote(block.text)} | install -D /dev/stdin {path}")
        ]
    if kind == "run by":
        check_run_elsewhere(block, subject)
        return []
    if kind == "synopsis":
        check_synopsis(block)
        return []
    if block.language == "sh":
        return [Example(block, command) for command in commands_of(block)]
    if block.language == "console" and block.text.startswith("$ "):
        pieces = re.split(rf"(?m)^\$ ({COMMAND})\n", block.text)
        return [Example(block, *pair) for pair in zip(pieces[1::2], pieces[2::2])]
    raise Failure("this block cannot be run; tests/README.md gives the forms of an example")


def run_session(examples: list[Example]) -> list[tuple[str, int]]:
    """What each prints and its status, in one shell, in a likeness of the project's folder."""
    with tempfile.TemporaryDirectory(prefix="darn-test-") as name:
        folder = Path(name)
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "build").mkdir()
        (folder / "build/darn").symlink_to(DARN)
        (folder / "build/xdg-open").symlink_to("/bin/true")
        script = "".join(f'{one.command}\nprintf "{ENDED}$?{ENDED}"\n' for one in examples)
        path = {"PATH": f"{folder}/build:{os.environ['PATH']}"}
        text = common.execute(["bash", "-c", PRELUDE + script], folder, environment=path).stdout
    pieces = text.split(ENDED)
    if len(pieces) != 2 * len(examples) + 1:
        raise Failure(f"the shell ended early:\n{pieces[-1]}")
    return list(zip(pieces[::2], map(int, pieces[1::2])))


def check_outcome(example: Example, printed: str, status: int) -> None:
    # 1 is an answer, that tests fail. Beyond it, a refusal must be shown and not elided.
    shown = example.shown
    is_expected = status == 0 or shown is not None and (status == 1 or "error" in shown)
    if not is_expected or re.search(golden.CRASH, f"{printed}[status {status}]"):
        raise Failure(f"`{example.command}` exits with {status}:\n{printed}")
    compare = shows_json if example.block.language == "json" else shows
    if shown is not None and not compare(shown, printed):
        changes = common.difference(shown, printed, "shown", "printed")
        raise Failure(f"`{example.command}` prints something else:\n{changes}")


def faults_of(markdown: str) -> list[str]:
    faults = []
    examples = []
    blocks = blocks_of(markdown)
    for index, block in enumerate(blocks):
        later = "\n".join(f"{one.label}\n{one.text}" for one in blocks[index + 1 :])
        try:
            examples += examples_of(block, later)
        except Failure as failure:
            faults.append(f"{block.line}: {failure}")
    for example, outcome in zip(examples, run_session(examples)):
        try:
            check_outcome(example, *outcome)
        except Failure as failure:
            faults.append(f"{example.block.line}: {failure}")
    return faults


WRONG_PAGES = [
    "```text\nno form\n```",
    "```sh\nfalse\n```",
    "```console\n$ echo one\ntwo\n```",
    "```console\n$ seq 3\n1\n...\n2\n```",
    "```console\n$ darn no-such-command\n...\n```",
    '<!-- output of echo \'{"a": [1, 2]}\' -->\n```json\n{"a": [2]}\n```',
    "<!-- save as unused.c -->\n```c\nint a;\n```",
    "<!-- run by .ci/run -->\n```sh\nmake no-such-target\n```",
    "<!-- synopsis -->\n```text\ndarn run --no-such-option\n```",
]


def main() -> int:
    faults = [f"this should be refused:\n{text}" for text in WRONG_PAGES if not faults_of(text)]
    for page in map(Path, sys.argv[1:] or pages()):
        faults += [f"{page}:{fault}" for fault in faults_of(page.read_text())]
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
