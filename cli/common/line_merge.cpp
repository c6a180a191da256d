#include "common/line_merge.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#include "common/child_process.h"
#include "common/git.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

struct Markers {
    explicit Markers(const MergeOptions& options)
        : ours(std::string(options.marker_size, '<') + ' ' + std::string(options.our_label)),
          middle(options.marker_size, '='),
          theirs(std::string(options.marker_size, '>') + ' ' + std::string(options.their_label)) {}

    std::string ours;
    std::string middle;
    std::string theirs;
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
                                    std::string_view theirs, const MergeOptions& options) {
    // Git gets copies: it cannot read UTF-16 or stdin, and it would not replace OURS safely.
    const ScratchFolder folder;
    const std::optional<std::string> base_file = folder.put("base", base);
    const std::optional<std::string> our_file = folder.put("ours", ours);
    const std::optional<std::string> their_file = folder.put("theirs", theirs);
    if (!base_file || !our_file || !their_file) return {};
    constexpr const char* styles[] = {"--no-diff3", "--diff3", "--ours", "--theirs"};
    const std::optional<int> status =
        run_program({"git", "merge-file", styles[static_cast<int>(options.on_conflict)],
                     "--marker-size=" + std::to_string(options.marker_size), "-L",
                     std::string(options.our_label), "-L", std::string(options.base_label), "-L",
                     std::string(options.their_label), "--", *our_file, *base_file, *their_file});
    // Up to 127 the status counts conflicts, and any other is a failure.
    if (!status || *status < 0 || *status > 127) return {};
    const Result<Buffer> text = read_file(native_file_system(), *our_file);
    if (!text) return {};

    Merged merged{std::string(text->view())};
    if (*status == 0) return merged;
    // A program that could not start has a low status too, but it has written no markers.
    const std::size_t marker = merged.text.find(Markers(options).ours);
    if (marker == std::string::npos || merged.text == ours) return {};
    const auto at = static_cast<std::uint32_t>(marker);
    merged.conflicts.push_back({"conflict-by-line", "both sides changed the same lines",
                                Locator(merged.text, {}).place({at, at})});
    return merged;
}

Merged mark_whole_texts(std::string_view ours, std::string_view theirs,
                        const MergeOptions& options) {
    const Markers markers(options);
    const bool has_crlf = ours.substr(0, ours.find('\n')).ends_with('\r');
    const std::string_view ending = has_crlf ? "\r\n" : "\n";
    Merged merged{{}, {whole_file_conflict()}};
    merged.text.reserve(ours.size() + theirs.size() + 64);
    merged.text.append(markers.ours).append(ending);
    for (const auto& [text, marker] : {std::pair{ours, markers.middle}, {theirs, markers.theirs}}) {
        merged.text += text;
        if (!merged.text.ends_with('\n')) merged.text += ending;
        merged.text.append(marker).append(ending);
    }
    return merged;
}

Result<> mark_whole_files(const std::string& ours, const std::string& theirs,
                          const MergeOptions& options) {
    const Markers markers(options);
    FileSystem& files = native_file_system();
    const std::unique_ptr<FileLock> lock = files.lock_file(ours);
    const Result<FileInfo> before = files.stat(ours);
    const Result<std::string> target = files.real_path(ours);
    if (!target) return target.error();
    const std::string temporary = path::join(path::parent(*target), unpredictable_name());
    Result<std::unique_ptr<FileWriter>> created = files.create(temporary, *target);
    if (!created) return created.error();

    std::unique_ptr<FileWriter> out = *std::move(created);
    Result<> done = write_whole(*out, markers.ours + '\n');
    if (done) done = copy_lines(*out, ours, markers.middle);
    if (done) done = copy_lines(*out, theirs, markers.theirs);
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

bool append_their_file(const std::string& ours, const std::string& theirs,
                       const MergeOptions& options) {
    const Markers markers(options);
    const auto native = [](const std::string& file) {
        return std::filesystem::path(std::u8string(file.begin(), file.end()));
    };
    std::error_code error;
    if (std::filesystem::equivalent(native(ours), native(theirs), error)) return false;
    const std::unique_ptr<FileLock> lock = native_file_system().lock_file(ours);
    std::ofstream out(native(ours), std::ios::binary | std::ios::app);
    out << '\n' << markers.ours << '\n' << markers.middle << std::endl;
    if (!out) return false;
    std::ifstream in(native(theirs), std::ios::binary);
    if (in.peek() != std::ifstream::traits_type::eof()) out << in.rdbuf();
    out << '\n' << markers.theirs << '\n';
    return true;
}

Diagnostic whole_file_conflict() {
    return {"conflict-whole-file",
            "the two versions could not be merged, so both stand whole between conflict markers"};
}

}  // namespace rondo::cli
