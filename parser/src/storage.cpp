#include "storage.h"

#include <utility>

#if defined(__SANITIZE_ADDRESS__)
#define RONDO_HAS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RONDO_HAS_ASAN
#endif
#endif

#if defined(RONDO_HAS_ASAN)
#include <sanitizer/asan_interface.h>
#endif

namespace rondo::detail {
namespace {

// Under ASan, reading a block's unused room is caught as if the block ended there.
template <class T>
void poison_slack([[maybe_unused]] Array<T>& array, [[maybe_unused]] bool poisoned) noexcept {
#if defined(RONDO_HAS_ASAN)
    if (poisoned) {
        __asan_poison_memory_region(array.end(), (array.capacity() - array.size()) * sizeof(T));
    } else {
        __asan_unpoison_memory_region(array.data(), array.capacity() * sizeof(T));
    }
#endif
}

void poison_all_slack(Storage& storage, bool poisoned) noexcept {
    poison_slack(storage.node_block, poisoned);
    poison_slack(storage.decoded_block, poisoned);
    poison_slack(storage.comments, poisoned);
}

}  // namespace

Storage::~Storage() { poison_all_slack(*this, false); }

void Storage::start(Buffer&& new_text, Extensions enabled) noexcept {
    poison_all_slack(*this, false);
    input = std::move(new_text);
    text = input.data();
    node_block.clear();
    decoded_block.clear();
    comments.clear();
    headers.clear();
    distant_fields.clear();
    type_header = schema_header = {};
    extensions = enabled;
}

void Storage::finish() noexcept {
    nodes = node_block.data();
    decoded = decoded_block.data();
    poison_all_slack(*this, true);
}

}  // namespace rondo::detail
