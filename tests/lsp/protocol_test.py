"""Messages that no client library would send, as bytes."""

import json
import re
import subprocess

import pytest

INITIALIZE = {"id": "first", "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN = {"id": "last", "method": "shutdown"}
EXIT = {"method": "exit"}


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def converse(*parts):
    """The exit status and the messages, which must be all of stdout."""
    stream = b"".join(part if isinstance(part, bytes) else framed(part) for part in parts)
    done = subprocess.run(["rondo", "lsp"], input=stream, capture_output=True, timeout=120)
    assert done.stderr == b""
    messages, rest = [], done.stdout
    while rest:
        header = re.match(rb"Content-Length: (\d+)\r\n\r\n", rest)
        end = header.end() + int(header[1])
        messages.append(json.loads(rest[header.end() : end].decode()))
        rest = rest[end:]
    return done.returncode, messages


def errors_in(messages):
    return [(each["id"], each["error"]["code"]) for each in messages if "error" in each]


def hover(**params):
    return {"id": 1, "method": "textDocument/hover", "params": params}


def opened(uri, text):
    return {
        "method": "textDocument/didOpen",
        "params": {"textDocument": {"uri": uri, "text": text}},
    }


BAD_MESSAGES = {
    "not JSON": (framed(b'{"id": 1,'), (None, -32700)),
    "empty": (framed(b""), (None, -32700)),
    "NUL": (framed(b"{}\0"), (None, -32700)),
    "deep": (framed(b"[" * 100_000), (None, -32700)),
    "no length": (b"Content-Type: a\r\n\r\n", (None, -32700)),
    "bad length": (b"Content-Length: -5\r\n\r\n{}", (None, -32700)),
    "short length": (b'Content-Length: 3\r\n\r\n{"id": 1}', (None, -32700)),
    "batch": ([SHUTDOWN], (None, -32600)),
    "no method": ({"id": 1}, (1, -32600)),
    "odd ID": ({"id": [], "method": "shutdown"}, (None, -32600)),
    "initialized twice": ({**INITIALIZE, "id": 1}, (1, -32600)),
    "unknown": ({"id": 1, "method": "$/unknown"}, (1, -32601)),
    "no such file": (hover(textDocument={"uri": "file:///no/such.ron"}), (1, -32602)),
    "bad position": (
        hover(textDocument={"uri": "untitled:1"}, position={"line": "1"}),
        (1, -32602),
    ),
}


@pytest.mark.parametrize("name", BAD_MESSAGES)
def test_a_bad_message_gets_its_answer_and_the_server_goes_on(name):
    message, error = BAD_MESSAGES[name]
    status, messages = converse(INITIALIZE, opened("untitled:1", "1"), message, SHUTDOWN, EXIT)
    assert (status, errors_in(messages)) == (0, [error])


def test_an_oversized_message_is_passed_over():
    status, messages = converse(INITIALIZE, framed(b" " * (2**27 + 1)), SHUTDOWN, EXIT)
    assert (status, errors_in(messages)) == (0, [(None, -32600)])


def test_requests_need_a_server_that_is_initialized_and_not_shut_down():
    status, messages = converse(hover(), INITIALIZE, SHUTDOWN, hover(), EXIT)
    assert (status, errors_in(messages)) == (0, [(1, -32002), (1, -32600)])


def test_an_end_without_shutdown_has_status_1():
    assert converse(INITIALIZE, EXIT)[0] == 1
    assert converse(INITIALIZE, b"Content-Length: 99\r\n\r\n{")[0] == 1


def test_unknown_notifications_answers_and_late_cancellations_get_no_reply():
    quiet = [{"method": "unknown"}, {"id": 5, "result": 1}, {"method": "$/cancelRequest"}]
    _, messages = converse(INITIALIZE, *quiet, SHUTDOWN, EXIT)
    assert [each["id"] for each in messages] == ["first", "last"]


@pytest.mark.parametrize("uri", ["file:///c%3A/My%20Game/a.ron", "file:///C:/a.ron", "untitled:a"])
def test_diagnostics_go_to_the_uri_as_the_editor_spells_it(uri):
    not_utf8 = json.dumps(opened(uri, '["?"]')).encode().replace(b"?", b"\xff")
    _, messages = converse(INITIALIZE, framed(not_utf8))
    assert messages[1]["params"]["uri"] == uri
    assert [each["code"] for each in messages[1]["params"]["diagnostics"]] == ["invalid-utf8"]
