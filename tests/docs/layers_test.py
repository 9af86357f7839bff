"""The folders of src include each other only as the table in docs/architecture.md says."""

import re
import unittest

from markdown import ROOT

SOURCE = ROOT / "src"
LIBRARY_OWNERS = {"clang-c/": "front", "z3": "logic"}


def read_table() -> tuple[dict[str, int], set[str]]:
    """Each folder's row, and the public headers."""
    page = (ROOT / "docs/architecture.md").read_text()
    table = page[page.index("| Folder |") :].split("\n\n")[0]
    rows = {}
    public = set()
    for number, line in enumerate(table.splitlines()[2:]):
        folders, _, headers = (re.findall("`(.*?)`", cell) for cell in line.split("|")[1:4])
        for folder in folders:
            rows[folder] = number
            public |= {f"{folder}/{name}" for name in [f"{folder}.h", *headers]}
    return rows, public


ROWS, PUBLIC = read_table()


def fault_of(folder: str, include: str) -> str | None:
    header = include[1:-1]
    for prefix, owner in LIBRARY_OWNERS.items():
        if header.startswith(prefix) and folder != owner:
            return f"only {owner} may use that library"
    other = header.split("/")[0]
    if other == folder or include.startswith("<") and other not in ROWS:
        return None
    if ROWS.get(other, -1) <= ROWS[folder]:
        return "it is not in a lower row of docs/architecture.md"
    return None if header in PUBLIC else "docs/architecture.md does not name it as public"


class LayersTest(unittest.TestCase):
    def test_the_table_has_every_folder(self) -> None:
        self.assertLessEqual({path.name for path in SOURCE.iterdir()}, set(ROWS))

    def test_includes_follow_the_table(self) -> None:
        faults = [
            f"{path.relative_to(ROOT)}: {include}: {fault}"
            for path in SOURCE.rglob("*.[ch]")
            for include in re.findall(r'(?m)^# *include *(["<].*?[">])', path.read_text())
            if (fault := fault_of(path.relative_to(SOURCE).parts[0], include))
        ]
        self.assertFalse(faults, "\n".join(faults))

    def test_each_rule_can_be_broken(self) -> None:
        for include in ['"fix/fix.h"', '"suite/suite.h"', '"vm/machine.h"', '"../x.h"', "<z3.h>"]:
            self.assertIsNotNone(fault_of("trace", include), include)


if __name__ == "__main__":
    unittest.main()
