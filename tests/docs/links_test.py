"""Each link of the manual leads somewhere, and the README leads to each page."""

import re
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


if __name__ == "__main__":
    unittest.main()
