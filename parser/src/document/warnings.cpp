// What is valid RON but probably a mistake, or trouble for the Rust crate.
#include <algorithm>
#include <string>

#include "document/compare.h"
#include "rondo/document.h"
#include "storage.h"
#include "text/unicode.h"

namespace rondo {
namespace {

using detail::Node;

class WarningSearch {
public:
    WarningSearch(const Document& document, std::size_t limit) noexcept
        : document_(document), storage_(*detail::ValueAccess::storage(document)), limit_(limit) {}

    std::vector<Diagnostic> run() {
        if (document_.text().starts_with(detail::byte_order_mark)) {
            add({{0, 3}, "the Rust crate refuses a file that starts with a byte-order mark"});
        }
        // One test per node picks out the few that need a closer look.
        for (const Node& node : storage_.node_block) {
            if (node.kind() >= Kind::range || (node.tag & Node::decoded) != 0) inspect(node);
        }
        keep_first();
        std::vector<Diagnostic> warnings;
        warnings.reserve(findings_.size());
        Locator locator = document_.locator();
        for (const Finding& finding : findings_) warnings.push_back(explain(finding, locator));
        return warnings;
    }

private:
    struct Finding {
        Span span;
        const char* message = nullptr;  // null for a duplicate
        Span earlier{};
        bool is_key = false;
    };

    [[nodiscard]] Value value_of(const Node* node) const noexcept {
        return detail::ValueAccess::make(&storage_, node);
    }

    void inspect(const Node& node) {
        const Value value = value_of(&node);
        if (node.kind() == Kind::structure) {
            if (may_repeat_a_field(node)) find_duplicates(value, false);
        } else if (node.kind() == Kind::map) {
            if (node.extent.extra > 3) find_duplicates(value, true);
        } else if (node.kind() == Kind::range) {
            inspect_range(value);
        } else if (node.kind() == Kind::some) {
            if (storage_.extensions.unwrap_variant_newtypes) inspect_some(value);
        } else if (node.kind() < Kind::range) {
            inspect_escapes(value);
        }
    }

    // Most structs are cleared by one bit per name. Names that share a bit are compared.
    [[nodiscard]] bool may_repeat_a_field(const Node& parent) const noexcept {
        std::uint64_t seen = 0;
        std::size_t count = 0;
        const Node* end = parent.next();
        for (const Node* item = &parent + 1; item != end; item = item->next()) {
            if (++count > 32) return true;
            const std::string_view name = value_of(item).field_name();
            const std::size_t mix =
                name.size() * 7 + detail::byte_of(name.front()) * 3U + detail::byte_of(name.back());
            const std::uint64_t bit = std::uint64_t{1} << (mix % 64);
            for (const Node* other = &parent + 1; (seen & bit) != 0 && other != item;
                 other = other->next()) {
                if (value_of(other).field_name() == name) return true;
            }
            seen |= bit;
        }
        return false;
    }

    // By sorting, which no choice of keys can make quadratic.
    void find_duplicates(const Value& parent, bool is_map) {
        ids_.clear();
        for (const Field& field : parent.fields()) ids_.push_back(field.value.id());
        for (const Entry& entry : parent.entries()) ids_.push_back(entry.key.id());
        const auto order = [&](std::uint32_t first, std::uint32_t second) {
            const Value a = value_of(storage_.nodes + first);
            const Value b = value_of(storage_.nodes + second);
            return is_map ? detail::compare_values(a, b) : a.field_name().compare(b.field_name());
        };
        std::sort(ids_.begin(), ids_.end(), [&](std::uint32_t a, std::uint32_t b) {
            const int difference = order(a, b);
            return difference != 0 ? difference < 0 : a < b;
        });
        const auto span_of = [&](std::uint32_t id) {
            return is_map ? document_.value(id).span() : document_.value(id).field_span();
        };
        for (std::size_t i = 1; i < ids_.size(); ++i) {
            if (order(ids_[i - 1], ids_[i]) != 0) continue;
            add({span_of(ids_[i]), nullptr, span_of(ids_[i - 1]), is_map});
        }
    }

    void inspect_range(const Value& range) {
        const std::string_view start = range.range_start().text();
        const std::string_view end = range.range_end().text();
        const bool inclusive = range.range_is_inclusive();
        if (range.span().size() != start.size() + end.size() + (inclusive ? 3 : 2)) {
            add({range.span(), "the Rust crate refuses white space and comments inside a range"});
        } else if (!inclusive && !end.empty() && detail::is_letter(end[0]) &&
                   (end[0] != 'b' || start.empty())) {
            add({range.span(), "the Rust crate refuses this end of a range before version 0.12.3"});
        }
    }

    void inspect_some(const Value& some) {
        const Value item = some.unwrapped();
        const bool is_quoted = item.kind() >= Kind::character && item.kind() <= Kind::bytes;
        if (is_quoted && document_.text()[item.span().end] == '/') {
            add({{item.span().end, item.span().end + 2},
                 "before version 0.12.3, the Rust crate can refuse a comment right after this "
                 "value; put a space before it"});
        }
    }

    void inspect_escapes(const Value& string) {
        const std::string_view text = string.text();
        for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 2)) {
            if (text[at + 1] != '\n' && text[at + 1] != '\r') continue;
            const auto begin = static_cast<std::uint32_t>(string.span().begin + at);
            add({{begin, begin + 1},
                 "the Rust crate refuses a string continued with `\\` before version 0.12.3"});
            return;
        }
    }

    void add(const Finding& finding) {
        findings_.push_back(finding);
        if (findings_.size() / 2 > limit_) keep_first();
    }

    void keep_first() {
        std::stable_sort(
            findings_.begin(), findings_.end(),
            [](const Finding& a, const Finding& b) { return a.span.begin < b.span.begin; });
        if (findings_.size() > limit_) findings_.resize(limit_);
    }

    Diagnostic explain(const Finding& finding, Locator& locator) const {
        Diagnostic warning{.place = locator.place(finding.span), .severity = Severity::warning};
        if (finding.message != nullptr) {
            warning.code = "crate-incompatible";
            warning.message = finding.message;
            return warning;
        }
        warning.code = finding.is_key ? "duplicate-key" : "duplicate-field";
        warning.message = std::string(finding.is_key ? "the key `" : "the field `") +
                          printable(document_.text(finding.span), 60) +
                          "` is written again; a lookup gives the last";
        warning.notes.push_back({"it was written here before", locator.place(finding.earlier)});
        return warning;
    }

    const Document& document_;
    const detail::Storage& storage_;
    std::size_t limit_;
    std::vector<Finding> findings_;
    std::vector<std::uint32_t> ids_;
};

}  // namespace

std::vector<Diagnostic> Document::warnings(std::size_t limit) const {
    if (value_count() == 0) return {};
    return WarningSearch(*this, limit).run();
}

}  // namespace rondo
