#include <algorithm>
#include <vector>

#include "support/invariants.h"

namespace rondo::fuzz {
namespace {

bool is_readable(const Value& value) {
    bool boolean = false;
    WideInteger integer;
    double floating = 0;
    char32_t character = 0;
    std::string_view string;
    Bytes bytes;
    switch (value.kind()) {
        case Kind::missing:
            return false;
        case Kind::boolean:
            return value.read(boolean) && value.text() == (boolean ? "true" : "false");
        case Kind::integer:
            return value.read(integer) && integer != WideInteger{0, 0, true};
        case Kind::floating:
            return value.read(floating);
        case Kind::character:
            return value.read(character) && character <= 0x10FFFF && character >> 11 != 0x1B;
        case Kind::string:
            return value.read(string) && is_utf8(string);
        case Kind::bytes:
            return value.read(bytes) && bytes.size() < value.text().size();
        case Kind::none:
            return value.text() == "None";
        default:
            return true;
    }
}

// Steps through the text as the tree says it must be written.
class TextWalk {
public:
    explicit TextWalk(const Document& document)
        : document_(document), text_(document.text()), comments_(document.comments()) {}

    std::string run() {
        require(is_utf8(text_), "the text is not UTF-8");
        accept("\xEF\xBB\xBF");
        for (const Span header : document_.headers()) pass_header(header);
        std::uint32_t id = 0;
        for (const Value value : document_.root().subtree()) {
            require(value.id() == id && document_.value(id).span() == value.span(), "wrong ID");
            ++id;
            while (!open_.empty() && open_.back().value.span().end <= value.span().begin) close();
            require(open_.empty() == (value.id() == 0), "a value lies outside the root");
            if (!violation_.empty()) return violation_;
            enter(value);
        }
        while (!open_.empty()) close();
        pass_gap();
        require(id > 0 && id == document_.value_count(), "wrong number of values");
        require(at_ == text_.size(), "text after the root");
        require(comments_.empty(), "a listed comment is none");
        return violation_;
    }

private:
    struct Open {
        Value value;
        decltype(Value().begin()) next_item;
        std::size_t children = 0;  // a map's keys count too
    };

    void require(bool holds, const char* what) {
        if (!holds && violation_.empty()) violation_ = what + (" at byte " + std::to_string(at_));
    }

    [[nodiscard]] std::string_view rest() const {
        return text_.substr(std::min(at_, text_.size()));
    }

    bool accept(std::string_view token) {
        if (!rest().starts_with(token)) return false;
        at_ += token.size();
        return true;
    }

    void expect(std::string_view token) {
        pass_gap();
        require(accept(token), "the punctuation does not match the tree");
    }

    bool accept_white_space() {
        if (rest().empty()) return false;
        const char c = text_[at_];
        if (c == ' ' || (c >= '\t' && c <= '\r')) return ++at_ != 0;
        return (c == '\xC2' || c == '\xE2') &&
               (accept("\xC2\x85") || accept("\xE2\x80\x8E") || accept("\xE2\x80\x8F") ||
                accept("\xE2\x80\xA8") || accept("\xE2\x80\xA9"));
    }

    bool accept_comment() {
        if (!rest().starts_with('/')) return false;
        if (accept("//")) {
            at_ = std::min(text_.find('\n', at_), text_.size());
            if (at_ < text_.size() && text_[at_ - 1] == '\r') --at_;
            return true;
        }
        if (!accept("/*")) return false;
        for (std::size_t depth = 1; depth > 0 && at_ < text_.size();) {
            if (accept("/*")) {
                ++depth;
            } else if (accept("*/")) {
                --depth;
            } else {
                ++at_;
            }
        }
        return true;
    }

    void pass_gap() {
        for (;;) {
            if (accept_white_space()) continue;
            const std::size_t begin = at_;
            if (!accept_comment()) return;
            require(!comments_.empty() && comments_[0].begin == begin && comments_[0].end == at_,
                    "a comment is not listed as it is written");
            if (!comments_.empty()) comments_ = comments_.subspan(1);
        }
    }

    void pass_header(Span header) {
        pass_gap();
        require(at_ == header.begin, "a header is not where its span says");
        for (const char* token : {"#", "!", "["}) expect(token);
        while (!comments_.empty() && comments_[0].begin < header.end && violation_.empty()) {
            require(comments_[0].begin >= at_, "comments are out of order");
            at_ = comments_[0].begin;
            require(rest().starts_with("//") || rest().starts_with("/*"),
                    "a listed comment is none");
            pass_gap();
        }
        at_ = header.end - 1;
        expect("]");
    }

    void pass_name(std::string_view name) {
        accept("r#");
        require(!name.empty() && accept(name), "a name is not as it is written");
    }

    void pass_separator(Open& parent, const Value& value) {
        const Kind kind = parent.value.kind();
        const bool is_key = kind == Kind::map && parent.children % 2 == 0;
        if (parent.children++ > 0) expect(kind == Kind::map && !is_key ? ":" : ",");
        if (!is_key) {
            const bool has_next = parent.next_item != parent.value.end();
            require(has_next && (*parent.next_item).id() == value.id(), "iteration misses an item");
            if (has_next) ++parent.next_item;
        }
        if (kind != Kind::structure) return;
        pass_gap();
        const std::size_t begin = at_;
        pass_name(value.field_name());
        require(value.field_span().begin == begin && value.field_span().end == at_,
                "wrong span of a field's name");
        expect(":");
    }

    void enter(const Value& value) {
        const Kind parent = open_.empty() ? Kind::missing : open_.back().value.kind();
        require(is_readable(value), "a value cannot be read as its kind");
        require(
            parent == Kind::structure || (value.field_name().empty() && value.field_span().empty()),
            "a field's name outside a struct");
        // A range's bounds are passed together with it.
        if (parent == Kind::range) return;
        if (!open_.empty()) pass_separator(open_.back(), value);
        pass_gap();
        require(value.span().begin == at_, "a value is not where its span says");
        if (value.kind() >= Kind::range) {
            open(value);
        } else if (value.kind() == Kind::name) {
            pass_name(value.name());
            require(value.span().end == at_, "wrong span of a name");
        } else {
            pass_leaf(value);
        }
    }

    void pass_leaf(const Value& value) {
        pass_gap();
        require(value.span().begin == at_ && value.span().end > at_ && value.empty() &&
                    value.text() == rest().substr(0, value.span().size()),
                "wrong span of a value");
        at_ = value.span().end;
    }

    void open(const Value& value) {
        open_.push_back({value, value.begin()});
        if (value.kind() == Kind::range) {
            if (value.range_start()) pass_leaf(value.range_start());
            expect(value.range_is_inclusive() ? "..=" : "..");
            if (value.range_end()) pass_leaf(value.range_end());
            return;
        }
        if (value.kind() == Kind::some) expect("Some");
        if (!value.name().empty()) pass_name(value.name());
        expect(value.kind() == Kind::list ? "[" : value.kind() == Kind::map ? "{" : "(");
    }

    void close() {
        const Open top = open_.back();
        open_.pop_back();
        const Kind kind = top.value.kind();
        if (kind != Kind::range) {
            pass_gap();
            if (top.children > 0) accept(",");
            expect(kind == Kind::list ? "]" : kind == Kind::map ? "}" : ")");
        }
        require(at_ == top.value.span().end, "a container does not end where its span says");
        require(top.next_item == top.value.end(), "iteration goes past the last item");
        require(top.children == top.value.size() * (kind == Kind::map ? 2 : 1) &&
                    top.value.empty() == (top.children == 0),
                "wrong size");
        require(kind != Kind::some || top.children == 1, "`Some` without exactly one value");
    }

    const Document& document_;
    std::string_view text_;
    std::span<const Span> comments_;  // those not yet passed
    std::size_t at_ = 0;
    std::vector<Open> open_;
    std::string violation_;
};

}  // namespace

std::string find_violation(const Document& document) { return TextWalk(document).run(); }

}  // namespace rondo::fuzz
