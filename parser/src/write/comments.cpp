// What the Writer puts around values: headers, comments and blank lines.
#include "compact.h"
#include "read/headers.h"
#include "rondo/writer.h"
#include "syntax/gap.h"
#include "write/escapes.h"
#include "write/steps.h"

namespace rondo {
namespace detail {
namespace writing {
namespace {

// Takes the first line off `text`, and returns it without its LF or CRLF.
std::string_view take_line(std::string_view& text) noexcept {
    const std::size_t end = text.find('\n');
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    if (end != std::string_view::npos && line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

// A space goes between the two characters of `/*` and `*/`, which would nest or end the comment.
RONDO_COMPACT void put_block_comment(Output& out, std::string_view text) noexcept {
    out.put("/* ");
    std::size_t start = 0;
    for (std::size_t i = 1; i < text.size(); ++i) {
        if ((text[i - 1] == '/' && text[i] == '*') || (text[i - 1] == '*' && text[i] == '/')) {
            put_quoted(out, text.substr(start, i - start), Quoting::comment);
            out.put(' ');
            start = i;
        }
    }
    put_quoted(out, text.substr(start), Quoting::comment);
    out.put(" */");
}

}  // namespace
}  // namespace writing

RONDO_COMPACT bool WriterSteps::start_header(Writer& writer) noexcept {
    if (writer.expect_ != Expect::root) {
        misuse(writer, "a header must come before the value");
        return false;
    }
    writer.out_.put(text_of(writer, writer.lead_));
    writer.lead_ = writer.frame_.item_lead;
    return true;
}

RONDO_COMPACT Writer& WriterSteps::string_header(Writer& writer, std::string_view start,
                                                 std::string_view text) noexcept {
    if (!start_header(writer)) return writer;
    writer.out_.put(start);
    if (!put_quoted(writer.out_, text, writing::Quoting::string)) return not_utf8(writer, text);
    writer.out_.put(']');
    return writer;
}

// Whether whatever comes next will start a line.
bool WriterSteps::is_between_lines(const Writer& writer) noexcept {
    return writer.frame_.has_lines && writer.expect_ != Expect::field_value &&
           writer.expect_ != Expect::entry_value;
}

RONDO_COMPACT Writer& WriterSteps::comment(Writer& writer, std::string_view text,
                                           bool trailing) noexcept {
    if (!writer.ok()) return writer;
    Output& out = writer.out_;
    trailing = trailing && out.size() != 0;
    if (is_between_lines(writer)) {
        Lead lead = trailing ? writer.space_ : writer.lead_;
        std::uint32_t margin = 0;
        do {
            const std::string_view line = writing::take_line(text);
            out.put(text_of(writer, lead));
            for (; margin != 0; --margin) out.put(' ');
            out.put(line.empty() ? "//" : "// ");
            put_quoted(out, line, writing::Quoting::comment);
            lead = writer.frame_.item_lead;
            // Further lines at the items' own indentation would be the next item's comment.
            margin = trailing ? least_continuation_indent : 0;
        } while (!text.empty());
        if (!trailing) writer.lead_ = lead;
        return writer;
    }
    // Before the comma, it reads as belonging to the value before.
    const bool passes_comma = trailing && out.view().ends_with(',');
    if (passes_comma) out.advance_to(out.at() - 1);
    // Some releases of the Rust crate misread a comment that touches a string, even when compact.
    out.put(passes_comma || out.view().ends_with('"') ? " " : text_of(writer, writer.lead_));
    writing::put_block_comment(out, text);
    if (passes_comma) out.put(',');
    writer.lead_ = writer.space_;
    return out.failed() ? writer.fail(out_of_memory()) : writer;
}

}  // namespace detail

RONDO_COMPACT Writer& Writer::enable(Extensions extensions) noexcept {
    for (const detail::ExtensionName& extension : detail::known_extensions) {
        if (!(extensions.*extension.flag) || !detail::WriterSteps::start_header(*this)) continue;
        extensions_.*extension.flag = true;
        out_.put("#![enable(");
        out_.put(extension.name);
        out_.put(")]");
    }
    return *this;
}

Writer& Writer::type_header(std::string_view type) noexcept {
    return detail::WriterSteps::string_header(*this, "#![type = ", type);
}

Writer& Writer::schema_header(std::string_view schema) noexcept {
    return detail::WriterSteps::string_header(*this, "#![schema = ", schema);
}

Writer& Writer::comment(std::string_view text) noexcept {
    return detail::WriterSteps::comment(*this, text, false);
}

Writer& Writer::trailing_comment(std::string_view text) noexcept {
    return detail::WriterSteps::comment(*this, text, true);
}

Writer& Writer::blank_line() noexcept {
    if (detail::WriterSteps::is_between_lines(*this) && out_.size() != frame_.opened_at) {
        lead_ = {1, static_cast<std::uint16_t>(frame_.item_lead.size + line_end_size_)};
    }
    return *this;
}

}  // namespace rondo
