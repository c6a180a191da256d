// Allocator, Buffer, Result and Diagnostic.
#include <cstring>
#include <utility>

#include <rondo/allocator.h>
#include <rondo/buffer.h>
#include <rondo/diagnostic.h>
#include <rondo/export.h>
#include <rondo/result.h>

#include "check.h"

#ifndef RONDO_API
#error "rondo/export.h defines RONDO_API"
#endif

namespace compat {

CASE(allocator_calls_the_engine) {
    Heap heap;
    const rondo::Allocator allocator = heap.allocator();
    void* block = allocator.allocate(4);
    std::memcpy(block, "abc", 4);
    block = allocator.reallocate(block, 4, 4, 64);
    CHECK(heap.live_bytes == 64 && std::strcmp(static_cast<char*>(block), "abc") == 0);
    allocator.deallocate(block, 64);
    CHECK(heap.live_bytes == 0);

    const rondo::Allocator full{[](void*, std::size_t) -> void* { return nullptr; }};
    CHECK(fails_with(rondo::parse("[1]", {.allocator = full}), "out-of-memory"));
    CHECK(has_code(rondo::out_of_memory(), "out-of-memory"));
}

CASE(buffer_borrows_copies_and_adopts) {
    const std::string text = "text";
    rondo::Buffer buffer;
    CHECK(buffer.view().empty());
    buffer = rondo::Buffer::borrow(text);
    CHECK(buffer.data() == text.data() && buffer.size() == 4);
    CHECK(rondo::Buffer::borrow("text").view() == text);
    CHECK(rondo::Buffer::borrow({text.data(), 2}).view() == "te");
    CHECK(rondo::Buffer::adopt(std::string(text)).view() == text);
    CHECK(rondo::Buffer::copy(text)->view() == text);
    CHECK(rondo::Buffer::copy(text, {})->data() != text.data());

    std::size_t released = 0;
    const rondo::Buffer::Release release = [](void* total, void*, std::size_t size) {
        *static_cast<std::size_t*>(total) += size;
    };
    {
        rondo::Buffer first = rondo::Buffer::adopt(text, release, &released);
        const rondo::Buffer second(std::move(first));
        CHECK(second.data() == text.data() && released == 0);
    }
    CHECK(released == 4);
}

CASE(result_holds_a_value_or_an_error) {
    const auto attempt = [](bool works) -> rondo::Result<> {
        if (works) return {};
        return rondo::Diagnostic{.code = "mine", .message = "no"};
    };
    CHECK(attempt(true).ok() && attempt(true).error().code.empty());
    rondo::Result<void> status = attempt(false);
    rondo::Result<> copy = status;
    const rondo::Result<> moved = std::move(copy);
    status = {};
    CHECK(status && !moved && moved.error().message == "no");

    const std::string word = "word";
    rondo::Result<std::string> copied = word;
    const rondo::Result<std::string> made = std::string("made");
    const rondo::Result<std::string> failed = moved.error();
    copied->push_back('s');
    *copied += "!";
    CHECK(copied.ok() && *std::move(copied) == "words!");
    CHECK(made && *made == "made" && made->size() == 4);
    CHECK(fails_with(failed, "mine") && failed->empty());
    CHECK(rondo::Result<bool>(false));
}

CASE(diagnostics_have_places) {
    constexpr rondo::Span span{.begin = 5, .end = 7};
    static_assert(span.size() == 2 && !span.empty() && span == rondo::Span{5, 7});

    rondo::Locator locator("ab\né cd", "a.ron");
    const rondo::Place place = locator.place({6, 8});
    CHECK(place.file == "a.ron" && place.offset == 6 && place.length == 2);
    CHECK(place.line == 2 && place.column == 3);
    CHECK(place.excerpt == "é cd" && place.excerpt_caret == 2);
    CHECK(rondo::Locator("a").place({}).line == 1);

    const rondo::Place by_name{.file = "b.ron",
                               .offset = 0,
                               .length = 1,
                               .line = 1,
                               .column = 1,
                               .excerpt = "x",
                               .excerpt_caret = 0};
    const rondo::Diagnostic diagnostic{
        .code = "mine",
        .message = "my message",
        .place = place,
        .notes = {rondo::Note{.message = "my note", .place = by_name}},
        .severity = rondo::Severity::warning};
    const std::string plain = to_string(diagnostic);
    CHECK(plain.starts_with("a.ron:2:3: warning: my message") && plain.ends_with('\n'));
    CHECK(contains(plain, "b.ron:1:1") && contains(plain, "my note"));
    CHECK(rondo::to_string(diagnostic, rondo::Colour::off) == plain);
    CHECK(contains(rondo::to_string(diagnostic, rondo::Colour::ansi), "\x1b["));
    CHECK(rondo::Diagnostic{"mine", "text", place}.severity == rondo::Severity::error);
}

CASE(messages_can_be_made_safe_and_helpful) {
    CHECK(rondo::printable("é") == "é" && !contains(rondo::printable("\x1b[0m"), "\x1b"));
    CHECK(rondo::printable(std::string(100, 'a'), 10).size() < 20);

    rondo::Suggestion suggestion("sped");
    CHECK(suggestion.best().empty() && suggestion.hint().empty());
    suggestion.consider("position");
    suggestion.consider("speed");
    CHECK(suggestion.best() == "speed" && contains(suggestion.hint(), "speed"));
}

}  // namespace compat
