#include "rondo/settings_finder.h"

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "files/project_files.h"
#include "messages.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/regular_files.h"
#include "rondo/files.h"
#include "rondo/path.h"
#include "settings/settings_file.h"

namespace rondo {

class SettingsFinder::State {
public:
    // A `rondo.ron` or a `project.ron`. It is read when a file below it is first asked about.
    struct Source {
        std::string path;
        std::optional<Result<detail::SettingsFile>> content{};
    };
    // The nearest source above something, and the path from the source's folder down to it.
    struct Nearest {
        Source* source = nullptr;
        std::string path{};

        [[nodiscard]] Nearest below(std::string_view name) const {
            return {source, source != nullptr ? path::join(path, name) : ""};
        }
    };
    struct Sources {
        Nearest settings{};
        Nearest project{};

        [[nodiscard]] Sources below(std::string_view name) const {
            return {settings.below(name), project.below(name)};
        }
    };

    explicit State(FileSystem& files) : files_(files) {}

    Sources sources_of(std::string_view file) {
        const auto known = folders_.find(path::parent(file));
        const Sources& folder =
            known != folders_.end() ? known->second : visit(path::normalise(path::parent(file)));
        return folder.below(path::name(file));
    }

    const Result<detail::SettingsFile>& content(const Nearest& nearest) {
        if (nearest.source == nullptr) return defaults_;
        Source& source = *nearest.source;
        if (!source.content) {
            const bool is_project = path::name(source.path) == detail::project_file_name;
            const detail::HeapWatch heap;
            auto content = is_project ? read_project(source.path) : read_settings(source.path);
            if (heap.saw_failure()) RONDO_THROW_OUT_OF_MEMORY;
            source.content = std::move(content);
        }
        return *source.content;
    }

    // No value at the top.
    std::optional<std::string> next_above(const std::string& folder) {
        const std::string above =
            needs_real_path(folder) ? *files_.real_path(folder) : std::string(path::parent(folder));
        if (above == folder || (needs_real_path(folder) && !path::is_absolute(above))) return {};
        return above;
    }

    std::vector<Diagnostic> problems;
    bool reads_projects = true;

private:
    // Paths stay as they were written for as long as that goes, so that diagnostics are short.
    static bool needs_real_path(std::string_view folder) {
        return folder.empty() || path::name(folder) == "..";
    }

    const Sources& visit(const std::string& start) {
        const detail::HeapWatch heap;
        std::vector<std::string> unvisited;
        std::optional<std::string> at = start;
        for (; at && !folders_.contains(*at); at = next_above(*at)) unvisited.push_back(*at);
        Sources sources = at ? folders_[*at] : Sources{};
        for (; !unvisited.empty(); unvisited.pop_back()) {
            const std::string& folder = unvisited.back();
            if (!needs_real_path(folder)) sources = sources.below(path::name(folder));
            if (files_.stat(path::join(folder, detail::settings_file_name))) {
                sources.settings = {source_in(folder, detail::settings_file_name)};
            }
            if (reads_projects && detail::is_project_root(files_, folder)) {
                sources.project = {source_in(folder, detail::project_file_name)};
            }
            if (heap.saw_failure()) RONDO_THROW_OUT_OF_MEMORY;
            folders_.insert_or_assign(folder, sources);
        }
        return folders_[start];
    }

    // One for all spellings of the folder, under the shortest.
    Source* source_in(const std::string& folder, std::string_view name) {
        const std::string file = path::join(folder, name);
        const std::string key = path::join(*files_.real_path(folder), name);
        Source& source = sources_.try_emplace(key, Source{file}).first->second;
        if (file.size() < source.path.size()) source.path = file;
        return &source;
    }

    Result<detail::SettingsFile> read_settings(const std::string& file) {
        const Result<Document> document = load_document(files_, file);
        Result<detail::SettingsFile> settings =
            document ? detail::read_settings_file(*document, problems) : document.error();
        if (!settings) problems.push_back(settings.error());
        return settings;
    }

    // A warning, since the project's own checks report the error.
    detail::SettingsFile read_project(const std::string& file) {
        const Result<TextFile> text = read_text(files_, file);
        const bool may_ignore = text->text.view().find("ignore") != std::string_view::npos;
        if (!may_ignore && text->text.view().find("schemas") == std::string_view::npos) return {};
        const Result<Document> project = parse(text->text.view(), {.file = file});
        Result<Globs> ignore = project ? detail::ignore_list_of(*project) : project.error();
        if (!ignore && may_ignore) {
            problems.push_back(detail::asset_warning(
                "ignore-not-applied", "the `ignore` list cannot be used: " + ignore.error().message,
                ignore.error().place));
        }
        return {.ignore = *std::move(ignore), .schemas = detail::schema_folders_in(*project)};
    }

    detail::RegularFiles files_;
    const Result<detail::SettingsFile> defaults_ = detail::SettingsFile();
    std::map<std::string, Source> sources_;
    std::map<std::string, Sources, std::less<>> folders_;
};

SettingsFinder detail::SettingsAccess::without_projects(FileSystem& files) {
    SettingsFinder finder(files);
    finder.state_->reads_projects = false;
    return finder;
}

std::vector<std::string> detail::SettingsAccess::schema_folders_of(SettingsFinder& finder,
                                                                   std::string_view path) {
    const SettingsFinder::State::Sources sources = finder.state_->sources_of(path);
    std::vector<std::string> folders;
    for (const auto* nearest : {&sources.settings, &sources.project}) {
        for (const std::string& folder : finder.state_->content(*nearest)->schemas) {
            folders.push_back(path::join(path::parent(nearest->source->path), folder));
        }
    }
    return folders;
}

std::string_view detail::SettingsAccess::type_for(SettingsFinder& finder, std::string_view path) {
    const SettingsFinder::State::Nearest nearest = finder.state_->sources_of(path).settings;
    std::string_view found;
    for (const auto& [files, type] : finder.state_->content(nearest)->types) {
        if (files.covers(nearest.path)) found = type;
    }
    return found;
}

SettingsFinder::SettingsFinder(FileSystem& files) : state_(std::make_unique<State>(files)) {}
SettingsFinder::SettingsFinder(SettingsFinder&& other) noexcept = default;
SettingsFinder& SettingsFinder::operator=(SettingsFinder&& other) noexcept = default;
SettingsFinder::~SettingsFinder() = default;

bool SettingsFinder::has_settings(std::string_view path) {
    return state_->sources_of(path).settings.source != nullptr;
}

Result<FormatOptions> SettingsFinder::format_of(std::string_view path) RONDO_TRY {
    const Result<detail::SettingsFile>& file = state_->content(state_->sources_of(path).settings);
    if (!file) return file.error();
    return file->format;
}
RONDO_OR_OUT_OF_MEMORY

bool SettingsFinder::ignores(std::string_view path) {
    std::optional<std::string> folder = path::normalise(path::parent(path));
    for (; folder; folder = state_->next_above(*folder)) {
        const bool has_name = !path::name(*folder).empty() && path::name(*folder) != "..";
        if (has_name && ignores_entry(*folder, true)) return true;
    }
    return ignores_entry(path, false);
}

bool SettingsFinder::ignores_entry(std::string_view path, bool is_folder) {
    const State::Sources sources = state_->sources_of(path);
    const auto is_listed = [&](const State::Nearest& nearest) {
        const Globs& ignore = state_->content(nearest)->ignore;
        const std::string_view own = nearest.path;
        return ignore.matches(own, is_folder) ||
               (!is_folder && own.ends_with(".meta") &&
                ignore.matches(own.substr(0, own.rfind('.')), false));
    };
    return is_listed(sources.settings) || is_listed(sources.project);
}

bool SettingsFinder::includes(std::string_view path) {
    const std::string_view extension = path::extension(path);
    for (const std::string_view known : {".ron", ".level", ".mold", ".meta"}) {
        if (extension == known) return true;
    }
    const State::Nearest nearest = state_->sources_of(path).settings;
    return state_->content(nearest)->include.covers(nearest.path);
}

std::vector<Diagnostic> SettingsFinder::take_problems() {
    return std::exchange(state_->problems, {});
}

}  // namespace rondo
