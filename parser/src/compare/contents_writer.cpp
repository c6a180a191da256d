#include "compare/contents_writer.h"

#include <optional>

namespace rondo::detail::merging {
namespace {

// Like pick(), but a version that shows no choice goes along with the others.
template <class T>
T pick_present(const BySide<std::optional<T>>& versions) {
    if (versions[ours] && versions[theirs]) return *pick(versions);
    return versions[ours] ? *versions[ours] : versions[theirs].value_or(T{});
}

}  // namespace

std::optional<Side> MergedText::favourite() const {
    if (options_.on_conflict == OnConflict::take_ours) return ours;
    if (options_.on_conflict == OnConflict::take_theirs) return theirs;
    return {};
}

void MergedText::put_marker(char sign, std::string_view label) {
    put(std::string(options_.marker_size, sign));
    put_line(label.empty() ? "" : ' ' + printable(label));
}

void MergedText::put_conflict(Reason reason, const std::function<void(Side)>& put_side) {
    // Git finds a marker only at the very start of a line.
    if (view() == byte_order_mark) put_line("");
    conflicts.push_back({reason.code,
                         std::move(reason.message),
                         {.offset = size(), .length = options_.marker_size}});
    put_marker('<', options_.our_label);
    put_side(ours);
    if (options_.on_conflict == OnConflict::mark_with_base) {
        put_marker('|', options_.base_label);
        put_side(base);
    }
    put_marker('=', {});
    put_side(theirs);
    put_marker('>', options_.their_label);
}

// The space after a bracket serves only there, unless it starts a line.
Space ContentsWriter::space_before(const Elements& elements) const {
    const bool is_first = writer_.is_empty();
    BySide<std::optional<std::string_view>> spaces;
    for (const Side side : all_sides) {
        if (elements[side] == nullptr) continue;
        const std::string_view space = elements[side]->text(&Element::space);
        if (elements[side]->is_first == is_first || elements[side]->is_comment() ||
            (!is_first && Space::of(space).starts_line())) {
            spaces[side] = space;
        }
    }
    if (spaces[ours] || spaces[theirs]) return Space::of(pick_present(spaces));
    if (!is_first) return Space::of(" ");
    // It has become the first, and takes the space of the entry that was.
    for (const Element& element :
         (*versions_)[elements[ours] != nullptr ? ours : theirs].elements) {
        if (!element.is_comment()) return Space::of(element.text(&Element::space));
    }
    return {};
}

void ContentsWriter::put_comment(const Elements& comment) {
    writer_.put_comment(space_before(comment), either(comment).text(&Element::core));
}

void ContentsWriter::put_rescued(const Elements& entry, std::string_view comment) {
    const Space space = space_before(entry);
    writer_.put_comment(space.starts_line() ? space : Space{.new_line = Space::NewLine::inner},
                        comment);
}

void ContentsWriter::begin_entry(const Elements& entry, const EntryComments& comments) {
    writer_.begin_item(space_before(entry),
                       {.above = comments.are_above || !comments.rescued.empty(),
                        .trailing = !comments.trailing.empty()});
    out_->put(comments.leading);
    for (const std::string_view comment : comments.rescued) {
        out_->put_line(comment);
        writer_.put_indent();
    }
}

void ContentsWriter::end_entry(const EntryComments& comments) {
    writer_.end_item();
    out_->put(comments.trailing);
    has_entries_ = true;
}

// Both versions end in a comma, as does the entry before, so any choice among them is RON.
void ContentsWriter::put_conflict(const Elements& entry, Reason reason) {
    writer_.begin_lines(space_before(entry));
    out_->put_conflict(std::move(reason), [&](Side side) {
        if (entry[side] == nullptr) return;
        writer_.put_indent();
        out_->put(entry[side]->text(&Element::leading));
        out_->put(entry[side]->text(&Element::core));
        out_->put(",");
        out_->put_line(entry[side]->text(&Element::trailing));
    });
    has_entries_ = true;
}

void ContentsWriter::finish() {
    BySide<std::optional<bool>> ends_in_comma;
    BySide<std::optional<std::string_view>> closing_space;
    for (const Side side : all_sides) {
        const Contents& contents = (*versions_)[side];
        ends_in_comma[side] = contents.ends_in_comma;
        if (!contents.elements.empty()) closing_space[side] = contents.closing_space;
    }
    writer_.finish(Space::of(pick_present(closing_space)), pick_present(ends_in_comma));
}

}  // namespace rondo::detail::merging
