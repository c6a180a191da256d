// Runs `rondo check` on the open documents, and tells the editor what has changed in its findings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lsp/workspace/workspace.h"

namespace rondo::lsp {

class Diagnostics {
public:
    // Checks what has changed. Returns the parameters of each `publishDiagnostics` that is due.
    std::vector<Json> update(Workspace& workspace);
    // What lies in the document of this name, as of the last update().
    [[nodiscard]] std::vector<Diagnostic> in(const std::string& name) const;

private:
    using ByFile = std::map<std::string, std::vector<Diagnostic>>;

    ByFile check(Workspace& workspace, TextDocument& document);

    Parser parser_;
    // By open document: what checking it has found, in whichever files.
    std::map<std::string, ByFile> findings_;
    // By file that the editor shows diagnostics for: its URI.
    std::map<std::string, std::string> shown_;
};

// The protocol's `Diagnostic`.
Json json_of(Workspace& workspace, const TextDocument& document, const Diagnostic& diagnostic);

}  // namespace rondo::lsp
