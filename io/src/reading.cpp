#include <algorithm>
#include <string>

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/to_buffer.h"
#include "rondo/files.h"
#include "shared.h"

namespace rondo {

Diagnostic detail::file_too_large(std::string_view path, std::uint64_t max_size) {
    return {"too-large",
            "the file is larger than the limit of " + std::to_string(max_size) + " bytes",
            {std::string(path)}};
}

Diagnostic detail::file_changed(std::string_view path) {
    return {"io-changed",
            "another program changed this file while Rondo was using it, and it is left as that "
            "program wrote it; try again",
            {std::string(path)}};
}

Diagnostic detail::not_a_regular_file(std::string_view path) {
    return file_error(FileError::not_a_file, path, "this is a pipe or a device, not a file");
}

Result<Buffer> detail::read_to_end(FileReader& reader, std::uint64_t expected_size,
                                   std::string_view path, const ReadOptions& options) {
    constexpr std::uint64_t least_growth = 64 * 1024;
    const std::uint64_t max_size = std::min<std::uint64_t>(options.max_size, SIZE_MAX / 4 * 3);
    if (expected_size > max_size) return file_too_large(path, max_size);

    Array<char> bytes(options.allocator);
    std::uint64_t wanted = expected_size;
    while (bytes.size() <= max_size) {
        if (bytes.size() == bytes.capacity()) {
            // One spare byte lets the read that finds the end happen without growing.
            const auto capacity = static_cast<std::size_t>(std::min(wanted, max_size) + 1);
            if (!bytes.reserve(capacity)) return out_of_memory();
            wanted += std::max(wanted, least_growth);
        }
        const auto count = reader.read({bytes.end(), bytes.capacity() - bytes.size()});
        if (!count) return count.error();
        if (*count == 0) return to_buffer(std::move(bytes));
        bytes.set_size(bytes.size() + *count);
    }
    return file_too_large(path, max_size);
}

Result<Buffer> read_file(FileSystem& files, std::string_view path,
                         const ReadOptions& options) RONDO_TRY {
    Result<Buffer> bytes = files.read(path, options);
    if (bytes->size() > options.max_size) return detail::file_too_large(path, options.max_size);
    return bytes;
}
RONDO_OR_OUT_OF_MEMORY

Result<TextFile> read_text(FileSystem& files, std::string_view path,
                           const ReadOptions& options) RONDO_TRY {
    Result<Buffer> bytes = read_file(files, path, options);
    if (!bytes) return bytes.error();
    return decode_text(std::move(*bytes), path, options.allocator);
}
RONDO_OR_OUT_OF_MEMORY

Result<Document> load_document(FileSystem& files, std::string_view path,
                               const ParseOptions& options, Encoding* encoding) RONDO_TRY {
    ParseOptions named = options;
    if (named.file.empty()) named.file = path;
    const std::uint64_t max_size = std::min<std::uint64_t>(options.max_size, UINT32_MAX);
    Result<TextFile> file = read_text(files, path, {options.allocator, max_size});
    if (!file) {
        Diagnostic error = file.error();
        if (error.place.file == path) error.place.file = named.file;
        return error;
    }
    if (encoding != nullptr) *encoding = file->encoding;
    return parse(std::move(file->text), named);
}
RONDO_OR_OUT_OF_MEMORY

Result<Document> load_document(std::string_view path, const ParseOptions& options) RONDO_TRY {
    return load_document(native_file_system(), path, options);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
