// Any bytes, borrowed in a block of their exact size, give a sound document or a sound error.

#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/require.h"

namespace {

using namespace rondo;

template <class T>
void check_read(const Value& value, std::string_view text) {
    T out{};
    const Result<T> result = value.get<T>();
    FUZZ_REQUIRE(result.ok() == value.read(out));
    if (!result) FUZZ_REQUIRE_NONE(fuzz::find_violation(result.error(), text));
}

void check_reads(const Value& value, std::string_view text) {
    // Building an error is slow, so each input tries one type.
    constexpr void (*reads[])(const Value&, std::string_view) = {
        check_read<bool>,          check_read<std::uint8_t>, check_read<std::int64_t>,
        check_read<std::uint64_t>, check_read<WideInteger>,  check_read<float>,
        check_read<double>,        check_read<char32_t>,     check_read<std::string_view>,
        check_read<Bytes>};
    reads[text.size() % std::size(reads)](value, text);
}

void check_lookups(const Value& parent, std::string_view text) {
    std::size_t index = 0;
    for (const Value item : parent) {
        if (index == 8) break;
        FUZZ_REQUIRE(parent[index++].id() == item.id());
        if (parent.kind() != Kind::structure) continue;
        const Value last = parent[item.field_name()];
        FUZZ_REQUIRE(last && last.id() >= item.id() && last.field_name() == item.field_name());
    }
    for (const auto& [key, item] : parent.entries()) {
        if (index-- == 0) break;
        FUZZ_REQUIRE(parent.find(key) && parent.find(key).id() >= item.id());
        if (key.kind() == Kind::string)
            FUZZ_REQUIRE(parent[key.get_or("")].id() == parent.find(key).id());
    }
    const Value failures[] = {parent[parent.size()], parent[text.substr(0, 40)],
                              parent.find(parent), parent.range_start(), parent.range_end()};
    const Value tried = failures[text.size() % std::size(failures)];
    if (!tried) FUZZ_REQUIRE_NONE(fuzz::find_violation(tried["a"][1].error(), text));
}

// A value's text, cut out, is that value again.
void check_alone(const Value& value, Extensions extensions) {
    const Result<Document> alone = parse(value.text(), {.extensions = extensions});
    FUZZ_REQUIRE_WITH(alone && equal(alone->root(), value), value.text());
}

void check_limits(const Document& document) {
    const std::string_view text = document.text();
    Parser parser({.max_size = text.size(), .max_depth = 2});
    const Result<Value> shallow = parser.parse(Buffer::borrow(text));
    FUZZ_REQUIRE(shallow ? equal(*shallow, document.root()) : shallow.error().code == "too-deep");
    FUZZ_REQUIRE(parse(Buffer::borrow(text), {.max_size = text.size() - 1}).error().code ==
                 "too-large");
}

// Whoever owns the bytes, the document is the same, and outlives its parser.
void check_owners(const Document& document) {
    const std::string_view text = document.text();
    Document taken;
    {
        Parser parser;
        FUZZ_REQUIRE(equal(*parser.parse(*Buffer::copy(text)), document.root()));
        FUZZ_REQUIRE(equal(*parser.parse(Buffer::adopt(std::string(text))), document.root()));
        FUZZ_REQUIRE(parser.parse(text));
        taken = parser.take();
    }
    FUZZ_REQUIRE(taken.text() == text && equal(taken.root(), document.root()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = fuzz::as_text(data, size);
    const Result<Document> document = parse(Buffer::borrow(text));
    if (!document) {
        FUZZ_REQUIRE_NONE(fuzz::find_violation(document.error(), text));
        return 0;
    }
    FUZZ_REQUIRE_NONE(fuzz::find_violation(*document));
    for (const Diagnostic& warning : document->warnings(2)) {
        FUZZ_REQUIRE(warning.severity == Severity::warning);
        FUZZ_REQUIRE_NONE(fuzz::find_violation(warning, text));
    }
    const Value chosen =
        document->value(static_cast<std::uint32_t>(size / 3 % document->value_count()));
    check_reads(chosen, text);
    const Value parent = size % 2 == 0 ? document->root() : chosen;
    check_lookups(parent, text);
    FUZZ_REQUIRE_NONE(fuzz::find_index_violation(parent, size % 4 < 2 ? parent : document->root()));
    check_alone(chosen, document->extensions());
    check_limits(*document);
    if (size % 8 == 0) check_owners(*document);
    return 0;
}
