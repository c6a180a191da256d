import random

from lsprotocol import types

SAMPLE = (
    "\ufeff#![enable(implicit_some)]\r\n"
    "// One\r\n"
    "// Two\r\n"
    "Game(\r\n"
    '    title: "😀\r\né", size: (1, 2.5),\r\n'
    "    enemies: [\r\n"
    '        (name: "Bat", mood: Calm),\r\n'
    "    ],\r\n"
    '    keys: {"up": true},\r\n'
    ")\r\n"
)


async def test_every_error_has_its_place_after_emoji_and_a_byte_order_mark(editor):
    editor.open("a.ron", '\ufeff("😀é" 1,\r\n "😀" true, ["a")')
    found = await editor.diagnostics("a.ron")
    assert [editor.covered("a.ron", each.range) for each in found] == ["1", "true", ""]
    assert found[2].related_information[0].location.uri == editor.uri("a.ron")
    editor.close("a.ron")
    await editor.wait_for_codes("a.ron", [])


async def test_diagnostics_are_those_of_the_command_while_someone_types(editor):
    name = "levels/tower.level"
    editor.open(name, editor.text(name).replace("\n", "\r\n").replace("Tower", "T😀wer"))
    choices = random.Random(1)
    codes = set()
    for _ in range(15):
        text = editor.text(name)
        at = choices.choice([i for i, letter in enumerate(text) if letter not in " \r\n"])
        typed = choices.choice(["é", "😀", "x", "1", '"', ")", ",", "\r\n"])
        editor.type(name, at, at + 1, typed)
        shown = {
            (
                len(editor.text(name)[: editor.index(name, d.range.start)].encode()),
                d.code,
                d.message,
            )
            for d in await editor.diagnostics(name)
        }
        assert shown == editor.checked(name)
        codes |= {code for _, code, _ in shown}
        editor.type(name, at, at + len(typed), text[at])
    assert len(codes) >= 4


async def test_did_you_mean_is_a_quick_fix(editor):
    [fixed] = await editor.fixed("a.ron", "#![enable(implict_some)] 1")
    assert fixed == "#![enable(implicit_some)] 1"


async def test_formatting_goes_by_the_settings_or_else_by_the_editor(editor):
    async def formatted(text, options):
        document = editor.open("a.ron", text)["text_document"]
        params = types.DocumentFormattingParams(document, options)
        edits = await editor.client.text_document_formatting_async(params)
        return edits and editor.applied("a.ron", edits)

    text = '\ufeff(a:"😀", // c\r\nb:1)'
    lines = '\ufeff(\r\n>a: "😀", // c\r\n>b: 1,\r\n)\r\n'
    assert await formatted(text, types.FormattingOptions(2, True)) == lines.replace(">", "  ")
    assert await formatted(text, types.FormattingOptions(2, False)) == lines.replace(">", "\t")
    assert await formatted("(a: ", types.FormattingOptions(2, True)) is None
    editor.open("rondo.ron", "(version: 1, format: (indent: 3))")
    assert await formatted(text, types.FormattingOptions(2, False)) == lines.replace(">", "   ")


async def test_the_outline_nests_and_names_items(editor):
    def names(symbols):
        return [
            [each.name, *names(each.children)] if each.children else each.name for each in symbols
        ]

    params = types.DocumentSymbolParams(editor.open("a.ron", SAMPLE)["text_document"])
    symbols = await editor.client.text_document_document_symbol_async(params)
    assert names(symbols) == [
        "title",
        "size",
        ["enemies", ["Bat", "name", "mood"]],
        ["keys", '"up"'],
    ]
    assert editor.covered("a.ron", symbols[1].range) == "size: (1, 2.5)"


async def test_containers_and_comments_fold(editor):
    params = types.FoldingRangeParams(editor.open("a.ron", SAMPLE)["text_document"])
    ranges = await editor.client.text_document_folding_range_async(params)
    found = [(each.start_line, each.end_line, each.kind) for each in ranges]
    assert found == [(3, 9, None), (6, 7, None), (1, 2, "comment")]


async def test_each_colour_lies_on_its_token_and_on_one_line(editor):
    params = types.SemanticTokensParams(editor.open("a.ron", SAMPLE)["text_document"])
    data = (await editor.client.text_document_semantic_tokens_full_async(params)).data
    colours, line, column = {}, 0, 0
    for lines, columns, length, colour, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + lines, columns + (0 if lines else column)
        range = types.Range(types.Position(line, column), types.Position(line, column + length))
        colours.setdefault(editor.legend[colour], []).append(editor.covered("a.ron", range))
    assert colours == {
        "macro": ["#![enable(implicit_some)]"],
        "comment": ["// One", "// Two"],
        "type": ["Game"],
        "property": ["title", "size", "enemies", "name", "mood", "keys"],
        "string": ['"😀', 'é"', '"Bat"', '"up"'],
        "number": ["1", "2.5"],
        "enumMember": ["Calm"],
        "keyword": ["true"],
    }
