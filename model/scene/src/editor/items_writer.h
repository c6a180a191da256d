// Writes the structs and maps of a new piece, whose values come from other texts.
#pragma once

#include <string_view>

#include "rondo/detail/container_writer.h"

namespace rondo::detail::inline scenes {

// Writes a struct or a map, with its items on one line or each on its own.
class ItemsWriter {
public:
    ItemsWriter(TextWriter& out, std::string_view brackets, bool on_one_line)
        : out_(opened(out, brackets)),
          writer_(out),
          brackets_(brackets),
          on_one_line_(on_one_line) {}

    [[nodiscard]] bool is_on_one_line() const { return on_one_line_; }

    // The caller then writes the item's value.
    TextWriter& add(std::string_view key) {
        const bool is_first = writer_.is_empty();
        if (!is_first) writer_.end_item();
        writer_.begin_item(on_one_line_ ? Space::of(is_first ? "" : " ")
                                        : Space{.new_line = Space::NewLine::inner});
        out_.put(key);
        out_.put(": ");
        return out_;
    }

    void close() {
        if (!writer_.is_empty()) writer_.end_item();
        writer_.finish(on_one_line_ ? Space() : Space{.new_line = Space::NewLine::outer},
                       !on_one_line_);
        out_.put(brackets_.substr(1));
    }

private:
    static TextWriter& opened(TextWriter& out, std::string_view brackets) {
        out.put(brackets.substr(0, 1));
        return out;
    }

    TextWriter& out_;
    ContainerWriter writer_;
    std::string_view brackets_;
    bool on_one_line_;
};

}  // namespace rondo::detail::inline scenes
