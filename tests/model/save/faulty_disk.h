// A disk that fails on request, and knows what a power cut could leave of it.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "rondo/memory_file_system.h"

namespace rondo::test {

// What becomes of the bytes that were written and not synced.
enum class Unsynced : std::uint8_t { kept, dropped, halved, garbled };

class FaultyDisk : public MemoryFileSystem {
public:
    // Calls are counted from 0, those on open files too.
    std::size_t calls = 0;
    std::size_t fail_at = SIZE_MAX;
    bool stays_failed = false;  // the power is off
    std::size_t free_space = SIZE_MAX;
    std::size_t longest_write = SIZE_MAX;
    bool ignores_file_sync = false;
    bool ignores_folder_sync = false;
    std::size_t reads = 0;

    [[nodiscard]] bool has_failed() const { return calls > fail_at; }

    // Each change of a name that was not synced reaches the disk or not, whatever the others do:
    // `arrived` has a bit for each.
    [[nodiscard]] unsigned outcomes() const { return 1U << pending_.size(); }
    void recover_into(MemoryFileSystem& survivor, unsigned arrived, Unsynced fate) const {
        Names names = durable_;
        for (std::size_t i = 0; i < pending_.size(); ++i) {
            if ((arrived >> i & 1) != 0) pending_[i].apply(names);
        }
        for (const auto& [name, content] : names) {
            if (content != nullptr && has_folders(names, name)) {
                static_cast<void>(survivor.put(name, content->after_cut(fate)));
            }
        }
    }

    // A file that has long been on the disk.
    void settle(const std::string& name, const std::string& bytes) {
        static_cast<void>(put(name, bytes));
        live_[name] = durable_[name] = std::make_shared<Content>(Content{bytes, bytes.size()});
        for (auto at = path::parent(name); at != "/"; at = path::parent(at))
            durable_[std::string(at)];
    }

    Result<Buffer> read(std::string_view name, const ReadOptions& options) override {
        ++reads;
        return fails() ? fault() : MemoryFileSystem::read(name, options);
    }
    Result<FileInfo> stat(std::string_view name) override {
        return fails() ? fault() : MemoryFileSystem::stat(name);
    }
    Result<std::vector<FolderEntry>> list(std::string_view name) override {
        return fails() ? fault() : MemoryFileSystem::list(name);
    }
    Result<std::string> real_path(std::string_view name) override {
        return fails() ? fault() : MemoryFileSystem::real_path(name);
    }
    Result<std::unique_ptr<FileWriter>> create(std::string_view name,
                                               std::string_view like) override {
        auto file = fails() ? fault() : MemoryFileSystem::create(name, like);
        if (!file) return file;
        const auto content = std::make_shared<Content>();
        note({{}, std::string(name), content});
        return std::unique_ptr<FileWriter>(
            std::make_unique<Writer>(*this, std::move(*file), content));
    }
    Result<> rename(std::string_view from, std::string_view to) override {
        Result<> done = fails() ? fault() : MemoryFileSystem::rename(from, to);
        if (done) note({std::string(from), std::string(to), live_.at(std::string(from))});
        return done;
    }
    Result<> remove(std::string_view name) override {
        Result<> done = fails() ? fault() : MemoryFileSystem::remove(name);
        if (done) note({std::string(name)});
        return done;
    }
    Result<> make_folder(std::string_view name) override {
        Result<> done = fails() ? fault() : MemoryFileSystem::make_folder(name);
        if (done) note({{}, std::string(name)});
        return done;
    }
    Result<> sync_folder(std::string_view folder) override {
        if (fails()) return fault();
        if (ignores_folder_sync) return {};
        std::erase_if(pending_, [&](const NameChange& change) {
            if (path::parent(change.to.empty() ? change.from : change.to) != folder) return false;
            change.apply(durable_);
            return true;
        });
        return {};
    }

private:
    struct Content {
        std::string bytes;
        std::size_t synced = 0;

        [[nodiscard]] std::string after_cut(Unsynced fate) const {
            const std::size_t loose = bytes.size() - synced;
            if (fate == Unsynced::garbled) return bytes.substr(0, synced).append(loose, '\xAA');
            if (fate == Unsynced::halved) return bytes.substr(0, synced + loose / 2);
            return fate == Unsynced::kept ? bytes : bytes.substr(0, synced);
        }
    };
    // By absolute path. A folder has no content.
    using Names = std::map<std::string, std::shared_ptr<Content>, std::less<>>;

    struct NameChange {
        std::string from{};
        std::string to{};
        std::shared_ptr<Content> content{};

        void apply(Names& names) const {
            names.erase(from);
            if (!to.empty()) names[to] = content;
        }
    };

    class Writer : public FileWriter {
    public:
        Writer(FaultyDisk& disk, std::unique_ptr<FileWriter> file, std::shared_ptr<Content> content)
            : disk_(disk), file_(std::move(file)), content_(std::move(content)) {}

        Result<std::size_t> write(std::string_view bytes) override {
            if (disk_.fails()) return fault();
            if (disk_.free_space == 0) return file_error(FileError::full, {});
            bytes = bytes.substr(0, std::min(disk_.free_space, disk_.longest_write));
            disk_.free_space -= bytes.size();
            content_->bytes += bytes;
            return file_->write(bytes);
        }
        Result<> sync() override {
            if (disk_.fails()) return fault();
            if (!disk_.ignores_file_sync) content_->synced = content_->bytes.size();
            return {};
        }
        Result<> close() override { return disk_.fails() ? fault() : Result<>(); }

    private:
        FaultyDisk& disk_;
        std::unique_ptr<FileWriter> file_;
        std::shared_ptr<Content> content_;
    };

    static Diagnostic fault() { return file_error(FileError::failed, {}); }
    static bool has_folders(const Names& names, std::string_view name) {
        for (auto at = path::parent(name); at != "/"; at = path::parent(at)) {
            if (!names.contains(at)) return false;
        }
        return true;
    }

    bool fails() { return calls++ == fail_at || (stays_failed && has_failed()); }
    void note(const NameChange& change) {
        change.apply(live_);
        pending_.push_back(change);
    }

    Names live_;
    Names durable_;
    std::vector<NameChange> pending_;
};

}  // namespace rondo::test
