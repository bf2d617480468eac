#!/usr/bin/env python3
"""Checks that what the manual points at exists. The argument is the tarn command."""

import re
import subprocess
import sys
from collections.abc import Iterator

from manual import ROOT, Page, read_pages

LINK = re.compile(r"\]\(([^)#]*)(?:#([^)]*))?\)")
CODE = re.compile(r"`([^`]+)`")
NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?![\w.]*\d)")
COMMANDS = ("play", "render", "compare", "test", "tiles", "info")

EXTENSIONS = ("c", "h", "glsl", "ini", "md", "png", "html")

# What declares functions, constants, variables and options, beside the command's own help.
SOURCES = ["src/include/**/*.h", "cmake/*", "CMakeLists.txt", "tests/web/*.js", "tools/*.sh"]
SOURCES += ["tools/bench/main.c", "tools/lint", "tools/mutate", "tools/fuzz"]


def tarn(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], encoding="utf-8")


def sections_of(page: Page) -> dict[str, str]:
    """The text under each heading, by its anchor."""
    parts = re.split(r"^#+ (.*)$", page.prose(), flags=re.MULTILINE)
    anchors = (re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in parts[1::2])
    return dict(zip(anchors, parts[2::2], strict=True))


def check_links(page: Page) -> Iterator[str]:
    for file, anchor in LINK.findall(page.prose()):
        target = page.path.parent / file if file else page.path
        if not target.exists():
            yield f"there is no {file}"
        elif anchor and anchor not in sections_of(Page(target, target.read_text("utf-8"))):
            yield f"{file or 'it'} has no heading #{anchor}"


def check_names(page: Page, known: set[str], kinds: set[str]) -> Iterator[str]:
    """Functions, constants, options, sections, keys, and the tree's own paths."""
    for code in CODE.findall(page.prose()):
        names = re.findall(r"\b(?:tarn|TARN)_\w+|(?<![\w-])--[a-z][a-z-]+", code)
        names += re.findall(r"^\[[a-z_]+\b", code)
        key = re.fullmatch(r"([a-z_]+)\.([a-z_]+)(?: = .*)?", code)
        if key and key[1] in kinds and key[2] not in EXTENSIONS:
            names.append(f"{key[1]}.{key[2]}")
        yield from (f"there is no {name}" for name in names if name not in known)
        path = re.match(r"(?:src|shaders|tools|tests|assets)/[\w./-]+", code)
        if path and not (ROOT / re.sub("/[A-Z]+.*", "", path[0])).exists():
            yield f"there is no {path[0]}"


def check_readme(readme: Page, pages: list[Page]) -> Iterator[str]:
    """It lists every page, and each of its figures is that of the section which it links to."""
    sections = sections_of(readme)
    for page in pages:
        if page.path.parent == ROOT / "docs" and f"({page})" not in sections["manual"]:
            yield f"its table lacks {page}"
    for item in sections["figures"].split("\n- ")[1:]:
        (file, anchor), *_ = LINK.findall(item)
        source = sections_of(Page(ROOT / file, (ROOT / file).read_text("utf-8")))[anchor]
        for number in set(NUMBER.findall(item)) - set(NUMBER.findall(source)):
            yield f"{number} is not in {file}#{anchor}"


def fields_and_figures() -> set[str]:
    """Those that the manual lists, and whose last word is in a string of the runtime."""
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tools/runtime").rglob("*.c"))
    listed = re.findall(r"`(\w+)\.(\w+)`", (ROOT / "docs/fields.md").read_text("utf-8"))
    return {f"{kind}.{name}" for kind, name in listed if re.search(f'[".]{name}"', source)}


def main() -> None:
    pages = read_pages()
    keys = tarn("info", "params")
    kinds = set(re.findall(r"^\[(\w+)", keys, re.MULTILINE))
    text = keys + "".join(tarn(command, "--help") for command in COMMANDS)
    text += "".join(path.read_text("utf-8") for each in SOURCES for path in ROOT.glob(each))
    known = set(re.findall(r"--[a-z-]+|\[\w+", text) + re.findall(r"\w+", text))
    known |= set(re.findall(r"^  (\w+\.\w+) =", keys, re.MULTILINE))
    known |= fields_and_figures()

    faults = [f"README.md: {fault}" for fault in check_readme(pages[0], pages)]
    for page in pages:
        for fault in (*check_links(page), *check_names(page, known, kinds)):
            faults.append(f"{page}: {fault}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
