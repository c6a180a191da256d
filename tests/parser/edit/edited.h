#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rondo/edit.h"
#include "support/results.h"

namespace rondo::test {

// The text after the edits, which must be RON, or "error: " and the code.
inline std::string edited(std::string_view text,
                          const std::function<void(Editor&, const Value&)>& edits) {
    const Document document = parsed(text);
    Editor editor(document);
    edits(editor, document.root());
    const Result<Buffer> saved = editor.save();
    if (!saved) return "error: " + std::string(saved.error().code);
    EXPECT_OK(parse(saved->view()));
    return std::string(saved->view());
}

}  // namespace rondo::test

// The statements after `text` see an Editor `e` and the `root`.
#define EDITED(text, ...) \
    ::rondo::test::edited(text, [&](Editor& e, [[maybe_unused]] const Value& root) { __VA_ARGS__; })
