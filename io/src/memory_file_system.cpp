#include "rondo/memory_file_system.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "shared.h"

namespace rondo {
namespace {

class MemoryStore final : public FileSystem {
public:
    MemoryStore() { add({}, FileKind::folder); }

    Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
        const std::lock_guard lock(mutex_);
        const auto node = find(path);
        if (node == nodes_.end()) return missing(path);
        if (is_folder(node)) return file_error(FileError::not_a_file, path);
        const std::string& bytes = node->second->bytes;
        if (bytes.size() > options.max_size) return detail::file_too_large(path, options.max_size);
        return Buffer::copy(bytes, options.allocator);
    }

    Result<FileInfo> stat(std::string_view path) override {
        const std::lock_guard lock(mutex_);
        const auto node = find(path);
        if (node == nodes_.end()) return missing(path);
        return node->second->info;
    }

    Result<std::vector<FolderEntry>> list(std::string_view folder) override {
        const std::lock_guard lock(mutex_);
        const auto node = find(folder);
        if (node == nodes_.end()) return missing(folder);
        if (!is_folder(node)) return file_error(FileError::not_a_folder, folder);
        return entries_of(node->first);
    }

    Result<std::string> real_path(std::string_view path) override {
        const std::string key = key_of(path);
        return key.empty() ? "/" : key;
    }

    Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                               std::string_view /*like*/) override {
        const std::lock_guard lock(mutex_);
        if (const Result<> vacant = require_vacant(path); !vacant) return vacant.error();
        return std::unique_ptr<FileWriter>(
            std::make_unique<Appender>(*this, add(key_of(path), FileKind::file)));
    }

    Result<> rename(std::string_view from, std::string_view to) override {
        const std::lock_guard lock(mutex_);
        const auto source = find(from);
        const auto target = find(to);
        if (source == nodes_.end()) return missing(from);
        if (source == target) return {};
        if (is_folder(source)) return file_error(FileError::not_a_file, from);
        if (is_folder(target)) return file_error(FileError::not_a_file, to);
        if (!has_parent(to)) return missing(to);
        source->second->info.changed = ++clock_;
        nodes_[key_of(to)] = source->second;
        nodes_.erase(source);
        return {};
    }

    Result<> remove(std::string_view path) override {
        const std::lock_guard lock(mutex_);
        const auto node = find(path);
        if (node == nodes_.end()) return missing(path);
        if (node->first.empty()) return file_error(FileError::denied, path);
        if (!entries_of(node->first).empty()) {
            return file_error(FileError::exists, path, "the folder is not empty");
        }
        nodes_.erase(node);
        return {};
    }

    Result<> make_folder(std::string_view path) override {
        const std::lock_guard lock(mutex_);
        Result<> vacant = require_vacant(path);
        if (vacant) add(key_of(path), FileKind::folder);
        return vacant;
    }

    Result<> sync_folder(std::string_view folder) override {
        const std::lock_guard lock(mutex_);
        if (!is_folder(find(folder))) return missing(folder);
        return {};
    }

    std::unique_ptr<FileLock> lock_file(std::string_view path) override {
        auto held = std::make_unique<PathLock>(*this, key_of(path));
        std::unique_lock lock(mutex_);
        const auto take = [&] { return held->is_held = locked_.insert(held->key).second; };
        if (!nodes_.contains(held->key) ||
            !unlocked_.wait_for(lock, detail::longest_wait_for_lock, take)) {
            return nullptr;
        }
        return held;
    }

private:
    struct PathLock final : FileLock {
        PathLock(MemoryStore& owner, std::string path) : store(owner), key(std::move(path)) {}
        ~PathLock() override {
            if (!is_held) return;
            const std::lock_guard lock(store.mutex_);
            store.locked_.erase(key);
            store.unlocked_.notify_all();
        }

        MemoryStore& store;
        std::string key;
        bool is_held = false;
    };

    struct Node {
        FileInfo info;
        std::string bytes;
    };
    // By key_of(). A node is shared with its writer, which follows it through renaming and removal.
    using Nodes = std::map<std::string, std::shared_ptr<Node>>;

    class Appender final : public FileWriter {
    public:
        Appender(MemoryStore& store, std::shared_ptr<Node> node)
            : store_(store), node_(std::move(node)) {}

        Result<std::size_t> write(std::string_view bytes) override {
            const std::lock_guard lock(store_.mutex_);
            node_->bytes += bytes;
            node_->info.size = node_->bytes.size();
            node_->info.modified = node_->info.changed = ++store_.clock_;
            return bytes.size();
        }
        Result<> sync() override { return {}; }
        Result<> close() override { return {}; }

    private:
        MemoryStore& store_;
        std::shared_ptr<Node> node_;
    };

    // "/a/b", and "" for the root, so that each key is its parent's, a slash and a name.
    static std::string key_of(std::string_view path) {
        std::string key = path::normalise(path::join("/", path));
        if (!key.starts_with('/')) key.insert(0, 1, '/');
        if (key.ends_with('/')) key.pop_back();
        return key;
    }

    Nodes::iterator find(std::string_view path) { return nodes_.find(key_of(path)); }

    bool is_folder(Nodes::iterator node) {
        return node != nodes_.end() && node->second->info.kind == FileKind::folder;
    }

    bool has_parent(std::string_view path) {
        const std::string key = key_of(path);
        return is_folder(nodes_.find(key.substr(0, key.rfind('/'))));
    }

    // Tells a path through a file from one that is merely absent, as an operating system does.
    Diagnostic missing(std::string_view path) {
        std::string key = key_of(path);
        while (!nodes_.contains(key)) key.resize(key.rfind('/'));
        const bool absent = is_folder(nodes_.find(key));
        return file_error(absent ? FileError::not_found : FileError::not_a_folder, path);
    }

    Result<> require_vacant(std::string_view path) {
        if (find(path) != nodes_.end()) return file_error(FileError::exists, path);
        if (!has_parent(path)) return missing(path);
        return {};
    }

    std::shared_ptr<Node> add(const std::string& key, FileKind kind) {
        const std::int64_t now = ++clock_;
        const FileIdentity identity{1, static_cast<std::uint64_t>(now)};
        return nodes_[key] = std::make_shared<Node>(Node{{kind, 0, now, now, identity}, {}});
    }

    std::vector<FolderEntry> entries_of(const std::string& key) {
        const std::string prefix = key + '/';
        std::vector<FolderEntry> entries;
        auto node = nodes_.lower_bound(prefix);
        for (; node != nodes_.end() && node->first.starts_with(prefix); ++node) {
            if (node->first.find('/', prefix.size()) != std::string::npos) continue;
            entries.push_back({node->first.substr(prefix.size()), node->second->info.kind});
        }
        return entries;
    }

    std::mutex mutex_;
    Nodes nodes_;
    std::set<std::string> locked_;
    std::condition_variable unlocked_;
    std::int64_t clock_ = 0;
};

}  // namespace

std::unique_ptr<FileSystem> detail::make_memory_file_system() {
    return std::make_unique<MemoryStore>();
}

}  // namespace rondo
