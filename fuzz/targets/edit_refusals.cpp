// In any text, an edit that cannot apply is refused with its documented code, at a place in the
// text.
#include <vector>

#include "rondo/edit.h"
#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/require.h"

namespace {

using namespace rondo;

template <class Edits>
void require_refusal(const Document& document, std::string_view code, Edits edits) {
    Editor editor(document);
    FUZZ_REQUIRE(editor.empty());
    edits(editor);
    const Result<Buffer> saved = editor.save();
    FUZZ_REQUIRE_WITH(saved.error().code == code,
                      std::string(code) + ", not " + to_string(saved.error()));
    FUZZ_REQUIRE_NONE(fuzz::find_violation(saved.error(), document.text()));
}

void require_refused_arguments(const Document& document, const Value& value, const Value& foreign) {
    const auto invalid = [&](auto edits) { require_refusal(document, "invalid-edit", edits); };
    require_refusal(document, "wrong-document", [&](Editor& e) { e.set(foreign, 1); });
    invalid([&](Editor& e) { e.reorder(value, std::vector<std::size_t>(value.size() + 1)); });
    invalid([&](Editor& e) { e.insert(value, value.size() + 1, 1); });
    invalid([&](Editor& e) { e.insert_copy(value, 0, Entry{foreign, foreign}); });
}

void require_refused_in_context(const Document& document, const Value& value) {
    const auto invalid = [&](auto edits) { require_refusal(document, "invalid-edit", edits); };
    if (value.kind() == Kind::some) invalid([&](Editor& e) { e.remove(value[0]); });
    if (value.kind() == Kind::list && !value.empty()) {
        invalid([&](Editor& e) { e.rename(value[0], "name"); });
    }
    if (value.kind() == Kind::unit) {
        require_refusal(document, "edit-conflict", [&](Editor& e) {
            e.append(value, 1);
            e.set(value, "name", 1);
        });
    }
    if (value.kind() == Kind::structure && !value.empty()) {
        require_refusal(document, "duplicate-key",
                        [&](Editor& e) { e.insert(value, 0, value[0].field_name(), 1); });
    }
    if (value.kind() == Kind::map && !value.empty()) {
        require_refusal(document, "duplicate-key",
                        [&](Editor& e) { e.insert_copy(value, 0, *value.entries().begin()); });
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = fuzz::as_text(data, size);
    const Result<Document> document = parse(text);
    if (!document) return 0;
    const Result<Document> other = parse(text);
    for (const Value value : document->root().subtree()) {
        if (value.id() == 16) break;
        require_refused_arguments(*document, value, other->value(value.id()));
        require_refused_in_context(*document, value);
    }
    return 0;
}
