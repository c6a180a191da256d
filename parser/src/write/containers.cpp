// The Writer's brackets, fields and names.

#include "compact.h"
#include "read/number.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/writer.h"
#include "write/steps.h"

namespace rondo {
namespace detail {
namespace writing {
namespace {

// Whether a value of this name would be read as something else.
bool is_reserved(std::string_view name) noexcept {
    return is_float_word(name) || name == "true" || name == "false" || name == "None" ||
           name == "Some";
}

RONDO_INLINE bool copy_ascii_identifier(char* at, std::string_view name) noexcept {
    return !name.empty() && !is_digit(name[0]) && copy_and_test<WordBytes>(at, name);
}

RONDO_COMPACT RONDO_NOINLINE void refuse_name(Writer& writer,
                                              std::string_view name) noexcept RONDO_TRY {
    writer.fail({"invalid-name",
                 in_backticks(name, 60) +
                     " cannot be a name: names have letters, digits, `_`, `.`, `+` and `-`"});
}
RONDO_ON_OUT_OF_MEMORY(writer.fail(out_of_memory()))

Layout or_many_lines(Layout layout) noexcept {
    return layout == Layout::automatic ? Layout::many_lines : layout;
}

}  // namespace
}  // namespace writing

// Null, like `at`, stands for an error.
RONDO_NOINLINE char* WriterSteps::put_name(Writer& writer, char* at, std::string_view name,
                                           bool reserved) noexcept {
    if (at == nullptr) return nullptr;
    if (!reserved && writing::copy_ascii_identifier(at, name)) return at + name.size();
    const char* const end = name.data() + name.size();
    if (name.empty() || skip_identifier_characters(name.data(), end, true) != end) {
        writing::refuse_name(writer, name);
        return nullptr;
    }
    if (reserved || !starts_identifier(decode_utf8(name.data(), end).value) ||
        skip_identifier_characters(name.data(), end, false) != end) {
        *at++ = 'r';
        *at++ = '#';
    }
    return std::copy(name.begin(), name.end(), at);
}

// `layout` is automatic for items that stand side by side and may have lines of their own.
// `parents_` has room for one more.
RONDO_INLINE Writer& WriterSteps::enter(Writer& writer, char* at, char opener, Expect first,
                                        Layout layout) noexcept {
    const Frame& parent = writer.frame_;
    const bool allows_lines =
        parent.allows_lines && layout != Layout::one_line && writer.expect_ != Expect::key;
    const bool has_lines = allows_lines && layout == Layout::many_lines;
    const Lead item_lead = has_lines ? line_lead(writer, ++writer.level_) : writer.space_;
    const std::size_t depth = writer.parents_.size();
    writer.parents_.set_size(depth + 1);
    writer.parents_[depth] = parent;
    writer.out_.advance_to(at + 1);
    writer.frame_ = {.opened_at = writer.out_.size(),
                     .item_lead = item_lead,
                     .resume = writer.expect_,
                     .closer = static_cast<char>(opener + (opener == '(' ? 1 : 2)),
                     .has_lines = has_lines,
                     .allows_lines = allows_lines};
    writer.lead_ = has_lines ? item_lead : Lead{};
    writer.expect_ = first;
    *at = opener;
    return writer;
}

RONDO_NOINLINE Writer& WriterSteps::open(Writer& writer, char* at, char opener, Expect first,
                                         Layout layout) noexcept {
    if (at == nullptr) return writer;
    if (!writer.parents_.make_room(1)) return writer.fail(out_of_memory());
    return enter(writer, at, opener, first, layout);
}

RONDO_NOINLINE Writer& WriterSteps::unusual_open(Writer& writer, char opener, Expect first,
                                                 Layout layout) noexcept {
    return open(writer, start_value(writer, 0), opener, first, layout);
}

RONDO_INLINE Writer& WriterSteps::open_unnamed(Writer& writer, char opener, Expect first,
                                               Layout layout) noexcept {
    if (writer.expect_ >= Expect::field || !writer.is_ready(0) ||
        writer.parents_.size() == writer.parents_.capacity()) {
        return unusual_open(writer, opener, first, layout);
    }
    return enter(writer, writer.put_short_lead(), opener, first, layout);
}

RONDO_INLINE Writer& WriterSteps::leave(Writer& writer, char* at) noexcept {
    const char closer = writer.frame_.closer;
    if (!writer.frame_.has_lines && at[-1] == ',') --at;
    writer.expect_ = writer.frame_.resume;
    writer.frame_ = writer.parents_.back();
    writer.parents_.pop_back();
    end_value(writer, at + 1);
    *at = closer;
    return writer;
}

RONDO_NOINLINE Writer& WriterSteps::unusual_leave(Writer& writer) noexcept {
    char* const at = put_lead(writer, 0);
    return at != nullptr ? leave(writer, at) : writer;
}

RONDO_NOINLINE Writer& WriterSteps::open_named(Writer& writer, std::string_view name, Expect first,
                                               Layout layout) noexcept {
    const bool is_unwrapped_some = writer.extensions_.unwrap_variant_newtypes && name == "Some";
    char* const at = put_name(writer, start_value(writer, name.size()), name,
                              !is_unwrapped_some && writing::is_reserved(name));
    return open(writer, at, '(', first, layout);
}

RONDO_NOINLINE Writer& WriterSteps::unusual_field(Writer& writer, std::string_view name) noexcept {
    if (writer.expect_ != Expect::field) {
        return misuse(writer, writer.expect_ == Expect::field_value
                                  ? "field() follows a field that has no value"
                                  : "field() is only for a struct");
    }
    char* const at = put_name(writer, put_lead(writer, name.size()), name, false);
    return at != nullptr ? writer.end_field_name(at) : writer;
}

RONDO_NOINLINE Writer& WriterSteps::unexpected_end(Writer& writer) noexcept {
    return misuse(writer, writer.parents_.empty() ? "end() has no container to close"
                          : writer.expect_ == Expect::field_value ? "the last field has no value"
                          : writer.expect_ == Expect::entry_value ? "the last key has no value"
                                                                  : "`Some` needs a value");
}

}  // namespace detail

Writer& Writer::begin_struct(std::string_view name, Layout layout) noexcept {
    layout = detail::writing::or_many_lines(layout);
    return name.empty() ? detail::WriterSteps::open_unnamed(*this, '(', Expect::field, layout)
                        : detail::WriterSteps::open_named(*this, name, Expect::field, layout);
}

Writer& Writer::begin_tuple(std::string_view name, Layout layout) noexcept {
    return name.empty() ? detail::WriterSteps::open_unnamed(*this, '(', Expect::item, layout)
                        : detail::WriterSteps::open_named(*this, name, Expect::item, layout);
}

Writer& Writer::begin_list(Layout layout) noexcept {
    return detail::WriterSteps::open_unnamed(*this, '[', Expect::item,
                                             detail::writing::or_many_lines(layout));
}

Writer& Writer::begin_map(Layout layout) noexcept {
    return detail::WriterSteps::open_unnamed(*this, '{', Expect::key,
                                             detail::writing::or_many_lines(layout));
}

Writer& Writer::begin_some() noexcept {
    using Steps = detail::WriterSteps;
    char* const at = Steps::put_name(*this, Steps::start_value(*this, 4), "Some", false);
    return Steps::open(*this, at, '(', Expect::only_item, Layout::automatic);
}

Writer& Writer::end() noexcept {
    using Steps = detail::WriterSteps;
    const bool between_items = expect_ == Expect::item || expect_ == Expect::field ||
                               expect_ == Expect::key || expect_ == Expect::end;
    if (!between_items || parents_.empty()) return Steps::unexpected_end(*this);
    if (!frame_.has_lines && out_.has_room(slack)) return Steps::leave(*this, out_.at());
    lead_ = {};
    if (frame_.has_lines) {
        --level_;
        if (out_.size() != frame_.opened_at) lead_ = Steps::line_lead(*this, level_);
    }
    if (!is_ready(0)) return Steps::unusual_leave(*this);
    return Steps::leave(*this, put_short_lead());
}

Writer& Writer::field(std::string_view name) noexcept {
    using Steps = detail::WriterSteps;
    if (expect_ == Expect::field && is_ready(name.size())) {
        char* const at = put_short_lead();
        if (detail::writing::copy_ascii_identifier(at, name)) {
            return end_field_name(at + name.size());
        }
    }
    return Steps::unusual_field(*this, name);
}

Writer& Writer::name(std::string_view name) noexcept {
    using Steps = detail::WriterSteps;
    char* const at = Steps::put_name(*this, Steps::start_value(*this, name.size()), name,
                                     detail::writing::is_reserved(name));
    return at != nullptr ? Steps::end_value(*this, at) : *this;
}

}  // namespace rondo
