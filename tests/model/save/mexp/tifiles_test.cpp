// libtifiles, which TiLP uses to send files to a calculator, reads what Rondo writes.
#include <cstdlib>

#include "samples.h"

#ifdef RONDO_HAS_TIFILES
#include <glib.h>
// Its headers use the C keyword.
#define restrict
#include <tifiles.h>
#undef restrict

namespace rondo::mexp {
namespace {

struct TheirReading {
    int error = 0;
    std::string warnings;
    std::string name;
    std::string data;
    bool is_archived = false;
};

// On a bad checksum it succeeds, and only logs.
TheirReading read_with_tifiles(std::string_view bytes) {
    const test::TempFolder folder;
    const std::string path = folder / "file.8xv";
    test::write_file(path, bytes);
    TheirReading reading;
    const auto listen = [](const gchar*, GLogLevelFlags level, const gchar* message, gpointer log) {
        if ((level & (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL)) == 0) return;
        *static_cast<std::string*>(log) += message;
    };
    const GLogFunc previous = g_log_set_default_handler(listen, &reading.warnings);
    FileContent* content = tifiles_content_create_regular(CALC_TI83P);
    reading.error = tifiles_file_read_regular(path.c_str(), content);
    g_log_set_default_handler(previous, nullptr);
    if (reading.error != 0) return reading;
    EXPECT_EQ(content->num_entries, 1U);
    const VarEntry& entry = *content->entries[0];
    reading.name = entry.name;
    reading.data.assign(entry.data, entry.data + entry.size);
    reading.is_archived = entry.attr == ATTRB_ARCHIVED;
    tifiles_content_delete_regular(content);
    return reading;
}

void expect_tifiles_agrees(std::string_view bytes) {
    const Variable ours = must(read_variable(bytes));
    const TheirReading theirs = read_with_tifiles(bytes);
    ASSERT_EQ(theirs.error, 0);
    EXPECT_EQ(theirs.warnings, "");
    EXPECT_EQ(theirs.name, ours.name);
    EXPECT_EQ(word_at(theirs.data, 0), ours.payload.size());
    EXPECT_TRUE(theirs.data.substr(2) == ours.payload);
    EXPECT_EQ(theirs.is_archived, ours.envelope.flags == Envelope::archived);
}

TEST(Tifiles, ReadsOurWorldsAndSaves) {
    expect_tifiles_agrees(must(pack_text(replaced(fixture("harbour.ron"), "Tree", "Snowman"))));
    Save save = harbour_save();
    expect_tifiles_agrees(save.bytes());
    ASSERT_OK(save.reset_island(2));
    expect_tifiles_agrees(save.bytes());
}

TEST(Tifiles, ReadsTheOldHeader) {
    expect_tifiles_agrees(must(write_variable({"OLD", "payload", {.old_header = true}})));
}

TEST(Tifiles, ReadsTheStartingSaveOfEveryRealWorld) {
    REQUIRE_SHARED_DATA();
    for (const auto& path : real_files("MEXPWORL")) {
        SCOPED_TRACE(path);
        expect_tifiles_agrees(must(Save::start(must(read_world(test::read_file(path))))).bytes());
    }
}

TEST(Tifiles, WouldWarnOfABadChecksum) {
    std::string bytes = fixture("harbour.8xv");
    bytes.back() ^= 1;
    EXPECT_NE(read_with_tifiles(bytes).warnings.find("hecksum"), std::string::npos);
}

}  // namespace
}  // namespace rondo::mexp

#else

TEST(Tifiles, IsInstalled) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs libtifiles-dev";
    GTEST_SKIP() << "libtifiles is absent";
}

#endif
