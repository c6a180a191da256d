// What may be typed at the cursor.
#include <algorithm>

#include "lsp/features/completion_list.h"
#include "lsp/features/features.h"
#include "lsp/meaning/context.h"
#include "rondo/path.h"

namespace rondo::lsp {
namespace {

// Without the zeros that pad each ID.
std::string short_address(const Address& address) {
    std::string text;
    for (const PieceId step : address) {
        const std::string digits = to_string(step);
        text += (text.empty() ? "" : "/") + digits.substr(digits.find_first_not_of('0'));
    }
    return text;
}

class Completer {
public:
    Completer(const Request& request, const Typing& typing)
        : document_(request.document),
          typing_(typing),
          context_(request.workspace, request.document, typing.steps),
          list_(request.document, typing, request.offset) {}

    Json run() {
        if (typing_.may_be_field) add_fields();
        if (typing_.may_be_field && typing_.has_colon) return list_.take();
        switch (context_.spot.role) {
            case LevelSpot::Role::type:
                for (const TypeDescription& type : context_.levels.project().types())
                    list_.add_string({std::string(type.name), ItemKind::type});
                break;
            case LevelSpot::Role::address:
                add_addresses();
                break;
            case LevelSpot::Role::override_key:
                add_pieces_inside({&document_, context_.spot.piece}, "");
                break;
            case LevelSpot::Role::patch_path:
                add_patch_paths();
                break;
            case LevelSpot::Role::id:
                if (typing_.word.empty())
                    list_.add_string(
                        {.label = to_string(IdGenerator().next()), .detail = "a fresh ID"});
                break;
            default:
                add_values();
        }
        return list_.take();
    }

private:
    [[nodiscard]] Step last_step() const {
        return typing_.steps.empty() ? Step() : typing_.steps.back();
    }

    void add_fields() {
        std::set<std::string_view> written;
        for (const SyntaxNode item : children_of(last_step().container)) {
            if (item.field_span() != typing_.word) written.insert(item.field_name());
        }
        for (const Member& field : context_.fields) {
            const auto is_written = [&](std::string_view name) { return written.contains(name); };
            if (is_written(field.name) ||
                std::any_of(field.was.begin(), field.was.end(), is_written))
                continue;
            list_.add({std::string(field.name), ItemKind::field,
                       spelt_name(field.name) + (typing_.has_colon ? "" : ": "),
                       describe_type(field), field.doc});
        }
    }

    void add_patch_paths() {
        for (const PropertyPart& part : context_.parts()) {
            const Member& member = part.members.front();
            const auto can_be = [&](Kind kind, SchemaKind schema) {
                return member.example.unwrapped().kind() == kind || member.type.kind() == schema;
            };
            const std::string_view action = context_.spot.patch_action;
            if (action == "set" || can_be(Kind::list, SchemaKind::list) ||
                (action == "remove" && can_be(Kind::map, SchemaKind::map)))
                list_.add_string(
                    {part.path, ItemKind::field, {}, describe_type(member), member.doc});
        }
    }

    void add_address(std::string address, std::string_view name, std::string_view type) {
        if (!list_.wants(address, name)) return;
        list_.add_string({.label = std::move(address),
                          .kind = ItemKind::reference,
                          .detail = name.empty()
                                        ? std::string(type)
                                        : std::string(name) + " (" + std::string(type) + ")",
                          .other_name = std::string(name)});
    }

    void add_pieces_inside(const WrittenPiece& copy, const std::string& prefix) {
        for (const Piece piece : context_.levels.scene_of_mold(copy).pieces()) {
            if (piece.parent())
                add_address(prefix + short_address(piece.address()), piece.name(), piece.type());
        }
    }

    void add_addresses() {
        const bool is_parent = last_step().container.name() != "Ref";
        for (const SyntaxNode node : Levels::pieces_of(document_)) {
            if (list_.is_full()) return;
            const WrittenPiece piece{&document_, node};
            const std::string id = piece.string_field("id");
            if (id.empty() || (is_parent && node.id() == context_.spot.piece.id())) continue;
            const std::string name = piece.string_field("name");
            if (!field_of(node, "mold")) {
                add_address(id, name, piece.string_field("type"));
                continue;
            }
            const Scene& mold = context_.levels.scene_of_mold(piece);
            const Piece root = mold.size() != 0 ? *mold.roots().begin() : Piece();
            add_address(id, name.empty() ? root.name() : name, root.type());
            add_pieces_inside(piece, Levels::is_root(piece) ? "" : id + "/");
        }
    }

    // `reference` is the one whose path is being typed, or null for a whole new one.
    void add_assets(SyntaxNode reference, bool only_molds) {
        const Result<std::shared_ptr<const AssetIndex>> assets = context_.levels.project().assets();
        if (!assets) return;
        const std::string own = context_.levels.path_in_project(document_);
        for (const auto& [path, id] : (*assets)->entries()) {
            if ((only_molds && path::extension(path) != ".mold") || path == own ||
                !list_.wants(path))
                continue;
            const std::string digits = id ? to_string(id) : "";
            CompletionItem item{.label = path, .kind = ItemKind::file, .detail = digits};
            if (!reference) {
                item.text = "(id: " + quoted(digits) + ", path: " + quoted(path) + ")";
                list_.add(std::move(item));
                continue;
            }
            const SyntaxNode old = field_of(reference, "id");
            const std::uint32_t start = after_opening_bracket(document_.tree(), reference);
            item.other_edit = old ? document_.edit(old.span(), quoted(digits))
                                  : document_.edit({start, start}, "id: " + quoted(digits) + ", ");
            list_.add_string(std::move(item));
        }
    }

    void add_values_of(const Member& form) {
        const Value example = form.example;
        // A default of `None` takes anything, and mostly stands for an asset or a piece.
        const bool is_open = !form.type && example.kind() == Kind::none;
        if (form.field != nullptr && !form.field->tag.empty())
            list_.add_string({std::string(form.field->tag)});
        if (form.type.kind() == SchemaKind::boolean || example.kind() == Kind::boolean) {
            for (const char* word : {"true", "false"}) list_.add({word, ItemKind::keyword});
        }
        if (form.type.kind() == SchemaKind::option || is_open || example.kind() == Kind::some) {
            for (const char* word : {"None", "Some"}) list_.add({word, ItemKind::keyword});
        }
        for (const SchemaVariant& variant :
             form.type.is_untagged() ? std::span<const SchemaVariant>() : form.type.variants()) {
            list_.add({std::string(variant.name), ItemKind::variant, spelt_name(variant.name),
                       variant.content ? describe_type({.type = variant.content}) : "",
                       variant.doc});
        }
        if (!example.name().empty())
            list_.add({std::string(example.name()), ItemKind::variant, spelt_name(example.name())});
        if (form.type.kind() == SchemaKind::reference || is_open)
            list_.add({"Ref", ItemKind::variant});
        if (form.type.kind() == SchemaKind::asset || is_open ||
            is_asset_reference(example.unwrapped()))
            add_assets({}, form.name == "mold");
    }

    void add_values() {
        const Step step = last_step();
        if (const SyntaxNode reference =
                step.field == "path" ? asset_reference_around(step.container) : SyntaxNode()) {
            const bool is_mold =
                context_.spot.piece && field_of(context_.spot.piece, "mold").id() == reference.id();
            return add_assets(reference, is_mold);
        }
        for (const Member& form : forms_of(context_.values, context_.extensions))
            add_values_of(form);
    }

    TextDocument& document_;
    const Typing& typing_;
    Context context_;
    CompletionList list_;
};

}  // namespace

Result<Json> complete(const Request& request) {
    const std::optional<Typing> typing = typing_at(request.document.tree(), request.offset);
    return typing ? Completer(request, *typing).run() : Json();
}

}  // namespace rondo::lsp
