#include "native/posix_access.h"

#ifndef _WIN32
#include <unistd.h>

#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <sys/acl.h>
#endif

#include <cerrno>
#include <optional>
#include <string>

namespace rondo::detail {
namespace {

constexpr mode_t group_and_others = S_IRWXG | S_IRWXO;

#if defined(__linux__)

// Empty if the file has no such attribute. No value if it may have one that could not be read.
std::optional<std::string> read_attribute(const char* path, const char* name) {
    ssize_t size = ::getxattr(path, name, nullptr, 0);
    if (size < 0 && (errno == ENODATA || errno == ENOTSUP)) return "";
    if (size < 0) return std::nullopt;
    std::string value(static_cast<std::size_t>(size), '\0');
    size = ::getxattr(path, name, value.data(), value.size());
    if (size < 0) return std::nullopt;
    return value.substr(0, static_cast<std::size_t>(size));
}

// When a file passes to another group, the members of both groups change sides between "group" and
// "others". So each of those entries keeps only what both allowed.
void narrow_for_another_group(std::string& list, mode_t& mode) {
    // As in <linux/posix_acl_xattr.h>: a version, then a tag, permissions and an ID for each entry.
    constexpr std::size_t header_size = 4;
    constexpr std::size_t entry_size = 8;
    constexpr char owning_group_tag = 0x04;
    constexpr char others_tag = 0x20;
    char shared = static_cast<char>(mode & mode >> 3 & S_IRWXO);
    for (std::size_t at = header_size; at + entry_size <= list.size(); at += entry_size) {
        if (list[at] == owning_group_tag) shared &= list[at + 2];
        if (list[at] == owning_group_tag || list[at] == others_tag) list[at + 2] = shared;
    }
    mode = (mode & ~mode_t{S_IRWXO}) | static_cast<mode_t>(shared);
}

// Whether the file now has the model's POSIX access list. If so, the group's bits in `mode` are the
// list's mask, and not the rights of the group.
bool copy_access_list(int descriptor, const char* model_path, bool has_group, mode_t& mode) {
    constexpr const char* name = "system.posix_acl_access";
    std::optional<std::string> list = read_attribute(model_path, name);
    if (list && !list->empty()) {
        if (!has_group) narrow_for_another_group(*list, mode);
        if (::fsetxattr(descriptor, name, list->data(), list->size(), 0) == 0) return true;
    }
    // The folder may have handed down a list that the model does not have.
    const bool is_plain =
        ::fremovexattr(descriptor, name) == 0 || errno == ENODATA || errno == ENOTSUP;
    if (!is_plain || !list || !list->empty()) mode &= ~group_and_others;
    return false;
}

// These come after the mode, since setting the mode rewrites an NFS access list.
void copy_other_rules(int descriptor, const char* model_path) {
    for (const char* name : {"system.nfs4_acl", "security.selinux"}) {
        const std::string value = read_attribute(model_path, name).value_or("");
        if (!value.empty()) ::fsetxattr(descriptor, name, value.data(), value.size(), 0);
    }
}

#else

bool copy_access_list(int, const char*, bool, mode_t&) { return false; }

void copy_other_rules([[maybe_unused]] int descriptor, [[maybe_unused]] const char* model_path) {
#ifdef __APPLE__
    acl_t list = ::acl_get_file(model_path, ACL_TYPE_EXTENDED);
    if (list == nullptr) list = ::acl_init(0);  // to drop what the folder handed down
    if (list == nullptr) return;
    ::acl_set_fd_np(descriptor, list, ACL_TYPE_EXTENDED);
    ::acl_free(list);
#endif
}

#endif

}  // namespace

void copy_access(int descriptor, const char* model_path, const struct stat& model) {
    const bool has_owner = ::fchown(descriptor, model.st_uid, model.st_gid) == 0;
    const bool has_group =
        has_owner || ::fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
    mode_t mode = model.st_mode & 07777;
    if (!has_owner) mode &= static_cast<mode_t>(~(S_ISUID | S_ISGID));
    if (!copy_access_list(descriptor, model_path, has_group, mode) && !has_group) {
        const auto shared = static_cast<mode_t>(mode & mode >> 3 & S_IRWXO);
        mode = static_cast<mode_t>((mode & ~group_and_others) | shared << 3 | shared);
    }
    ::fchmod(descriptor, mode);
    copy_other_rules(descriptor, model_path);
}

}  // namespace rondo::detail
#endif
