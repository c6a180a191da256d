#include "rondo/memory_file_system.h"
#include "support/results.h"

namespace rondo {
namespace {

std::string utf16_bytes(std::u16string_view units, Encoding encoding) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + std::u16string(units)) {
        const char low = static_cast<char>(unit & 0xFF);
        const char high = static_cast<char>(unit >> 8);
        bytes += encoding == Encoding::utf16_le ? std::string{low, high} : std::string{high, low};
    }
    return bytes;
}

Diagnostic decoding_error(std::string_view bytes) {
    return decode_text(Buffer::borrow(bytes), "a.ron").error();
}

TEST(Text, Utf16IsConvertedOnReadingAndSavedAsItCame) {
    for (const Encoding encoding : {Encoding::utf16_le, Encoding::utf16_be}) {
        const std::string bytes = utf16_bytes(u"(name: \"Chão 洞 🦇\")\r\n", encoding);
        MemoryFileSystem files{{"a.ron", bytes}};
        Encoding found = Encoding::utf8;
        const Result<Document> document = load_document(files, "a.ron", {}, &found);
        ASSERT_OK(document);
        EXPECT_EQ(found, encoding);
        EXPECT_EQ(document->text(), "(name: \"Chão 洞 🦇\")\r\n");
        ASSERT_OK(replace_text(files, "b.ron", document->text(), found));
        EXPECT_EQ(read_file(files, "b.ron")->view(), bytes);
    }
}

TEST(Text, Utf8KeepsItsMarkAndIsNotCopied) {
    const std::string_view bytes = "\xEF\xBB\xBF()";
    const Result<TextFile> file = decode_text(Buffer::borrow(bytes));
    EXPECT_EQ(file->encoding, Encoding::utf8);
    EXPECT_EQ(file->text.data(), bytes.data());
    EXPECT_EQ(file->text.size(), bytes.size());
}

TEST(Text, BrokenUtf16IsRefusedWithItsPlace) {
    for (const char16_t half : {char16_t{0xD83E}, char16_t{0xDD87}}) {
        for (const char16_t* rest : {u"", u"x"}) {
            const std::u16string units = std::u16string(u"[\n1é") + half + rest;
            const Diagnostic error = decoding_error(utf16_bytes(units, Encoding::utf16_be));
            EXPECT_EQ(error.code, "invalid-utf16");
            EXPECT_EQ(error.place.line, 2U);
            EXPECT_EQ(error.place.column, 3U);
        }
    }
    EXPECT_EQ(decoding_error("\xFF\xFE(").message,
              "this UTF-16 file ends in the middle of a character");
}

TEST(Text, Utf32IsRefusedByName) {
    EXPECT_EQ(decoding_error({"\xFF\xFE\0\0(\0\0\0", 8}).code, "unsupported-encoding");
    EXPECT_EQ(decoding_error({"\0\0\xFE\xFF\0\0\0(", 8}).code, "unsupported-encoding");
}

TEST(Text, WhatCannotBeEncodedLeavesTheFileAlone) {
    MemoryFileSystem files{{"a.ron", "old"}};
    EXPECT_EQ(replace_text(files, "a.ron", "\xE9", Encoding::utf16_le).error().code,
              "invalid-utf8");
    EXPECT_EQ(read_file(files, "a.ron")->view(), "old");
}

TEST(Text, ErrorsOfALoadedDocumentNameItsFile) {
    MemoryFileSystem files{{"a.ron", "(a: 1 b: 2)"}};
    EXPECT_EQ(load_document(files, "a.ron").error().place.file, "a.ron");
    EXPECT_EQ(load_document(files, "a.ron", {.file = "shown"}).error().place.file, "shown");
    EXPECT_EQ(load_document(files, "b.ron", {.file = "shown"}).error().place.file, "shown");
    EXPECT_EQ(load_document(files, "a.ron", {.max_size = 3}).error().code, "too-large");
}

}  // namespace
}  // namespace rondo
