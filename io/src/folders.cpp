#include "rondo/folders.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "rondo/detail/heap_guard.h"
#include "rondo/path.h"
#include "shared.h"

namespace rondo {
namespace {

class FolderWalker {
public:
    FolderWalker(FileSystem& files, std::string_view root, const WalkOptions& options)
        : files_(files), root_(root), real_root_(*files.real_path(root)), options_(options) {}

    Result<Walk> run() {
        if (const Result<> entered = enter({.real_path = real_root_}); !entered) {
            return entered.error();
        }
        // Links wait for all the real folders, so that a folder is found under its own name.
        enter_waiting_folders();
        if (!links_.empty()) exclude_folders_above_root();
        for (; !links_.empty(); links_.pop_front()) {
            note(enter(links_.front()));
            enter_waiting_folders();
        }
        std::sort(walk_.files.begin(), walk_.files.end());
        return std::move(walk_);
    }

private:
    struct Folder {
        std::string path{};  // from the root
        std::string real_path{};
        FileIdentity parent{};
        bool is_unresolved_link = false;  // the file system cannot say where it leads
    };

    void note(const Result<>& result) {
        if (!result) walk_.problems.push_back(result.error());
    }

    void warn(std::string_view code, std::string message, std::string path) {
        walk_.problems.push_back(
            {code, std::move(message), {std::move(path)}, {}, Severity::warning});
    }

    void enter_waiting_folders() {
        for (; !folders_.empty(); folders_.pop_front()) note(enter(folders_.front()));
    }

    // Some drives give every file the index 0, or one other number. There, paths tell folders
    // apart.
    bool is_first_visit(const Folder& folder, FileIdentity identity) {
        const bool is_new_path = visited_paths_.insert(folder.real_path).second;
        if (identity.index == 0 || identity == folder.parent) {
            return is_new_path && !folder.is_unresolved_link;
        }
        return visited_identities_.emplace(identity.device, identity.index).second;
    }

    // A link to one of these is a loop too, and following it would take in the root's neighbours.
    void exclude_folders_above_root() {
        for (std::string_view at = real_root_; !path::name(at).empty();) {
            at = path::parent(at);
            is_first_visit({.real_path = std::string(at)}, files_.stat(at)->identity);
        }
    }

    Result<> enter(const Folder& folder) {
        const std::string location = path::join(root_, folder.path);
        const FileIdentity identity = files_.stat(location)->identity;
        if (!is_first_visit(folder, identity)) return {};

        const Result<std::vector<FolderEntry>> entries = list_folder(files_, location);
        if (!entries) return entries.error();
        for (const FolderEntry& entry : *entries) {
            if (!entry.name.starts_with('.') || options_.hidden) take(folder, identity, entry);
        }
        return {};
    }

    void take(const Folder& parent, FileIdentity identity, const FolderEntry& entry) {
        std::string relative = parent.path.empty() ? entry.name : parent.path + '/' + entry.name;
        const bool is_folder = entry.kind == FileKind::folder;
        const FileKind kind = is_folder ? FileKind::folder : FileKind::file;
        if (options_.accept && !options_.accept(relative, kind)) return;
        if (entry.kind == FileKind::other) return warn_of_unusable(path::join(root_, relative));
        if (is_folder && entry.is_link && !options_.follow_links) return;

        std::string target;
        if (entry.is_link) target = *files_.real_path(path::join(root_, relative));
        if (entry.is_link && options_.stay_inside && !path::inside(real_root_, target)) {
            return warn("link-leads-outside",
                        "this link leads out of the folder that was given, and is left out",
                        path::join(root_, relative));
        }
        if (!is_folder) return walk_.files.push_back(std::move(relative));
        std::string own = path::join(parent.real_path, entry.name);
        if (!entry.is_link)
            return folders_.push_back({std::move(relative), std::move(own), identity});
        const bool is_unresolved = target.empty() || target == own;
        links_.push_back({std::move(relative), std::move(target), identity, is_unresolved});
    }

    void warn_of_unusable(const std::string& file) {
        if (const Result<FileInfo> info = files_.stat(file); !info) {
            return warn("dangling-link", "this link leads nowhere: " + info.error().message, file);
        }
        warn("not-a-file", detail::not_a_regular_file(file).message + ", and is left out", file);
    }

    FileSystem& files_;
    std::string_view root_;
    std::string real_root_;
    const WalkOptions& options_;
    // Deques, since enter() adds to them while it holds a reference to the front.
    std::deque<Folder> folders_;
    std::deque<Folder> links_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> visited_identities_;
    std::set<std::string> visited_paths_;
    Walk walk_;
};

}  // namespace

Result<std::vector<FolderEntry>> list_folder(FileSystem& files, std::string_view folder) RONDO_TRY {
    Result<std::vector<FolderEntry>> entries = files.list(folder);
    std::sort(entries->begin(), entries->end(),
              [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
    return entries;
}
RONDO_OR_OUT_OF_MEMORY

Result<Walk> walk_folder(FileSystem& files, std::string_view root,
                         const WalkOptions& options) RONDO_TRY {
    const detail::HeapWatch heap;
    return heap.checked(FolderWalker(files, root, options).run());
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
