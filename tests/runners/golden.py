"""Runs each case's commands, and compares all they print with CASE.out. See tests/README.md."""

import argparse
import ast
import os
import re
import shlex
import sys
from pathlib import Path

import common
from common import Failure

# Each use of darn is echoed with its status, even where the case redirects its output.
PRELUDE = r"""
exec 2>&1 3>&1
darn() {
  echo "\$ darn" "$@" >&3
  "$DARN" "$@"
  local status=$?
  if ((status)); then echo "[status $status]" >&3; fi
  return "$status"
}
"""
# What follows the group is masked.
MASKS = [
    r"(\()\d+\.\d+(?= s\))",
    r'("(?:seconds|cost|candidates)": )[\d.e-]+',
    r'("distance": \d+,\s+"score": )[\d.e-]+',
    r"(Distance: syntactic |  Cost )\d+\.\d",
]
CRASH = r"\[status (129|13[1-9]|14\d)\]|Sanitizer|: runtime error: |-CRITICAL \*\*"
STRING = r'"(?:[^"\\]|\\.)*"'


def directives(label: str, source: str) -> list[str]:
    return re.findall(rf"(?://|#) {label} (.*?)\r?$", source, re.MULTILINE)


def script_of(case: Path, source: str) -> str:
    if case.suffix == ".sh":
        return source
    commands = directives(r"\$", source) or [f"darn {case.parent.name} {{}}"]
    return "\n".join(commands).replace("{}", shlex.join(common.units_of(case)))


def write_inline_tests(source: str, folder: Path) -> None:
    for number, line in enumerate(directives("test:", source), 1):
        pair = re.fullmatch(rf"({STRING}) => ({STRING})", line)
        if not pair:
            raise Failure(f'`test: {line}` should read `test: "input" => "output"`')
        (folder / "tests").mkdir(exist_ok=True)
        for literal, suffix in zip(pair.groups(), ("in", "out")):
            (folder / f"tests/{number}.{suffix}").write_bytes(ast.literal_eval("b" + literal))


def masked(text: str, mask: str = "_") -> str:
    for pattern in MASKS:
        text = re.sub(pattern, rf"\g<1>{mask}", text)
    return text


def transcript_of(darn: Path, case: Path, source: str) -> str:
    with common.scratch_copy(case) as folder:
        (folder / case.name).write_bytes(common.to_bytes(source))
        write_inline_tests(source, folder)
        text = common.execute(
            ["bash", "-c", PRELUDE + script_of(case, source)],
            folder,
            common.input_of(case),
            {"DARN": str(darn), "EXAMPLES": str(common.ROOT / "examples")},
        ).stdout.replace(str(folder), "$PWD")
    if re.search(CRASH, text):
        raise Failure(f"darn crashed:\n{text}")
    return masked(text)


def check_markers(case: Path, source: str, transcript: str) -> None:
    wanted = {f"says: {text}": re.escape(text) for text in directives("says:", source)}
    for number, line in enumerate(source.split("\n"), 1):
        for kind in directives("finds:", line):
            place = rf"{re.escape(case.name)}:{number}:\d+"
            wanted[f"finds: {kind}, on line {number}"] = rf"(?m){place}: error: .* \[{kind}\]$"
    if not wanted:
        raise Failure("state the point of the case with `finds: KIND` or `says: TEXT`")
    # A quoted line of source would otherwise satisfy the marker that it holds.
    own_words = re.sub(r"// (says|finds): .*", "", transcript)
    for marker, pattern in wanted.items():
        if not re.search(pattern, own_words):
            raise Failure(f"the marker `{marker}` does not hold:\n{transcript}")


def check_twin(darn: Path, case: Path, source: str) -> None:
    changes = directives("twin:", source)
    if not changes:
        return
    twin = re.sub(r"// twin: .*", "", source)
    for change in changes:
        old, _, new = change.partition(" =>")
        if twin.count(old) != 1:
            raise Failure(f"for the twin, `{old}` must appear exactly once")
        twin = twin.replace(old, new.strip())
    transcript = transcript_of(darn, case, twin)
    if "[status " in transcript:
        raise Failure(f"the correct twin fails too:\n{transcript}")


def check(darn: Path, case: Path, bless: bool) -> None:
    source = common.to_text(case.read_bytes())
    transcript = transcript_of(darn, case, source)
    check_markers(case, source, transcript)
    check_twin(darn, case, source)
    golden = case.with_suffix(".out")
    expected = common.to_text(golden.read_bytes()) if golden.exists() else ""
    if transcript == expected:
        return
    if not bless:
        changes = common.difference(expected, transcript, golden.name, "now")
        raise Failure(f"the output changed; if that is right, run `make bless`\n{changes}")
    golden.write_bytes(common.to_bytes(transcript))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=common.ROOT / "build/darn")
    parser.add_argument("--bless", action="store_true", default="DARN_BLESS" in os.environ)
    parser.add_argument("cases", type=Path, nargs="+")
    options = parser.parse_args()
    failures = 0
    for case in options.cases:
        try:
            check(options.darn.resolve(), case.resolve(), options.bless)
        except Failure as failure:
            print(f"{case}: {failure}")
            failures += 1
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
