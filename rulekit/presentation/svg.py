"""Keeps of an author's SVG only what draws, so that it runs nothing and fetches nothing."""

import re
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rulekit.model import limits

NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_ELEMENTS = re.compile(
    "svg|g|a|defs|symbol|use|switch|style|path|rect|circle|ellipse|line|polyline|polygon|image"
    "|text|tspan|textPath|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter"
    "|fe(?!Image)[A-Z][A-Za-z]*"
)
_INSIDE = r"(?:#|data:image/(?:png|jpeg);base64,)"
_OUTSIDE_CSS = re.compile(
    rf"@import[^;]*+;?|@font-face[^}}]*+\}}?|url\(\s*+[\"']?+(?!{_INSIDE})[^)]*+\)?", re.IGNORECASE
)
# An escape can spell any of the others.
_DOUBTFUL_CSS = re.compile(r"\\|image(-set)?\(|src\(", re.IGNORECASE)
_REFERENCE = re.compile(r"url\(\s*[\"']?#([^\"')\s]+)")


class BadPicture(Exception):
    """The message says what is wrong with it, as the rest of a sentence that names it."""


def cleaned(data: bytes) -> tuple[bytes, bool]:
    """The drawing, and whether a script or a reference to the outside was left out."""
    try:
        root = fromstring(data)
    except DefusedXmlException:
        raise BadPicture("declares XML entities, which a plain SVG does not") from None
    except (ParseError, LookupError, ValueError) as error:
        raise BadPicture(f"is no PNG, JPEG or well-formed SVG ({error})") from None
    if _name(root) != "svg":
        raise BadPicture("is no PNG, JPEG or SVG")
    cleaner = _Cleaner()
    drawing = cleaner.copy(root, 0)
    cleaner.weight(drawing, 0)
    drawing.attrib |= {"xmlns": NAMESPACE, "xmlns:xlink": _XLINK}
    # Without one, a drawing is cut off at another size and not scaled.
    size = [re.fullmatch(r"([\d.]+)(px)?", drawing.get(side, "")) for side in ("width", "height")]
    if "viewBox" not in drawing.attrib and size[0] and size[1]:
        drawing.set("viewBox", f"0 0 {size[0][1]} {size[1][1]}")
    return tostring(drawing, encoding="unicode").encode(), cleaner.disarmed


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{NAMESPACE}}}")


class _Cleaner:
    def __init__(self) -> None:
        self.disarmed = False
        self._by_id: dict[str, Element] = {}
        self._weights: dict[Element, int] = {}

    def copy(self, element: Element, depth: int) -> Element:
        _check_depth(depth)
        name = _name(element)
        kept = Element("g" if name == "a" else name)
        if name == "style":
            kept.text = self._css("".join(element.itertext()))
            return kept
        kept.text = element.text
        for key, value in element.attrib.items():
            self._copy_attribute(key, value, kept)
        for child in element:
            if _ELEMENTS.fullmatch(_name(child)):
                kept.append(self.copy(child, depth + 1))
                kept[-1].tail = child.tail
            elif _name(child) in ("script", "foreignObject", "feImage"):
                self.disarmed = True
        self._by_id.setdefault(kept.get("id", ""), kept)
        return kept

    def _copy_attribute(self, key: str, value: str, kept: Element) -> None:
        if key in ("href", f"{{{_XLINK}}}href"):
            if re.match(_INSIDE if kept.tag == "image" else "#", value):
                kept.set("xlink:href", value)
            else:
                self.disarmed = True
        elif key.lower().startswith("on") or key.lower() in ("src", "href"):
            self.disarmed = True
        elif "{" not in key and (text := self._css(value)):
            kept.set(key, text)

    def _css(self, text: str) -> str:
        kept = _OUTSIDE_CSS.sub(lambda found: " " if found[0][0] == "@" else "none", text)
        if _DOUBTFUL_CSS.search(kept) or _OUTSIDE_CSS.search(kept):
            kept = ""
        self.disarmed |= kept != text
        return kept

    def weight(self, element: Element, depth: int) -> int:
        """How many shapes it draws. Parts that use each other can multiply that beyond measure."""
        _check_depth(depth)
        if element not in self._weights:
            names = [name for text in element.attrib.values() for name in _REFERENCE.findall(text)]
            names.append(element.get("xlink:href", "")[1:])
            used = [self._by_id[name] for name in names if name and name in self._by_id]
            total = 1 + sum(self.weight(part, depth + 1) for part in (*element, *used))
            if total > limits.SVG_SHAPES:
                raise BadPicture(f"has more than {limits.SVG_SHAPES:,} shapes")
            self._weights[element] = total
        return self._weights[element]


def _check_depth(depth: int) -> None:
    if depth > limits.SVG_DEPTH:
        raise BadPicture(f"has parts inside each other more than {limits.SVG_DEPTH} deep")
