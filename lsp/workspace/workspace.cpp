#include "lsp/workspace/workspace.h"

#include "lsp/protocol/uri.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::lsp {
namespace {

std::string name_of_uri(std::string_view uri) {
    const std::string path = path_of_uri(uri);
    return path.empty() ? std::string(uri) : path;
}

}  // namespace

void Workspace::open(std::string_view uri, std::string_view text, const Json& version) {
    const std::string name = name_of_uri(uri);
    const std::string path = path_of_uri(uri);
    open_.erase(name);
    open_.try_emplace(name, std::string(uri), path, Lines(std::string(text), units))
        .first->second.version = version;
    if (!path.empty() && !files_.is_on_disk(path)) start_afresh();
    note_change(name);
}

Result<> Workspace::change(std::string_view uri, std::span<const Json> changes,
                           const Json& version) {
    const auto found = open_.find(name_of_uri(uri));
    if (found == open_.end()) return Diagnostic{"invalid-params", "the document is not open"};
    note_change(found->first);
    found->second.version = version;
    for (const Json& each : changes) {
        if (!found->second.change(each))
            return Diagnostic{
                "invalid-params",
                "a change needs a `text`, and a `range` that does not end before it starts"};
    }
    return {};
}

void Workspace::close(std::string_view uri) {
    const std::string name = name_of_uri(uri);
    if (open_.erase(name) == 0) return;
    if (name != uri && !files_.is_on_disk(name)) start_afresh();
    note_change(name);
}

void Workspace::note_change(const std::string& name) {
    // A project keeps each name of a property that it meets, also those that were half typed.
    constexpr std::size_t most_changes_per_project = 500;
    changed_.insert(name);
    if (files_.has_looked_at(name) || ++change_count_ == most_changes_per_project) start_afresh();
}

void Workspace::look_at_disk() {
    if (files_.has_disk_changed()) start_afresh();
}

void Workspace::start_afresh() {
    for (auto& [name, document] : open_) {
        document.forget_scene();
        changed_.insert(name);
    }
    projects_.reset();
    files_.forget_what_was_seen();
    change_count_ = 0;
}

reports::Projects& Workspace::projects() {
    return projects_ ? *projects_ : projects_.emplace(files_);
}

Project Workspace::project_of(const TextDocument& document) {
    const bool has_one =
        reports::is_level_or_mold(document.path) ||
        (!document.path.empty() && find_project_root(files_, path::parent(document.path)));
    return has_one ? *projects().of(document.path) : Project();
}

TextDocument* Workspace::document_named(const std::string& name) {
    if (const auto found = open_.find(name); found != open_.end()) return &found->second;
    // A schema folder from the environment may be relative.
    const std::string path =
        path::normalise(path::is_absolute(name) ? name : *files_.real_path(name));
    for (Documents* documents : {&open_, &closed_}) {
        if (const auto found = documents->find(path); found != documents->end())
            return &found->second;
    }
    const Result<TextFile> file = read_text(files_, path, {.max_size = INT32_MAX});
    if (!file) return nullptr;
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const std::string_view text = file->text.view();
    Lines lines(std::string(text), units, text.starts_with(mark) ? std::uint32_t{mark.size()} : 0);
    return &closed_.try_emplace(path, uri_of_path(path), path, std::move(lines)).first->second;
}

TextDocument* Workspace::document_at(std::string_view uri) {
    const std::string name = name_of_uri(uri);
    return name != uri || open_.contains(name) ? document_named(name) : nullptr;
}

}  // namespace rondo::lsp
