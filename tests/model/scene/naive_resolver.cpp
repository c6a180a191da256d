#include "naive_resolver.h"

#include <algorithm>
#include <map>

#include "rondo/files.h"

namespace rondo::test {
namespace {

Address joined(Address outer, const Address& inner) {
    outer.insert(outer.end(), inner.begin(), inner.end());
    return outer;
}

NaivePiece* find_naively(NaivePieces& pieces, const Address& address) {
    for (NaivePiece& piece : pieces) {
        if (resolved_id(piece.address) == resolved_id(address)) return &piece;
    }
    return nullptr;
}

class NaiveResolver {
public:
    explicit NaiveResolver(FileSystem& files)
        : files_(files), project_(*load_document(files, "project.ron")) {}

    NaivePieces expand(const std::string& path) {
        const Document document = *load_document(files_, path);
        const bool is_mold = path.ends_with(".mold");
        Address root;
        for (const Value text : document.root()["pieces"]) {
            if (is_mold && !text["parent"]) root = address_in(text["id"], {});
        }
        NaivePieces pieces;
        NaivePieces own;
        for (const Value text : document.root()["pieces"]) {
            const Address address = address_in(text["id"], root);
            NaivePiece piece = text["mold"] ? place(text, address, root, pieces)
                                            : defaults(text["type"].get_or(std::string()));
            piece.address = address;
            if (text["parent"]) piece.parent = address_in(text["parent"], root);
            take_fields(piece, text, root);
            own.push_back(piece);
        }
        pieces.insert(pieces.end(), own.begin(), own.end());
        for (NaivePiece& piece : pieces) {
            if (!piece.parent || find_naively(pieces, *piece.parent) != nullptr) continue;
            piece.parent = is_mold ? std::optional(Address()) : std::nullopt;
        }
        return pieces;
    }

    [[nodiscard]] NaivePiece defaults(const std::string& type) const {
        NaivePiece piece{.type = type};
        set_props(piece, types()[type], {});
        piece.props["active"] = {Kind::boolean, "true"};
        return piece;
    }

    // The mold's pieces with their addresses inside `copy`.
    NaivePieces expand_in(const std::string& mold, const Address& copy) {
        NaivePieces inner = expand(mold);
        for (NaivePiece& piece : inner) {
            if (piece.address.empty()) piece.molds.insert(piece.molds.begin(), mold);
            piece.address = joined(copy, piece.address);
            if (piece.parent) piece.parent = joined(copy, *piece.parent);
            for (auto& [name, value] : piece.props) {
                value.for_each_ref([&](Address& ref) { ref = joined(copy, ref); });
            }
        }
        return inner;
    }

private:
    [[nodiscard]] Value types() const { return project_.root()["types"]; }

    static Address address_in(const Value& text, const Address& root) {
        const Address address = *parse_address(text.get_or(""));
        return address == root ? Address() : address;
    }

    // Returns the copy itself, and adds the rest to `pieces`.
    NaivePiece place(const Value& text, const Address& copy, const Address& root,
                     NaivePieces& pieces) {
        NaivePieces inner = expand_in(text["mold"]["path"].get_or(std::string()), copy);
        for (const auto [key, fields] : text["overrides"].entries()) {
            NaivePiece* target = find_naively(inner, joined(copy, address_in(key, {})));
            if (target != nullptr) take_fields(*target, fields, root);
        }
        for (const NaivePiece& piece : inner) {
            if (piece.address != copy) pieces.push_back(piece);
        }
        return *find_naively(inner, copy);
    }

    void take_fields(NaivePiece& piece, const Value& fields, const Address& root) const {
        piece.name = fields["name"].get_or(piece.name);
        piece.removed = fields["removed"].get_or(piece.removed);
        set_props(piece, fields["props"], root);
        apply_patch(piece, fields["patch"], root);
    }

    static NaiveValue read(const Value& value, const Address& root) {
        return NaiveValue::of(value, [&](const Value& ref) { return address_in(ref[0], root); });
    }

    void apply_patch(NaivePiece& piece, const Value& patch, const Address& root) const {
        std::vector<std::pair<std::string, Entry>> changes;
        for (std::size_t length = 1; length < 6; ++length) {
            for (const Entry entry : patch["set"].entries()) {
                if (naive_steps(entry.key.get_or("")).size() == length)
                    changes.emplace_back("set", entry);
            }
        }
        for (const char* action : {"remove", "add"}) {
            for (const Entry entry : patch[action].entries()) changes.emplace_back(action, entry);
        }
        for (const auto& [action, entry] : changes) {
            const std::vector<std::string> path = naive_steps(entry.key.get_or(""));
            if (!piece.props.contains(path[0])) continue;
            NaiveValue& property = piece.props[path[0]];
            const std::span steps = std::span(path).subspan(1);
            const NaiveValue value = read(entry.value, root);
            if (action == "set") property.set(steps, value, defaults(piece.type).props[path[0]]);
            for (const NaiveValue& item : value.items) {
                if (action == "remove") property.remove(steps, item);
                if (action == "add") property.add(steps, item);
            }
        }
    }

    void set_props(NaivePiece& piece, const Value& props, const Address& root) const {
        for (const Field field : props.fields()) {
            const Kind wanted = types()[piece.type][field.name].kind();
            if (wanted != Kind::missing && wanted != Kind::none && wanted != field.value.kind())
                continue;
            piece.props[std::string(field.name)] = read(field.value, root);
        }
    }

    FileSystem& files_;
    Document project_;
};

void list_in_tree_order(const NaivePieces& all, const std::optional<Address>& parent,
                        NaivePieces& out) {
    for (const NaivePiece& piece : all) {
        if (piece.parent != parent || piece.removed) continue;
        out.push_back(piece);
        list_in_tree_order(all, piece.address, out);
    }
}

std::string heading(PieceId id, PieceId parent, std::string_view type, std::string_view name,
                    bool is_active) {
    return "\n" + to_string(id) + " " + to_string(parent) + " " + std::string(type) + " " +
           std::string(name) + (is_active ? " on" : " off");
}

}  // namespace

NaivePieces resolve_naively(FileSystem& files, const std::string& path, const Address& copy) {
    NaiveResolver resolver(files);
    NaivePieces pieces;
    list_in_tree_order(copy.empty() ? resolver.expand(path) : resolver.expand_in(path, copy),
                       std::nullopt, pieces);
    return pieces;
}

NaivePiece naive_defaults(FileSystem& files, const std::string& type) {
    return NaiveResolver(files).defaults(type);
}

std::string describe_naively(const NaivePieces& all) {
    NaivePieces pieces;
    list_in_tree_order(all, std::nullopt, pieces);
    const auto target = [&](const Address& ref) {
        return find_naively(pieces, ref) != nullptr ? resolved_id(ref) : PieceId();
    };
    std::string text;
    for (const NaivePiece& piece : pieces) {
        bool is_active = true;
        for (const NaivePiece* at = &piece; at != nullptr;
             at = at->parent ? find_naively(pieces, *at->parent) : nullptr) {
            is_active = is_active && at->props.at("active").text == "true";
        }
        text += heading(resolved_id(piece.address), resolved_id(piece.parent.value_or(Address())),
                        piece.type, piece.name, is_active);
        for (const auto& [name, value] : piece.props)
            text += " " + name + "=" + value.describe(target);
    }
    return text;
}

std::string describe_property(const Property& property) {
    if (!property.value())
        return property ? NaiveValue::of(parse(property.to_ron())->root(), {}).describe({}) : "";
    const auto read_ref = [&](const Value& ref) { return Address{property.target(ref).id()}; };
    return NaiveValue::of(property.value(), read_ref).describe([](const Address& id) {
        return id[0];
    });
}

std::string describe_scene(const Scene& scene) {
    std::string text;
    for (const Piece piece : scene.pieces()) {
        text +=
            heading(piece.id(), piece.parent().id(), piece.type(), piece.name(), piece.is_active());
        std::vector<Key> keys = piece.keys();
        std::sort(keys.begin(), keys.end(), [](Key a, Key b) { return a.name() < b.name(); });
        for (const Key key : keys)
            text += " " + std::string(key.name()) + "=" + describe_property(piece[key]);
    }
    return text;
}

}  // namespace rondo::test
