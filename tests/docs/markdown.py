"""The project's Markdown pages, and the fenced blocks in them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(
    r"^(?: *<!-- (?P<label>[^\n]*) -->\n)?(?P<indent> *)(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n"
    r"(?P<text>.*?)^ *(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Block:
    line: int
    label: str  # the comment on the line before
    language: str
    text: str


def pages() -> list[Path]:
    patterns = ["*.md", "docs/**/*.md", "examples/**/*.md"]
    return sorted(page for pattern in patterns for page in ROOT.glob(pattern))


def blocks_of(markdown: str) -> list[Block]:
    return [
        Block(
            markdown.count("\n", 0, found.start("fence")) + 1,
            found["label"] or "",
            found["language"],
            re.sub(f"(?m)^{found['indent']}", "", found["text"]),
        )
        for found in FENCE.finditer(markdown)
    ]


def prose_of(markdown: str) -> str:
    return FENCE.sub("", markdown)
