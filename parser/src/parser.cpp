#include "rondo/parser.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <string>

#include "compact.h"
#include "diagnose/diagnose.h"
#include "read/reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/inlining.h"
#include "storage.h"

namespace rondo {
namespace {

using detail::Storage;

// `bytes` may lie inside `array`, as when a parser is given a part of its last document.
bool assign_bytes(detail::Array<char>& array, std::string_view bytes) noexcept {
    array.clear();
    if (!array.reserve(bytes.size())) return false;
    if (!bytes.empty()) std::memmove(array.data(), bytes.data(), bytes.size());
    array.set_size(bytes.size());
    return true;
}

RONDO_COMPACT RONDO_NOINLINE Result<> too_large(std::size_t size, std::uint64_t limit,
                                                std::string_view file) RONDO_TRY {
    return Diagnostic{"too-large",
                      "the text has " + std::to_string(size) + " bytes, and the limit is " +
                          std::to_string(limit),
                      Place{std::string(file)}};
}
RONDO_OR_OUT_OF_MEMORY

RONDO_COMPACT RONDO_NOINLINE Result<> diagnosed(const Storage& storage,
                                                const detail::Reader& reader,
                                                std::uint32_t max_depth) RONDO_TRY {
    return detail::diagnose(storage, reader.fault(), reader.cursor(), max_depth);
}
RONDO_OR_OUT_OF_MEMORY

// Parses into `document`, in the memory that it has. `input` is copied if `copy` is set. Most
// texts are a few hundred bytes, so the failures are made elsewhere, and this stays short.
RONDO_INLINE Result<> parse_into(Document& document, Buffer&& input, bool copy,
                                 const ParseOptions& options, std::string_view file) {
    Storage*& slot = detail::ValueAccess::storage_slot(document);
    if (slot == nullptr) {
        void* block = options.allocator.allocate(sizeof(Storage));
        if (block == nullptr) return out_of_memory();
        slot = new (block) Storage(options.allocator);
    }
    Storage& storage = *slot;
    const std::uint64_t max_size = std::min<std::uint64_t>(options.max_size, UINT32_MAX);
    if (input.size() > max_size) return too_large(input.size(), max_size, file);
    const detail::KernelTable* kernel = detail::find_kernel(options.kernel);
    if (kernel == nullptr) return detail::unsupported_kernel(options.kernel);
    if (!assign_bytes(storage.file, file)) return out_of_memory();
    if (copy) {
        if (!assign_bytes(storage.input_copy, input.view())) return out_of_memory();
        input = Buffer::borrow({storage.input_copy.data(), input.size()});
    }
    storage.start(std::move(input), options.extensions);
    detail::Reader reader(storage, *kernel, options.max_depth);
    const bool ok = reader.read();
    storage.finish();
    if (ok) return {};
    return diagnosed(storage, reader, options.max_depth);
}

Result<Document> parse_new(Buffer&& input, bool copy, const ParseOptions& options) {
    Document document;
    const Result<> result = parse_into(document, std::move(input), copy, options, options.file);
    if (!result) return result.error();
    return document;
}

Result<Value> parse_again(Document& document, Buffer&& input, bool copy,
                          const ParseOptions& options, std::string_view file) {
    const Result<> result = parse_into(document, std::move(input), copy, options, file);
    Storage* storage = detail::ValueAccess::storage_slot(document);
    if (result) return detail::ValueAccess::make(storage, storage->nodes);
    if (storage != nullptr) {
        storage->file.clear();
        storage->start({}, {});
    }
    return result.error();
}

}  // namespace

Result<Document> parse(std::string_view text, const ParseOptions& options) {
    return parse_new(Buffer::borrow(text), true, options);
}

Result<Document> parse(Buffer text, const ParseOptions& options) {
    return parse_new(std::move(text), false, options);
}

Result<Value> Parser::parse(std::string_view text, std::string_view file) {
    return parse_again(document_, Buffer::borrow(text), true, options_, file);
}

Result<Value> Parser::parse(Buffer text, std::string_view file) {
    return parse_again(document_, std::move(text), false, options_, file);
}

}  // namespace rondo
