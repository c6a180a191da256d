import pytest

PET = """Schema(doc: "A pet.", kind: Struct(fields: [
    Field(name: "name", ty: String, doc: "[Call](http://a) it ``` <b>so</b>\\u{1b}"),
    Field(name: "age", ty: U8, optional: true, max: 30, was: ["years"]),
    Field(name: "mood", ty: TypeRef("Mood"), optional: true),
    Field(name: "friends", ty: Option(List(TypeRef("Pet")))),
    Field(name: "more", flattened: true, ty: Struct(fields: [
        Field(name: "tame", ty: Bool, optional: true),
    ])),
]))"""
MOOD = """Schema(kind: Enum(variants: [
    Variant(name: "Calm", kind: Unit, doc: "At rest."),
    Variant(name: "Hunt", kind: Struct([Field(name: "speed", ty: F32)])),
]))"""
FIELDS = ["name", "age", "mood", "friends", "tame"]


@pytest.fixture(autouse=True)
def schemas(editor):
    editor.save("rondo.ron", '(version: 1, schemas: ["schemas"], types: {"/pet.ron": "Pet"})')
    editor.save("schemas/Pet.schema.ron", PET)
    editor.save("schemas/Mood.schema.ron", MOOD)


async def test_fields_and_variants_complete_in_text_that_does_not_parse(editor):
    for text, labels in {
        "(|)": FIELDS,
        "(|": FIELDS,
        '(name: "😀", years: 1, |': FIELDS[2:],
        '(\n    name: "a"\n    m|\n)': FIELDS[1:],
        "(na|me: 1, age: 1 2)": ["name", *FIELDS[2:]],
        "(mood: |": ["Calm", "Hunt"],
        "(mood: |, age: 1)": ["Calm", "Hunt"],
        "(mood: H|)": ["Calm", "Hunt"],
        "(mood: Hunt(|": ["speed"],
        "(\n    mood: Hunt(\n        |\n)": ["speed"],
        "(tame: |)": ["true", "false"],
        "(friends: |)": ["None", "Some"],
        "(friends: Some([(), (mood: Calm), (|": FIELDS,
        "#![enable(implicit_some)]\n(friends: [(mood: |": ["Calm", "Hunt"],
        "(name: 1, // |\n)": [],
        '(name: "|")': [],
    }.items():
        assert await editor.labels("pet.ron", text) == labels, text
    assert await editor.completed("pet.ron", '(name: "😀", mo|', "mood") == '(name: "😀", mood: '
    assert await editor.completed("pet.ron", "(a|: 1)", "age") == "(age: 1)"


async def test_a_header_names_the_schema_of_a_broken_text(editor):
    assert await editor.labels("b.ron", '#![type = "Mood"]\nHunt(|') == ["speed"]
    assert await editor.labels("b.ron", '#![schema = "schemas/Mood.schema.ron"]\n|') == [
        "Calm",
        "Hunt",
    ]


async def test_hover_gives_the_type_and_its_doc_as_text(editor):
    async def hover(text):
        return await editor.hover(editor.open("pet.ron", text))

    assert await hover('(na|me: "")') == "name: String\n\n[Call](http://a) it ``` <b>so</b>\\u{1b}"
    assert await hover("(years: |1") == "age: U8\nat most 30"
    assert await hover("(fri|ends: None)") == "friends: Option(List(Pet))"
    assert await hover("(mood: Ca|lm)") == "Calm: Mood\n\nAt rest."
    assert await hover("P|et()") == "Pet\n\nA pet."


async def test_definition_is_in_the_schema(editor):
    for text, start in {
        "(a|ge: 1)": 'schemas/Pet.schema.ron:3 Field(name: "age"',
        "(mood: H|unt(": 'schemas/Mood.schema.ron:3 Variant(name: "Hunt"',
        "(mood: Hunt(sp|eed: 1))": 'schemas/Mood.schema.ron:3 Field(name: "speed"',
        "|()": "schemas/Pet.schema.ron:1 Struct(",
    }.items():
        assert (await editor.definition(editor.open("pet.ron", text))).startswith(start), text


async def test_misspelt_fields_and_variants_have_quick_fixes(editor):
    for wrong, right in {
        "agee: 1": "age: 1",
        "mood: Hnut(speed: 1)": "mood: Hunt(speed: 1)",
    }.items():
        [fixed] = await editor.fixed("pet.ron", f'(name: "😀", {wrong})')
        assert fixed == f'(name: "😀", {right})'


async def test_an_unsaved_schema_counts(editor):
    editor.open("pet.ron", '(name: "a", mood: Sleep)')
    assert await editor.codes("pet.ron") == ["unknown-variant"]
    editor.open("schemas/Mood.schema.ron")
    editor.replace("schemas/Mood.schema.ron", "Calm", "Sleep")
    assert await editor.codes("pet.ron") == []
