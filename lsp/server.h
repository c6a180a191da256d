// One conversation with an editor, from `initialize` to `exit`.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "lsp/features/diagnostics.h"

namespace rondo::lsp {

// For one thread at a time.
class Server {
public:
    using Send = std::function<void(const Json& message)>;

    Server(FileSystem& disk, Send send) : disk_(disk), send_(std::move(send)) {}

    // Takes all the messages that are waiting, so that it can pass over requests that are cancelled
    // already, and check a text once for any number of changes.
    void handle(std::span<const Result<Json>> messages);
    // Publishes what changes to files on the disk have led to.
    void look_at_disk();
    // Whether the editor has asked for the end.
    [[nodiscard]] bool is_shut_down() const { return is_shut_down_; }

private:
    void handle_one(const Result<Json>& message, const std::set<std::string>& cancelled);
    Result<Json> answer(std::string_view method, const Json& params);
    Result<Json> answer_about_document(std::string_view method, const Json& params);
    Result<> take_notice(std::string_view method, const Json& params);
    Json initialize(const Json& params);
    void respond(const Json& id, Result<Json> answer);
    void notify(std::string_view method, Json params);
    void publish();

    FileSystem& disk_;
    Send send_;
    Json client_;  // its capabilities
    std::optional<Workspace> workspace_;
    Diagnostics diagnostics_;
    bool is_shut_down_ = false;
    bool must_look_at_disk_ = false;
};

}  // namespace rondo::lsp
