#include "lsp/workspace/text_document.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

Json json_of(Position position) {
    return object({{"line", position.line}, {"character", position.column}});
}

std::uint32_t clamped(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, INT32_MAX));
}

}  // namespace

Span span_of(const Place& place) {
    return {clamped(place.offset), clamped(place.offset + place.length)};
}

const SyntaxTree& TextDocument::tree() {
    if (!tree_) tree_ = *parse_tolerant(Buffer::borrow(text()), {.file = name()});
    return *tree_;
}

const Scene& TextDocument::scene(const Project& project) {
    if (!scene_) scene_ = *project.load(*parse(Buffer::borrow(text()), {.file = name()}));
    return *scene_;
}

// Null if nothing can be left out. The caller checks the gaps, which takes the tree.
TextDocument* TextDocument::abridge(std::uint32_t offset) {
    const auto is_near = [&](const ItemRun& run) {
        constexpr std::uint64_t near = 1024;
        return run.span.begin < offset + near && offset < run.span.end + near;
    };
    if (abridged_ &&
        std::none_of(abridged_->left_out_.begin(), abridged_->left_out_.end(), is_near))
        return abridged_.get();
    std::vector<ItemRun> runs = find_sound_runs(lines_, offset);
    if (runs.empty()) return nullptr;
    abridged_ =
        std::make_unique<TextDocument>(uri, path, lines_.with_text(without_runs(lines_, runs)));
    abridged_->left_out_ = std::move(runs);
    return abridged_.get();
}

TextDocument& TextDocument::abridged_around(std::uint32_t offset) {
    TextDocument* abridged = tree_ ? nullptr : abridge(offset);
    return abridged != nullptr && has_gaps_for(abridged->tree(), abridged->left_out_) ? *abridged
                                                                                      : *this;
}

TextDocument& TextDocument::abridged_if_broken() {
    const TextDocument* abridged = abridge(last_change_);
    return abridged == nullptr || parse(Buffer::borrow(abridged->text()))
               ? *this
               : abridged_around(last_change_);
}

std::optional<std::uint32_t> TextDocument::offset_of(const Json& position) const {
    const std::int64_t line = position["line"].integer().value_or(-1);
    const std::int64_t column = position["character"].integer().value_or(-1);
    if (line < 0 || column < 0) return std::nullopt;
    return lines_.offset_of(
        {clamped(static_cast<std::uint64_t>(line)), clamped(static_cast<std::uint64_t>(column))});
}

std::optional<Span> TextDocument::span_of(const Json& range) const {
    const std::optional<std::uint32_t> begin = offset_of(range["start"]);
    const std::optional<std::uint32_t> end = offset_of(range["end"]);
    if (!begin || !end || *end < *begin) return std::nullopt;
    return Span{*begin, *end};
}

Json TextDocument::range_of(Span span) const {
    Json range = object();
    range.add("start", json_of(lines_.position_at(span.begin)));
    range.add("end", json_of(lines_.position_at(span.end)));
    return range;
}

Json TextDocument::location_of(Span span) const {
    return object({{"uri", uri}, {"range", range_of(span)}});
}

Json TextDocument::edit(Span span, std::string_view new_text) const {
    Json edit = object();
    edit.add("range", range_of(span));
    edit.add("newText", new_text);
    return edit;
}

Json::Array TextDocument::edits_to(const Lines& wanted) const {
    const auto span = [](const Lines& of, std::uint32_t first, std::uint32_t end) {
        return Span{of.start_of(first), of.start_of(end)};
    };
    const auto is_same = [&](std::uint32_t old_line, std::uint32_t new_line) {
        return lines_.text(span(lines_, old_line, old_line + 1)) ==
               wanted.text(span(wanted, new_line, new_line + 1));
    };
    // How many lines of each text lie before the next that they share, if that is near.
    const auto find_same = [&](std::uint32_t old_line, std::uint32_t new_line) {
        constexpr std::uint32_t farthest = 100;
        for (std::uint32_t distance = 0; distance < farthest; ++distance) {
            for (std::uint32_t gone = 0; gone <= distance; ++gone) {
                if (is_same(old_line + gone, new_line + distance - gone))
                    return std::pair(gone, distance - gone);
            }
        }
        return std::pair(farthest, farthest);
    };
    Json::Array edits;
    for (std::uint32_t old_line = 0, new_line = 0;
         old_line < lines_.count() || new_line < wanted.count();) {
        const auto [gone, come] = find_same(old_line, new_line);
        if (gone + come != 0)
            edits.push_back(edit(span(lines_, old_line, old_line + gone),
                                 wanted.text(span(wanted, new_line, new_line + come))));
        old_line += gone + come != 0 ? gone : 1;
        new_line += gone + come != 0 ? come : 1;
    }
    return edits;
}

bool TextDocument::change(const Json& change) {
    const std::optional<Span> span =
        change["range"] ? span_of(change["range"]) : Span{0, lines_.start_of(lines_.count())};
    const std::string_view inserted = change["text"].text();
    if (!span || !change["text"].is<std::string>() || text().size() + inserted.size() > INT32_MAX)
        return false;
    tree_.reset();
    scene_.reset();
    abridged_.reset();
    last_change_ = span->begin;
    lines_.replace(*span, inserted);
    return true;
}

}  // namespace rondo::lsp
