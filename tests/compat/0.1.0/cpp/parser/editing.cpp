// The editor of a document's text.
#include <cstdint>
#include <utility>
#include <vector>

#include <rondo/edit.h>

#include "check.h"

namespace compat {

CASE(editor_leaves_other_bytes_alone) {
    const rondo::Document document = parsed("// top\r\n( a :  1 , /* b */ b: 0x2 ) // end");
    rondo::Editor first(document);
    CHECK(first.empty() && first.save()->view() == document.text());
    first.set(document.root()["a"], 1920);
    rondo::Editor second(std::move(first));
    rondo::Editor third(document);
    third = std::move(second);
    CHECK(!third.empty() && third.status().ok());
    CHECK(third.save()->view() == "// top\r\n( a :  1920 , /* b */ b: 0x2 ) // end");
}

CASE(editor_takes_every_kind_of_value) {
    const rondo::Document document = parsed("[]");
    const rondo::Document other = parsed("Other(1)");
    const std::uint8_t bytes[] = {'b'};
    const std::string text = "s\"";
    rondo::Editor editor(document);
    const rondo::Value list = document.root();
    editor.append(list, true);
    editor.append(list, {-1});
    editor.append(list, UINT64_MAX);
    editor.append(list, U'c');
    editor.append(list, rondo::WideInteger{1, 0, false});
    editor.append(list, 0.1F);
    editor.append(list, 2.0);
    editor.append(list, "lit");
    editor.append(list, text);
    editor.append(list, std::string_view(text));
    editor.append(list, rondo::Bytes(bytes));
    editor.append(list, other.root());
    editor.append(list, rondo::ron("Tag(1)"));
    editor.append(list, rondo::NewValue(0));
    CHECK(same_data(editor.save()->view(),
                    R"([true, -1, 18446744073709551615, 'c', 18446744073709551616, 0.1, 2.0,)"
                    R"("lit", "s\"", "s\"", b"b", Other(1), Tag(1), 0])"));
}

CASE(editor_changes_containers) {
    const rondo::Document document =
        parsed("(list: [1, 2], map: {1: 2}, order: [A, B, C], old: 1, gone: 2, by: (a: 1, b: 2))");
    const rondo::Document other = parsed("(\n    // its own\n    copied: {K: V},\n)");
    const rondo::Value root = document.root();
    rondo::Editor editor(document);
    editor.insert(root["list"], 0, 0);
    editor.insert(root["list"], rondo::Editor::at_end, 3);
    editor.insert(root["map"], 0, "key", 0);
    editor.set(root["map"], 1, 3);
    editor.insert_copy(root["map"], rondo::Editor::at_end, *other.root()[0].entries().begin());
    editor.reorder(root["order"], std::vector<std::size_t>{2, 0, 1});
    editor.rename(root["old"], "fresh");
    editor.remove(root["gone"]);
    editor.set_at("by.c", 3);
    editor.remove_at("by.a");
    editor.insert_copy(root, 0, other.root()["copied"]);
    editor.set(root, "added", "x");
    const rondo::Result<rondo::Buffer> text = editor.save();
    REQUIRE(text);
    CHECK(contains(text->view(), "// its own"));
    CHECK(same_data(text->view(),
                    R"((copied: {K: V}, list: [0, 1, 2, 3], map: {"key": 0, 1: 3, K: V},)"
                    R"(order: [C, A, B], fresh: 1, by: (b: 2, c: 3), added: "x"))"));
}

CASE(editor_remembers_its_first_error) {
    const rondo::Document document = parsed("(a: [1], b: 2)");
    const rondo::Value root = document.root();
    rondo::Editor missing(document);
    missing.set(root["c"], 1);
    CHECK(fails_with(missing.status(), "missing-value") && !missing.save());

    rondo::Editor conflicting(document);
    conflicting.remove(root["a"]);
    conflicting.set(root["a"][0], 2);
    CHECK(fails_with(conflicting.save(), "edit-conflict"));

    rondo::Editor repeating(document);
    repeating.rename(root["a"], "b");
    CHECK(fails_with(repeating.save(), "duplicate-key"));

    const auto appended = [&](const rondo::Value& list, const rondo::NewValue& value) {
        rondo::Editor editor(document);
        editor.append(list, value);
        return editor.save();
    };
    CHECK(fails_with(appended(root["b"], 1), "invalid-edit"));
    CHECK(fails_with(appended(root["a"], rondo::ron("1 // one")), "not-one-value"));
    CHECK(fails_with(appended(parsed("[]").root(), 1), "wrong-document"));
}

}  // namespace compat
