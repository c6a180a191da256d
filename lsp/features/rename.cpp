// Renames a property or a type as `rondo rename` does, but hands the changes to the editor.
#include <map>

#include "lsp/features/features.h"
#include "lsp/meaning/subject.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::lsp {
namespace {

// It reads from another file system, and keeps what is written to it.
class KeptWrites final : public ForwardingFileSystem {
public:
    using ForwardingFileSystem::ForwardingFileSystem;

    Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                               std::string_view /*like*/) override {
        return std::unique_ptr<FileWriter>(std::make_unique<Writer>(written[std::string(path)]));
    }
    Result<> rename(std::string_view from, std::string_view to) override {
        written[std::string(to)] = std::move(written[std::string(from)]);
        return {};
    }
    Result<> remove(std::string_view /*path*/) override { return {}; }
    Result<> make_folder(std::string_view /*path*/) override { return {}; }
    Result<> sync_folder(std::string_view /*folder*/) override { return {}; }
    std::unique_ptr<FileLock> lock_file(std::string_view /*path*/) override { return nullptr; }

    std::map<std::string, std::string> written;  // by real path

private:
    class Writer final : public FileWriter {
    public:
        explicit Writer(std::string& bytes) : bytes_(bytes) {}

        Result<std::size_t> write(std::string_view more) override {
            bytes_ += more;
            return more.size();
        }
        Result<> sync() override { return {}; }
        Result<> close() override { return {}; }

    private:
        std::string& bytes_;
    };
};

}  // namespace

Result<Json> prepare_rename(const Request& request) {
    const std::optional<Subject::Name> name =
        Subject(request.workspace, request.document, request.offset).name();
    if (!name) return Json();
    bool is_declared = false;
    for (const TypeDescription& type : request.workspace.project_of(request.document).types()) {
        is_declared = is_declared || (name->of == Use::Of::type && type.name == name->text);
        for (const PropertyDescription& property : std::span(type.properties).subspan(1))
            is_declared =
                is_declared || (name->of == Use::Of::property && property.key.name() == name->text);
    }
    if (!is_declared)
        return Diagnostic{"no-name", "project.ron defines nothing under the name `" +
                                         printable(name->text, 80) + "`"};
    return object({{"range", request.document.range_of(name->span)}, {"placeholder", name->text}});
}

Result<Json> rename_everywhere(const Request& request) {
    if (!request.params["newName"].is<std::string>())
        return Diagnostic{"invalid-params", "it needs a `newName`"};
    const std::optional<Subject::Name> name =
        Subject(request.workspace, request.document, request.offset).name();
    if (!name)
        return Diagnostic{"no-name", "only a property or a type of a project can be renamed"};
    KeptWrites files(request.workspace.files());
    const Result<Project> project =
        reports::open_project(Project::root_of(request.document.path, files), files);
    if (!project) return project.error();
    const Result<std::vector<std::string>> changed =
        (name->of == Use::Of::type ? rename_type : rename_property)(
            *project, name->text, request.params["newName"].text(), {});
    if (!changed) return changed.error();

    std::vector<DocumentEdits> changes;
    for (const std::string& each : *changed) {
        const std::string path = path::join(project->root(), each);
        const TextDocument* old = request.workspace.document_named(path);
        const auto written = files.written.find(*files.real_path(path));
        if (old == nullptr || written == files.written.end())
            return file_error(FileError::failed, path);
        const Result<TextFile> text = decode_text(Buffer::borrow(written->second), path);
        if (!text) return text.error();
        changes.push_back(
            {old, old->edits_to(old->lines().with_text(std::string(text->text.view())))});
    }
    return workspace_edit(request, std::move(changes));
}

}  // namespace rondo::lsp
