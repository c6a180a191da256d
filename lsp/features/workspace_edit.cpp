#include "lsp/features/features.h"

namespace rondo::lsp {

// With versions, an editor refuses edits to a text that has changed since.
Json workspace_edit(const Request& request, std::vector<DocumentEdits> edits) {
    const bool has_versions =
        request.client["workspace"]["workspaceEdit"]["documentChanges"].is_true();
    Json by_uri = object();
    Json::Array versioned;
    for (DocumentEdits& each : edits) {
        const auto* document = each.document;
        if (has_versions) {
            const Json identifier =
                object({{"uri", document->uri}, {"version", document->version}});
            versioned.emplace_back(object({{"textDocument", identifier}}))
                .add("edits", std::move(each.edits));
        } else {
            by_uri.add(document->uri, std::move(each.edits));
        }
    }
    Json edit = object();
    has_versions ? edit.add("documentChanges", std::move(versioned))
                 : edit.add("changes", std::move(by_uri));
    return edit;
}

}  // namespace rondo::lsp
