// The answers to the protocol's requests about one document. Null means that there is nothing to
// say.
#pragma once

#include <string>
#include <vector>

#include "lsp/features/diagnostics.h"
#include "lsp/protocol/json.h"
#include "lsp/workspace/workspace.h"

namespace rondo::lsp {

struct Request {
    Workspace& workspace;
    TextDocument& document;
    const Json& params;
    const Json& client;  // its capabilities
    const Diagnostics& diagnostics;
    std::vector<std::string>& warnings;  // to show the user beside the answer
    std::uint32_t offset = 0;            // of the `position`
    Span range{};                        // the whole text, if there is no `range`
};

struct DocumentEdits {
    const TextDocument* document;
    Json::Array edits;
};

// In workspace_edit.cpp. The protocol's `WorkspaceEdit`.
Json workspace_edit(const Request& request, std::vector<DocumentEdits> edits);

// In outline.cpp.
Result<Json> document_symbols(const Request& request);
Result<Json> folding_ranges(const Request& request);
// In colours.cpp.
Json colour_legend();
Result<Json> semantic_tokens(const Request& request);
// In formatting.cpp.
Result<Json> format_document(const Request& request);
// In quick_fixes.cpp. The diagnostics must be up to date.
Result<Json> quick_fixes(const Request& request);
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
