"""Each link of the manual leads somewhere, and it leads to each page, command and option."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from markdown import ROOT, pages, prose_of


def links_of(page: Path) -> list[tuple[Path, str]]:
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page.read_text()))
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page.read_text()))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def help_of(*command: str) -> str:
    return subprocess.check_output([os.environ["DARN"], *command, "--help"], text=True)


class LinksTest(unittest.TestCase):
    def test_links_lead_somewhere(self) -> None:
        for page in [*pages(), ROOT / "tests/README.md"]:
            for target, anchor in links_of(page):
                with self.subTest(page=page.name, target=target.name):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_leads_to_every_page(self) -> None:
        linked = {target for target, _ in links_of(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - linked, set())

    def test_each_command_has_a_page_and_each_option_a_mention(self) -> None:
        manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
        mentioned = set(re.findall(r"--[\w-]+", manual))
        commands = re.findall(r"(?m)^  ([a-z]+)  ", help_of())
        self.assertIn("fix", commands)
        for command in commands:
            with self.subTest(command):
                self.assertTrue((ROOT / f"docs/{command}.md").is_file())
                options = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", help_of(command))
                self.assertIn("--timeout", options)
                self.assertEqual(set(options) - mentioned, set())


if __name__ == "__main__":
    unittest.main()
