// The answers to the protocol's requests about one document. Null means that there is nothing to
// say.
#pragma once

#include <span>

#include "lsp/protocol/json.h"
#include "lsp/workspace/workspace.h"

namespace rondo::lsp {

struct Request {
    Workspace& workspace;
    TextDocument& document;
    const Json& params;
    const Json& client;        // its `textDocument` capabilities
    std::uint32_t offset = 0;  // of the `position`
    Span range{};              // the whole text, if there is no `range`
};

// In outline.cpp.
Result<Json> document_symbols(const Request& request);
Result<Json> folding_ranges(const Request& request);
// In colours.cpp.
Json colour_legend();
Result<Json> semantic_tokens(const Request& request);
// In formatting.cpp.
Result<Json> format_document(const Request& request);
// In quick_fixes.cpp. `diagnostics` are those that lie in the document.
Json quick_fixes(const Request& request, std::span<const Diagnostic> diagnostics);
// In completion.cpp.
Result<Json> complete(const Request& request);
// In hover.cpp.
Result<Json> hover(const Request& request);
// In navigation.cpp.
Result<Json> go_to_definition(const Request& request);
Result<Json> find_references(const Request& request);
// In rename.cpp.
Result<Json> prepare_rename(const Request& request);
Result<Json> rename_everywhere(const Request& request);

}  // namespace rondo::lsp
