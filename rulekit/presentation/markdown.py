"""Turns Markdown into blocks and spans, which hold no markup and name nothing to fetch.

A block has a `kind`: a `heading` has a `level` and `spans`, a `paragraph` has `spans`, a `list`
has a `start` or None and `items` of blocks, a `quote` has `blocks`, `code` has `text`, a `table`
has `rows` of spans, and a `rule` has nothing. A span has `text`, and may be `bold`, `italic` or
`code`, or have a `link` or a `picture`.
"""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rulekit.presentation.things import Json

_WEB = re.compile(r"https?://\S+", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_STYLES = {"strong": "bold", "em": "italic"}
_DEEPEST = 20

# Told of each `picture`, of each `link` that is dropped and of all `html`, with its line.
Note = Callable[[str, str, int], None]


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """All are read as links, so that those which are dropped leave their words behind."""
        return True


def blocks_in(text: str, note: Note) -> list[Json]:
    """Each block at the top has its `line`."""
    parser = _Parser("commonmark", {"html": True, "maxNesting": _DEEPEST}).enable("table")
    found, tokens = [], parser.parse(text)
    for token in tokens:
        # The parser's own limit leaves emphasis out.
        token.children = [t for t in token.children or () if t.level < _DEEPEST or not t.nesting]
        for part in token.children:
            part.children = None
    for node in SyntaxTreeNode(tokens).children:
        line = node.map[0] + 1 if node.map else 1
        found += [block | {"line": line} for block in _Reader(note, line).blocks([node])]
    return found


class _Reader:
    def __init__(self, note: Note, line: int) -> None:
        self._note, self._line = note, line

    def blocks(self, nodes: list[SyntaxTreeNode]) -> list[Json]:
        return [block for block in map(self._block, nodes) if block]

    def _block(self, node: SyntaxTreeNode) -> Json | None:
        self._line = node.map[0] + 1 if node.map else self._line
        match node.type:
            case "heading":
                return {"kind": "heading", "level": int(node.tag[1]), "spans": self._spans(node)}
            case "paragraph":
                return {"kind": "paragraph", "spans": self._spans(node)}
            case "bullet_list" | "ordered_list":
                start = node.attrs.get("start", 1) if node.type == "ordered_list" else None
                items = [self.blocks(item.children) for item in node.children]
                return {"kind": "list", "start": start, "items": items}
            case "blockquote":
                return {"kind": "quote", "blocks": self.blocks(node.children)}
            case "fence" | "code_block":
                return {"kind": "code", "text": node.content.rstrip("\n")}
            case "table":
                rows = (row for part in node.children for row in part.children)
                return {
                    "kind": "table",
                    "rows": [[*map(self._spans, row.children)] for row in rows],
                }
            case "html_block":
                text = self._as_text(node.content)
                return {"kind": "paragraph", "spans": [{"text": text}]} if text else None
        return {"kind": "rule"}

    def _as_text(self, html: str) -> str:
        """HTML is shown as it was typed, except for comments."""
        text = " ".join(_COMMENT.sub("", html).split())
        if text:
            self._note("html", text, self._line)
        return text

    def _spans(self, node: SyntaxTreeNode) -> list[Json]:
        return [span for span in self._styled(node, {}) if span["text"] or "picture" in span]

    def _styled(self, node: SyntaxTreeNode, style: Json) -> Iterator[Json]:
        for child in node.children:
            match child.type:
                case "text":
                    yield {"text": child.content} | style
                case "softbreak" | "hardbreak":
                    self._line += 1
                    yield {"text": " " if child.type == "softbreak" else "\n"} | style
                case "code_inline":
                    yield {"text": child.content, "code": True} | style
                case "html_inline":
                    yield {"text": self._as_text(child.content)} | style
                case "image":
                    name = unquote(str(child.attrs["src"]))
                    self._note("picture", name, self._line)
                    yield {"text": child.content, "picture": name} | style
                case "link" if _WEB.fullmatch(address := str(child.attrs["href"])):
                    yield from self._styled(child, style | {"link": address})
                case "link":
                    self._note("link", unquote(str(child.attrs["href"])), self._line)
                    yield from self._styled(child, style)
                case kind:
                    more = {_STYLES[kind]: True} if kind in _STYLES else {}
                    yield from self._styled(child, style | more)
