#include "common/git.h"

#include "common/child_process.h"
#include "rondo/files.h"
#include "rondo/piece_id.h"

namespace rondo::cli {

std::string_view GitAnswer::line() const {
    return std::string_view(output).substr(0, output.size() - (output.ends_with('\n') ? 1 : 0));
}

std::optional<GitAnswer> run_git(std::vector<std::string> arguments) {
    const ScratchFolder folder;
    const std::optional<std::string> file = folder.put("output", "");
    if (!file) return {};
    arguments.insert(arguments.begin(), "git");
    const std::optional<int> status = run_program(std::move(arguments), *file);
    const Result<Buffer> output = read_file(native_file_system(), *file);
    if (!status || !output) return {};
    return GitAnswer{*status, std::string(output->view())};
}

std::string unpredictable_name() { return ".rondo-merge-" + to_string(IdGenerator().next()); }

ScratchFolder::ScratchFolder() {
    namespace fs = std::filesystem;
    std::error_code error;
    fs::path folder = fs::temp_directory_path(error) / unpredictable_name();
    if (error || !fs::create_directory(folder, error)) return;
    folder_ = std::move(folder);
    fs::permissions(folder_, fs::perms::owner_all, error);
    is_private_ = !error;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    try {
        if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
    } catch (const std::bad_alloc&) {  // a folder left behind is better than an abort
    }
}

std::optional<std::string> ScratchFolder::put(const char* name, std::string_view text) const {
    const std::u8string spelt = (folder_ / name).u8string();
    std::string file(spelt.begin(), spelt.end());
    if (!is_private_ || !replace_file(native_file_system(), file, text, {.sync = false})) return {};
    return file;
}

}  // namespace rondo::cli
