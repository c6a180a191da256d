// Turns a text of any length into one batch of nodes after another, in the same small block.
//
// A batch starts with the containers that the batch before left open, outermost first, without
// their items so far. So the container at depth `d`, counted from 0, is then node `d`.
#pragma once

#include <cstdint>
#include <optional>

#include "pull/window.h"
#include "pull/window_reader.h"
#include "storage.h"

namespace rondo::detail {

class Batches {
public:
    static constexpr std::uint64_t no_pin = UINT64_MAX;

    Batches(Buffer buffer, Stream stream, const ParseOptions& options) noexcept;

    // Whether there is another batch. If not, status() says whether the text is sound.
    [[nodiscard]] bool has_more() const noexcept { return stop_ <= Stop::needs_text; }
    // Once there are no more batches: the error that ended them, if any.
    [[nodiscard]] Result<> status() noexcept;
    // Replaces the batch. The new one may have no new nodes, and may end at an error.
    void read_next() noexcept;
    // Skips the rest of the open container at this depth, so that the next batch starts after it.
    // That forgets a fault which reading ahead has met inside it. The batch's nodes become invalid.
    bool skip(std::size_t level) noexcept;

    [[nodiscard]] const Storage& storage() const noexcept { return storage_; }
    [[nodiscard]] const Node* nodes() const noexcept { return storage_.nodes; }
    // The first node that is new in this batch.
    [[nodiscard]] const Node* first_new() const noexcept { return nodes() + first_new_; }
    // How many containers are open at the end of the batch.
    [[nodiscard]] std::size_t depth() const noexcept { return open_.size(); }
    // How many of those were open at its start too.
    [[nodiscard]] std::size_t old_depth() const noexcept { return old_depth_; }
    // The open container at this depth, or the end of the batch if there is none. So it ends the
    // whole items of the container around it.
    [[nodiscard]] const Node* open_or_end(std::size_t level) const noexcept {
        return level < depth() ? nodes() + open_[level] : progress_.cursor.out;
    }

    // Keeps the text from this offset of the whole text on, until no_pin is given.
    void pin(std::uint64_t offset) noexcept { pin_ = offset; }
    [[nodiscard]] const Window& window() const noexcept { return window_; }
    [[nodiscard]] Place place(Span span) { return window_.place(span, storage_.file_name()); }
    [[nodiscard]] TextStart text_start(std::size_t at) noexcept { return window_.text_start(at); }
    // What parses a part of the text as this parses it.
    [[nodiscard]] ParseOptions options() const noexcept;

private:
    using Stop = WindowReader::Stop;

    void fill() noexcept;
    void decide_kind() noexcept;
    void slide_text() noexcept;
    bool extend_text() noexcept;
    bool extend_window(std::uint64_t needed) noexcept;
    void restart_reader() noexcept;
    bool fail(Result<> error) noexcept;
    void keep_only_open() noexcept;
    void shorten_open(std::size_t count) noexcept;
    bool list_open() noexcept;
    void retag_somes() noexcept;
    [[nodiscard]] std::uint64_t unread() const noexcept { return window_.start() + progress_.at; }

    Window window_;
    Storage storage_;
    Progress progress_;
    std::optional<WindowReader> reader_;  // of the window as it is now
    Array<std::uint32_t> open_;           // the index of each open container, outermost first
    std::size_t old_depth_ = 0;
    std::size_t first_new_ = 0;
    std::uint64_t pin_ = no_pin;
    const KernelTable* kernel_;
    Kernel kernel_choice_;
    std::uint32_t max_depth_;
    std::uint64_t max_size_;
    std::uint64_t skip_credit_ = 0;  // in bytes; see shallow_batch_cost
    Result<> failure_;               // one that is no fault of the text
    Stop stop_ = Stop::needs_text;
    bool is_slide_due_ = false;  // whether the window has grown since it last could slide
};

}  // namespace rondo::detail
