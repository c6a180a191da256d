#include "rondo/folders.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "rondo/path.h"

namespace rondo {
namespace {

class FolderWalker {
public:
    FolderWalker(FileSystem& files, std::string_view root, const WalkOptions& options)
        : files_(files), root_(root), options_(options) {}

    Result<Walk> run() {
        if (const Result<> entered = enter({}, false); !entered) return entered.error();
        // Links wait for all the real folders, so that a folder is found under its own name.
        enter_waiting_folders();
        if (!links_.empty()) exclude_folders_above_root();
        for (; !links_.empty(); links_.pop_front()) {
            note(enter(links_.front(), true));
            enter_waiting_folders();
        }
        std::sort(walk_.files.begin(), walk_.files.end());
        return std::move(walk_);
    }

private:
    void note(const Result<>& result) {
        if (!result) walk_.problems.push_back(result.error());
    }

    void enter_waiting_folders() {
        for (; !folders_.empty(); folders_.pop_front()) note(enter(folders_.front(), false));
    }

    bool is_first_visit(FileIdentity identity) {
        return visited_.emplace(identity.device, identity.index).second;
    }

    // A link to one of these is a loop too, and following it would take in the root's neighbours.
    void exclude_folders_above_root() {
        const std::string root = *files_.real_path(root_);
        for (std::string_view at = root; !path::name(at).empty();) {
            at = path::parent(at);
            is_first_visit(files_.stat(at)->identity);
        }
    }

    Result<> enter(const std::string& folder, bool through_link) {
        const std::string location = path::join(root_, folder);
        // Without identities nothing would notice a loop, so then no link is followed.
        const FileIdentity identity = files_.stat(location)->identity;
        if (identity == FileIdentity{} ? through_link : !is_first_visit(identity)) return {};

        const Result<std::vector<FolderEntry>> entries = list_folder(files_, location);
        if (!entries) return entries.error();
        for (const FolderEntry& entry : *entries) {
            if (entry.name.starts_with('.') && !options_.hidden) continue;
            take(folder.empty() ? entry.name : folder + '/' + entry.name, entry);
        }
        return {};
    }

    void take(std::string relative, const FolderEntry& entry) {
        if (entry.kind == FileKind::other && !entry.is_link) return;
        const FileKind kind = entry.kind == FileKind::other ? FileKind::file : entry.kind;
        if (options_.accept && !options_.accept(relative, kind)) return;
        if (entry.kind == FileKind::other) {
            warn_if_dangling(path::join(root_, relative));
        } else if (entry.kind == FileKind::file) {
            walk_.files.push_back(std::move(relative));
        } else if (!entry.is_link) {
            folders_.push_back(std::move(relative));
        } else if (options_.follow_links) {
            links_.push_back(std::move(relative));
        }
    }

    void warn_if_dangling(const std::string& link) {
        const Result<FileInfo> info = files_.stat(link);
        if (info) return;
        walk_.problems.push_back({"dangling-link",
                                  "this link leads nowhere: " + info.error().message,
                                  {link},
                                  {},
                                  Severity::warning});
    }

    FileSystem& files_;
    std::string_view root_;
    const WalkOptions& options_;
    // Deques, since enter() adds to them while it holds a reference to the front.
    std::deque<std::string> folders_;
    std::deque<std::string> links_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> visited_;
    Walk walk_;
};

}  // namespace

Result<std::vector<FolderEntry>> list_folder(FileSystem& files, std::string_view folder) {
    Result<std::vector<FolderEntry>> entries = files.list(folder);
    std::sort(entries->begin(), entries->end(),
              [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
    return entries;
}

Result<Walk> walk_folder(FileSystem& files, std::string_view root, const WalkOptions& options) {
    return FolderWalker(files, root, options).run();
}

}  // namespace rondo
