#include "naive_resolver.h"

#include <algorithm>
#include <map>

#include "rondo/files.h"

namespace rondo::test {
namespace {

// The leaves of a value, and apart from them the addresses in its Refs.
struct NaiveValue {
    std::string leaves;
    std::vector<Address> refs;
};

// Addresses start at the file that is being expanded, and a mold's root has the empty one.
struct NaivePiece {
    Address address;
    std::optional<Address> parent;
    std::string type;
    std::string name;
    std::map<std::string, NaiveValue> props;
    bool removed = false;
};

using NaivePieces = std::vector<NaivePiece>;

template <class OnRef>
std::string leaves_of(const Value& whole, const OnRef& on_ref) {
    std::string leaves;
    for (const Value value : whole.subtree()) {
        if (value.name() == "Ref") on_ref(value);
        if (value.empty() && value.kind() != Kind::string) (leaves += value.text()) += ",";
    }
    return leaves;
}

Address joined(Address outer, const Address& inner) {
    outer.insert(outer.end(), inner.begin(), inner.end());
    return outer;
}

NaivePiece* find_naively(NaivePieces& pieces, const Address& address) {
    for (NaivePiece& piece : pieces) {
        if (piece.address == address) return &piece;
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
            NaivePiece piece{
                address_in(text["id"], root), {}, text["type"].get_or(std::string()), {}, {}};
            if (text["mold"]) {
                piece = place(text, piece.address, root, pieces);
            } else {
                set_props(piece, types()[piece.type], root);
                piece.props["active"] = {"true,", {}};
            }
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

private:
    [[nodiscard]] Value types() const { return project_.root()["types"]; }

    static Address address_in(const Value& text, const Address& root) {
        const Address address = *parse_address(text.get_or(""));
        return address == root ? Address() : address;
    }

    // Returns the copy itself, and adds the rest to `pieces`.
    NaivePiece place(const Value& text, const Address& copy, const Address& root,
                     NaivePieces& pieces) {
        NaivePieces inner = expand(text["mold"]["path"].get_or(std::string()));
        for (NaivePiece& piece : inner) {
            piece.address = joined(copy, piece.address);
            if (piece.parent) piece.parent = joined(copy, *piece.parent);
            for (auto& [name, value] : piece.props) {
                for (Address& ref : value.refs) ref = joined(copy, ref);
            }
        }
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
    }

    void set_props(NaivePiece& piece, const Value& props, const Address& root) const {
        for (const Field field : props.fields()) {
            const Kind wanted = types()[piece.type][field.name].kind();
            if (wanted != Kind::missing && wanted != Kind::none && wanted != field.value.kind())
                continue;
            NaiveValue value;
            value.leaves = leaves_of(field.value, [&](const Value& ref) {
                value.refs.push_back(address_in(ref[0], root));
            });
            piece.props[std::string(field.name)] = value;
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

std::string describe_naively(FileSystem& files, const std::string& level) {
    NaivePieces pieces;
    list_in_tree_order(NaiveResolver(files).expand(level), std::nullopt, pieces);
    std::string text;
    for (const NaivePiece& piece : pieces) {
        bool is_active = true;
        for (const NaivePiece* at = &piece; at != nullptr;
             at = at->parent ? find_naively(pieces, *at->parent) : nullptr) {
            is_active = is_active && at->props.at("active").leaves == "true,";
        }
        text += heading(resolved_id(piece.address), resolved_id(piece.parent.value_or(Address())),
                        piece.type, piece.name, is_active);
        for (const auto& [name, value] : piece.props) {
            text += " " + name + "=";
            for (const Address& ref : value.refs) {
                text +=
                    to_string(find_naively(pieces, ref) != nullptr ? resolved_id(ref) : PieceId{});
            }
            text += value.leaves;
        }
    }
    return text;
}

std::string describe_scene(const Scene& scene) {
    std::string text;
    for (const Piece piece : scene.pieces()) {
        text +=
            heading(piece.id(), piece.parent().id(), piece.type(), piece.name(), piece.is_active());
        std::vector<Key> keys = piece.keys();
        std::sort(keys.begin(), keys.end(), [](Key a, Key b) { return a.name() < b.name(); });
        for (const Key key : keys) {
            text += " " + std::string(key.name()) + "=";
            const std::string leaves = leaves_of(piece[key].value(), [&](const Value& ref) {
                text += to_string(piece[key].target(ref).id());
            });
            text += leaves;
        }
    }
    return text;
}

}  // namespace rondo::test
