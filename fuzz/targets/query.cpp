// Any query and any value either give an error, or RON in which the query finds that value, or
// in which it ends the list that the query appends to.
// What a query finds can be replaced, and removed unless it is the root.
// The input is a query, a line break, a value, a `$` and a text.
#include "rondo/query.h"

#include "rondo/edit.h"
#include "rondo/parser.h"
#include "support/require.h"

namespace {

std::string_view take_until(std::string_view& input, char separator) {
    const std::string_view part = input.substr(0, input.find(separator));
    input.remove_prefix(part.size() + (part.size() < input.size() ? 1 : 0));
    return part;
}

void require_set(const rondo::Document& document, std::string_view path, std::string_view value) {
    rondo::Editor editor(document);
    editor.set_at(path, rondo::ron(value));
    const rondo::Result<rondo::Buffer> text = editor.save();
    const auto wanted = rondo::parse(value, {.extensions = document.extensions()});
    if (!text) {
        const bool is_plain = wanted && wanted->headers().empty() && wanted->comments().empty();
        return FUZZ_REQUIRE_WITH(!is_plain || !rondo::query(document.root(), path),
                                 to_string(text.error()));
    }
    const auto changed = rondo::parse(text->view());
    FUZZ_REQUIRE_WITH(changed, text->view());
    rondo::Value found = *rondo::query(changed->root(), path);
    if (path.ends_with("[]")) {
        found = *rondo::query(changed->root(), path.substr(0, path.size() - 2));
        while (found.kind() == rondo::Kind::some) found = found.unwrapped();
        found = found[found.size() - 1];
    }
    FUZZ_REQUIRE_WITH(equal(found, wanted->root()), text->view());
}

void require_removal(const rondo::Document& document, std::string_view path) {
    rondo::Editor editor(document);
    editor.remove_at(path);
    const rondo::Result<rondo::Buffer> text = editor.save();
    const rondo::Value found = *rondo::query(document.root(), path);
    if (!text) {
        return FUZZ_REQUIRE_WITH(!found || found.id() == document.root().id(),
                                 to_string(text.error()));
    }
    FUZZ_REQUIRE(found);
    const auto changed = rondo::parse(text->view());
    FUZZ_REQUIRE_WITH(changed && changed->value_count() < document.value_count(), text->view());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view input = rondo::fuzz::as_text(data, size);
    const std::string_view path = take_until(input, '\n');
    const std::string_view value = take_until(input, '$');
    if (const auto document = rondo::parse(input)) {
        require_set(*document, path, value);
        require_removal(*document, path);
    }
    return 0;
}
