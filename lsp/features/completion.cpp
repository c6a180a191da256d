// What may be typed at the cursor.
#include <algorithm>

#include "lsp/features/completion_list.h"
#include "lsp/features/features.h"
#include "lsp/meaning/context.h"
#include "lsp/meaning/open_brackets.h"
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

// A default of `None` takes anything, and mostly stands for an asset or a piece.
bool is_open(const Member& form) { return !form.type && form.example.kind() == Kind::none; }

bool may_be_asset(const Member& form) {
    return form.type.kind() == SchemaKind::asset || is_open(form) ||
           is_asset_reference(form.example.unwrapped());
}

class Completer {
    using Priority = CompletionList::Priority;

public:
    Completer(const Request& request, TextDocument& document, std::span<const ItemRun> left_out,
              const Typing& typing)
        : whole_(request.document.lines()),
          left_out_(left_out),
          document_(document),
          typing_(typing),
          context_(request.workspace, document, typing.steps),
          list_(document, typing, request.offset) {}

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
                add_pieces_inside(context_.levels.scene_of_mold({&document_, context_.spot.piece}),
                                  "");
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
        // A piece has a type or else a mold.
        const bool is_piece =
            context_.spot.piece && context_.spot.piece.id() == last_step().container.id();
        if (is_piece && written.contains("type")) written.insert({"mold", "overrides"});
        if (is_piece && written.contains("mold")) written.insert("type");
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

    void add_address(std::string_view address, std::string_view name, std::string_view type,
                     Priority priority) {
        const std::size_t rank = list_.rank_of(address, name, priority);
        if (rank == CompletionList::unwanted) return;
        list_.add_string(
            {.label = std::string(address) + (name.empty() ? "" : " ") + std::string(name),
             .kind = ItemKind::reference,
             .text = std::string(address),
             .detail = std::string(type),
             .rank = rank});
    }

    void add_pieces_inside(const Scene& mold, const std::string& prefix) {
        for (const Piece piece : mold.pieces()) {
            if (!list_.has_room_for_low_priority()) return;
            if (piece.parent())
                add_address(prefix + short_address(piece.address()), piece.name(), piece.type(),
                            Priority::low);
        }
    }

    // `mold` is empty unless the piece is a copy.
    void add_own_piece(std::string_view id, std::string_view name, std::string_view type,
                       const Scene& mold, bool is_root) {
        if (id.empty()) return;
        const Piece root = root_of(mold);
        add_address(id, name.empty() ? root.name() : name, root ? root.type() : type,
                    Priority::usual);
        if (root) add_pieces_inside(mold, is_root ? "" : std::string(id) + "/");
    }

    void add_addresses() {
        const bool is_parent = last_step().container.name() != "Ref";
        Levels& levels = context_.levels;
        for (const SyntaxNode node : Levels::pieces_of(document_)) {
            const WrittenPiece piece{&document_, node};
            if (is_parent && node.id() == context_.spot.piece.id()) continue;
            add_own_piece(piece.string_field("id"), piece.string_field("name"),
                          piece.string_field("type"), levels.scene_of_mold(piece),
                          Levels::is_root(piece));
        }
        const bool is_mold = reports::is_mold(document_.path);
        for (const ItemRun& run : left_out_) {
            const Result<Document> pieces = parse_run(whole_, run);
            for (const Value piece : pieces->root()) {
                const auto text = [&](std::string_view field) {
                    return piece[field].unwrapped().get_or("");
                };
                const Value mold = piece["mold"].unwrapped();
                add_own_piece(text("id"), text("name"), text("type"),
                              levels.scene_of(
                                  levels.target_of(mold["id"].get_or(""), mold["path"].get_or(""))),
                              is_mold && text("parent").empty());
            }
        }
    }

    // `brackets` are those of a reference that has been begun, or null for a whole new one.
    void add_assets(SyntaxNode brackets, bool only_molds) {
        const Result<std::shared_ptr<const AssetIndex>> assets = context_.levels.project().assets();
        if (!assets) return;
        const std::string own = context_.levels.path_in_project(document_);
        for (const auto& [path, id] : (*assets)->entries()) {
            if ((only_molds && !reports::is_mold(path)) || path == own) continue;
            const std::size_t rank = list_.rank_of(
                path, path::name(path), reports::is_mold(path) ? Priority::low : Priority::usual);
            if (rank == CompletionList::unwanted) continue;
            const std::string digits = id ? to_string(id) : "";
            CompletionItem item{
                .label = path, .kind = ItemKind::file, .detail = digits, .rank = rank};
            if (!field_of(brackets, "path")) {
                const std::string fields = "id: " + quoted(digits) + ", path: " + quoted(path);
                item.text = brackets ? fields : "(" + fields + ")";
                list_.add(std::move(item));
                continue;
            }
            const SyntaxNode old = field_of(brackets, "id");
            const std::uint32_t start = after_opening_bracket(document_.tree(), brackets);
            item.other_edit = old ? document_.edit(old.span(), quoted(digits))
                                  : document_.edit({start, start}, "id: " + quoted(digits) + ", ");
            list_.add_string(std::move(item));
        }
    }

    void add_values_of(const Member& form) {
        const Value example = form.example;
        if (form.field != nullptr && !form.field->tag.empty())
            list_.add_string({std::string(form.field->tag)});
        if (form.type.kind() == SchemaKind::boolean || example.kind() == Kind::boolean) {
            for (const char* word : {"true", "false"}) list_.add({word, ItemKind::keyword});
        }
        if (form.type.kind() == SchemaKind::option || is_open(form) ||
            example.kind() == Kind::some) {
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
        if (form.type.kind() == SchemaKind::reference || is_open(form))
            list_.add({"Ref", ItemKind::variant});
        if (may_be_asset(form)) add_assets({}, form.name == "mold");
    }

    void add_values() {
        const Step step = last_step();
        const SyntaxNode container = step.container;
        const Members outer = forms_of(context_.containers, context_.extensions);
        const bool expects_asset = std::any_of(outer.begin(), outer.end(), may_be_asset);
        const bool is_path = step.field == "path" && asset_reference_around(container) &&
                             (expects_asset || field_of(container, "id"));
        const bool is_begun = expects_asset && typing_.may_be_field && container.name().empty() &&
                              !is_some(container) && container.kind() != Kind::structure;
        if (is_path || is_begun)
            return add_assets(container, !outer.empty() && outer.front().name == "mold");
        for (const Member& form : forms_of(context_.values, context_.extensions))
            add_values_of(form);
    }

    const Lines& whole_;
    std::span<const ItemRun> left_out_;  // the pieces that `document_` lacks
    TextDocument& document_;
    const Typing& typing_;
    Context context_;
    CompletionList list_;
};

}  // namespace

Result<Json> complete(const Request& request) {
    TextDocument& written = request.document.abridged_around(request.offset);
    std::vector<ItemRun> other_pieces = written.left_out();
    std::erase_if(other_pieces, [&](const ItemRun& run) {
        return written.tree().node_at(run.span.begin).field_name() != "pieces";
    });
    std::optional<TextDocument> mended;
    if (std::optional<std::string> closed =
            with_open_brackets_closed(written.tree(), written.lines(), request.offset))
        mended.emplace(written.uri, written.path, written.lines().with_text(*std::move(closed)));
    TextDocument& document = mended ? *mended : written;
    std::optional<Typing> typing = typing_at(document.tree(), request.offset);
    Typing as_written;
    if (!typing || !find_word(written.tree(), request.offset, as_written)) return Json();
    typing->is_string_closed = typing->is_string_closed && as_written.is_string_closed;
    return Completer(request, document, other_pieces, *typing).run();
}

}  // namespace rondo::lsp
