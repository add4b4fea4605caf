"""Checks the open games after each change, and sends the editor what is found."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from rulekit.lsp.analysis import Analysis
from rulekit.lsp.documents import Documents, Opened
from rulekit.lsp.positions import Positions
from rulekit.lsp.symbols import Place, place_of
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span
from rulekit.reader.encodings import span_of

# Long enough for the keys that were typed during the last piece of work to be read.
_PAUSE = 0.01
_BREATH = 0.002
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "advice": lsp.DiagnosticSeverity.Information,
}
Found = list[tuple[Path, lsp.Diagnostic]]


class Publisher:
    def __init__(
        self, server: LanguageServer, documents: Documents, positions: Callable[[], Positions]
    ) -> None:
        self._server, self._documents, self._positions = server, documents, positions
        self._task: asyncio.Task[None] | None = None
        # By game: what its first check found, and what only the later ones did.
        self._first: dict[Path, Found] = {}
        self._later: dict[Path, Found] = {}
        self._done: dict[Path, Opened] = {}
        self._sent: dict[Path, list[lsp.Diagnostic]] = {}

    def changed(self, path: Path | None = None) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.ensure_future(self._check(path))

    async def _check(self, changed: Path | None) -> None:
        await asyncio.sleep(_PAUSE)
        try:
            await self._check_games(changed)
        except Exception as error:
            # Nobody awaits this task, so its failure would otherwise go unseen.
            message = f"rulekit could not check this game, which is a fault in rulekit: {error!r}"
            self._server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))

    async def _check_games(self, changed: Path | None) -> None:
        documents = self._documents
        paths = sorted(documents.texts, key=lambda path: path != changed)
        games = {game: None for path in paths for game in documents.games_of(path)}
        for known in (self._first, self._later, self._done):
            for closed in known.keys() - games:
                del known[closed]
        pending: list[Opened] = []
        for path in games:
            if self._done.get(path) is not (opened := documents.game(path)):
                self._check_plain(opened)
                self._send(changed if not pending else None)
                pending.append(opened)
                await asyncio.sleep(_BREATH)
        for opened in pending:
            if opened.analysis and not opened.refusals:
                await self._check_rest(opened, opened.analysis)
            self._done[opened.path] = opened
        self._send()
        message = f"Checked {len(pending)} of {len(games)} open games."
        self._server.window_log_message(lsp.LogMessageParams(lsp.MessageType.Log, message))

    async def _check_rest(self, opened: Opened, analysis: Analysis) -> None:
        early, shown = set(map(_key, self._first[opened.path])), len(analysis.diagnostics)
        while not analysis.is_finished:
            analysis.advance()
            if len(so_far := analysis.diagnostics) > shown and not analysis.is_finished:
                shown, fresh = len(so_far), self._converted(opened, so_far)
                self._later[opened.path] = self._later.get(opened.path, []) + fresh
                self._send()
            await asyncio.sleep(_BREATH)
        found = self._converted(opened, analysis.diagnostics)
        self._first[opened.path] = [pair for pair in found if _key(pair) in early]
        self._later[opened.path] = [pair for pair in found if _key(pair) not in early]
        self._send()

    def _check_plain(self, opened: Opened) -> None:
        """What only other settings showed stays up until they are checked, or it would blink."""
        found: Iterable[Diagnostic] = opened.refusals
        if opened.analysis and not opened.refusals:
            opened.analysis.advance()
            found = opened.analysis.diagnostics
        else:
            self._later.pop(opened.path, None)
        self._first[opened.path] = self._converted(opened, found)

    def _send(self, even_if_same: Path | None = None) -> None:
        by_file: dict[Path, list[lsp.Diagnostic]] = {path: [] for path in self._sent}
        if even_if_same in self._documents.texts:
            by_file[even_if_same] = []
        pairs = (
            pair
            for known in (self._later, self._first)
            for found in known.values()
            for pair in found
        )
        for path, found in {_key(pair): pair for pair in pairs}.values():
            by_file.setdefault(path, []).append(found)
        positions = self._positions()
        for path, findings in by_file.items():
            findings.sort(key=lambda found: (found.range.start, str(found.code)))
            if findings != self._sent.get(path, []) or path == even_if_same:
                params = lsp.PublishDiagnosticsParams(positions.uri(path), findings)
                self._server.text_document_publish_diagnostics(params)
        self._sent = {path: findings for path, findings in by_file.items() if findings}

    def _converted(self, opened: Opened, diagnostics: Iterable[Diagnostic]) -> Found:
        positions, converted = self._positions(), []
        for found in diagnostics:
            place = _shown_at(opened, found.span)
            is_moved = place != place_of(found.span, opened.folder)
            where = f"{found.file}, {getattr(found.span, 'cell', '') or f'line {found.line}'}: "
            notes = [
                lsp.DiagnosticRelatedInformation(positions.location(_shown_at(opened, span)), note)
                for span, note in found.notes
            ]
            diagnostic = lsp.Diagnostic(
                positions.range(place),
                f"{where * is_moved}{found.message}\n{found.help}".strip(),
                _SEVERITIES[found.severity],
                found.code,
                source="rulekit",
                related_information=notes or None,
            )
            converted.append((place.path, diagnostic))
        return converted


def _key(pair: tuple[Path, lsp.Diagnostic]) -> object:
    path, found = pair
    # Those that stand in for a workbook's cells share one place.
    return (
        path,
        found.range.start.line,
        found.range.start.character,
        found.code,
        found.message.partition("\n")[0],
    )


def _shown_at(opened: Opened, span: Span) -> Place:
    """An editor cannot show a workbook, so its cells are shown where the game names it."""
    place = place_of(span, opened.folder)
    if not place.is_in_workbook and not span.source.name.startswith("<"):
        return place
    for layer in opened.analysis.files.layers if opened.analysis else ():
        for written, sheet in layer.tables.items():
            if sheet.name == span.source.name and (at := layer.source.text.find(written)) >= 0:
                return place_of(span_of(layer.source, at, len(written)), opened.folder)
    return Place(opened.path, 0, 0, 0)
