"""Answers the protocol's requests."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulekit.lsp import colours, completion, descriptions, renaming
from rulekit.lsp.analysis import Analysis
from rulekit.lsp.documents import Documents
from rulekit.lsp.positions import Positions, path_of
from rulekit.lsp.publishing import Publisher
from rulekit.lsp.symbols import Mention, Place

_Item = lsp.CompletionItemKind
_ITEM_KINDS = {
    **dict.fromkeys(("definition", "function"), _Item.Function),
    **dict.fromkeys(("step", "effect"), _Item.Method),
    **dict.fromkeys(("zone", "board", "cell"), _Item.Module),
    **dict.fromkeys(("option", "variant", "built-in"), _Item.Constant),
    "action": _Item.Event,
    "type": _Item.Class,
    "attribute": _Item.Field,
    "value": _Item.EnumMember,
    "keyword": _Item.Keyword,
    "key": _Item.Property,
}
_Pointing = (
    lsp.HoverParams
    | lsp.DefinitionParams
    | lsp.ReferenceParams
    | lsp.CompletionParams
    | lsp.PrepareRenameParams
    | lsp.RenameParams
)


class Session:
    def __init__(self, server: LanguageServer) -> None:
        self._server, self._documents = server, Documents()
        self._uris: dict[Path, str] = {}
        self._publisher = Publisher(server, self._documents, self._positions)

    def _positions(self) -> Positions:
        units = self._server.workspace.position_codec.client_num_units
        return Positions(self._documents.texts, self._uris, units)

    def changed(self, params: Any) -> None:
        """Any notice of a change: to a buffer, to files on the disk, or to the folders."""
        workspace, documents = self._server.workspace, self._documents
        roots = [*workspace.folders, workspace.root_uri or ""]
        documents.folders = list(filter(None, map(path_of, roots)))
        opened = {path_of(each.uri): each for each in workspace.text_documents.values()}
        documents.texts = {path: each.source for path, each in opened.items() if path}
        self._uris |= {path: each.uri for path, each in opened.items() if path}
        documents.forget(not isinstance(params, lsp.DidChangeTextDocumentParams))
        is_edit = isinstance(
            params, lsp.DidChangeTextDocumentParams | lsp.DidOpenTextDocumentParams
        )
        self._publisher.changed(path_of(params.text_document.uri) if is_edit else None)

    def _analyses(self, path: Path | None) -> list[Analysis]:
        games = map(self._documents.game, self._documents.games_of(path) if path else ())
        return [opened.analysis for opened in games if opened.analysis]

    def _cursor(self, params: _Pointing) -> Place | None:
        path = path_of(params.text_document.uri)
        return self._positions().place(path, params.position) if path else None

    def _word(self, params: _Pointing) -> tuple[Analysis, Place, Mention] | None:
        if cursor := self._cursor(params):
            for analysis in self._analyses(cursor.path):
                if found := analysis.index.at(cursor):
                    return analysis, *found
        return None

    def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if cursor := self._cursor(params):
            for analysis in self._analyses(cursor.path):
                if found := descriptions.hover(analysis, cursor):
                    return lsp.Hover(
                        descriptions.markdown(found[1]), self._positions().range(found[0])
                    )
        return None

    def _locations(self, places: set[Place]) -> list[lsp.Location]:
        positions = self._positions()
        return [positions.location(p) for p in sorted(places) if not p.is_in_workbook]

    def definition(self, params: lsp.DefinitionParams) -> list[lsp.Location]:
        if not (word := self._word(params)):
            return []
        analysis, _, mention = word
        return self._locations({p for p, m in analysis.index.of(*mention.symbols) if m.declares})

    def references(self, params: lsp.ReferenceParams) -> list[lsp.Location]:
        if not (word := self._word(params)):
            return []
        _, place, mention = word
        family = filter(None, (opened.analysis for opened in self._documents.family(place.path)))
        found = (pair for analysis in family for pair in analysis.index.of(*mention.symbols))
        wanted = params.context.include_declaration
        return self._locations({place for place, each in found if wanted or not each.declares})

    def prepare_rename(self, params: lsp.PrepareRenameParams) -> lsp.Range | None:
        if not (word := self._word(params)):
            return None
        with _refusing():
            renaming.renameable(word[2])
        return self._positions().range(word[1])

    def rename(self, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
        with _refusing():
            if not (word := self._word(params)):
                raise renaming.Unsure("There is no name here whose meaning is known.")
            symbol = renaming.renameable(word[2])
            places = renaming.rename(self._documents, word[1].path, symbol, params.new_name)
        changes: dict[str, list[lsp.TextEdit]] = {}
        for location in map(self._positions().location, places):
            changes.setdefault(location.uri, []).append(
                lsp.TextEdit(location.range, params.new_name)
            )
        return lsp.WorkspaceEdit(changes)

    def complete(self, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        cursor, documents = self._cursor(params), self._documents
        if not cursor or cursor.path not in documents.texts:
            return []
        for game in documents.games_of(cursor.path):
            typed, found = completion.complete(game, cursor, documents.desk_for(game))
            replaced = self._positions().range(typed)
            if found:
                return [
                    lsp.CompletionItem(
                        each.label,
                        kind=_ITEM_KINDS.get(each.kind, _Item.Variable),
                        detail=each.detail or None,
                        documentation=descriptions.markdown(each.help) if each.help else None,
                        sort_text=f"{number:05}",
                        text_edit=lsp.TextEdit(replaced, each.text or each.label),
                    )
                    for number, each in enumerate(found)
                ]
        return []

    def colour(self, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
        path, positions = path_of(params.text_document.uri), self._positions()
        data, last = list[int](), lsp.Position(0, 0)
        for analysis in self._analyses(path)[:1]:
            assert path
            for place, kind, modifiers in colours.tokens(analysis, path):
                at = positions.range(place)
                down = at.start.line - last.line
                along = at.start.character - (0 if down else last.character)
                data += down, along, at.end.character - at.start.character
                data += colours.TYPES.index(kind), modifiers
                last = at.start
        return lsp.SemanticTokens(data)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except renaming.Unsure as reason:
        raise JsonRpcException(str(reason), lsp.LSPErrorCodes.RequestFailed) from None


def serve() -> None:
    """Until the editor says `exit`, or closes the input."""
    # Whole texts, since pygls also parts lines at characters where editors do not.
    server = LanguageServer("rulekit", version("rulekit-games"), lsp.TextDocumentSyncKind.Full)
    session = Session(server)
    # It warns of each request that an editor cancels after it has been answered.
    logging.getLogger("pygls").setLevel(logging.ERROR)

    def answer(method: str, handler: Any, options: object = None) -> None:
        # pygls sets attributes on a handler, which a method cannot have.
        server.feature(method, options)(lambda params: handler(params))

    for notice in (
        lsp.TEXT_DOCUMENT_DID_OPEN,
        lsp.TEXT_DOCUMENT_DID_CHANGE,
        lsp.TEXT_DOCUMENT_DID_SAVE,
        lsp.TEXT_DOCUMENT_DID_CLOSE,
        lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
    ):
        answer(notice, session.changed)
    answer(lsp.TEXT_DOCUMENT_HOVER, session.hover)
    answer(lsp.TEXT_DOCUMENT_DEFINITION, session.definition)
    answer(lsp.TEXT_DOCUMENT_REFERENCES, session.references)
    answer(lsp.TEXT_DOCUMENT_PREPARE_RENAME, session.prepare_rename)
    answer(lsp.TEXT_DOCUMENT_RENAME, session.rename)
    answer(lsp.TEXT_DOCUMENT_COMPLETION, session.complete, lsp.CompletionOptions(["."]))
    legend = lsp.SemanticTokensLegend(colours.TYPES, colours.MODIFIERS)
    answer(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, session.colour, legend)
    # Or each full collection would go through all the protocol's classes, in the middle of a check.
    gc.freeze()
    output = sys.stdout.buffer
    # An installed plugin that prints must not garble the protocol.
    with redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, output)
