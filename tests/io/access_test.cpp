// Replacing a file never gives anyone access that they did not have.
#ifdef __linux__
#include <grp.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "rondo/files.h"
#include "support/files.h"
#include "support/results.h"

namespace rondo {
namespace {

constexpr const char* access_list = "system.posix_acl_access";
constexpr unsigned colleague = 4321;

// The kernel's form of a list with one named user, who may read and write.
std::string list_with_colleague(unsigned group, unsigned others) {
    struct Entry {
        std::uint16_t tag, permissions;
        std::uint32_t id;
    };
    const auto entry = [](unsigned tag, unsigned permissions, unsigned id = UINT32_MAX) {
        const Entry fields{static_cast<std::uint16_t>(tag), static_cast<std::uint16_t>(permissions),
                           id};
        return std::string(reinterpret_cast<const char*>(&fields), sizeof fields);
    };
    return std::string("\2\0\0\0", 4) + entry(0x01, 6) + entry(0x02, 6, colleague) +
           entry(0x04, group) + entry(0x10, 6) + entry(0x20, others);
}

class Access : public ::testing::Test {
protected:
    Access() { test::write_file(file, "old"); }

    static bool set_list(const std::string& path, const char* name, const std::string& list) {
        return ::setxattr(path.c_str(), name, list.data(), list.size(), 0) == 0;
    }
    [[nodiscard]] std::string list() const {
        char bytes[256];
        const ssize_t size = ::getxattr(file.c_str(), access_list, bytes, sizeof bytes);
        return {bytes, size < 0 ? 0 : static_cast<std::size_t>(size)};
    }
    [[nodiscard]] unsigned mode() const {
        return static_cast<unsigned>(std::filesystem::status(file).permissions());
    }
    Result<> replace() { return replace_file(native_file_system(), file, "new", {.sync = false}); }
    // As a user who may write in the folder, but can keep neither the file's owner nor its group.
    Result<> replace_as_colleague() {
        ::chmod(folder.path().c_str(), 0777);
        EXPECT_TRUE(::setgroups(0, nullptr) == 0 && ::setegid(colleague) == 0 &&
                    ::seteuid(colleague) == 0);
        Result<> replaced = replace();
        EXPECT_TRUE(::seteuid(0) == 0 && ::setegid(0) == 0);
        return replaced;
    }

    test::TempFolder folder;
    std::string file = folder / "a.ron";
};

TEST_F(Access, TheListIsKeptSoItsMaskDoesNotBecomeTheGroupsRights) {
    if (!set_list(file, access_list, list_with_colleague(0, 0))) GTEST_SKIP() << "no access lists";
    ASSERT_OK(replace());
    EXPECT_EQ(list(), list_with_colleague(0, 0));
    EXPECT_EQ(mode(), 0660U);
}

TEST_F(Access, TheFoldersDefaultListDoesNotReachAFileThatHadNone) {
    ::chmod(file.c_str(), 0660);
    if (!set_list(folder.path(), "system.posix_acl_default", list_with_colleague(6, 0))) {
        GTEST_SKIP() << "no access lists";
    }
    ASSERT_OK(replace());
    EXPECT_EQ(list(), "");
    EXPECT_EQ(mode(), 0660U);
}

TEST_F(Access, UnderAnotherGroupTheGroupAndOthersKeepWhatBothHad) {
    if (::geteuid() != 0) GTEST_SKIP() << "only root can act as another user";
    for (const auto& [before, after] : {std::pair{0664U, 0644U}, {0606U, 0600U}, {06755U, 0755U}}) {
        ASSERT_EQ(::chown(file.c_str(), 0, 0), 0);
        ::chmod(file.c_str(), before);
        ASSERT_OK(replace_as_colleague());
        EXPECT_EQ(mode(), after);
    }
    ASSERT_EQ(::chown(file.c_str(), 0, 0), 0);
    if (!set_list(file, access_list, list_with_colleague(6, 4))) GTEST_SKIP() << "no access lists";
    ASSERT_OK(replace_as_colleague());
    EXPECT_EQ(list(), list_with_colleague(4, 4));
}

}  // namespace
}  // namespace rondo
#endif
