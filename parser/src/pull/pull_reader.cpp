// The moves of a PullReader that go past the end of a batch.
#include <algorithm>
#include <new>
#include <utility>

#include "pull/batches.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/inlining.h"
#include "rondo/pull.h"

namespace rondo {
namespace detail {

// The caller is inside `level_` open containers, and inside whole ones below them, which the
// position's stack lists. Of an open container's items, only the last can be open.
class PullState {
public:
    using Position = PullReader::Position;

    PullState(Buffer buffer, Stream stream, const ParseOptions& options) noexcept
        : batches(std::move(buffer), stream, options), ends_(options.allocator) {}

    static void create(PullReader& reader, Buffer buffer, Stream stream,
                       const ParseOptions& options) noexcept {
        void* block = options.allocator.allocate(sizeof(PullState));
        reader.lacks_memory_ = block == nullptr;
        if (block == nullptr) return;
        reader.state_ = new (block) PullState(std::move(buffer), stream, options);
        reader.at_.tree = &reader.state_->batches.storage();
    }

    // When the whole items of an open container have run out.
    bool next(Position& at) noexcept {
        at.current = &missing_node;
        while (status.ok()) {
            if (batches.depth() > level_ && !is_at_open_) {
                is_at_open_ = true;
                at.current = batches.open_or_end(level_);
                at.ends_limit = at.ends;
                return true;
            }
            if (!read_batch(at)) break;
            if (at.next != at.end) {
                at.current = std::exchange(at.next, at.next->next());
                return true;
            }
            if (at.ends != at.first_end) {
                at.end = *--at.ends;
                break;
            }
        }
        return false;
    }

    void enter(Position& at) noexcept {
        const Node* entered = std::exchange(at.current, &missing_node);
        if (is_at_open_) {
            is_at_open_ = false;
            at.next = entered + 1;
            at.end = batches.open_or_end(++level_);
            at.ends_limit = ends_.data() + ends_.capacity();
        } else if (push_end(at, at.next) && entered->kind() >= Kind::unit) {
            at.next = entered + 1;
        }
    }

    void skip(Position& at) noexcept {
        at.current = &missing_node;
        if (!std::exchange(is_at_open_, false)) return;
        at.next = at.end;
        if (!batches.skip(level_)) stop(at);
    }

    void leave(Position& at) noexcept {
        if (at.ends != at.first_end) {
            at.next = std::exchange(at.end, at.ends[-1]);
            --at.ends;
        } else if (level_ != 0) {
            --level_;
            is_at_open_ = true;
        }
        skip(at);
    }

    void finish(Position& at) noexcept {
        if (!status) return;
        while (batches.has_more()) batches.read_next();
        stop(at);
    }

    Result<Document> take(Position& at) {
        const std::uint64_t start = batches.window().start();
        const std::uint64_t begin = start + at.current->begin;
        const bool is_open = is_at_open_;
        const std::size_t level = level_;
        const Node* node = at.current;
        batches.pin(begin);
        at.current = &missing_node;
        while (is_at_open_ && read_batch(at)) {
        }
        batches.pin(Batches::no_pin);
        if (!status) return status.error();
        if (is_open) node = batches.nodes() + level;
        const auto from = static_cast<std::size_t>(begin - batches.window().start());
        const std::uint32_t end = ValueAccess::make(at.tree, node).span().end;
        Result<Document> taken =
            parse(batches.window().text().substr(from, end - from), batches.options());
        if (taken) ValueAccess::storage_slot(*taken)->text_start = batches.text_start(from);
        return taken;
    }

    Batches batches;
    // The error that the caller has come to. That of `batches` may still lie ahead.
    Result<> status;

private:
    // Goes on in the next batch, from the end of this one. False if there is none.
    bool read_batch(Position& at) noexcept {
        if (!batches.has_more()) return stop(at);
        batches.read_next();
        const Node* nodes = batches.nodes();
        at.ends_limit = ends_.data() + ends_.capacity();
        if (is_at_open_ && batches.old_depth() > level_) {
            at.next = at.end = nodes + level_;
            return true;
        }
        at.next = is_at_open_ ? nodes[level_].next() : batches.first_new();
        is_at_open_ = false;
        // The containers that have closed in this batch go on the stack.
        const std::size_t entered = std::exchange(level_, std::min(level_, batches.old_depth()));
        at.end = batches.open_or_end(level_);
        for (std::size_t level = level_; level < entered; ++level) {
            if (!push_end(at, nodes[level].next())) return false;
        }
        return true;
    }

    RONDO_NOINLINE bool push_end(Position& at, const Node* end) noexcept {
        ends_.set_size(static_cast<std::size_t>(at.ends - at.first_end));
        if (!ends_.push_back(at.end)) {
            status = out_of_memory();
            return stop(at);
        }
        at.first_end = ends_.data();
        at.ends = ends_.end();
        at.ends_limit = ends_.data() + ends_.capacity();
        at.end = end;
        return true;
    }

    // Leaves nothing more to read. Always returns false.
    RONDO_NOINLINE bool stop(Position& at) noexcept {
        if (status.ok()) status = batches.status();
        at.current = &missing_node;
        at.next = at.end = nullptr;
        at.ends = at.first_end;
        level_ = 0;
        is_at_open_ = false;
        return false;
    }

    Array<const Node*> ends_;
    std::size_t level_ = 0;
    // Whether the caller has come to the open item of its container, and has not entered it.
    bool is_at_open_ = false;
};

}  // namespace detail

PullReader::PullReader(Buffer text, const ParseOptions& options) noexcept {
    detail::PullState::create(*this, std::move(text), {}, options);
}

PullReader::PullReader(Stream stream, const ParseOptions& options) noexcept {
    detail::PullState::create(*this, {}, stream, options);
}

PullReader::PullReader(PullReader&& other) noexcept
    : at_(std::exchange(other.at_, {})),
      state_(std::exchange(other.state_, nullptr)),
      lacks_memory_(std::exchange(other.lacks_memory_, false)) {}

PullReader& PullReader::operator=(PullReader&& other) noexcept {
    PullReader old(std::move(other));
    std::swap(at_, old.at_);
    std::swap(state_, old.state_);
    std::swap(lacks_memory_, old.lacks_memory_);
    return *this;
}

PullReader::~PullReader() {
    if (state_ == nullptr) return;
    const Allocator owner = state_->batches.options().allocator;
    state_->~PullState();
    owner.deallocate(state_, sizeof(detail::PullState));
}

bool PullReader::next_in_open() noexcept { return state_ != nullptr && state_->next(at_); }

void PullReader::enter_rare() noexcept {
    if (kind() != Kind::missing) state_->enter(at_);
}

bool PullReader::skip() noexcept {
    if (state_ != nullptr) state_->skip(at_);
    return ok();
}

bool PullReader::leave() noexcept {
    if (state_ != nullptr) state_->leave(at_);
    return ok();
}

Result<Document> PullReader::take() RONDO_TRY {
    if (kind() != Kind::missing) return state_->take(at_);
    if (!ok()) return finish().error();
    return Value().error();
}
RONDO_OR_OUT_OF_MEMORY

Result<> PullReader::finish() noexcept {
    if (lacks_memory_) return out_of_memory();
    if (state_ == nullptr) return {};
    state_->finish(at_);
    return state_->status;
}

bool PullReader::ok() const noexcept {
    return state_ != nullptr ? state_->status.ok() : !lacks_memory_;
}

std::uint64_t PullReader::offset() const noexcept {
    return kind() != Kind::missing ? state_->batches.window().start() + at_.current->begin : 0;
}

Place PullReader::place() const {
    if (kind() == Kind::missing) return {};
    const std::uint32_t begin = at_.current->begin;
    return state_->batches.place({begin, begin + static_cast<std::uint32_t>(text().size())});
}

Extensions PullReader::extensions() const noexcept {
    return state_ != nullptr ? state_->batches.storage().extensions : Extensions();
}

Diagnostic PullReader::placed(const Diagnostic& error) const RONDO_TRY {
    if (lacks_memory_ || error.code == out_of_memory().code) return out_of_memory();
    if (!ok()) return state_->status.error();
    return {error.code, error.message, place()};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
