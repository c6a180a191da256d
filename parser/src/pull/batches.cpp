#include "pull/batches.h"

#include <algorithm>
#include <utility>

#include "diagnose/diagnose.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/inlining.h"
#include "syntax/tokenizer.h"

namespace rondo::detail {
namespace {

// What a batch has read ahead cannot be skipped any more. So while the caller skips much, batches
// are shallow: they end before the next nested container. Each costs about as much as skipping this
// many bytes saves, and is paid for with the bytes of the latest skips.
constexpr std::uint64_t shallow_batch_cost = 96;
constexpr std::uint64_t most_skip_credit = 16 * shallow_batch_cost;

// Stands for the items that a container had in earlier batches, so that it does not seem empty.
constexpr Node earlier_items() noexcept {
    Node node{};
    node.begin = no_offset;
    node.tag = static_cast<std::uint8_t>(Kind::none);
    node.extent = {no_offset, 0};
    return node;
}

}  // namespace

Batches::Batches(Buffer buffer, Stream stream, const ParseOptions& options) noexcept
    : window_(std::move(buffer), stream, options),
      storage_(options.allocator),
      open_(options.allocator),
      kernel_(find_kernel(options.kernel)),
      kernel_choice_(options.kernel),
      max_depth_(options.max_depth),
      max_size_(options.max_size) {
    storage_.extensions = options.extensions;
    progress_.cursor.levels_left = options.max_depth;
    if (!storage_.file.append(options.file.data(), options.file.size())) fail(out_of_memory());
}

ParseOptions Batches::options() const noexcept {
    return {.file = storage_.file_name(),
            .allocator = open_.allocator(),
            .max_size = max_size_,
            .max_depth = max_depth_,
            .extensions = storage_.extensions,
            .kernel = kernel_choice_};
}

void Batches::read_next() noexcept {
    keep_only_open();
    fill();
    storage_.nodes = storage_.node_block.data();
    storage_.decoded = storage_.decoded_block.data();
    if (!list_open()) {
        // Without the list the batch cannot be walked, so it is given as one with nothing new.
        fail(out_of_memory());
        progress_.cursor.out = storage_.node_block.data() + first_new_;
        old_depth_ = open_.size();
    }
    if (storage_.extensions.unwrap_variant_newtypes) retag_somes();
}

bool Batches::skip(std::size_t level) noexcept {
    if (!failure_) return false;
    const std::uint64_t start = unread();
    std::uint64_t inner = depth() - level - 1;
    for (std::uint64_t n = 0; n < inner; ++n) progress_.cursor.pop(progress_.at);
    shorten_open(level + 1);
    while ((stop_ = reader_->skip(inner)) == Stop::needs_text) {
        keep_only_open();
        if (!extend_text()) return false;
    }
    if (stop_ == Stop::failed) return false;
    shorten_open(level);
    skip_credit_ = std::min(skip_credit_ + (unread() - start), most_skip_credit);
    return true;
}

void Batches::shorten_open(std::size_t count) noexcept {
    open_.set_size(count);
    old_depth_ = std::min(old_depth_, count);
}

RONDO_INLINE void Batches::keep_only_open() noexcept {
    Cursor& cursor = progress_.cursor;
    Node* nodes = storage_.node_block.data();
    const bool has_items = cursor.out != cursor.open + (depth() == 0 ? 0 : 1);
    for (std::size_t level = old_depth_; level < depth(); ++level) {
        nodes[level] = nodes[open_[level]];
        nodes[level].begin = no_offset;
        nodes[level].extent.end = level == 0 ? 0 : 1;
        open_[level] = static_cast<std::uint32_t>(level);
    }
    first_new_ = old_depth_ = depth();
    if (has_items) nodes[first_new_++] = earlier_items();
    cursor.open = nodes + (depth() == 0 ? 0 : depth() - 1);
    cursor.out = nodes + first_new_;
    storage_.decoded_block.clear();
    storage_.distant_fields.clear();
}

RONDO_INLINE void Batches::fill() noexcept {
    if (is_slide_due_) slide_text();
    if (stop_ == Stop::needs_text && !extend_text()) return;
    const bool shallow = skip_credit_ >= shallow_batch_cost;
    if (shallow) skip_credit_ -= shallow_batch_cost;
    stop_ = reader_->read(shallow);
    if (stop_ == Stop::needs_text && is_undecided(progress_.cursor)) decide_kind();
}

// The kind of each container must be known, so the batch needs more text, while its nodes keep the
// window's start where it is. The batch then ends at once and the next one slides the window, or a
// text whose cuts all fall after a `(` would be held whole.
RONDO_NOINLINE void Batches::decide_kind() noexcept {
    is_slide_due_ = true;
    while (stop_ == Stop::needs_text &&
           extend_window(window_.start() + progress_.cursor.open->begin)) {
        stop_ = reader_->decide_kind();
    }
}

// Only between batches, when no node refers to the text.
RONDO_NOINLINE void Batches::slide_text() noexcept {
    const std::uint64_t from = unread();
    window_.slide(std::min(from, pin_));
    progress_.at = static_cast<std::uint32_t>(from - window_.start());
    is_slide_due_ = false;
    restart_reader();
}

RONDO_NOINLINE bool Batches::extend_text() noexcept {
    if (kernel_ == nullptr) return fail(unsupported_kernel(kernel_choice_));
    slide_text();
    return extend_window(unread());
}

// What lies from `needed` on counts against the limit.
bool Batches::extend_window(std::uint64_t needed) noexcept {
    Result<> extended = window_.extend(std::min(needed, pin_), unread(), storage_.file_name());
    // Also after a failure, since the text may have moved.
    restart_reader();
    return extended || fail(std::move(extended));
}

void Batches::restart_reader() noexcept {
    storage_.input = Buffer::borrow(window_.text());
    storage_.text = storage_.input.data();
    reader_.emplace(storage_, *kernel_, progress_, window_.is_last());
}

RONDO_NOINLINE bool Batches::fail(Result<> error) noexcept {
    failure_ = std::move(error);
    stop_ = Stop::failed;
    return false;
}

// Finds the open containers that are new, and gives each the tag that it will close with.
RONDO_INLINE bool Batches::list_open() noexcept {
    const Cursor& cursor = progress_.cursor;
    const std::size_t carried = depth();
    std::size_t level = max_depth_ - cursor.levels_left;
    if (level > carried && !open_.make_room(level - carried)) return false;
    open_.set_size(level);
    Context context = cursor.context;
    for (Node* node = cursor.open; level != 0 && node >= first_new(); --level) {
        open_[level - 1] = static_cast<std::uint32_t>(node - nodes());
        node->tag = context.tag();
        context = Context(node->extent.extra);
        node -= node->extent.end;
    }
    old_depth_ = level;
    return true;
}

// `Some(a, b)` becomes a tuple only after its first item, which may be many batches later. So that
// its kind does not depend on where a batch ends, it always stays a Some.
RONDO_NOINLINE void Batches::retag_somes() noexcept {
    for (Node* node = storage_.node_block.data() + first_new_; node != progress_.cursor.out;
         ++node) {
        // While it is open, `extra` is a context, which is never 1.
        if (node->kind() == Kind::tuple && node->length == 4 && node->extent.extra != 1 &&
            window_.text().substr(node->begin, 4) == "Some") {
            node->tag = static_cast<std::uint8_t>(Kind::some);
        }
    }
}

// A fault is diagnosed only here, since a skip may still pass over it.
Result<> Batches::status() noexcept RONDO_TRY {
    if (stop_ != Stop::failed || !failure_) return failure_;
    Diagnostic error = diagnose_in_window(storage_, reader_->fault(), reader_->cursor_at_fault(),
                                          max_depth_, window_.head());
    if (error.code == out_of_memory().code) return error;
    const auto move_to_whole_text = [&](Place& local) {
        local = place({static_cast<std::uint32_t>(local.offset),
                       static_cast<std::uint32_t>(local.offset + local.length)});
    };
    move_to_whole_text(error.place);
    for (Note& note : error.notes) move_to_whole_text(note.place);
    return error;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::detail
