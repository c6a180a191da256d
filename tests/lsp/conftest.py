"""An editor made of pytest-lsp's client. In a text, `|` marks the cursor."""

import asyncio
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

ROOT = Path(__file__).parent.parent.parent


class Editor:
    def __init__(self, client, folder, encoding):
        self.client = client
        self.folder = folder
        self.codec = PositionCodec(encoding)
        self.buffers = {}
        self.version = 0

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.folder).as_posix()

    def save(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def text(self, name):
        if name in self.buffers:
            return self.buffers[name]
        return (self.folder / name).read_bytes().decode("utf-8-sig")

    def position(self, name, index):
        lines = re.split("\r\n|\n|\r", self.text(name)[:index])
        return types.Position(len(lines) - 1, self.codec.client_num_units(lines[-1]))

    def index(self, name, position):
        text = self.text(name)
        starts = [0, *(end.end() for end in re.finditer("\r\n|\n|\r", text))]
        index, units = starts[position.line], position.character
        while units > 0:
            units -= self.codec.client_num_units(text[index])
            index += 1
        assert units == 0
        return index

    def covered(self, name, range):
        return self.text(name)[self.index(name, range.start) : self.index(name, range.end)]

    def shown(self, location):
        name = self.name(location.uri)
        return f"{name}:{location.range.start.line + 1} {self.covered(name, location.range)}"

    def applied(self, name, edits):
        text = self.text(name)
        spans = [(self.index(name, e.range.start), self.index(name, e.range.end), e) for e in edits]
        for start, end, edit in sorted(spans, key=lambda span: -span[0]):
            text = text[:start] + edit.new_text + text[end:]
        return text

    def open(self, name, text=None):
        """Returns the document and the position of the cursor."""
        marked = self.text(name) if text is None else text
        self.buffers[name] = marked.replace("|", "")
        self.version += 1
        item = types.TextDocumentItem(self.uri(name), "ron", self.version, self.buffers[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self.at(name, max(marked.find("|"), 0))

    def open_at(self, name, marked):
        """Opens a file with the cursor in the first place that reads as `marked`."""
        assert marked.replace("|", "") in self.text(name)
        return self.open(name, self.text(name).replace(marked.replace("|", ""), marked, 1))

    def at(self, name, index):
        document = types.TextDocumentIdentifier(self.uri(name))
        return {"text_document": document, "position": self.position(name, index)}

    def type(self, name, start, end, text):
        range = types.Range(self.position(name, start), self.position(name, end))
        self.buffers[name] = self.buffers[name][:start] + text + self.buffers[name][end:]
        self.version += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri(name)),
                [types.TextDocumentContentChangePartial(range, text)],
            )
        )

    def replace(self, name, old, new):
        start = self.text(name).index(old)
        self.type(name, start, start + len(old), new)

    def close(self, name):
        del self.buffers[name]
        document = types.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def actions(self, name):
        """The server publishes what is due before it answers this."""
        whole = types.Range(self.position(name, 0), self.position(name, len(self.text(name))))
        document = types.TextDocumentIdentifier(self.uri(name))
        params = types.CodeActionParams(document, whole, types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def diagnostics(self, name):
        await self.actions(name)
        return self.client.diagnostics.get(self.uri(name), [])

    async def codes(self, name):
        return [each.code for each in await self.diagnostics(name)]

    async def wait_for_codes(self, name, codes):
        """It sends nothing, so the server has to notice a change by itself."""
        async with asyncio.timeout(60):
            while [each.code for each in self.client.diagnostics.get(self.uri(name), [])] != codes:
                await asyncio.sleep(0.02)

    async def fixed(self, name, text):
        self.open(name, text)
        actions = await self.actions(name)
        return [self.applied(name, self.changes(each.edit)[name]) for each in actions]

    def changes(self, edit):
        for each in edit.document_changes:
            is_open = self.name(each.text_document.uri) in self.buffers
            assert (each.text_document.version is not None) == is_open
        return {self.name(each.text_document.uri): each.edits for each in edit.document_changes}

    async def items(self, name, text):
        params = types.CompletionParams(**self.open(name, text))
        answer = await self.client.text_document_completion_async(params)
        return {item.label: item for item in answer.items} if answer else {}

    async def labels(self, name, text):
        return [label.split()[0] for label in await self.items(name, text)]

    async def completed(self, name, text, label):
        item = (await self.items(name, text))[label]
        return self.applied(name, [item.text_edit, *(item.additional_text_edits or [])])

    async def hover(self, at):
        """The text inside the block of code, which must be all of the hover."""
        answer = await self.client.text_document_hover_async(types.HoverParams(**at))
        block = re.fullmatch("(`{3,})text\n(.*)\n\\1", answer.contents.value, re.DOTALL)
        assert block[1] not in block[2]
        return block[2]

    async def definition(self, at):
        found = await self.client.text_document_definition_async(types.DefinitionParams(**at))
        return found and self.shown(found).rstrip()

    async def references(self, at):
        params = types.ReferenceParams(types.ReferenceContext(False), **at)
        return [
            self.shown(each) for each in await self.client.text_document_references_async(params)
        ]

    def checked(self, name):
        """What the command finds in the buffer, as (offset, code, message)."""
        self.save(name, self.text(name))
        command = ["rondo", "check", "--format", "json", self.folder / name]
        lines = subprocess.run(command, capture_output=True).stdout.splitlines()
        return {(each["offset"], each["code"], each["message"]) for each in map(json.loads, lines)}


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(ROOT / "examples/platformer", tmp_path / "my gäme #1"))


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig(server_command=["rondo", "lsp", "--stdio"])
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.fixture(params=["utf-16", "utf-8"])
async def editor(request, client, folder):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = [request.param]
    answer = await client.initialize_session(types.InitializeParams(capabilities))
    assert answer.capabilities.position_encoding == request.param
    editor = Editor(client, folder, request.param)
    editor.legend = answer.capabilities.semantic_tokens_provider.legend.token_types
    return editor
