#include "compare/part_picker.h"

namespace rondo::detail::merging {

CommentRanges PartPicker::ranges_of(Element::Part part) const {
    CommentRanges ranges;
    for (const Side side : all_sides) {
        if (const Element* element = entry_[side]) {
            ranges[side] = {element->version, (element->*part)()};
        }
    }
    return ranges;
}

template <class SpanOf>
CommentRanges PartPicker::ranges_of(const Values& values, const SpanOf& span_of) const {
    CommentRanges ranges;
    for (const Side side : all_sides) {
        if (values[side]) {
            ranges[side] = {entry_[side]->version, span_of(entry_[side]->core(), values[side])};
        }
    }
    return ranges;
}

std::string PartPicker::merge_part(const CommentRanges& versions, std::optional<Side> side) {
    const Side winner = side ? *side : comment_author(versions);
    if (versions[other(winner)].text() != versions[base].text()) {
        rescue_comments(versions, other(winner), rescued_);
    }
    return without_deleted_comments(versions, winner);
}

std::string PartPicker::label(const Values& values, std::optional<Side> side) {
    const auto span_of = [](Span core, const Value& value) {
        return Span{core.begin, value.span().begin};
    };
    return merge_part(ranges_of(values, span_of), side);
}

std::string PartPicker::opener(const Values& containers) {
    std::optional<Side> side;
    if (containers[ours] && containers[theirs] &&
        containers[ours].name() != containers[theirs].name()) {
        side = containers[ours].name() == containers[base].name() ? theirs : ours;
    }
    const auto span_of = [](Span /*core*/, const Value& container) {
        return Span{container.span().begin, inside_begin(container)};
    };
    return merge_part(ranges_of(containers, span_of), side);
}

std::string PartPicker::value(const Values& values, Side winner) {
    const auto span_of = [](Span /*core*/, const Value& value) { return value.span(); };
    return merge_part(ranges_of(values, span_of), winner);
}

std::string PartPicker::after(const Values& values, std::optional<Side> side) {
    const auto span_of = [](Span core, const Value& value) {
        return Span{value.span().end, core.end};
    };
    return merge_part(ranges_of(values, span_of), side);
}

EntryComments PartPicker::take_comments() {
    const CommentRanges leading = ranges_of(&Element::leading);
    const Side author = comment_author(leading);
    EntryComments comments{merge_part(leading, author), merge_part(ranges_of(&Element::trailing))};
    comments.are_above =
        entry_[author]->item.layout.has_comments_above && !comments.leading.empty();
    comments.rescued = std::move(rescued_);
    return comments;
}

std::vector<std::string_view> PartPicker::new_comments() const {
    std::vector<std::string_view> comments;
    rescue_comments(ranges_of(&Element::whole), entry_[ours] != nullptr ? ours : theirs, comments);
    return comments;
}

}  // namespace rondo::detail::merging
