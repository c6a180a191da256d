// Chooses a side for each part of an entry. The other side's new comments in it are not lost.
#pragma once

#include <optional>
#include <string>

#include "compare/contents_writer.h"

namespace rondo::detail::merging {

class PartPicker {
public:
    explicit PartPicker(const Elements& entry) : entry_(entry) {}

    // The text from the entry's name or key up to `values`. A `side` that is given is taken.
    std::string label(const Values& values, std::optional<Side> side = {});
    // The name and the opening bracket of `containers`.
    std::string opener(const Values& containers);
    std::string value(const Values& values, Side winner);
    // The text from `values` up to the entry's comma.
    std::string after(const Values& values, std::optional<Side> side = {});
    // The comments around the entry, with those that the parts above have lost. Call it last.
    EntryComments take_comments();

    // For an entry that is left out: the comments that the other side has added to it.
    [[nodiscard]] std::vector<std::string_view> new_comments() const;

private:
    [[nodiscard]] CommentRanges ranges_of(Element::Part part) const;
    template <class SpanOf>
    [[nodiscard]] CommentRanges ranges_of(const Values& values, const SpanOf& span_of) const;
    std::string merge_part(const CommentRanges& versions, std::optional<Side> side = {});

    const Elements& entry_;
    std::vector<std::string_view> rescued_;
};

}  // namespace rondo::detail::merging
