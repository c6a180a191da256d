#include "common/line_merge.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#include "common/child_process.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "rondo/piece_id.h"

namespace rondo::cli {
namespace {

constexpr std::string_view our_marker = "<<<<<<< ours";
constexpr std::string_view middle_marker = "=======";
constexpr std::string_view their_marker = ">>>>>>> theirs";

std::string unpredictable_name() { return ".rondo-merge-" + to_string(IdGenerator().next()); }

// A new folder that only this user can enter. It is removed with all that is in it.
class ScratchFolder {
public:
    ScratchFolder() {
        namespace fs = std::filesystem;
        std::error_code error;
        fs::path folder = fs::temp_directory_path(error) / unpredictable_name();
        if (error || !fs::create_directory(folder, error)) return;
        folder_ = std::move(folder);
        fs::permissions(folder_, fs::perms::owner_all, error);
        is_private_ = !error;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        try {
            if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
        } catch (const std::bad_alloc&) {  // a folder left behind is better than an abort
        }
    }

    // The new file's path, or nothing if it could not be written.
    [[nodiscard]] std::optional<std::string> put(const char* name, std::string_view text) const {
        const std::u8string spelt = (folder_ / name).u8string();
        std::string file(spelt.begin(), spelt.end());
        if (!is_private_ || !replace_file(native_file_system(), file, text, {.sync = false})) {
            return {};
        }
        return file;
    }

private:
    std::filesystem::path folder_;
    bool is_private_ = false;
};

Result<> write_whole(FileWriter& out, std::string_view bytes) {
    while (!bytes.empty()) {
        const Result<std::size_t> count = out.write(bytes);
        if (!count) return count.error();
        bytes.remove_prefix(*count);
    }
    return {};
}

// The file's bytes, ended by a line break, and then the line with `marker`.
Result<> copy_lines(FileWriter& out, const std::string& file, std::string_view marker) {
    const Result<std::unique_ptr<FileReader>> in = native_file_system().open(file);
    if (!in) return in.error();
    std::array<char, 16384> block{};
    for (char last = '\n';;) {
        const Result<std::size_t> count = (*in)->read(block);
        if (!count) return count.error();
        if (*count == 0)
            return write_whole(out, (last == '\n' ? "" : "\n") + std::string(marker) + '\n');
        if (Result<> done = write_whole(out, {block.data(), *count}); !done) return done;
        last = block[*count - 1];
    }
}

}  // namespace

std::optional<Merged> merge_by_line(std::string_view base, std::string_view ours,
                                    std::string_view theirs) {
    // Git gets copies: it cannot read UTF-16 or stdin, and it would not replace OURS safely.
    const ScratchFolder folder;
    const std::optional<std::string> base_file = folder.put("base", base);
    const std::optional<std::string> our_file = folder.put("ours", ours);
    const std::optional<std::string> their_file = folder.put("theirs", theirs);
    if (!base_file || !our_file || !their_file) return {};
    const std::optional<int> status =
        run_silently({"git", "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--",
                      *our_file, *base_file, *their_file});
    // Up to 127 the status counts conflicts, and any other is a failure.
    if (!status || *status < 0 || *status > 127) return {};
    const Result<Buffer> text = read_file(native_file_system(), *our_file);
    if (!text) return {};

    Merged merged{std::string(text->view())};
    if (*status == 0) return merged;
    // A program that could not start has a low status too, but it has written no markers.
    const std::size_t marker = merged.text.find(our_marker);
    if (marker == std::string::npos || merged.text == ours) return {};
    const auto at = static_cast<std::uint32_t>(marker);
    merged.conflicts.push_back({"conflict-by-line", "both sides changed the same lines",
                                Locator(merged.text, {}).place({at, at + 7})});
    return merged;
}

Merged mark_whole_texts(std::string_view ours, std::string_view theirs) {
    const bool has_crlf = ours.substr(0, ours.find('\n')).ends_with('\r');
    const std::string_view ending = has_crlf ? "\r\n" : "\n";
    Merged merged{{}, {whole_file_conflict()}};
    merged.text.reserve(ours.size() + theirs.size() + 64);
    merged.text.append(our_marker).append(ending);
    for (const auto& [text, marker] : {std::pair{ours, middle_marker}, {theirs, their_marker}}) {
        merged.text += text;
        if (!merged.text.ends_with('\n')) merged.text += ending;
        merged.text.append(marker).append(ending);
    }
    return merged;
}

Result<> mark_whole_files(const std::string& ours, const std::string& theirs) {
    FileSystem& files = native_file_system();
    const std::unique_ptr<FileLock> lock = files.lock_file(ours);
    const Result<FileInfo> before = files.stat(ours);
    const Result<std::string> target = files.real_path(ours);
    if (!target) return target.error();
    const std::string temporary = path::join(path::parent(*target), unpredictable_name());
    Result<std::unique_ptr<FileWriter>> created = files.create(temporary, *target);
    if (!created) return created.error();

    std::unique_ptr<FileWriter> out = *std::move(created);
    Result<> done = write_whole(*out, std::string(our_marker) + '\n');
    if (done) done = copy_lines(*out, ours, middle_marker);
    if (done) done = copy_lines(*out, theirs, their_marker);
    if (done) done = out->sync();
    if (done) done = out->close();
    out.reset();
    if (done && *files.stat(ours) != *before) {
        done = Diagnostic{"io-changed", "another program changed the file meanwhile", {ours}};
    }
    if (done) done = files.rename(temporary, *target);
    if (!done) static_cast<void>(files.remove(temporary));
    return done;
}

bool append_their_file(const std::string& ours, const std::string& theirs) {
    const auto native = [](const std::string& file) {
        return std::filesystem::path(std::u8string(file.begin(), file.end()));
    };
    std::error_code error;
    if (std::filesystem::equivalent(native(ours), native(theirs), error)) return false;
    const std::unique_ptr<FileLock> lock = native_file_system().lock_file(ours);
    std::ofstream out(native(ours), std::ios::binary | std::ios::app);
    out << '\n' << our_marker << '\n' << middle_marker << std::endl;
    if (!out) return false;
    std::ifstream in(native(theirs), std::ios::binary);
    if (in.peek() != std::ifstream::traits_type::eof()) out << in.rdbuf();
    out << '\n' << their_marker << '\n';
    return true;
}

Diagnostic whole_file_conflict() {
    return {"conflict-whole-file",
            "the two versions could not be merged, so both stand whole between conflict markers"};
}

}  // namespace rondo::cli
