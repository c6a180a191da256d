// What the thing under the pointer is.
#include <algorithm>

#include "lsp/features/features.h"
#include "lsp/meaning/subject.h"
#include "reports/explanation.h"

namespace rondo::lsp {
namespace {

constexpr std::size_t longest_value = 160;

std::string line_of(std::string_view text) { return printable(text, longest_value) + "\n"; }

std::string paragraph_of(std::string_view doc) {
    std::string text = doc.empty() ? "" : "\n";
    while (!doc.empty()) {
        const std::string_view line = doc.substr(0, doc.find('\n'));
        text += printable(line) + "\n";
        doc.remove_prefix(std::min(line.size() + 1, doc.size()));
    }
    return text;
}

std::string describe_piece(const Request& request, Subject& subject) {
    const Piece piece =
        request.document.scene(subject.context.levels.project()).find(subject.address());
    // A removed piece is not in the scene, and a text with an error has none.
    const WrittenPiece written = piece ? WrittenPiece() : subject.piece();
    if (!piece && !written) return {};
    const Scene& mold = subject.context.levels.scene_of_mold(written);
    const Piece shown = piece ? piece : root_of(mold);
    std::string name = written.string_field("name");
    if (name.empty()) name = shown.name();
    std::string kind = shown ? std::string(shown.type()) : written.string_field("type");
    if (!piece.mold().empty()) kind.append(", ").append(piece.mold());
    return line_of((name.empty() ? "a piece without a name" : name) +
                   (kind.empty() ? "" : " (" + kind + ")"));
}

std::string describe_piece_type(const Project& project, std::string_view name) {
    std::string text;
    for (const TypeDescription& type : project.types()) {
        if (type.name != name) continue;
        text = line_of("type " + std::string(name));
        for (const PropertyDescription& property : type.properties)
            text += line_of("  " + std::string(property.key.name()) + ": " +
                            std::string(property.default_value.text()));
    }
    return text;
}

std::string describe_member(const Member& member) {
    std::string text = line_of((member.name.empty() ? "" : std::string(member.name) + ": ") +
                               describe_type(member));
    if (const SchemaField* field = member.field) {
        for (const auto& [name, value] : {std::pair{"at least ", field->minimum},
                                          {"at most ", field->maximum},
                                          {"by default ", field->default_value}}) {
            if (value) text += line_of(name + std::string(value.text()));
        }
    }
    return text + paragraph_of(member.doc.empty() ? member.type.doc() : member.doc);
}

// For a property of a piece: its type and its layers.
std::string describe_property(const Request& request, Context& context) {
    const std::string path = context.property_path();
    std::string text;
    for (const PropertyPart& part : context.parts()) {
        const Member& member = part.members.front();
        if (part.path == path && (member.type || !member.doc.empty()))
            text = describe_member(member) + "\n";
    }
    const Project& project = context.levels.project();
    const Scene& scene = request.document.scene(project);
    const Piece piece = scene.find(Levels::address_of(request.document, context.spot));
    const Key key = *project.path(path);
    return piece[key]
               ? text + reports::explanation_of(scene, piece, key, project.root(), longest_value)
               : text;
}

std::string describe_subject(const Request& request, Subject& subject) {
    Context& context = subject.context;
    if (!subject.is_field && !subject.address().empty()) return describe_piece(request, subject);
    if (!subject.is_field && context.spot.role == LevelSpot::Role::type)
        return describe_piece_type(context.levels.project(), subject.string());
    if (const SchemaVariant* variant = subject.variant())
        return describe_member(
            {.name = variant->name, .type = context.values.front().type, .doc = variant->doc});
    const std::string layers = context.spot.piece && !context.property_path().empty()
                                   ? describe_property(request, context)
                                   : "";
    return !layers.empty() || context.values.empty() ? layers
                                                     : describe_member(context.values.front());
}

}  // namespace

// All of it is in one block of code, so that nothing from a file is read as Markdown.
Result<Json> hover(const Request& request) {
    Subject subject(request.workspace, request.document, request.offset);
    std::string text = subject.node ? describe_subject(request, subject) : "";
    text.erase(text.find_last_not_of('\n') + 1);
    if (text.empty()) return Json();
    const bool has_markdown =
        request.client["textDocument"]["hover"]["contentFormat"].lists("markdown");
    if (has_markdown) {
        std::size_t longest = 2;
        std::size_t run = 0;
        for (const char byte : text) longest = std::max(longest, run = byte == '`' ? run + 1 : 0);
        const std::string fence(longest + 1, '`');
        text = fence + "text\n" + text + "\n" + fence;
    }
    return object(
        {{"contents", object({{"kind", has_markdown ? "markdown" : "plaintext"}, {"value", text}})},
         {"range", request.document.range_of(subject.span)}});
}

}  // namespace rondo::lsp
