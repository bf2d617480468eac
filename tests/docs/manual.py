#!/usr/bin/env python3
"""The manual's pages and their examples, for the tests that run them.

`manual.py FOLDER` writes each example to FOLDER/PAGE/LINE.KIND. An example's kind is what follows
its opening fence, with a dot for the space. It fails on an example that no test would run.
"""

import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each of these tests runs every example of its kinds.
TEST_OF_KIND = {
    "ini": "tests/docs/pages.sh",
    "c": "tests/docs/pages.sh",
    "c.excerpt": "tests/docs/pages.sh",
    "sh": "tests/docs/commands.sh",
    "sh.web": "tests/docs/commands.sh",
    "cmake": "tests/docs/commands.sh",
    "glsl": "tests/docs/commands.sh",
    "js": "tests/web/shipping.js",
    "sh.wine": "tests/wine/windows.sh",
    "c.wine": "tests/wine/windows.sh",
    "bat": "tests/wine/windows.sh",
}

FENCED = re.compile(r"^ *(```+|~~~+)([^\n]*)\n(.*?)^ *\1$", re.MULTILINE | re.DOTALL)
UNFENCED = re.compile(r"\n\n(?: {4}|\t)|```|~~~|<pre")


@dataclass
class Page:
    path: Path
    text: str

    def __str__(self) -> str:
        return str(self.path.relative_to(ROOT))

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def prose(self) -> str:
        """The text with its examples blanked, at the same offsets."""
        return FENCED.sub(lambda example: re.sub(".", "_", example[0]), self.text)


def read_pages() -> list[Page]:
    paths = [*ROOT.glob("*.md")]
    for folder in ("docs", "tools", "web"):
        paths += (ROOT / folder).rglob("*.md")
    return [Page(path, path.read_text(encoding="utf-8")) for path in sorted(paths)]


def write_examples(page: Page, folder: Path) -> None:
    if stray := UNFENCED.search(page.prose()):
        sys.exit(f"{page}:{page.line_of(stray.end())}: an example must be between two fences")
    folder /= re.sub(r"\W", "-", str(page))
    for example in FENCED.finditer(page.text):
        line, kind = page.line_of(example.start()), ".".join(example[2].split())
        if kind not in TEST_OF_KIND:
            sys.exit(f"{page}:{line}: no test runs examples of kind '{kind}'; see {__file__}")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{line:04}.{kind}").write_text(textwrap.dedent(example[3]), encoding="utf-8")


if __name__ == "__main__":
    for each in read_pages():
        write_examples(each, Path(sys.argv[1]))
