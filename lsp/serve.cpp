#include "lsp/serve.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "lsp/server.h"

namespace rondo::lsp {
namespace {

using Clock = std::chrono::steady_clock;

// The messages that have been read while the server was at work.
class Inbox {
public:
    void fill_from(const ReadBytes& read) {
        for (bool is_last = false; !is_last;) {
            std::optional<Result<Json>> message = read_message(read);
            is_last = !message || (**message)["method"].text() == "exit";
            std::unique_lock lock(mutex_);
            changed_.wait(lock, [&] { return messages_.size() < most_messages; });
            is_last ? static_cast<void>(is_closed_ = true)
                    : messages_.push_back(*std::move(message));
            changed_.notify_all();
        }
    }

    // Waits for a message until the deadline. False once all have been taken.
    bool take(std::vector<Result<Json>>& messages, Clock::time_point deadline) {
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, deadline, [&] { return is_closed_ || !messages_.empty(); });
        messages.clear();
        messages.swap(messages_);
        changed_.notify_all();
        return !is_closed_ || !messages.empty();
    }

private:
    static constexpr std::size_t most_messages = 1000;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Result<Json>> messages_;
    bool is_closed_ = false;
};

}  // namespace

bool serve(FileSystem& disk, const ReadBytes& read,
           const std::function<void(std::string_view)>& write) {
    Server server(disk, [&](const Json& message) { write(framed(message)); });
    Inbox inbox;
    std::thread reader([&] { inbox.fill_from(read); });
    // Not every editor watches files. In a large project the looks take a fiftieth of the time.
    constexpr Clock::duration shortest_pause = std::chrono::seconds(1);
    Clock::time_point next_look = Clock::now() + shortest_pause;
    for (std::vector<Result<Json>> messages; inbox.take(messages, next_look);) {
        server.handle(messages);
        const Clock::time_point start = Clock::now();
        if (start < next_look) continue;
        server.look_at_disk();
        next_look = Clock::now() + std::max(shortest_pause, 50 * (Clock::now() - start));
    }
    reader.join();
    return server.is_shut_down();
}

}  // namespace rondo::lsp
