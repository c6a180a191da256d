// A game plays at random, on the real scene and on the naive one.
#include <set>

#include "naive_resolver.h"
#include "random_project.h"

namespace rondo::test {
namespace {

class RandomPlay : public RandomProject {
protected:
    void start(unsigned seed) {
        make_project(seed);
        scene = load();
        scene.set_id_generator({seed + 1});
        naive = resolve_naively(files, "cave.level");
        in_files_.clear();
        for (const NaivePiece& piece : naive) in_files_[piece.address] = piece.props;
        mirror_.clear();
    }

    void play() {
        if (naive.empty()) return spawn({});
        const Address address = naive[below(naive.size())].address;
        const Address other = naive[below(naive.size())].address;
        const std::size_t choice = below(24);
        if (choice < 11) return patch(address);
        if (choice < 13) return set_whole(address);
        if (choice < 16) return revert(address);
        if (choice < 19) return reparent(address, one_in(4) ? std::nullopt : std::optional(other));
        if (choice == 19) return spawn(one_in(3) ? std::nullopt : std::optional(other));
        if (choice == 20) return clone(address);
        if (choice == 21) return destroy(address);
        at(address).name = "r" + std::to_string(below(9));
        ASSERT_OK(scene.rename(real(address), at(address).name));
    }

    void expect_queries_to_agree() {
        const auto expect_same = [&](const std::vector<Piece>& found, const auto& matches) {
            std::multiset<PieceId> expected;
            std::multiset<PieceId> ids;
            for (NaivePiece& piece : naive) {
                if (matches(piece)) expected.insert(resolved_id(piece.address));
            }
            for (const Piece& piece : found) ids.insert(piece.id());
            EXPECT_EQ(ids, expected);
        };
        expect_same(scene.of_type("group"),
                    [](NaivePiece& piece) { return piece.type == "group"; });
        for (const char* name : {"odd1", "tags"}) {
            expect_same(scene.with_property(scene.key(name)),
                        [&](NaivePiece& piece) { return piece.props.contains(name); });
        }
        expect_same(scene.with_property(*scene.path("bag.key")), [](NaivePiece& piece) {
            return piece.props.contains("bag") && piece.props["bag"].find("key") != nullptr;
        });
        const std::string mold = mold_path(below(mold_count));
        expect_same(scene.copies_of(mold), [&](NaivePiece& piece) {
            return std::count(piece.molds.begin(), piece.molds.end(), mold) != 0;
        });
    }

    // An engine's own copy of the scene, which it updates only from the recent changes.
    void expect_mirror_to_keep_up() {
        const auto place = [](const Piece& piece) {
            return std::string(piece.name()) + to_string(piece.parent().id()) +
                   (piece.is_active() ? "+" : "-");
        };
        const auto copy_of = [&](const Piece& piece) {
            std::map<std::string, std::string> copy{{"", place(piece)}};
            for (const Key key : piece.keys())
                copy[std::string(key.name())] = without_refs(piece[key]);
            return copy;
        };
        const RecentChanges recent = must(scene.take_recent_changes());
        for (const PieceId id : recent.removed) EXPECT_EQ(mirror_.erase(id), 1U);
        for (const Piece& piece : recent.added)
            EXPECT_TRUE(mirror_.emplace(piece.id(), copy_of(piece)).second);
        for (const Piece& piece : recent.rearranged) mirror_.at(piece.id())[""] = place(piece);
        std::set<std::pair<PieceId, std::string_view>> written;
        for (const auto& [piece, key] : recent.written) {
            EXPECT_TRUE(written.emplace(piece.id(), key.name()).second);
            mirror_.at(piece.id())[std::string(key.name())] = without_refs(piece[key]);
            if (!piece[key]) mirror_.at(piece.id()).erase(std::string(key.name()));
        }
        ASSERT_EQ(mirror_.size(), scene.size());
        for (const Piece piece : scene.pieces()) ASSERT_EQ(mirror_[piece.id()], copy_of(piece));
    }

    // Reading a part by its path gives what lies there in the whole value.
    void expect_parts_to_agree() {
        for (NaivePiece& piece : naive) {
            const std::string path = change({}).path;
            const std::vector<std::string> steps = naive_steps(path);
            const auto property = piece.props.find(steps[0]);
            const NaiveValue* part = property != piece.props.end()
                                         ? property->second.find(std::span(steps).subspan(1))
                                         : nullptr;
            const auto target = [&](const Address& ref) {
                return scene.find(resolved_id(ref)).id();
            };
            const Property read = real(piece.address)[*scene.path(path)];
            ASSERT_EQ(describe_property(read), part != nullptr ? part->describe(target) : "")
                << path;
            if (part != nullptr && part->kind == Kind::floating) {
                ASSERT_EQ(read.get_or(-1.0), std::stod(part->text));
            }
        }
    }

    Scene scene;
    NaivePieces naive;

private:
    // A Ref is written in another way once its target is gone.
    static std::string without_refs(const Property& property) {
        if (!property.value()) return property.to_ron();
        return NaiveValue::of(property.value(), [](const Value&) { return Address(); })
            .describe([](const Address&) { return PieceId(); });
    }

    NaivePiece& at(const Address& address) {
        return *std::find_if(naive.begin(), naive.end(),
                             [&](const NaivePiece& piece) { return piece.address == address; });
    }
    Piece real(const Address& address) const { return scene.find(resolved_id(address)); }
    Addresses targets() const {
        Addresses all;
        for (const NaivePiece& piece : naive) all.push_back(to_string(piece.address));
        return all;
    }
    bool lies_in(const Address& address, const Address& top) {
        return address == top || (at(address).parent && lies_in(*at(address).parent, top));
    }
    static NaiveValue read(const std::string& text) {
        NaiveValue value = NaiveValue::of(parsed(text).root(), [](const Value& ref) {
            return *parse_address(ref[0].get_or(""));
        });
        value.is_set = true;
        return value;
    }
    // Numbers go in each of the forms that a game may have them in.
    PropertyValue given(const std::string& text) {
        const Document document = parsed(text);
        const Value value = document.root();
        if (one_in(5)) return PropertyValue::from_ron(text);
        if (value.kind() == Kind::integer) return value.get_or(0);
        if (value.kind() == Kind::floating) {
            return one_in(2) ? PropertyValue(value.get_or(0.0)) : PropertyValue(value.get_or(0.0F));
        }
        if (value.kind() != Kind::tuple || value.size() != 2) return PropertyValue::from_ron(text);
        return std::array{value[0].get_or(0.0F), value[1].get_or(0.0F)};
    }

    void patch(const Address& address) {
        const auto [action, path, value] = change(targets());
        const std::vector<std::string> all = naive_steps(path);
        const std::span steps = std::span(all).subspan(1);
        NaivePiece& piece = at(address);
        if (steps.empty() && action == PatchAction::set) piece.props[path];
        const auto property = piece.props.find(all[0]);
        const Key key = *scene.path(path);
        bool applies = property != piece.props.end();
        Result<> done;
        if (action == PatchAction::set) {
            applies =
                applies && property->second.set(steps, read(value),
                                                naive_defaults(files, piece.type).props[all[0]]);
            done = scene.set(real(address), key, given(value));
        } else if (action == PatchAction::add) {
            applies = applies && property->second.add(steps, read(value));
            done = scene.add(real(address), key, given(value));
        } else {
            applies = applies && property->second.remove(steps, read(value));
            done = scene.remove(real(address), key, given(value));
        }
        ASSERT_EQ(done.ok(), applies) << path << ": " << to_string(done.error());
        if (applies && action != PatchAction::set) property->second.find(steps)->is_edited = true;
    }

    void set_whole(const Address& address) {
        const auto [name, value] = property(targets());
        if (scene.set(real(address), scene.key(name), given(value)))
            at(address).props[name] = read(value);
    }

    void revert(const Address& address) {
        const std::string path = one_in(2) ? change({}).path : property({}).first;
        const std::vector<std::string> all = naive_steps(path);
        std::map<std::string, NaiveValue>& props = at(address).props;
        std::map<std::string, NaiveValue>& in_files = in_files_[address];
        // The naive scene does not know the order of changes, so it reverts only a plain case.
        for (std::size_t length = 0; length + 1 < all.size(); ++length) {
            const NaiveValue* outer = props.contains(all[0])
                                          ? props[all[0]].find(std::span(all).subspan(1, length))
                                          : nullptr;
            if (outer == nullptr || outer->is_set || outer->is_edited || outer->kind == Kind::list)
                return;
        }
        if (all.size() > 1 && is_clone_.contains(address)) return;
        ASSERT_OK(scene.revert(real(address), *scene.path(path)));
        const std::span steps = std::span(all).subspan(1);
        const NaiveValue* beneath =
            in_files.contains(all[0]) ? in_files[all[0]].find(steps) : nullptr;
        if (beneath != nullptr) {
            props[all[0]].set(steps, *beneath, in_files[all[0]]);
        } else if (steps.empty()) {
            props.erase(path);
        } else {
            std::erase_if(props[all[0]].find(steps.first(steps.size() - 1))->items,
                          [&](const NaiveValue& item) { return item.label == steps.back(); });
        }
    }

    void reparent(const Address& address, const std::optional<Address>& parent) {
        const Result<> done =
            parent ? scene.reparent(real(address), real(*parent)) : scene.unparent(real(address));
        ASSERT_EQ(done.error().code, parent && lies_in(*parent, address) ? "parent-cycle" : "");
        if (!done || at(address).parent == parent) return;
        NaivePiece moved = at(address);
        moved.parent = parent;
        std::erase_if(naive, [&](const NaivePiece& piece) { return piece.address == address; });
        naive.push_back(moved);
    }

    void spawn(const std::optional<Address>& parent) {
        const std::string mold = mold_path(below(mold_count));
        const bool is_by_type = one_in(3);
        const Piece made =
            must(is_by_type ? (parent ? scene.spawn_type("sprite", real(*parent))
                                      : scene.spawn_type("sprite"))
                            : (parent ? scene.spawn(mold, real(*parent)) : scene.spawn(mold)));
        NaivePieces pieces = is_by_type ? NaivePieces{naive_defaults(files, "sprite")}
                                        : resolve_naively(files, mold, {made.id()});
        pieces[0].address = {made.id()};
        pieces[0].parent = parent;
        for (const NaivePiece& piece : pieces) {
            naive.push_back(piece);
            in_files_[piece.address] = piece.props;
            ASSERT_EQ(real(piece.address).address(), piece.address);
        }
    }

    void clone(const Address& address) {
        if (naive.size() > 60) return;
        std::map<PieceId, Address> clones;
        const std::function<void(Piece, Piece)> pair_up = [&](Piece original, Piece made) {
            clones[original.id()] = {made.id()};
            auto child = made.children().begin();
            for (const Piece each : original.children()) pair_up(each, *child++);
        };
        pair_up(real(address), must(scene.clone(real(address))));
        const auto redirect = [&](Address& target) {
            if (clones.contains(resolved_id(target))) target = clones[resolved_id(target)];
        };
        for (NaivePiece piece : NaivePieces(naive)) {
            if (!clones.contains(resolved_id(piece.address))) continue;
            const Address original = piece.address;
            redirect(piece.address);
            if (original != address) redirect(*piece.parent);
            for (auto& [name, value] : piece.props) value.for_each_ref(redirect);
            in_files_[piece.address] = in_files_[original];
            is_clone_.insert(piece.address);
            naive.push_back(piece);
        }
    }

    void destroy(const Address& address) {
        ASSERT_TRUE(scene.destroy(real(address)));
        NaivePieces staying;
        for (const NaivePiece& piece : naive) {
            if (!lies_in(piece.address, address)) staying.push_back(piece);
        }
        naive = staying;
    }

    std::map<Address, std::map<std::string, NaiveValue>> in_files_;
    std::set<Address> is_clone_;
    std::map<PieceId, std::map<std::string, std::string>> mirror_;
};

TEST_F(RandomPlay, AgreesWithTheNaiveSceneThroughSavesAndReloads) {
    const char* wanted = std::getenv("RONDO_SEEDS");
    const unsigned seeds = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 25;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        start(seed);
        for (int step = 0; step < 120; ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            play();
            if (step % 4 != 0) continue;
            const std::string expected = describe_naively(naive);
            ASSERT_EQ(describe_scene(scene), expected);
            expect_parts_to_agree();
            if (step >= 20) expect_queries_to_agree();
            if (step % 8 == 0) expect_mirror_to_keep_up();
            ASSERT_FALSE(HasFailure());
            if (step % 24 != 0) continue;
            Scene restored = load();
            for (const Diagnostic& warning : must(restored.apply(scene.changes()))) {
                ASSERT_TRUE(warning.code.starts_with("unknown-")) << warning.message;
            }
            ASSERT_EQ(describe_scene(restored), expected);
            const SceneUpdate update = must(scene.reload(one_in(2) ? "project.ron" : "m0.mold"));
            ASSERT_EQ(update.added.size() + update.removed.size() + update.changed.size(), 0U);
            ASSERT_EQ(describe_scene(scene), expected);
        }
    }
}

}  // namespace
}  // namespace rondo::test
