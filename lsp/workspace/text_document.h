// A file as the editor has it, or else as the disk has.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "lsp/protocol/json.h"
#include "lsp/workspace/abridging.h"
#include "rondo/project.h"
#include "rondo/syntax_tree.h"

namespace rondo::lsp {

class TextDocument {
public:
    TextDocument(std::string document_uri, std::string file_path, Lines lines)
        : uri(std::move(document_uri)), path(std::move(file_path)), lines_(std::move(lines)) {}
    TextDocument(const TextDocument&) = delete;
    TextDocument& operator=(const TextDocument&) = delete;

    // What diagnostics call it.
    [[nodiscard]] const std::string& name() const { return path.empty() ? uri : path; }
    [[nodiscard]] const Lines& lines() const { return lines_; }
    [[nodiscard]] std::string_view text() const { return lines_.text(); }
    // Valid until the next change.
    const SyntaxTree& tree();
    // The text as a level or a mold. It is empty if that has an error. Valid until the next change.
    const Scene& scene(const Project& project);
    // A document that has the same errors, and the same text around the offset, but whose tree is
    // quick to make. It is this one if that is small. Valid until the next call or change.
    TextDocument& abridged_around(std::uint32_t offset);
    // That document for the place of the last change, if the text has a syntax error. Or else this
    // one.
    TextDocument& abridged_if_broken();
    // What an abridged document lacks of the whole one.
    [[nodiscard]] const std::vector<ItemRun>& left_out() const { return left_out_; }
    // For when the files that it uses have changed.
    void forget_scene() { scene_.reset(); }

    // No value if they are not the protocol's `Position` and `Range`.
    [[nodiscard]] std::optional<std::uint32_t> offset_of(const Json& position) const;
    [[nodiscard]] std::optional<Span> span_of(const Json& range) const;
    [[nodiscard]] Json range_of(Span span) const;
    [[nodiscard]] Json location_of(Span span) const;
    // The protocol's `TextEdit`.
    [[nodiscard]] Json edit(Span span, std::string_view new_text) const;
    // Edits of whole lines that lead to this text.
    [[nodiscard]] Json::Array edits_to(const Lines& wanted) const;

    // Makes one of the protocol's content changes. False if it is malformed.
    [[nodiscard]] bool change(const Json& change);

    const std::string uri;
    const std::string path;  // empty if the URI names no file
    Json version{};

private:
    TextDocument* abridge(std::uint32_t offset);

    Lines lines_;
    std::uint32_t last_change_ = 0;
    std::unique_ptr<TextDocument> abridged_;
    std::vector<ItemRun> left_out_;
    // Both borrow the text.
    std::optional<SyntaxTree> tree_;
    std::optional<Scene> scene_;
};

Span span_of(const Place& place);

}  // namespace rondo::lsp
