#include "runtime/replay.h"

#include <algorithm>

#include "project/project_state.h"
#include "rondo/detail/quoting.h"
#include "runtime/run_time_layer.h"

namespace rondo::detail::inline scenes {

Result<std::vector<Diagnostic>> Replay::run(std::uint64_t max_memory) {
    meter_.set_limit(max_memory);
    const Result<> done = run_steps();
    if (done) return std::move(warnings_);
    if (!meter_.has_refused()) return done.error();
    return Diagnostic{"too-large", "these changes need more memory than they may take"};
}

Result<> Replay::run_steps() {
    Result<> done = replay_pieces();
    if (done) done = replay_values();
    for (const SceneChanges::Rename& rename : changes_.renamed) {
        if (done) done = replay_name(rename);
    }
    for (const PieceId id : changes_.destroyed) {
        if (!done || destroyed_.contains(id.value)) continue;
        done = warn("a destroyed piece is not found", absence(id));
        if (done) kept_.keep_destroyed(id);
    }
    if (done) world_.content->ids = changes_.ids;
    return done;
}

// What was saved under an old name goes first, since a value under the new name is the later one.
Result<> Replay::replay_values() {
    if (!meter_.charge(changes_.patched.size() * listed_id_cost)) return out_of_memory();
    // A change replaces those inside it, so shorter paths go first.
    std::vector<std::pair<std::size_t, const SceneChanges::Patch*>> patches;
    patches.reserve(changes_.patched.size());
    for (const SceneChanges::Patch& patch : changes_.patched) {
        const Result<Key> key = key_for(patch);
        if (ends_replay(key.error())) return key.error();
        patches.emplace_back(key ? info_of(*key).steps().size() : 0, &patch);
    }
    std::sort(patches.begin(), patches.end(), [](const auto& a, const auto& b) {
        return std::tie(a.second->piece, a.first, a.second) <
               std::tie(b.second->piece, b.first, b.second);
    });
    Result<> done;
    for (const bool has_old_name : {true, false}) {
        if (has_old_name && !world_.content->library->types().has_old_names()) continue;
        for (const SceneChanges::Set& set : changes_.changed) {
            if (done) done = replay_value(set, set.property, has_old_name);
        }
        for (const auto& [steps, patch] : patches) {
            if (done) done = replay_value(*patch, patch->path, has_old_name);
        }
    }
    return done;
}

template <class Change>
Result<> Replay::replay_value(const Change& change, const std::string& name, bool has_old_name) {
    const Piece piece = world_.find(change.piece);
    if (!piece && destroyed_.contains(change.piece.value)) return {};
    const Result<Key> saved = piece ? key_for(change) : absence(change.piece);
    const Result<Key> key = saved ? world_.project->current_path(
                                        *PieceAccess::record(piece).prototype->declared, *saved)
                                  : saved;
    if (ends_replay(key.error())) return key.error();
    if (has_old_name != (key && info_of(*key).property() != info_of(*saved).property())) return {};
    PatchAction action = PatchAction::set;
    if constexpr (requires { change.action; }) action = change.action;
    const Result<> done =
        key ? RunTimeLayer(world_, PieceAccess::number(piece)).replay(*key, action, change.value)
            : key.error();
    if (done) {
        const bool may_have_fields =
            action == PatchAction::set && change.value.form == PropertyValue::Form::ron;
        const Result<> reported = report_undeclared(piece, *info_of(*key).property());
        return reported && may_have_fields ? report_unknown_field(piece, info_of(*key)) : reported;
    }
    if (ends_replay(done.error())) return done;
    Result<> warned = warn("the change to " + in_backticks(name) + " of " +
                               id_and_address(change.piece) + " is not applied",
                           done.error(), name.size() + change.value.text.size());
    if (warned) kept_.keep(change);
    return warned;
}

Result<Key> Replay::key_for(const SceneChanges::Set& set) {
    Key& key = keys_[set.property];
    if (key != Key()) return key;
    if (!meter_.charge(sizeof(KeyInfo) + 256 + set.property.size())) return out_of_memory();
    return key = world_.project->key(set.property);
}

Result<Key> Replay::key_for(const SceneChanges::Patch& patch) {
    if (const auto known = paths_.find(patch.path); known != paths_.end()) return known->second;
    const Result<Key> key = world_.project->keys.path(patch.path);
    if (!key) return key;
    for (const KeyInfo* each = &info_of(*key); each != nullptr; each = each->parent()) {
        if (!meter_.charge(memory_of(*each))) return out_of_memory();
    }
    paths_.emplace(patch.path, *key);
    return key;
}

// The value applies, as it would in a level, but the game probably looks for it by another name.
Result<> Replay::report_undeclared(const Piece& piece, const KeyInfo& property) {
    const auto is_undeclared = [&](const Piece& in) {
        const Prototype& prototype = *PieceAccess::record(in).prototype;
        return prototype.declared->is_declared &&
               declaration_of(prototype, slot_of(prototype, property.key())) == nullptr;
    };
    if (!is_undeclared(piece)) return {};
    if (const Piece old = before_ != nullptr ? before_->find(piece.id()) : Piece();
        old && is_undeclared(old)) {
        return {};
    }
    const PieceType& type = *PieceAccess::record(piece).prototype->declared;
    if (!reported_.insert({&type, &property}).second) return {};
    const std::string_view hint =
        property.path_hint().empty()
            ? ". If it was renamed, list the old name under `was` in project.ron"
            : property.path_hint();
    return warn(
        "the save sets " + in_backticks(property) + " of " + id_and_address(piece.id()),
        {{},
         "the type " + in_backticks(piece.type()) + " has no such property" + std::string(hint)},
        0, "unknown-property");
}

// A struct that was set whole still has the fields of the release that saved it.
Result<> Replay::report_unknown_field(const Piece& piece, const KeyInfo& key) {
    const Record& record = PieceAccess::record(piece);
    const Prototype& prototype = *record.prototype;
    const DeclaredProperty* declared =
        declaration_of(prototype, slot_of(prototype, key.property()->key()));
    const bool has_same_types = before_ != nullptr && &before_->content->library->types() ==
                                                          &world_.content->library->types();
    if (declared == nullptr || has_same_types || reported_.contains({prototype.declared, &key}))
        return {};
    PartType type(declared);
    const Cell value =
        find_part(world_, record, key, &type, &world_.content->container_indexes).cell;
    const std::string unknown = type.unknown_field_in(value);
    if (unknown.empty()) return {};
    reported_.insert({prototype.declared, &key});
    return warn("the save sets " + in_backticks(key) + " of " + id_and_address(piece.id()),
                {{}, unknown}, 0, "unknown-field");
}

Result<> Replay::replay_name(const SceneChanges::Rename& rename) {
    const Piece piece = world_.find(rename.piece);
    if (!piece && destroyed_.contains(rename.piece.value)) return {};
    const Result<> done =
        piece ? world_.rename(PieceAccess::number(piece), rename.name) : absence(rename.piece);
    if (done || ends_replay(done.error())) return done;
    Result<> warned = warn("the piece " + to_string(rename.piece) + " is not renamed", done.error(),
                           rename.name.size());
    if (warned) kept_.keep(rename);
    return warned;
}

// A save knows a piece by its ID. The files know one inside a copy only by its address.
std::string Replay::id_and_address(PieceId id) const {
    const Address address = world_.find(id).address();
    return to_string(id) + (address.size() > 1 ? " (" + to_string(address) + ")" : "");
}

Diagnostic Replay::absence(PieceId id) const {
    return {"missing-piece", kept_.is_hidden(id)
                                 ? "the piece " + to_string(id) + " lies under a destroyed one"
                                 : "there is no piece " + to_string(id)};
}

Result<> Replay::warn(const std::string& what, const Diagnostic& cause, std::size_t kept_text,
                      std::string_view code) {
    const std::string_view file = world_.content->level->source->document.file();
    const std::size_t text = (2 * (what.size() + cause.message.size())) + file.size();
    if (!meter_.charge(warning_cost + text + kept_change_cost + kept_text)) return out_of_memory();
    warnings_.push_back(
        {code, what + ": " + cause.message, {.file = std::string(file)}, {}, Severity::warning});
    return {};
}

bool Replay::ends_replay(const Diagnostic& error) {
    return error.code == out_of_memory().code || error.code == "too-many-pieces";
}

}  // namespace rondo::detail::inline scenes
