// The law of merging: each change of either side is in the result or in a conflict. So whoever
// takes one side of every conflict has all of that side's changes, in the file and in the scene.
#pragma once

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
        const Result<Merged> result =
            merge(*parse(branches_.base.text), *parse(branches_.ours.text),
                  *parse(branches_.theirs.text));
        merged = *result;
        std::string problem = result ? "" : to_string(result.error());
        if (problem.empty()) problem = find_loss(branches_.ours, branches_.theirs);
        if (problem.empty()) problem = find_loss(branches_.theirs, branches_.ours);
        if (problem.empty()) return {};
        return problem + "\nbase: " + branches_.base.text + "\nours: " + branches_.ours.text +
               "\ntheirs: " + branches_.theirs.text + "\nmerged: " + merged.text;
    }

    Merged merged;

private:
    std::string find_loss(const Branch& side, const Branch& rival) {
        const bool is_ours = &side == &branches_.ours;
        const std::string text = resolve_conflicts(merged.text, [&] { return is_ours; });
        const auto loss = [&](const char* where, const Facts::key_type& key, const Facts& wanted,
                              const Facts& found) {
            return std::string(is_ours ? "taking ours, the " : "taking theirs, the ") + where +
                   " has " + fact_in(found, key) + " and not " + fact_in(wanted, key) + " for " +
                   to_string(key.first) + ' ' + key.second;
        };
        const Facts own = written_facts(side.text);
        const Facts other = written_facts(rival.text);
        const Facts result = written_facts(text);
        const Facts before = written_facts(branches_.base.text);
        for (const Facts::key_type& key : changed_facts(own, result)) {
            const bool is_lost = fact_in(own, key) != fact_in(before, key);
            const bool is_invented = fact_in(result, key) != fact_in(other, key);
            if (is_lost || is_invented) return loss("file", key, own, result);
        }

        const Result<Scene> scene = branches_.load(text);
        if (!scene) return is_left_to_check(scene.error()) ? "" : to_string(scene.error());
        // A resolved ID does not show what is above its piece.
        if (side.has_resolved_ids && rival.has_removed_inherited) return {};
        const Scenes scenes{*branches_.load(branches_.base.text), *branches_.load(side.text),
                            *branches_.load(rival.text)};
        const Facts old_scene = scene_facts(scenes.base);
        const Facts own_scene = scene_facts(scenes.own);
        const Facts new_scene = scene_facts(*scene);
        for (const Facts::key_type& key : changed_facts(old_scene, own_scene)) {
            if (fact_in(own_scene, key) == fact_in(new_scene, key)) continue;
            // That a Ref lost or found its target is a fact about the target.
            if (fact_in(old_scene, key) == "dangling" || fact_in(own_scene, key) == "dangling") {
                continue;
            }
            if (!may_differ(key, scenes, side, rival, own)) {
                return loss("scene", key, own_scene, new_scene);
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
};

}  // namespace rondo::fuzz
