// File systems as an engine derives them. Each knows only the virtual functions of release 0.1.0,
// so whatever a later release adds to FileSystem must work without being overridden.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <rondo/file_system.h>
#include <rondo/memory_file_system.h>
#include <rondo/path.h>

namespace compat {

// The least that a file system can be.
class ReadOnlyPack : public rondo::FileSystem {
public:
    explicit ReadOnlyPack(std::vector<std::pair<std::string, std::string>> entries)
        : rondo::FileSystem(), entries_(std::move(entries)) {}

    rondo::Result<rondo::Buffer> read(std::string_view path, const rondo::ReadOptions&) override {
        for (const auto& [name, bytes] : entries_) {
            if (name == path) return rondo::Buffer::borrow(bytes);
        }
        return rondo::file_error(rondo::FileError::not_found, path);
    }

private:
    std::vector<std::pair<std::string, std::string>> entries_;
};

// Takes at most three bytes at a time, as the interface allows.
class SlowWriter : public rondo::FileWriter {
public:
    explicit SlowWriter(std::unique_ptr<rondo::FileWriter> next) : next_(std::move(next)) {}

    rondo::Result<std::size_t> write(std::string_view bytes) override {
        return next_->write(bytes.substr(0, 3));
    }
    rondo::Result<> sync() override { return next_->sync(); }
    rondo::Result<> close() override { return next_->close(); }

private:
    std::unique_ptr<rondo::FileWriter> next_;
};

// Gives at most three bytes at a time.
class SlowReader : public rondo::FileReader {
public:
    explicit SlowReader(std::unique_ptr<rondo::FileReader> next) : next_(std::move(next)) {}

    rondo::Result<std::size_t> read(std::span<char> into) override {
        return next_->read(into.size() > 3 ? into.first(3) : into);
    }

private:
    std::unique_ptr<rondo::FileReader> next_;
};

// Shows one folder of another file system as the whole. `Base` is FileSystem, for an engine that
// writes every function itself, or ForwardingFileSystem, for one that redirects them.
template <class Base>
class Mount : public Base {
public:
    template <class... BaseArguments>
    Mount(rondo::FileSystem& store, std::string_view folder, BaseArguments&... arguments)
        : Base(arguments...), store_(store), folder_(folder) {}

    rondo::Result<rondo::Buffer> read(std::string_view path,
                                      const rondo::ReadOptions& options) override {
        return store_.read(mounted(path), options);
    }
    rondo::Result<rondo::FileInfo> stat(std::string_view path) override {
        return store_.stat(mounted(path));
    }
    rondo::Result<std::unique_ptr<rondo::FileReader>> open(std::string_view path) override {
        auto reader = store_.open(mounted(path));
        if (!reader) return reader;
        return {std::make_unique<SlowReader>(std::move(*reader))};
    }
    rondo::Result<std::vector<rondo::FolderEntry>> list(std::string_view folder) override {
        return store_.list(mounted(folder));
    }
    rondo::Result<std::string> real_path(std::string_view path) override {
        return rondo::path::normalise(rondo::path::join("/", path));
    }
    rondo::Result<std::unique_ptr<rondo::FileWriter>> create(std::string_view path,
                                                             std::string_view like) override {
        auto writer = store_.create(mounted(path), like.empty() ? "" : mounted(like));
        if (!writer) return writer;
        return {std::make_unique<SlowWriter>(std::move(*writer))};
    }
    rondo::Result<> rename(std::string_view from, std::string_view to) override {
        return store_.rename(mounted(from), mounted(to));
    }
    rondo::Result<> remove(std::string_view path) override { return store_.remove(mounted(path)); }
    rondo::Result<> make_folder(std::string_view path) override {
        return store_.make_folder(mounted(path));
    }
    rondo::Result<> sync_folder(std::string_view folder) override {
        return store_.sync_folder(mounted(folder));
    }

private:
    [[nodiscard]] std::string mounted(std::string_view path) const {
        return rondo::path::normalise(folder_ + "/" + std::string(path));
    }

    rondo::FileSystem& store_;
    std::string folder_;
};

// Calls `use(files)` with each kind of Mount, on an empty folder.
inline void on_each_mount(void (*use)(rondo::FileSystem& files)) {
    rondo::MemoryFileSystem memory{{"own/.keep", ""}, {"redirected/.keep", ""}};
    rondo::FileSystem& store = memory;
    Mount<rondo::FileSystem> own(store, "own");
    use(own);
    Mount<rondo::ForwardingFileSystem> redirected(store, "redirected", store);
    use(redirected);
}

}  // namespace compat
