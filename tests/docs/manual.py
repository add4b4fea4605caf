"""Reads the manual's pages: their examples, links and headings."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Block(NamedTuple):
    """A paragraph that ends in "as `path`:" or "of `path`:" names the file of the next block."""

    language: str
    text: str
    line: int
    file: str | None


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    found, before = [], ""
    for token in _tokens(page):
        if token.type == "fence":
            named = re.search(r"\b(?:as|of)\s`([\w./-]+\.\w+)`:$", before)
            found.append(Block(token.info, token.content, token.map[0] + 1, named and named[1]))
        if token.type in ("inline", "fence"):
            before = token.content
    return found


def links(page):
    parts = (child for token in _tokens(page) for child in token.children or ())
    return [
        part.attrs.get("href") or part.attrs["src"]
        for part in parts
        if part.tag in ("a", "img") and part.attrs
    ]


def anchors(page):
    """As GitHub makes them."""
    tokens = _tokens(page)
    titles = (tokens[n + 1].content for n, t in enumerate(tokens) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
