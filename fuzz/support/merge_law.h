// The law of merging: each change of either side is in the result or in a conflict. So whoever
// takes one side of every conflict has all of that side's changes, in the file and in the scene.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "rondo/merge.h"
#include "support/conflict_markers.h"
#include "support/level_branches.h"

namespace rondo::fuzz {

// What is true of each piece, by its ID and a name such as "props.speed". "" says that it exists.
using Facts = std::map<std::pair<PieceId, std::string>, std::string>;

inline std::string fact_in(const Facts& facts, const Facts::key_type& key) {
    const auto found = facts.find(key);
    return found != facts.end() ? found->second : "nothing";
}

// The keys whose facts differ.
inline std::set<Facts::key_type> changed_facts(const Facts& before, const Facts& after) {
    std::set<Facts::key_type> keys;
    for (const Facts* facts : {&before, &after}) {
        for (const auto& [key, value] : *facts) {
            if (fact_in(before, key) != fact_in(after, key)) keys.insert(key);
        }
    }
    return keys;
}

inline Facts written_facts(const std::string& text) {
    Facts facts;
    const Document document = *parse(text);
    for (const Value piece : document.root()["pieces"]) {
        const PieceId id = parse_piece_id(piece["id"].get_or("")).value_or(PieceId{});
        facts[{id, ""}] = "exists";
        const auto add_fields = [&](const std::string& prefix, const Value& fields) {
            for (const auto [name, value] : fields.fields()) {
                if (name != "props" && name != "overrides") {
                    facts[{id, prefix + std::string(name)}] = value.text();
                }
            }
            for (const auto [name, value] : fields["props"].fields()) {
                facts[{id, prefix + "props." + std::string(name)}] = value.text();
            }
        };
        add_fields("", piece);
        for (const auto [key, fields] : piece["overrides"].entries()) {
            add_fields(to_string(parse_address(key.get_or("")).value_or(Address())) + ' ', fields);
        }
    }
    // Only the spelling differs between an address and the ID that it stands for.
    for (auto& [key, value] : facts) {
        const Document parsed = *parse(value);
        const Value written = parsed.root().name() == "Ref" ? parsed.root()[0] : parsed.root();
        const auto address = parse_address(written.get_or(""));
        if (address) value = to_string(resolved_id(*address));
    }
    return facts;
}

inline Facts scene_facts(const Scene& scene) {
    Facts facts;
    for (const Piece piece : scene.pieces()) {
        facts[{piece.id(), ""}] = "exists";
        facts[{piece.id(), "parent"}] = to_string(piece.parent().id());
        facts[{piece.id(), "name"}] = piece.name();
        for (const Key key : piece.keys()) {
            const Property property = piece[key];
            const bool dangles = property.value().name() == "Ref" && !property.target();
            facts[{piece.id(), "props." + std::string(key.name())}] =
                dangles ? "dangling" : property.to_ron();
        }
    }
    return facts;
}

class MergeLaw {
public:
    explicit MergeLaw(Random& random) : branches_(random) {}

    // The first way in which the merge of the two branches breaks the law, or nothing.
    std::string find_violation() {
        const Branch& base = branches_.base;
        const Branch& ours = branches_.ours;
        const Branch& theirs = branches_.theirs;
        std::string problem;
        const auto merge_file = [&](const std::string& a, const std::string& b,
                                    const std::string& c) {
            const Result<Merged> result = merge(*parse(a), *parse(b), *parse(c));
            if (!result) problem = to_string(result.error());
            return *result;
        };
        merged = merge_file(base.text, ours.text, theirs.text);
        for (const auto& [path, text] : base.molds) {
            merged_molds_[path] = merge_file(text, ours.molds.at(path), theirs.molds.at(path)).text;
        }
        if (problem.empty()) problem = find_loss(ours, theirs);
        if (problem.empty()) problem = find_loss(theirs, ours);
        if (problem.empty()) return {};
        return problem + "\nbase: " + base.text + "\nours: " + ours.text +
               "\ntheirs: " + theirs.text + "\nmerged: " + merged.text;
    }

    Merged merged;

private:
    static std::string describe_loss(const std::string& where, const Facts::key_type& key,
                                     const Facts& wanted, const Facts& found) {
        return where + " has " + fact_in(found, key) + " and not " + fact_in(wanted, key) +
               " for " + to_string(key.first) + ' ' + key.second;
    }

    // A fact of `result` that undoes a change of `own`, or that neither side has.
    static std::string find_written_loss(const Facts& before, const Facts& own, const Facts& other,
                                         const Facts& result, const std::string& where) {
        for (const Facts::key_type& key : changed_facts(own, result)) {
            const bool is_lost = fact_in(own, key) != fact_in(before, key);
            const bool is_invented = fact_in(result, key) != fact_in(other, key);
            if (is_lost || is_invented) return describe_loss(where, key, own, result);
        }
        return {};
    }

    std::string find_loss(const Branch& side, const Branch& rival) {
        const Branch& base = branches_.base;
        const bool is_ours = &side == &branches_.ours;
        const std::string taking = is_ours ? "taking ours, " : "taking theirs, ";
        Branch result{resolve_conflicts(merged.text, [&] { return is_ours; })};
        const Facts own = written_facts(side.text);
        std::string loss =
            find_written_loss(written_facts(base.text), own, written_facts(rival.text),
                              written_facts(result.text), taking + "the file");
        for (const auto& [path, text] : merged_molds_) {
            result.molds[path] = resolve_conflicts(text, [&] { return is_ours; });
            loss += find_written_loss(written_facts(base.molds.at(path)),
                                      written_facts(side.molds.at(path)),
                                      written_facts(rival.molds.at(path)),
                                      written_facts(result.molds[path]), taking + path);
        }
        if (!loss.empty()) return loss;

        const Result<Scene> scene = branches_.load(result);
        if (!scene) return is_left_to_check(scene.error()) ? "" : to_string(scene.error());
        // A value that was applied to a mold is a layer beneath what the other side did.
        if (side.molds != base.molds || rival.molds != base.molds) return {};
        // A resolved ID does not show what is above its piece.
        if (side.has_resolved_ids && rival.has_removed_inherited) return {};
        const Scenes scenes{*branches_.load(base), *branches_.load(side), *branches_.load(rival)};
        const Facts old_scene = scene_facts(scenes.base);
        const Facts own_scene = scene_facts(scenes.own);
        const Facts new_scene = scene_facts(*scene);
        for (const Facts::key_type& key : changed_facts(old_scene, own_scene)) {
            if (fact_in(own_scene, key) == fact_in(new_scene, key)) continue;
            // That a Ref lost or found its target is a fact about the target.
            if (fact_in(old_scene, key) == "dangling" || fact_in(own_scene, key) == "dangling") {
                continue;
            }
            // So is a mold's Ref, which a revert has uncovered, to a piece that the rival removed.
            if (fact_in(new_scene, key) == "dangling" && rival.has_removed_inherited &&
                is_target_from_mold(scenes.own, key.first)) {
                continue;
            }
            if (!scene->find(key.first) && is_hidden_by_a_choice(*scene)) continue;
            if (!may_differ(key, scenes, side, rival, own)) {
                return describe_loss(taking + "the scene", key, own_scene, new_scene);
            }
        }
        return {};
    }

    // These are loud, and only the molds could show them: a piece that was unpacked and then moved
    // out of a copy that is kept, and a cycle through a resolved ID.
    [[nodiscard]] bool is_left_to_check(const Diagnostic& error) const {
        return (error.code == "duplicate-id" && !merged.conflicts.empty()) ||
               (error.code == "parent-cycle" && branches_.theirs.has_resolved_ids);
    }

    static bool is_target_from_mold(const Scene& scene, PieceId piece) {
        return !scene.find(piece)[scene.key("target")].value().place().file.starts_with("edited");
    }

    // Whoever takes a removal, against the move of a piece to below it, is left with a warning.
    [[nodiscard]] bool is_hidden_by_a_choice(const Scene& scene) const {
        const auto has = [](const auto& diagnostics, std::string_view code) {
            return std::any_of(diagnostics.begin(), diagnostics.end(),
                               [&](const Diagnostic& each) { return each.code == code; });
        };
        return has(merged.conflicts, "conflict-deleted-and-used") &&
               has(scene.warnings(), "removed-parent");
    }

    struct Scenes {
        Scene base;
        Scene own;
        Scene rival;
    };

    // Whether the rival's changes may rightly show through in this fact of the scene.
    static bool may_differ(const Facts::key_type& key, const Scenes& scenes, const Branch& side,
                           const Branch& rival, const Facts& written) {
        const auto& [id, name] = key;
        const Piece old = scenes.base.find(id);
        const Piece own = scenes.own.find(id);
        // The file's own piece in this address: the piece itself, or the copy that brings it.
        const Address address = (own ? own : old).address();
        const PieceId holder = address.empty() ? id : address.front();
        // That piece was only hidden or shown with one above it, and the rival may move or delete
        // it.
        if (written.contains({holder, ""}) && !scenes.own.find(holder)) return true;
        if (!scenes.base.find(holder) && side.has_restored) return true;
        // A restored piece comes back as the rival has left it.
        if (!old && side.has_restored && (!name.empty() || rival.has_restored)) return true;
        // A new mold is a layer beneath the overrides of both sides.
        return !name.empty() && !scenes.own.find(holder).mold().empty() &&
               !scenes.rival.find(holder).mold().empty() &&
               (side.replaced_copies.contains(holder) || rival.replaced_copies.contains(holder));
    }

    LevelBranches branches_;
    Molds merged_molds_;
};

}  // namespace rondo::fuzz
