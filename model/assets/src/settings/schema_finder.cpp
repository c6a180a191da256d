#include "rondo/schema_finder.h"

#include <algorithm>
#include <map>

#include "files/project_files.h"
#include "messages.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/project_path.h"
#include "rondo/detail/regular_files.h"
#include "rondo/detail/schema_tools.h"
#include "rondo/files.h"
#include "rondo/folders.h"
#include "rondo/path.h"
#include "settings/settings_file.h"

namespace rondo {
namespace {

constexpr std::string_view schema_suffix = ".schema.ron";

// "game::Pet" for "game/Pet.schema.ron".
std::string type_name_of(std::string_view file) {
    std::string name;
    for (const char c : file.substr(0, file.size() - schema_suffix.size())) {
        c == '/' ? name.append("::") : name.append(1, c);
    }
    return name;
}

// The last `#![word = "..."]`, or else the start of the value.
Place place_of_header(const Document& document, std::string_view word) {
    Span found{document.root().span().begin, document.root().span().begin};
    for (const Span header : document.headers()) {
        const std::string_view text = document.text(header);
        const std::size_t equals = text.find('=');
        if (equals != std::string_view::npos && text.find(word) < equals) found = header;
    }
    return document.locator().place(found);
}

}  // namespace

bool is_rondo_metadata(std::string_view path) noexcept {
    return path.ends_with(schema_suffix) || path.ends_with(".meta") ||
           path::name(path) == detail::settings_file_name ||
           path::name(path) == detail::project_file_name;
}

class SchemaFinder::State {
public:
    State(FileSystem& files, std::vector<std::string> folders)
        : files_(files), settings_(files), own_folders_(std::move(folders)) {}

    Result<SchemaType> type_of(const Document& document) {
        const std::string_view file = document.file();
        if (!document.schema_header().empty()) return type_by_path(document);
        const bool has_header = !document.type_header().empty();
        std::string_view name = document.type_header();
        if (!has_header && !is_rondo_metadata(file))
            name = detail::SettingsAccess::type_for(settings_, file);
        if (name.empty() || (has_header && folders_of(file).empty())) return SchemaType();
        Result<SchemaType> type = find(name, file);
        if (type.error().code != "schema-not-found") return type;
        Diagnostic warning = type.error();
        warning.place = place_of_header(document, "type");
        return warning;
    }

    Result<SchemaType> find(std::string_view type_name, std::string_view file) {
        Library& library = library_of(file);
        return remembered(library.by_name, type_name, [&]() -> Result<SchemaType> {
            Result<SchemaType> type = library.schemas.find(type_name);
            if (type.error().code != "schema-not-found") return type;
            Diagnostic warning = detail::as_warning(type.error());
            warning.notes = library.searched;
            if (warning.notes.empty()) warning.message += ", since no schema folder is given";
            return warning;
        });
    }

    Result<SchemaType> load(std::string_view schema_file, std::string_view file) {
        Library& library = library_of(file);
        const std::string schema_path = path::normalise(schema_file);
        return remembered(library.by_path, schema_path, [&]() -> Result<SchemaType> {
            Result<Document> schema = load_document(files_, schema_path);
            if (!schema) return schema.error();
            return library.schemas.add_unnamed(*std::move(schema));
        });
    }

private:
    using Answers = std::map<std::string, Result<SchemaType>, std::less<>>;

    // The schemas of one list of folders.
    struct Library {
        Schemas schemas;
        std::vector<Note> searched;
        Answers by_name;
        Answers by_path;
    };

    template <class Search>
    static Result<SchemaType> remembered(Answers& answers, std::string_view key,
                                         const Search& search) {
        if (const auto known = answers.find(key); known != answers.end()) return known->second;
        const detail::HeapWatch heap;
        Result<SchemaType> answer = search();
        if (heap.saw_failure()) return out_of_memory();
        return answers.emplace(key, std::move(answer)).first->second;
    }

    Result<SchemaType> type_by_path(const Document& document) {
        const std::string written = detail::with_forward_slashes(document.schema_header());
        const std::string schema_file = path::join(path::parent(document.file()), written);
        Result<SchemaType> type = load(schema_file, document.file());
        if (!type.error().code.starts_with("io-")) return type;
        return detail::asset_warning("schema-not-found",
                                     "cannot read the schema " + detail::in_backticks(schema_file) +
                                         ": " + type.error().message,
                                     place_of_header(document, "schema"));
    }

    std::vector<std::string> folders_of(std::string_view file) {
        std::vector<std::string> listed =
            detail::SettingsAccess::schema_folders_of(settings_, file);
        listed.insert(listed.end(), own_folders_.begin(), own_folders_.end());
        std::vector<std::string> folders;
        for (const std::string& each : listed) {
            std::string folder = path::normalise(each);
            if (std::find(folders.begin(), folders.end(), folder) == folders.end()) {
                folders.push_back(std::move(folder));
            }
        }
        return folders;
    }

    // All of a folder is read, since only its list of types can tell which one a `TypeRef` means.
    Library& library_of(std::string_view file) {
        std::vector<std::string> folders = folders_of(file);
        if (const auto known = libraries_.find(folders); known != libraries_.end())
            return known->second;
        const detail::HeapWatch heap;
        Library library;
        for (const std::string& folder : folders) add_folder(library, folder);
        if (heap.saw_failure()) RONDO_THROW_OUT_OF_MEMORY;
        return libraries_.emplace(std::move(folders), std::move(library)).first->second;
    }

    void add_folder(Library& library, const std::string& folder) {
        const auto accept = [](std::string_view file, FileKind kind) {
            return kind == FileKind::folder || file.ends_with(schema_suffix);
        };
        const Result<Walk> walk = walk_folder(files_, folder, {.accept = accept});
        library.searched.push_back(
            {walk ? "it is not in this schema folder"
                  : "this schema folder cannot be read: " + walk.error().message,
             detail::whole_file(folder.empty() ? "." : folder)});
        for (const std::string& file : walk->files) {
            static_cast<void>(
                detail::add_found_schema(library.schemas, type_name_of(file),
                                         load_document(files_, path::join(folder, file))));
        }
    }

    detail::RegularFiles files_;
    SettingsFinder settings_;
    std::vector<std::string> own_folders_;
    std::map<std::vector<std::string>, Library> libraries_;
};

SchemaFinder::SchemaFinder(FileSystem& files, std::vector<std::string> folders)
    : state_(std::make_unique<State>(files, std::move(folders))) {}
SchemaFinder::SchemaFinder(SchemaFinder&& other) noexcept = default;
SchemaFinder& SchemaFinder::operator=(SchemaFinder&& other) noexcept = default;
SchemaFinder::~SchemaFinder() = default;

Result<SchemaType> SchemaFinder::type_of(const Document& document) RONDO_TRY {
    const detail::HeapWatch heap;
    return heap.checked(state_->type_of(document));
}
RONDO_OR_OUT_OF_MEMORY

Result<SchemaType> SchemaFinder::find(std::string_view type_name,
                                      std::string_view data_file) RONDO_TRY {
    return state_->find(type_name, data_file);
}
RONDO_OR_OUT_OF_MEMORY

Result<SchemaType> SchemaFinder::load(std::string_view schema_file,
                                      std::string_view data_file) RONDO_TRY {
    return state_->load(schema_file, data_file);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
