"""A stand-in for an editor: pygls's own client, talking to a real `rulekit lsp`."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

CURSOR = "‸"
COMMAND = (sys.executable, "-m", "rulekit", "lsp")
_PATIENCE = 120


def units(text):
    return len(text.encode("utf-16-le")) // 2


def offset(text, position):
    starts = [0, *(found.end() for found in re.finditer(r"\r\n|\n", text))]
    rest = text[starts[position.line] :].encode("utf-16-le")
    return starts[position.line] + len(rest[: 2 * position.character].decode("utf-16-le"))


class Editor:
    """Files go by their paths within `folder`. A text may mark the cursor with ‸."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.folder, self.texts, self.published, self.messages = None, {}, {}, []
        self.events = asyncio.Queue()
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self._published(p))
        self.client.feature(lsp.WINDOW_LOG_MESSAGE)(lambda p: self.events.put_nowait("checked"))
        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self._shown(p))
        self.run(lambda: self.client.start_io(*COMMAND))
        hello = lsp.InitializeParams(lsp.ClientCapabilities())
        self.capabilities = self.run(lambda: self.client.initialize_async(hello)).capabilities
        self.client.initialized(lsp.InitializedParams())

    def _published(self, params):
        self.published[params.uri] = params.diagnostics
        self.events.put_nowait("published")

    def _shown(self, params):
        self.messages.append(params.message)
        self.events.put_nowait("checked")

    def run(self, start):
        async def wait():
            return await asyncio.wait_for(start(), _PATIENCE)

        return self.loop.run_until_complete(wait())

    def wait_for(self, event):
        while self.run(self.events.get) != event:
            pass
        assert not self.messages

    def stop(self):
        self.run(lambda: self.client.shutdown_async(None))
        self.client.exit(None)
        self.run(self.client.stop)
        self.loop.close()

    def work_in(self, folder):
        for name in list(self.texts):
            self.close(name)
        added, removed = (
            [lsp.WorkspaceFolder(each.as_uri(), each.name)] if each else []
            for each in (folder, self.folder)
        )
        change = lsp.WorkspaceFoldersChangeEvent(added, removed)
        self.folder = folder
        self.client.workspace_did_change_workspace_folders(
            lsp.DidChangeWorkspaceFoldersParams(change)
        )
        self.wait_for("checked")

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.folder).as_posix()

    def text(self, name):
        return (
            self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode()
        )

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def type(self, text, name="game.yaml", until="checked"):
        """Opens the file or changes its buffer, and leaves the disk as it is."""
        before = text.partition(CURSOR)[0]
        position = lsp.Position(before.count("\n"), units(before.rpartition("\n")[2]))
        self.cursor = {
            "text_document": lsp.TextDocumentIdentifier(self.uri(name)),
            "position": position,
        }
        text = text.replace(CURSOR, "")
        if name in self.texts:
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(
                    lsp.VersionedTextDocumentIdentifier(version=2, uri=self.uri(name)),
                    [lsp.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            item = lsp.TextDocumentItem(self.uri(name), "yaml", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[name] = text
        self.wait_for(until)
        return self

    def close(self, name):
        del self.texts[name]
        closed = lsp.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(closed))
        self.wait_for("checked")

    def covered(self, name, span):
        text = self.text(name)
        return text[offset(text, span.start) : offset(text, span.end)]

    def diagnostics(self, name="game.yaml"):
        return self.published.get(self.uri(name), [])

    def faults(self, name="game.yaml"):
        return [(found.code, self.covered(name, found.range)) for found in self.diagnostics(name)]

    def items(self):
        params = lsp.CompletionParams(**self.cursor)
        found = self.run(lambda: self.client.text_document_completion_async(params))
        return {item.label: item for item in sorted(found, key=lambda item: item.sort_text)}

    def offered(self):
        return list(self.items())

    def hover(self):
        found = self.run(
            lambda: self.client.text_document_hover_async(lsp.HoverParams(**self.cursor))
        )
        return found and found.contents.value

    def _lines(self, locations):
        """Each as its file and its line, with the word itself in «»."""
        shown = []
        for each in locations or ():
            text = self.text(name := self.name(each.uri))
            start, end = offset(text, each.range.start), offset(text, each.range.end)
            line = f"{text[:start]}«{text[start:end]}»{text[end:]}".split("\n")[
                each.range.start.line
            ]
            shown.append(f"{name}: {line.strip()}")
        return shown

    def definitions(self):
        params = lsp.DefinitionParams(**self.cursor)
        return self._lines(self.run(lambda: self.client.text_document_definition_async(params)))

    def references(self, with_declaration=False):
        params = lsp.ReferenceParams(context=lsp.ReferenceContext(with_declaration), **self.cursor)
        return self._lines(self.run(lambda: self.client.text_document_references_async(params)))

    def rename(self, new):
        """The new text of each file that changes."""
        asking = lsp.PrepareRenameParams(**self.cursor)
        self.run(lambda: self.client.text_document_prepare_rename_async(asking))
        params = lsp.RenameParams(new_name=new, **self.cursor)
        texts = {}
        for uri, edits in self.run(
            lambda: self.client.text_document_rename_async(params)
        ).changes.items():
            text = self.text(self.name(uri))
            for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
                start, end = offset(text, edit.range.start), offset(text, edit.range.end)
                text = text[:start] + edit.new_text + text[end:]
            texts[self.name(uri)] = text
        return texts

    def colours(self, name="game.yaml"):
        params = lsp.SemanticTokensParams(lsp.TextDocumentIdentifier(self.uri(name)))
        data = self.run(lambda: self.client.text_document_semantic_tokens_full_async(params)).data
        kinds = self.capabilities.semantic_tokens_provider.legend.token_types
        found, line, column = [], 0, 0
        for down, along, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, along + (0 if down else column)
            span = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
            found.append((self.covered(name, span), kinds[kind]))
        return found
