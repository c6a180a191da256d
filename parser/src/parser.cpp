#include "rondo/parser.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <string>

#include "diagnose/diagnose.h"
#include "read/reader.h"
#include "rondo/detail/heap_guard.h"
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

// Parses into `document`, in the memory that it has. `input` is copied if `copy` is set.
Result<> parse_into(Document& document, Buffer input, bool copy,
                    const ParseOptions& options) RONDO_TRY {
    Storage*& storage = detail::ValueAccess::storage_slot(document);
    if (storage == nullptr) {
        void* block = options.allocator.allocate(sizeof(Storage));
        if (block == nullptr) return out_of_memory();
        storage = new (block) Storage(options.allocator);
    }
    const std::uint64_t max_size = std::min<std::uint64_t>(options.max_size, UINT32_MAX);
    if (input.size() > max_size) {
        return Diagnostic{"too-large",
                          "the text has " + std::to_string(input.size()) +
                              " bytes, and the limit is " + std::to_string(max_size),
                          Place{std::string(options.file)}};
    }
    const detail::KernelTable* kernel = detail::find_kernel(options.kernel);
    if (kernel == nullptr) {
        return Diagnostic{"unsupported-kernel", "this processor or build cannot run the " +
                                                    std::string(kernel_name(options.kernel)) +
                                                    " kernel"};
    }
    if (!assign_bytes(storage->file, options.file)) return out_of_memory();
    if (copy) {
        if (!assign_bytes(storage->input_copy, input.view())) return out_of_memory();
        input = Buffer::borrow({storage->input_copy.data(), input.size()});
    }
    storage->start(std::move(input), options.extensions);
    detail::Reader reader(*storage, *kernel, options.max_depth);
    const bool ok = reader.read();
    storage->finish();
    if (ok) return {};
    return detail::diagnose(*storage, reader.fault(), reader.cursor(), options.max_depth);
}
RONDO_OR_OUT_OF_MEMORY

Result<Document> parse_new(Buffer input, bool copy, const ParseOptions& options) {
    Document document;
    const Result<> result = parse_into(document, std::move(input), copy, options);
    if (!result) return result.error();
    return document;
}

Result<Value> parse_again(Document& document, Buffer input, bool copy, ParseOptions options,
                          std::string_view file) {
    options.file = file;
    const Result<> result = parse_into(document, std::move(input), copy, options);
    if (result) return document.root();
    if (Storage* storage = detail::ValueAccess::storage_slot(document)) {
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
