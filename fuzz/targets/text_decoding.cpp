// Text in any encoding is saved as it came, or refused with a reason.
#include "rondo/files.h"
#include "support/require.h"

namespace {

void require_saved_as_it_came(std::string_view bytes) {
    const auto file = rondo::decode_text(rondo::Buffer::borrow(bytes), "input");
    if (!file) {
        const std::string_view code = file.error().code;
        FUZZ_REQUIRE(code == "invalid-utf16" || code == "unsupported-encoding");
        return;
    }
    const auto saved = rondo::encode_text(file->text.view(), file->encoding);
    FUZZ_REQUIRE(saved && saved->view() == bytes);
}

void require_read_as_it_was_saved(std::string_view text, rondo::Encoding encoding) {
    const auto saved = rondo::encode_text(text, encoding);
    if (!saved) {
        FUZZ_REQUIRE(saved.error().code == "invalid-utf8");
        FUZZ_REQUIRE(saved.error().place.offset < text.size());
        return;
    }
    // The mark followed by a NUL is the mark of UTF-32.
    if (encoding == rondo::Encoding::utf16_le && text.starts_with('\0')) return;
    const auto file = rondo::decode_text(rondo::Buffer::borrow(saved->view()));
    FUZZ_REQUIRE(file && file->encoding == encoding && file->text.view() == text);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    require_saved_as_it_came(input);
    require_read_as_it_was_saved(input, rondo::Encoding::utf16_le);
    require_read_as_it_was_saved(input, rondo::Encoding::utf16_be);
    return 0;
}
