// A project that people copy, edit and move files in, with the laws that every scan of it must
// keep:
//
// - Each reference shows the content that it showed before, or that file's later edit. Where the
//   disk cannot tell what happened, the scan warns.
// - The scan changes no answer of the index, wherever it is stopped.
// - Afterwards no ID is shared, every file is still formatted, and a second scan changes nothing.
//
// A file's content is a number. Levels, molds and `.ron` files also have a list of references.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "rondo/asset_index.h"
#include "rondo/asset_scan.h"
#include "support/asset_disk.h"

namespace rondo::fuzz {

class AssetHistory {
public:
    static constexpr std::size_t bytes_per_operation = 3;

    // Runs the operations and a last scan. Returns the law that was broken and how, or nothing.
    std::string run(std::span<const std::uint8_t> operations) {
        create_at("a.level", 0);
        create_at("bb/hero.png", 1);
        refer(files_.size() - 1, 0);
        scan(0);
        for (; operations.size() >= bytes_per_operation && problem_.empty();
             operations = operations.subspan(bytes_per_operation)) {
            apply(operations[0], operations[1], operations[2]);
        }
        if (problem_.empty()) scan(0);
        return problem_.empty() ? "" : problem_ + ", after\n" + log_;
    }

    AssetDisk disk;
    std::size_t references_kept = 0;  // across a move or a copy
    std::size_t references_undecidable = 0;

private:
    struct Expectation {
        std::size_t file = none;
        std::size_t first_version = 0;
    };

    // The flags tell what has happened since the last scan.
    struct File {
        std::string path;  // empty once it is deleted
        std::vector<unsigned> versions;
        std::vector<Expectation> uses{};
        std::string meta_left_at{};
        bool is_edited = false;
        bool is_under_other_meta = false;
        std::set<AssetId> named_with{};  // the IDs in the references that have its path
        bool is_misnamed = false;        // one of those references was not meant for it
    };

    static constexpr std::size_t none = SIZE_MAX;
    static constexpr std::size_t most_files = 16;
    static constexpr std::array<const char*, 4> folders{"", "a/", "bb/",
                                                        "a_name_that_breaks_a_line/"};
    static constexpr std::array<const char*, 6> names{"x", "y", "Y", "orc", "hero", "goblin"};

    void apply(unsigned operation, unsigned which, unsigned how) {
        // The hard cases are several things done to one file between two scans.
        if (which < 128 || files_[chosen_].path.empty()) {
            chosen_ = std::next(by_path_.begin(), which % count())->second;
        }
        const std::size_t file = chosen_;
        const std::string to = std::string(folders[how % 4]) + names[how / 4 % 6] +
                               std::string(path::extension(files_[file].path));
        constexpr std::array<const char*, 4> extensions{".png", ".png", ".ron", ".mold"};
        switch (operation % 16) {
            case 0:
            case 1: {
                const std::string stem = to.substr(0, to.rfind('.'));
                return create_at(stem + extensions[which % 4], which / 4 % 4);
            }
            case 2:
                if (!has_room_at(to)) return;
                copy(file, to, true);
                return edit(files_.size() - 1, ++last_content_);
            case 3:
                return edit(file, how < 64 ? how % 4 : ++last_content_);
            case 4:
            case 5:
                return move(file, to, operation % 16 == 4);
            case 6:
            case 7:
                return copy(file, to, operation % 16 == 6);
            case 8:
                return copy_folder(folders[1 + which % 3], folders[how % 4]);
            case 9:
            case 10:
                return refer(file, how);
            case 11:
                return how < 128 ? refer(file, how) : mistype_reference(file, how);
            case 12:
                return how < 128 ? edit(file, ++last_content_) : remove(file, how % 4);
            default:
                return scan(how);
        }
    }

    [[nodiscard]] unsigned count() const { return static_cast<unsigned>(by_path_.size()); }
    [[nodiscard]] bool has_room_at(const std::string& path) const {
        return !by_path_.contains(path) && by_path_.size() < most_files;
    }

    void place(std::size_t file, const std::string& path, const std::string& meta) {
        files_[file].path = path;
        by_path_[path] = file;
        if (!meta.empty()) return disk.put(path + ".meta", meta);
        files_[file].is_under_other_meta |= disk.has(path + ".meta");
    }

    void create_at(const std::string& path, unsigned content) {
        if (!has_room_at(path)) return;
        log_ += "create " + path + " as " + std::to_string(content) + "\n";
        disk.create(path, content);
        files_.push_back({.path = path, .versions = {content}, .is_edited = true});
        place(files_.size() - 1, path, "");
    }

    void edit(std::size_t file, unsigned content) {
        log_ += "edit " + files_[file].path + " to " + std::to_string(content) + "\n";
        disk.set_content(files_[file].path, content);
        files_[file].versions.push_back(content);
        files_[file].is_edited = true;
    }

    void move(std::size_t file, const std::string& to, bool with_meta) {
        if (by_path_.contains(to)) return;
        const std::string from = files_[file].path;
        log_ += "move " + from + " to " + to + (with_meta ? " with its .meta\n" : "\n");
        if (!with_meta && files_[file].meta_left_at.empty()) files_[file].meta_left_at = from;
        disk.put(to, disk.take(from));
        by_path_.erase(from);
        place(file, to, with_meta ? disk.take(from + ".meta") : "");
    }

    void copy(std::size_t file, const std::string& to, bool with_meta) {
        if (!has_room_at(to)) return;
        const std::string from = files_[file].path;
        log_ += "copy " + from + " to " + to + (with_meta ? " with its .meta\n" : "\n");
        disk.put(to, disk.get(from));
        files_.push_back(File(files_[file]));
        if (!with_meta) files_.back().meta_left_at = from;
        place(files_.size() - 1, to, with_meta ? disk.get(from + ".meta") : "");
    }

    void copy_folder(const std::string& from, const std::string& to) {
        for (const auto& [path, file] : std::map(by_path_)) {
            if (path.starts_with(from)) copy(file, to + path.substr(from.size()), true);
        }
    }

    void remove(std::size_t file, unsigned what) {
        const std::string path = files_[file].path;
        if (path.ends_with(".level")) return;
        log_ += "delete " + path + (what == 0 ? "\n" : what == 1 ? " and its .meta\n" : ".meta\n");
        if (what != 0) disk.take(path + ".meta");
        if (what > 1) {
            if (files_[file].meta_left_at.empty()) files_[file].meta_left_at = path;
            return;
        }
        disk.take(path);
        by_path_.erase(path);
        files_[file].path.clear();
    }

    void add_reference(unsigned choice, const AssetReference& reference, Expectation expected) {
        std::vector<std::size_t> documents;
        for (const auto& [path, file] : by_path_) {
            if (!path.ends_with(".png")) documents.push_back(file);
            if (path.ends_with(".level")) documents.insert(documents.end(), 3, file);
        }
        const std::size_t from = documents[choice % documents.size()];
        if (files_[from].uses.size() == 12) return;
        log_ += "refer to " + reference.path + " by " + to_string(reference.id) + ", and ";
        edit(from, ++last_content_);
        disk.add_reference(files_[from].path, reference);
        files_[from].uses.push_back(expected);
    }

    // As an editor would write it, or with an empty ID, as a person would.
    void refer(std::size_t file, unsigned how) {
        const std::string path = files_[file].path;
        if (path.ends_with(".level")) return;
        const AssetId id = how % 4 == 0 ? AssetId{} : disk.index().id_of(path);
        add_reference(how / 4, {id, path}, {file, files_[file].versions.size() - 1});
    }

    // It means no file in particular, until a scan has found it one.
    void mistype_reference(std::size_t file, unsigned how) {
        const std::string other = std::next(by_path_.begin(), how / 4 % count())->first;
        const AssetId id = how % 2 == 0 ? AssetId{1, how % 4} : disk.index().id_of(other);
        add_reference(0, {id, files_[file].path}, {});
    }

    void fail(const std::string& law) {
        if (problem_.empty()) problem_ = law;
    }

    void scan(unsigned stop) {
        log_ += "scan\n";
        const AssetDisk::Files before = disk.files();
        const AssetDisk::Shown shown_before = disk.shown();
        const ScanPlan plan = disk.plan();
        for (const Diagnostic& warning : plan.diagnostics) log_ += "  " + to_string(warning);
        if (!disk.apply(plan, SIZE_MAX)) fail("a change failed");
        const AssetDisk::Shown shown = disk.shown();
        require_same(shown_before, shown, "the scan");
        if (!disk.plan().changes.empty()) fail("a second scan changes something");
        for (const Diagnostic& problem : disk.problems()) fail(to_string(problem));
        if (const std::string file = disk.unformatted_file(); !file.empty()) {
            fail(file + " is not formatted");
        }
        if (!plan.changes.empty()) check_stopped_scan(before, plan, stop, shown_before);

        note_named_files(shown_before);
        for (const auto& [path, file] : by_path_) {
            for (std::size_t n = 0; n < files_[file].uses.size(); ++n) {
                check_reference(files_[file].uses[n], shown_before.at(path)[n].reference,
                                shown.at(path)[n].file, before, plan);
            }
        }
        for (const auto& [path, file] : by_path_) start_afresh(files_[file], shown);
    }

    void note_named_files(const AssetDisk::Shown& shown) {
        for (const auto& [path, file] : by_path_) {
            for (std::size_t n = 0; n < files_[file].uses.size(); ++n) {
                const AssetReference& reference = shown.at(path)[n].reference;
                const auto named = by_path_.find(reference.path);
                if (!reference.id || named == by_path_.end()) continue;
                files_[named->second].named_with.insert(reference.id);
                files_[named->second].is_misnamed |= files_[file].uses[n].file != named->second;
            }
        }
    }

    void start_afresh(File& file, const AssetDisk::Shown& shown) {
        file.meta_left_at.clear();
        file.named_with.clear();
        file.is_edited = file.is_under_other_meta = file.is_misnamed = false;
        for (std::size_t n = 0; n < file.uses.size(); ++n) {
            const auto target = by_path_.find(shown.at(file.path)[n].file);
            file.uses[n] = {};
            if (target == by_path_.end()) continue;
            file.uses[n] = {target->second, files_[target->second].versions.size() - 1};
        }
    }

    void require_same(const AssetDisk::Shown& before, const AssetDisk::Shown& after,
                      const std::string& cause) {
        for (const auto& [document, uses] : before) {
            for (std::size_t n = 0; n < uses.size(); ++n) {
                const std::string& was = uses[n].file;
                const std::string& now = after.at(document)[n].file;
                if (was.empty() || (!now.empty() && content_at(now) == content_at(was))) continue;
                fail(
                    std::string(cause).append(" turned ").append(was).append(" into ").append(now));
            }
        }
    }

    [[nodiscard]] unsigned content_at(const std::string& path) const {
        return files_[by_path_.at(path)].versions.back();
    }

    void check_stopped_scan(const AssetDisk::Files& before, const ScanPlan& plan, unsigned stop,
                            const AssetDisk::Shown& shown_before) {
        const std::size_t steps = stop % plan.changes.size();
        bool ids_may_differ = has_interchangeable_files(plan);
        for (const AssetChange& change : std::span(plan.changes).first(steps)) {
            // Until its `.meta` has followed, a rewritten `.ron` file looks as if it was edited.
            if (change.path.ends_with(".ron")) return;
            // A mold's first ID comes from its text, whose lines a longer reference may break.
            ids_may_differ |=
                change.path.ends_with(".mold") && !AssetDisk::id_at(before, change.path);
        }
        const std::string cause = "stopping after " + std::to_string(steps) + " changes";
        AssetDisk stopped(before);
        stopped.apply(plan, steps);
        require_same(shown_before, stopped.shown(), cause);
        if (!stopped.apply(stopped.plan(), SIZE_MAX)) fail(cause + " made a change fail");
        require_same(shown_before, stopped.shown(), cause + " and going on");
        if (!ids_may_differ && stopped.files() != disk.files()) {
            fail(cause + " and going on gave other files");
        }
    }

    // Among these, which file ends with which ID, and which orphaned `.meta` is left over, may
    // depend on where a scan was stopped.
    static bool has_interchangeable_files(const ScanPlan& plan) {
        const auto moves = std::count_if(plan.changes.begin(), plan.changes.end(),
                                         [](const auto& c) { return !c.moved_from.empty(); });
        std::size_t losers = 0;
        for (const Diagnostic& warning : plan.diagnostics) {
            if (warning.code == "ambiguous-asset") return true;
            if (warning.code != "contested-id") continue;
            if (++losers > 1 || moves > 0 || !warning.place.file.ends_with(".png")) return true;
        }
        return false;
    }

    void check_reference(const Expectation& expected, const AssetReference& reference,
                         const std::string& shown, const AssetDisk::Files& before,
                         const ScanPlan& plan) {
        if (expected.file == none || files_[expected.file].path.empty()) return;
        const File& meant = files_[expected.file];
        const bool has_moved = meant.path != reference.path;
        const std::size_t claimants = AssetDisk::count_claims(before, reference.id);
        const auto allowed = std::span(meant.versions).subspan(expected.first_version);
        if (!shown.empty() && std::count(allowed.begin(), allowed.end(), content_at(shown)) != 0) {
            references_kept += has_moved || claimants > 1 ? 1 : 0;
            return;
        }
        ++references_undecidable;
        const bool is_mold = meant.path.ends_with(".mold");
        const bool is_without_id =
            !reference.id || AssetDisk::id_at(before, meant.path) != reference.id;
        const bool is_unrecognisable = meant.is_edited || meant.is_under_other_meta || is_mold;
        const bool is_replaced =
            (has_moved && by_path_.contains(reference.path)) ||
            (meant.meta_left_at != meant.path && by_path_.contains(meant.meta_left_at));
        // Another file stands where it stood, and nothing is left of it: that is an edit in place.
        if (is_replaced &&
            (!reference.id || (is_without_id && (is_unrecognisable || claimants == 0)))) {
            return;
        }

        // It was edited and left its `.meta`, and another file has its old content, the only
        // `.meta` with its ID, or a reference with that ID. That is how a move looks, or a path
        // that was corrected by hand.
        const AssetId old_id =
            reference.id ? reference.id : AssetDisk::id_at(before, reference.path);
        if (is_without_id && is_unrecognisable && !shown.empty() &&
            (files_[by_path_.at(shown)].named_with.contains(old_id) ||
             (claimants == 1 && AssetDisk::id_at(before, shown) == old_id) ||
             std::count(meant.versions.begin(), meant.versions.end(), content_at(shown)) != 0)) {
            return;
        }

        const bool is_undecidable =
            (is_without_id &&
             (is_unrecognisable || is_replaced || meant.is_misnamed || !reference.id ||
              !AssetDisk::has_sole_orphan(before, reference.id))) ||
            (has_moved && claimants > 1 && (is_unrecognisable || is_replaced));
        const std::string outcome = "a reference to " + meant.path + " shows `" + shown + "`";
        if (!is_undecidable) return fail(outcome);
        const auto warns_of_it = [&](const Diagnostic& warning) {
            const std::string text = warning.place.file + warning.message + warning.place.excerpt;
            const auto has = [&](const std::string& part) {
                return !part.empty() && text.find(part) != std::string::npos;
            };
            return warning.code != "copied-asset" &&
                   (has(meant.path) || has(meant.meta_left_at) || has(reference.path) ||
                    has(shown) || (shown.empty() && !warning.notes.empty()));
        };
        if (std::none_of(plan.diagnostics.begin(), plan.diagnostics.end(), warns_of_it)) {
            fail(outcome + " with no warning");
        }
    }

    std::vector<File> files_;
    std::map<std::string, std::size_t> by_path_;
    std::size_t chosen_ = 1;
    unsigned last_content_ = 10;
    std::string log_;
    std::string problem_;
};

}  // namespace rondo::fuzz
