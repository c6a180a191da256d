// The Writer's set-up, errors and result.
#include "rondo/writer.h"

#include <string>
#include <utility>

#include "compact.h"
#include "format/layout.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "write/steps.h"

namespace rondo {
namespace detail {

char* WriterSteps::put_lead(Writer& writer, std::size_t size) noexcept {
    writer.out_.put(text_of(writer, writer.lead_));
    if (writer.out_.make_room(size + Writer::slack)) return writer.out_.at();
    writer.fail(out_of_memory());
    return nullptr;
}

RONDO_NOINLINE char* WriterSteps::start_value(Writer& writer, std::size_t size) noexcept {
    if (writer.expect_ < Expect::field) return put_lead(writer, size);
    misuse(writer, writer.expect_ == Expect::field ? "a value in a struct needs a field() before it"
                   : writer.parents_.empty()       ? "a RON text holds one value, but got a second"
                                                   : "`Some` holds one value, but got a second");
    return nullptr;
}

bool WriterSteps::start_long_value(Writer& writer) noexcept {
    return start_value(writer, 0) != nullptr;
}

Writer& WriterSteps::end_long_value(Writer& writer) noexcept {
    if (writer.out_.failed() || !writer.out_.make_room(1)) return writer.fail(out_of_memory());
    return end_value(writer, writer.out_.at());
}

RONDO_COMPACT RONDO_NOINLINE Writer& WriterSteps::misuse(Writer& writer,
                                                         const char* message) noexcept RONDO_TRY {
    return writer.ok() ? writer.fail({"writer-misuse", message}) : writer;
}
RONDO_ON_OUT_OF_MEMORY(return writer.fail(out_of_memory()))

RONDO_COMPACT Writer& WriterSteps::not_utf8(Writer& writer,
                                            std::string_view text) noexcept RONDO_TRY {
    const char* const invalid = find_invalid_utf8(text.data(), text.data() + text.size());
    return writer.fail({"invalid-utf8", "the string " + in_backticks(text, 60) +
                                            " is not UTF-8 at byte " +
                                            std::to_string(invalid - text.data())});
}
RONDO_ON_OUT_OF_MEMORY(return writer.fail(out_of_memory()))

Result<> WriterSteps::completion(Writer& writer) noexcept {
    if (!writer.parents_.empty()) {
        misuse(writer, "a container is still open: each begin needs its end()");
    } else if (writer.expect_ != Expect::end) {
        misuse(writer, "no value was written");
    } else if (writer.style_ == Style::pretty) {
        writer.out_.put(text_of(writer, line_lead(writer, 0)));
    }
    if (writer.out_.failed()) writer.fail(out_of_memory());
    return writer.status_;
}

}  // namespace detail

Writer::Writer(const WriteOptions& options) noexcept
    : out_(options.allocator),
      parents_(options.allocator),
      default_extensions_(options.extensions),
      style_(options.style),
      line_end_size_(options.crlf ? 2 : 1),
      has_valid_options_(detail::formatting::is_indent(options.indent)) {
    space_.size = style_ == Style::compact ? 0 : 1;
    const std::string_view start = options.crlf ? " \r\n\r\n" : " \n\n";
    char* at = std::copy(start.begin(), start.end(), white_space_);
    if (has_valid_options_ && style_ == Style::pretty) {
        indent_size_ = static_cast<std::uint8_t>(options.indent.size());
        for (std::uint32_t level = 0; level < max_indent_depth; ++level) {
            at = std::copy(options.indent.begin(), options.indent.end(), at);
        }
    }
    clear();
}

void Writer::clear() noexcept RONDO_TRY {
    const bool pretty = style_ == Style::pretty;
    out_.clear();
    parents_.clear();
    expect_ = Expect::root;
    lead_ = {};
    level_ = 0;
    frame_ = {.item_lead = pretty ? detail::WriterSteps::line_lead(*this, 0) : space_,
              .has_lines = pretty,
              .allows_lines = pretty};
    status_ = {};
    extensions_ = default_extensions_;
    if (!has_valid_options_) fail(detail::formatting::indent_error());
}
RONDO_ON_OUT_OF_MEMORY(fail(out_of_memory()))

RONDO_COMPACT Writer& Writer::fail(Diagnostic error) noexcept {
    if (out_.failed()) error = out_of_memory();
    if (status_.ok()) status_ = std::move(error);
    expect_ = Expect::failed;
    return *this;
}

Result<Buffer> Writer::finish() noexcept {
    const Result<> status = detail::WriterSteps::completion(*this);
    Result<Buffer> text = status ? out_.take() : Result<Buffer>(status.error());
    clear();
    return text;
}

Result<std::string_view> Writer::text() & noexcept {
    const std::size_t size = out_.size();
    if (const Result<> status = detail::WriterSteps::completion(*this); !status) {
        return status.error();
    }
    const std::string_view text = out_.view();
    // The final line ending stays in memory but is not counted, so asking twice gives one.
    out_.advance_to(out_.at() - (text.size() - size));
    return text;
}

}  // namespace rondo
