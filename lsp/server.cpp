#include "lsp/server.h"

#include <algorithm>
#include <new>

#include "lsp/features/features.h"

namespace rondo::lsp {
namespace {

struct Feature {
    enum class Needs : std::uint8_t { nothing, position, range };

    std::string_view method;  // after "textDocument/"
    Needs needs;
    Result<Json> (*answer)(const Request&);
};

constexpr Feature features[] = {
    {"documentSymbol", Feature::Needs::nothing, document_symbols},
    {"foldingRange", Feature::Needs::nothing, folding_ranges},
    {"semanticTokens/full", Feature::Needs::nothing, semantic_tokens},
    {"semanticTokens/range", Feature::Needs::range, semantic_tokens},
    {"formatting", Feature::Needs::nothing, format_document},
    {"codeAction", Feature::Needs::range, quick_fixes},
    {"completion", Feature::Needs::position, complete},
    {"hover", Feature::Needs::position, hover},
    {"definition", Feature::Needs::position, go_to_definition},
    {"references", Feature::Needs::position, find_references},
    {"prepareRename", Feature::Needs::position, prepare_rename},
    {"rename", Feature::Needs::position, rename_everywhere},
};

// The protocol's number for an error.
int number_of_error(std::string_view code) {
    constexpr std::pair<std::string_view, int> numbers[] = {
        {"invalid-json", -32700},    {"invalid-request", -32600}, {"too-large", -32600},
        {"unknown-method", -32601},  {"invalid-params", -32602},  {"out-of-memory", -32603},
        {"not-initialized", -32002}, {"cancelled", -32800},
    };
    constexpr int request_failed = -32803;
    const auto* found = std::find_if(std::begin(numbers), std::end(numbers),
                                     [&](const auto& each) { return each.first == code; });
    return found != std::end(numbers) ? found->second : request_failed;
}

bool is_id(const Json& id) {
    return id.is<std::int64_t>() || id.is<std::string>() || id.is<Json::Decimal>();
}

Diagnostic missing_parameter(std::string_view name) {
    return {"invalid-params", "it needs a valid `" + std::string(name) + "`"};
}

}  // namespace

void Server::handle(std::span<const Result<Json>> messages) {
    std::set<std::string> cancelled;
    for (const Result<Json>& message : messages) {
        if ((*message)["method"].text() == "$/cancelRequest")
            cancelled.insert(to_text((*message)["params"]["id"]));
    }
    for (const Result<Json>& message : messages) handle_one(message, cancelled);
    publish();
}

void Server::look_at_disk() {
    must_look_at_disk_ = true;
    publish();
}

void Server::handle_one(const Result<Json>& message, const std::set<std::string>& cancelled) {
    const Json* id = message->find("id");
    const Json& method = (*message)["method"];
    const Json& params = (*message)["params"];
    // The server asks nothing, so an answer is for nobody.
    if (!method && (message->find("result") != nullptr || message->find("error") != nullptr))
        return;
    const Json answered = id != nullptr && is_id(*id) ? *id : Json();
    if (!message) return respond({}, message.error());
    if (!method.is<std::string>() || (id != nullptr && !answered))
        return respond(
            answered,
            Diagnostic{
                "invalid-request",
                "a message is an object with a `method`, and its `id` a number or a string"});
    try {
        if (id == nullptr) {
            if (const Result<> done = take_notice(method.text(), params); !done)
                notify("window/logMessage", object({{"type", 1},
                                                    {"message", std::string(method.text()) + ": " +
                                                                    done.error().message}}));
        } else if (cancelled.contains(to_text(*id))) {
            respond(*id, Diagnostic{"cancelled", "the request was cancelled"});
        } else {
            respond(*id, answer(method.text(), params));
        }
    } catch (const std::bad_alloc&) {
        if (id != nullptr) respond(*id, out_of_memory());
    }
    if (workspace_) workspace_->drop_closed_documents();
}

Result<Json> Server::answer(std::string_view method, const Json& params) {
    if (is_shut_down_) return Diagnostic{"invalid-request", "the server is shut down"};
    if (method == "initialize") {
        if (workspace_) return Diagnostic{"invalid-request", "the server is initialized already"};
        return initialize(params);
    }
    if (!workspace_) return Diagnostic{"not-initialized", "`initialize` must come first"};
    if (method != "shutdown") return answer_about_document(method, params);
    is_shut_down_ = true;
    return Json();
}

Result<Json> Server::answer_about_document(std::string_view method, const Json& params) {
    const Feature* feature = std::find_if(
        std::begin(features), std::end(features),
        [&](const Feature& each) { return method == "textDocument/" + std::string(each.method); });
    if (feature == std::end(features))
        return Diagnostic{"unknown-method", "there is no method " + printable(method, 80)};
    if (std::exchange(must_look_at_disk_, false)) workspace_->look_at_disk();
    if (feature->answer == quick_fixes) publish();
    TextDocument* document = workspace_->document_at(params["textDocument"]["uri"].text());
    if (document == nullptr)
        return Diagnostic{"invalid-params", "the document is not open, and cannot be read"};
    std::vector<std::string> warnings;
    Request request{
        *workspace_,  *document, params, client_,
        diagnostics_, warnings,  0,      {0, static_cast<std::uint32_t>(document->text().size())}};
    if (feature->needs == Feature::Needs::position) {
        const std::optional<std::uint32_t> offset = document->offset_of(params["position"]);
        if (!offset) return missing_parameter("position");
        request.offset = *offset;
    } else if (feature->needs == Feature::Needs::range) {
        const std::optional<Span> range = document->span_of(params["range"]);
        if (!range) return missing_parameter("range");
        request.range = *range;
    }
    Result<Json> answer = feature->answer(request);
    for (const std::string& warning : warnings)
        notify("window/showMessage", object({{"type", 2}, {"message", warning}}));
    return answer;
}

// One that the server does not know is passed over, as the protocol asks.
Result<> Server::take_notice(std::string_view method, const Json& params) {
    if (!workspace_ || is_shut_down_) return {};
    const Json& document = params["textDocument"];
    const std::string_view uri = document["uri"].text();
    if (method == "textDocument/didOpen") {
        if (uri.empty() || !document["text"].is<std::string>())
            return missing_parameter("textDocument");
        workspace_->open(uri, document["text"].text(), document["version"]);
    } else if (method == "textDocument/didChange") {
        return workspace_->change(uri, params["contentChanges"].items(), document["version"]);
    } else if (method == "textDocument/didClose") {
        workspace_->close(uri);
    } else if (method != "textDocument/didSave" && method != "workspace/didChangeWatchedFiles") {
        return {};
    }
    must_look_at_disk_ = true;
    return {};
}

Json Server::initialize(const Json& params) {
    const bool has_utf8 = params["capabilities"]["general"]["positionEncodings"].lists("utf-8");
    client_ = params["capabilities"];
    workspace_.emplace(disk_, has_utf8 ? Units::utf8 : Units::utf16);
    constexpr int incremental = 2;
    Json renaming = true;
    if (client_["textDocument"]["rename"]["prepareSupport"].is_true())
        renaming = object({{"prepareProvider", true}});
    const Json capabilities = object({
        {"positionEncoding", has_utf8 ? "utf-8" : "utf-16"},
        {"textDocumentSync",
         object({{"openClose", true}, {"change", incremental}, {"save", true}})},
        {"documentSymbolProvider", true},
        {"foldingRangeProvider", true},
        {"semanticTokensProvider",
         object({{"legend", colour_legend()}, {"full", true}, {"range", true}})},
        {"documentFormattingProvider", true},
        {"codeActionProvider", true},
        {"completionProvider", object({{"triggerCharacters", Json::Array{"\"", ".", "/"}}})},
        {"hoverProvider", true},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"renameProvider", renaming},
    });
    return object({{"capabilities", capabilities},
                   {"serverInfo", object({{"name", "rondo"}, {"version", RONDO_VERSION_TEXT}})}});
}

void Server::respond(const Json& id, Result<Json> answer) {
    Json response = object({{"jsonrpc", "2.0"}, {"id", id}});
    const Diagnostic& error = answer.error();
    std::string place = error.place.file;
    if (error.place.line != 0) place += ":" + std::to_string(error.place.line);
    answer
        ? response.add("result", *std::move(answer))
        : response.add("error",
                       object({{"code", number_of_error(error.code)},
                               {"message", (place.empty() ? "" : place + ": ") + error.message}}));
    send_(response);
}

void Server::notify(std::string_view method, Json params) {
    Json notification = object({{"jsonrpc", "2.0"}, {"method", method}});
    notification.add("params", std::move(params));
    send_(notification);
}

void Server::publish() try {
    if (!workspace_ || is_shut_down_) return;
    if (std::exchange(must_look_at_disk_, false)) workspace_->look_at_disk();
    for (Json& update : diagnostics_.update(*workspace_))
        notify("textDocument/publishDiagnostics", std::move(update));
    workspace_->drop_closed_documents();
} catch (const std::bad_alloc&) {
    notify("window/logMessage",
           object({{"type", 1}, {"message", "there is no memory to check the documents"}}));
}

}  // namespace rondo::lsp
