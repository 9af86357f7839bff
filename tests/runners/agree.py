"""Checks that `darn run` of each case does just what gcc's build does. See tests/README.md."""

import argparse
import re
import shlex
import sys
from pathlib import Path

import common
from common import Failure


def words_after(label: str, source: str) -> list[str]:
    return shlex.split(" ".join(re.findall(rf"// {label}: (.*)", source)))


def check(darn: Path, case: Path) -> None:
    source = common.to_text(case.read_bytes())
    build = [*common.units_of(case), *words_after("flags", source)]
    arguments = words_after("arguments", source)
    given = common.input_of(case)
    with common.scratch_copy(case) as folder:
        run = [str(darn), "run", *build, "--timeout", "100", "--", *arguments]
        checked = common.execute(run, folder, given)
        native = common.execute([common.build_with_gcc(build, folder), *arguments], folder, given)
    if not native.stdout:
        raise Failure("the program prints nothing, so there is nothing to compare")
    common.require_agreement(native, checked)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--darn", type=Path, default=common.ROOT / "build/darn")
    parser.add_argument("cases", type=Path, nargs="+")
    options = parser.parse_args()
    failures = 0
    for case in options.cases:
        try:
            check(options.darn.resolve(), case)
        except Failure as failure:
            print(f"{case}: {failure}")
            failures += 1
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
