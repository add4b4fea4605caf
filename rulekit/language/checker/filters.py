"""Names the element of a list in the `where` or `by` that follows it."""

from collections.abc import Iterator

from rulekit.language.checked.values import Binary, Expr, Iteration, Local, Read
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax


def unnamed(items: Syntax) -> Syntax:
    return items.parts[0] if items.kind == "named" else items


def with_element(scope: Scope, items: Syntax, element: Local) -> Scope:
    """It is `it`, unless the list was given `as` a name."""
    while items.kind == "where":
        items = items.parts[0]
    return (
        scope.naming(items.parts[1], element) if items.kind == "named" else scope.filtering(element)
    )


def _reads(body: Expr, element: Local) -> Iterator[Syntax]:
    for part in body.walk():
        if isinstance(part, Read) and part.local is element and isinstance(part.at, Syntax):
            yield part.at


def _compared_with_itself(inner: Iteration) -> Iterator[Syntax]:
    for part in inner.body.walk():
        if isinstance(part, Binary) and part.type.kind == "flag":
            sides = [list(_reads(side, inner.element)) for side in part.parts]
            words = [{word.text == "it" for word in side} for side in sides]
            texts = {side.at.text for side in part.parts if isinstance(side.at, Syntax)}
            if all(words) and (words[0] != words[1] or len(texts) == 1):
                yield from (word for side in sides for word in side if word.text == "it")


def advise_of_hidden_it(scope: Scope, element: Local, body: Expr, items: Syntax) -> None:
    """`scope` is that of the body, in which an inner `it` may have been meant as this element."""
    if scope.it is not element:
        return
    for inner in body.walk():
        if not isinstance(inner, Iteration) or inner.element.type.kind != element.type.kind:
            continue
        suspects = (
            _compared_with_itself(inner) if element.used else _reads(inner.body, inner.element)
        )
        if word := next((word for word in suspects if word.text == "it"), None):
            message = "this `it` is the element of the inner list, which hides the outer one"
            advice = "To reach the outer one, name it: `… as x where …` or `best(… as x by …)`."
            notes = [(items.span, "the outer list is here")]
            scope.names.report.advise("hidden-it", word.span, message, advice, notes)
            return
