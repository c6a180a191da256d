#include <absl/strings/match.h>

#include "hash_tables.h"
#include "index_access.h"
#include "messages.h"
#include "rondo/edit.h"
#include "scan/planning.h"

namespace rondo::detail {
namespace {

void write_reference(Editor& editor, const Value& value, const AssetReference& old,
                     const AssetReference& wanted) {
    if (wanted.path != old.path) editor.set(value["path"], wanted.path);
    if (wanted.id == old.id) return;
    if (value["id"]) {
        editor.set(value["id"], to_string(wanted.id));
    } else {
        editor.insert(value, 0, "id", to_string(wanted.id));
    }
}

void write_mold_id(Editor& editor, const Value& root, AssetId id) {
    if (root["id"]) return editor.set(root["id"], to_string(id));
    std::size_t after_version = 0;
    std::size_t count = 0;
    for (const auto [name, value] : root.fields()) {
        ++count;
        if (name == "version") after_version = count;
    }
    editor.insert(root, after_version, "id", to_string(id));
}

class DocumentPlanner {
public:
    explicit DocumentPlanner(Planning& planning)
        : planning_(planning), survey_(planning.survey), index_(planning.index_after) {}

    void run() {
        for (Assignment& assignment : planning_.assignments) {
            if (assignment.adopted != nullptr) moved_[assignment.adopted->path] = &assignment;
        }
        for (const DuplicateId& duplicate : planning_.claims.duplicates) {
            if (duplicate.is_original_a_guess) guessed_ids_.insert(duplicate.id);
        }
        for (const OrphanedMeta& orphan : survey_.orphans) {
            if (!moved_.contains(orphan.path)) report_orphan(orphan);
        }
        for (const ProjectDocument& source : survey_.documents) plan_document(source);
    }

private:
    void report_orphan(const OrphanedMeta& orphan) {
        const std::string_view owner = index_.path_of(orphan.recorded.id);
        std::string message = in_backticks(orphan.path) + " is gone";
        if (owner.empty()) {
            message +=
                ". If it was moved and edited, move this file over its new .meta; if it was "
                "deleted, delete this file too";
            orphan_reports_.emplace(orphan.recorded.id, survey_.diagnostics.size());
        } else {
            message += ", and " + in_backticks(owner) + " has its ID, so this file can be deleted";
        }
        survey_.warn(meta_path(orphan.path), "stray-meta", std::move(message));
    }

    // Whether the reference may name a file that was not listed, and so is not stale. A level opens
    // a mold by its path even in an ignored folder.
    [[nodiscard]] bool may_name_unlisted_file(const std::string& path,
                                              std::string_view shown) const {
        if (survey_.listing.may_hide(path)) return true;
        FileSystem& files = planning_.files;
        if (!is_mold_path(path) || !files.stat(survey_.file(path))) return false;
        return !absl::EqualsIgnoreCase(*files.real_path(survey_.file(path)),
                                       *files.real_path(survey_.file(shown)));
    }

    // A reference that shows a file gets that file's ID. One that shows nothing may be repaired.
    [[nodiscard]] AssetReference corrected(AssetReference reference) {
        const std::string_view shown = planning_.claims.index.find(reference);
        const bool is_stale = shown != reference.path && !survey_.position_of(reference.path);
        if (is_stale && may_name_unlisted_file(reference.path, shown)) return reference;
        if (const std::optional<std::size_t> position = survey_.position_of(shown)) {
            const Assignment& assignment = planning_.assignments[*position];
            if (assignment.is_unsettled || !assignment.id) return reference;
            // If the ID and the path name two files, only the author knows which is meant.
            if (!is_stale && assignment.id == reference.id) return reference;
            return {assignment.id, std::string(shown)};
        }
        if (!is_stale) return reference;
        const auto moved = moved_.find(reference.path);
        if (!reference.id && moved != moved_.end()) {
            reference.id = moved->second->id;
            moved->second->needs_references = true;
        }
        const std::string_view owner = index_.path_of(reference.id);
        if (!owner.empty()) reference.path = owner;
        return reference;
    }

    void report_guess(const AssetReference& reference, const Value& value, Locator& locator) {
        if (!guessed_ids_.contains(reference.id)) return;
        const std::string_view shown = planning_.claims.index.find(reference);
        if (shown == reference.path) return;
        survey_.diagnostics.push_back(asset_warning(
            "ambiguous-asset",
            "different files have this ID, and nothing says which of them was " +
                in_backticks(reference.path) + "; it is taken to be " + in_backticks(shown),
            locator.place(value.span())));
    }

    // A deleted asset gets one warning, which lists the files that refer to it.
    void report_reference(const AssetReference& reference, const Value& value, Locator& locator,
                          std::string_view file) {
        if (const auto orphan = orphan_reports_.find(reference.id);
            orphan != orphan_reports_.end()) {
            std::vector<Note>& notes = survey_.diagnostics[orphan->second].notes;
            if (notes.empty() || notes.back().place.file != file) {
                notes.push_back({"this file refers to it", locator.place(value.span())});
            }
        } else if (std::optional<Diagnostic> fault = judge_reference(index_, reference)) {
            // In these cases the file or its folder has been reported, with the cause.
            if (fault->code == "asset-without-id" || fault->code == "contested-id" ||
                survey_.listing.may_hide(reference.path)) {
                return;
            }
            fault->place = locator.place(value.span());
            survey_.diagnostics.push_back(std::move(*fault));
        }
    }

    void plan_document(const ProjectDocument& source) {
        Editor editor(source.document);
        Locator locator = source.document.locator();
        for (const auto& [value_id, target] : source.references) {
            const Value value = source.document.value(value_id);
            const AssetReference wanted = corrected(target);
            write_reference(editor, value, target, wanted);
            report_guess(target, value, locator);
            report_reference(wanted, value, locator, source.document.file());
        }
        const std::optional<std::size_t> own = survey_.position_of(source.path);
        std::optional<std::string> written;
        if (!editor.empty() &&
            !add_edit(AssetChange::Action::update_references, source, editor, written)) {
            return;
        }
        if (!own) return;
        AssetFile& asset = survey_.assets[*own];
        Assignment& assignment = planning_.assignments[*own];
        if (!asset.is_mold() && written) {
            asset.hash = hash_content(source.path, *written);
            assignment.needs_references = true;
        }
        // A mold's ID is a second step, taken once the references in every file have followed.
        if (!asset.is_mold() || assignment.id == asset.recorded.id) return;
        write_mold_id(editor, source.document.root(), assignment.id);
        if (add_edit(AssetChange::Action::set_mold_id, source, editor, written)) {
            planning_.changes.back().edit.needs_references = assignment.needs_references;
        }
    }

    // `written` is the file as the step before left it, if there was one.
    bool add_edit(AssetChange::Action action, const ProjectDocument& source, const Editor& editor,
                  std::optional<std::string>& written) {
        if (!planning_.may_write(source.path)) return false;
        Result<Buffer> text = editor.save();
        if (!planning_.accept(text)) return false;
        const Document& document = source.document;
        if (const std::optional<FormatOptions> options =
                planning_.formatting.options_of(document)) {
            text = formatted_text(text->view(), *options);
        }
        if (!planning_.accept(text)) return false;
        const Result<Buffer> before =
            written ? Buffer::borrow(*written)
                    : encode_text(document.text(), source.encoding, document.file());
        const Result<Buffer> after = encode_text(text->view(), source.encoding, document.file());
        if (!planning_.accept(before) || !planning_.accept(after)) return false;
        FileEdit& edit = planning_.add_change(action, source.path);
        edit.before = before->view();
        edit.after = after->view();
        written = edit.after;
        return true;
    }

    Planning& planning_;
    Survey& survey_;
    const AssetIndex& index_;
    HashMap<std::string, Assignment*> moved_;  // by the path that the asset had
    Map128<AssetId, std::size_t> orphan_reports_;
    AssetIdSet guessed_ids_;
};

}  // namespace

void plan_document_changes(Planning& planning) { DocumentPlanner(planning).run(); }

}  // namespace rondo::detail
