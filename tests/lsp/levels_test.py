import re
import shutil
import subprocess

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

BAT = 'mold: (path: "molds/fire_bat.mold")'
TOWER = "levels/tower.level"
CAVE = "levels/cave.level"
# What stands after a piece that is being typed in an editor which closes no brackets.
FOLLOWERS = [
    "",
    "\n])",
    '\n    (name: "a", type: "coin"),\n])',
    '\n    (\n        type: "coin",\n        props: (value: 1),\n    ),\n])',
]


def level(last_piece):
    return f"""(version: 2, pieces: [
    (id: "1", type: "group", name: "T😀p"),
    (id: "b", {BAT}),
    ({last_piece}"""


def whole_level(last_piece):
    return level(last_piece) + "),\n])"


async def test_completion_knows_each_place_in_a_piece(editor):
    for piece, labels in {
        'id: "2", |': ["parent", "type", "mold", "overrides", "name", "props", "patch"],
        'id: "2", ty|': ["parent", "type", "mold", "overrides", "name", "props", "patch"],
        '\n        type: "group",\n        pa|': ["id", "parent", "name", "props", "patch"],
        'type: "group", props: (position: (1, 2), ac|': ["active"],
        '\n        type: "group",\n        props: (\n            ac|': ["active", "position"],
        'type: "door", props: (image: (path: "door|': ["sprites/door.png"],
        'type: "door", props: (image: Some(door|': ["None", "Some", "Ref", "sprites/door.png"],
        'type: "|': ["group", "sprite", "player", "coin", "enemy", "door", "item", "creature"],
        'type: "coin", props: (value: 1, |': ["active", "position", "image"],
        'props: (|), type: Some("group")': ["active", "position"],
        f"{BAT}, props: (ai: (sight: (|": ["range", "angle"],
        f'{BAT}, overrides: {{"f1": (props: (|': ["active", "position", "scale", "tags", "image"],
        f'{BAT}, overrides: {{"f1": (|': ["removed", "name", "props", "patch"],
        f'{BAT}, overrides: {{"|': ["f1", "f2"],
        f'{BAT}, patch: (set: {{"ai.sight": (|': ["range", "angle"],
        'type: "enemy", patch: (add: {"|': ["tags"],
        'id: "2", parent: "|': ["1", "b", "b/f1", "b/f2"],
        'type: "enemy", props: (target: Ref("wing|': ["b/f1"],
        'mold: (path: "bat|': ["molds/bat.mold", "molds/fire_bat.mold"],
    }.items():
        for rest in FOLLOWERS:
            assert await editor.labels("a.level", level(piece) + rest) == labels, piece + rest
    paths = await editor.labels("a.level", level(f'{BAT}, patch: (set: {{"ai.|'))
    assert {"hp", "ai.sight", "ai.sight.range", "position[1]"} <= set(paths)
    assert (await editor.items("a.level", level('parent: "|')))["b/f1 Wings"].detail == "sprite"


async def test_the_fields_that_are_offered_are_those_that_check_knows(editor):
    for name, text in [
        ("a.level", "(version: 2, pieces: [], ?)"),
        ("a.mold", "(version: 2, pieces: [], ?)"),
        ("a.level", whole_level('id: "2", type: "item", patch: (?)')),
        ("a.level", whole_level(f'id: "2", {BAT}, overrides: {{"f1": (?)}}')),
        ("a.level", whole_level("?")),
    ]:
        offered = await editor.labels(
            name, text.replace("?", "|").replace("version: 2, pieces: [], ", "")
        )
        editor.open(name, text.replace("?", "zzzzzzzz: 1"))
        [message] = [d.message for d in await editor.diagnostics(name) if d.code == "unknown-field"]
        assert sorted(offered) == sorted(message.split("one of ")[1].split(", "))


async def test_a_large_level_gets_the_same_answers(editor):
    pieces = "".join(f'    (id: "{i:x}0", type: "item", name: "n{i}."),\n' for i in range(1, 4000))
    pieces = pieces.replace('type: "item", name: "n2000."', BAT)
    text = f'(version: 1, pieces: [\n{pieces}    (id: "1", type: "item" parent: "?"),\n])'
    assert await editor.labels("a.level", text.replace("?", "n1500.|")) == ["5dc0"]
    assert (await editor.labels("a.level", text.replace("?", "f00|")))[:2] == ["f00", "f000"]
    assert await editor.labels("a.level", text.replace("?", "wings|")) == ["7d00/f1"]
    editor.replace("a.level", '"n999.")', '"n999."')
    found = await editor.diagnostics("a.level")
    shown = {(editor.index("a.level", each.range.start), each.code, each.message) for each in found}
    assert len(found) >= 2 and shown == editor.checked("a.level")


async def test_a_path_completes_with_its_id(editor):
    door = '(id: "d76ea790cd3b5b5ad2ce94cc040243d6", path: "sprites/door.png")'
    coin = '(id: "aab32cab2f4ed1ffd8c79638188af6a3", path: "molds/coin.mold")'
    for start, typed, wanted in [
        ('type: "door", props: (image: ', '(id: "", path: "|")', door),
        ('type: "door", props: (image: ', "do|", door),
        ("mold: ", '(path: "molds/c|")', coin),
        ("mold: ", "|", coin),
        ("mold: ", "(|)", coin),
    ]:
        completed = await editor.completed("a.level", level(start + typed), wanted.split('"')[3])
        assert completed == level(start + wanted)


async def test_definition_follows_molds_addresses_and_names(editor):
    for name, at, place in [
        (TOWER, "molds/co|in.mold", "molds/coin.mold:1"),
        (TOWER, 'parent: "|1"', 'levels/tower.level:4 "1"'),
        (TOWER, 'R|ef("c1")', 'levels/tower.level:24 "c1"'),
        (TOWER, '"do|or"', 'project.ron:10 "door"'),
        (TOWER, "va|lue: 10", "project.ron:8 1"),
    ]:
        assert await editor.definition(editor.open_at(name, at)) == place, at
    for piece, place in {
        f'{BAT}, overrides: {{"f|1": (': r'molds/bat.mold:\d+ "f1"',
        'parent: "b/f|2"': r'molds/fire_bat.mold:\d+ "f2"',
    }.items():
        assert re.fullmatch(place, await editor.definition(editor.open("a.level", level(piece))))
    assert await editor.definition(editor.open("a.level", level('parent: "b/|9"'))) is None


async def test_references_reach_across_the_project(editor):
    def files(found):
        return sorted({each.split(":")[0] for each in found})

    found = await editor.references(editor.open_at(TOWER, '"c|1"'))
    assert found == ['levels/tower.level:39 "c1"']
    found = await editor.references(editor.open_at(TOWER, "fire_b|at.mold"))
    assert files(found) == [TOWER, "molds/room.mold"]
    found = await editor.references(editor.open_at(TOWER, "va|lue: 10"))
    assert "levels/tower.level:30 value" in found and "project.ron" not in files(found)
    editor.open("new.level", whole_level('id: "2", type: "item", parent: "b/f1"'))
    found = await editor.references(editor.open_at("molds/bat.mold", '"f|1"'))
    assert 'new.level:4 "b/f1"' in found and "molds/fire_bat.mold" in files(found)


async def test_a_part_of_a_property_has_a_definition_and_uses(editor):
    piece = 'id: "2", type: "enemy", props: (ai: (sight: (ra|nge: 2.0)))'
    at = editor.open("a.level", whole_level(piece))
    assert await editor.definition(at) == "project.ron:16 96.0"
    editor.save("broken.level", "(,")
    assert any("fire_bat.mold" in each for each in await editor.references(at))
    assert "broken.level could not be searched" in editor.client.messages[-1].message
    params = types.PrepareRenameParams(**at)
    assert await editor.client.text_document_prepare_rename_async(params) is None


async def test_hover_shows_layers_and_names(editor):
    assert (await editor.hover(editor.open_at(CAVE, "spe|ed: 3.0"))).splitlines() == [
        "speed = 3.0",
        "  project.ron:9: 1.0",
        "  molds/bat.mold:11: 1.5",
        "  molds/fire_bat.mold:12: 2.0",
        "  molds/room.mold:22: 2.5",
        "  levels/cave.level:54: 3.0 (in force)",
    ]
    patch = whole_level(f'id: "2", {BAT}, patch: (set: {{"ai.sight.an|gle": 5.0}})')
    assert "ai.sight.angle = 5.0\n" in await editor.hover(editor.open("a.level", patch))
    hover = await editor.hover(editor.open_at(TOWER, 'Ref("c|1")'))
    assert hover == "Big coin (coin, molds/coin.mold)"
    assert await editor.hover(editor.open_at(CAVE, '"b|1": (removed')) == "Bat (enemy)"
    assert await editor.hover(editor.open("a.level", level('parent: "|1"'))) == "T😀p (group)"
    named = whole_level('id: "|2", type: "item", name: "```\\n![a](b)"')
    assert await editor.hover(editor.open("a.level", named)) == "```\\n![a](b) (item)"


async def test_quick_fixes_mend_names_and_give_fresh_ids(editor):
    for wrong, right in {
        'type: "sprit"': 'type: "sprite"',
        'type: "coin", props: (vlaue: 1)': 'type: "coin", props: (value: 1)',
        'type: "coin", nmae: "a"': 'type: "coin", name: "a"',
        f'{BAT}, patch: (set: {{"ai.sihgt.range": 1}})': f'{BAT}, patch: (set: {{"ai.sight.range": 1}})',
    }.items():
        [fixed] = await editor.fixed("a.level", whole_level(f'id: "2", {wrong}'))
        assert fixed == whole_level(f'id: "2", {right}')
    for written in ['id: "xyz", ', ""]:
        [fixed] = await editor.fixed("a.level", whole_level(written + 'type: "item"'))
        assert re.sub('"[0-9a-f]{16}"', "ID", fixed) == whole_level('id: ID, type: "item"')


async def test_quick_fixes_do_no_harm(editor):
    async def fixes(piece):
        fixed = await editor.fixed("a.level", whole_level(piece))
        return [re.sub('"[0-9a-f]{16}"', "ID", each) for each in fixed]

    assert await fixes('id: "2", type: "coin", props: (vlaue: 1, value: 2)') == []
    twice = whole_level('id: "1", type: "item"')
    either = [whole_level('id: ID, type: "item"'), twice.replace('"1"', "ID", 1)]
    assert await fixes('id: "1", type: "item"') == either
    boss = 'id: "boss", name: "boss", type: "item"), (id: "3", parent: "boss", type: "item"'
    assert await fixes(boss) == [whole_level(re.sub('(id|parent): "boss"', r"\1: ID", boss))]


async def test_renaming_gives_the_edits_of_the_command_and_writes_nothing(editor, tmp_path):
    editor.save(
        "molds/player.mold", "\ufeff" + editor.text("molds/player.mold").replace("\n", "\r\n")
    )
    patched = whole_level(f'id: "2", name: "😀", {BAT}, patch: (set: {{"posi|tion[0]": 5.0}})')
    at = editor.open("new.level", patched)
    on_disk = {path: path.read_bytes() for path in editor.folder.rglob("*.*")}
    prepared = await editor.client.text_document_prepare_rename_async(
        types.PrepareRenameParams(**at)
    )
    assert editor.covered("new.level", prepared.range) == "position"
    edit = await editor.client.text_document_rename_async(types.RenameParams(new_name="at", **at))
    assert on_disk == {path: path.read_bytes() for path in editor.folder.rglob("*.*")}

    copy = shutil.copytree(editor.folder, tmp_path / "copy")
    (copy / "new.level").write_text(editor.text("new.level"))
    command = ["rondo", "rename", "property", "position", "at"]
    changed = subprocess.run(command, cwd=copy, check=True, capture_output=True, text=True).stdout
    assert sorted(editor.changes(edit)) == sorted(changed.split())
    for name, edits in editor.changes(edit).items():
        assert editor.applied(name, edits) == (copy / name).read_bytes().decode("utf-8-sig")

    with pytest.raises(JsonRpcException, match="`speed` is already used"):
        await editor.client.text_document_rename_async(types.RenameParams(new_name="speed", **at))


async def test_an_unsaved_mold_changes_the_warnings_of_an_open_level(editor):
    editor.open("a.level", whole_level(f'id: "2", {BAT}, overrides: {{"f2": (name: "a")}}'))
    editor.open("molds/fire_bat.mold")
    assert await editor.codes("a.level") == []
    editor.replace("molds/fire_bat.mold", '"f2"', '"f3"')
    assert await editor.codes("a.level") == ["dangling-override"]
    editor.close("molds/fire_bat.mold")
    assert await editor.codes("a.level") == []


async def test_changes_on_the_disk_are_noticed(editor):
    editor.open("a.level", whole_level('id: "2", mold: (path: "molds/new.mold")'))
    await editor.wait_for_codes("a.level", ["missing-mold"])
    editor.save(
        "molds/new.mold", '\ufeff(version: 1, pieces: [(id: "1", name: "😀", type: "itme")])'
    )
    await editor.wait_for_codes("molds/new.mold", ["unknown-type"])
    assert await editor.codes("a.level") == []
    [warning] = await editor.diagnostics("molds/new.mold")
    assert editor.covered("molds/new.mold", warning.range) == '"itme"'

    (editor.folder / "molds/new.mold").unlink()
    event = types.FileEvent(editor.uri("molds/new.mold"), types.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.codes("a.level") == ["missing-mold"]
    assert not editor.client.diagnostics[editor.uri("molds/new.mold")]
