// What is valid RON but probably a mistake, or trouble for the Rust crate.
#include <algorithm>

#include "document/compare.h"
#include "rondo/detail/collector.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/lone_cr.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/document.h"
#include "storage.h"

namespace rondo {
namespace {

using detail::Node;

class WarningSearch {
public:
    WarningSearch(const Document& document, std::size_t limit) noexcept
        : document_(document),
          storage_(*detail::ValueAccess::storage(document)),
          warnings_(storage_.collector(limit)) {}

    std::vector<Diagnostic> run() {
        if (document_.text().starts_with(detail::byte_order_mark)) {
            crate_refuses({0, 3},
                          "the Rust crate refuses a file that starts with a byte-order mark");
        }
        for (const Span comment : document_.comments()) {
            const Span cr = detail::find_lone_cr(document_.text(), comment);
            if (!cr.empty()) warnings_.warn("lone-cr", cr, detail::lone_cr_message);
        }
        // One test per node picks out the few that need a closer look.
        for (const Node& node : storage_.node_block) {
            if (node.kind() >= Kind::range || (node.tag & Node::decoded) != 0) inspect(node);
        }
        return warnings_.take();
    }

private:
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

    // Sorting by hash brings duplicates together, in file order.
    void find_duplicates(const Value& parent, bool is_map) {
        items_.clear();
        for (const Field& field : parent.fields()) {
            add_item(std::hash<std::string_view>()(field.name), field.value);
        }
        for (const Entry& entry : parent.entries())
            add_item(detail::hash_key(entry.key), entry.key);
        std::sort(items_.begin(), items_.end());
        for (std::size_t first = 0, last = 0; first < items_.size(); first = last) {
            while (last < items_.size() && items_[last] >> 32 == items_[first] >> 32) ++last;
            if (last - first > 1) compare_alike({items_.data() + first, last - first}, is_map);
        }
    }

    void add_item(std::uint64_t hash, const Value& item) {
        items_.push_back(hash << 32 | item.id());
    }

    int compare_keys(const Value& a, const Value& b) {
        const int order = keys_.compare(a, b);
        if (keys_.failed()) RONDO_THROW_OUT_OF_MEMORY;
        return order;
    }

    // Items that only share a hash are sorted in full, so no choice of keys makes this quadratic.
    void compare_alike(std::span<std::uint64_t> items, bool is_map) {
        const auto value = [&](std::uint64_t item) {
            return value_of(storage_.nodes + static_cast<std::uint32_t>(item));
        };
        const auto order = [&](std::uint64_t a, std::uint64_t b) {
            return is_map ? compare_keys(value(a), value(b))
                          : value(a).field_name().compare(value(b).field_name());
        };
        const auto is_before = [&](std::uint64_t a, std::uint64_t b) {
            const int difference = order(a, b);
            return difference != 0 ? difference < 0 : a < b;
        };
        if (!std::is_sorted(items.begin(), items.end(), is_before)) {
            std::sort(items.begin(), items.end(), is_before);
        }
        const auto span_of = [&](std::uint64_t item) {
            return is_map ? value(item).span() : value(item).field_span();
        };
        for (std::size_t i = 1; i < items.size(); ++i) {
            if (order(items[i - 1], items[i]) != 0) continue;
            duplicate(span_of(items[i]), span_of(items[i - 1]), is_map);
        }
    }

    void inspect_range(const Value& range) {
        const std::string_view start = range.range_start().text();
        const std::string_view end = range.range_end().text();
        const bool inclusive = range.range_is_inclusive();
        if (range.span().size() != start.size() + end.size() + (inclusive ? 3 : 2)) {
            crate_refuses(range.span(),
                          "the Rust crate refuses white space and comments inside a range");
        } else if (!inclusive && !end.empty() && detail::is_letter(end[0]) &&
                   (end[0] != 'b' || start.empty())) {
            crate_refuses(range.span(),
                          "the Rust crate refuses this end of a range before version 0.12.3");
        }
    }

    void inspect_some(const Value& some) {
        const Value item = some.unwrapped();
        const bool is_quoted = item.kind() >= Kind::character && item.kind() <= Kind::bytes;
        if (is_quoted && document_.text()[item.span().end] == '/') {
            crate_refuses(
                {item.span().end, item.span().end + 2},
                "before version 0.12.3, the Rust crate can refuse a comment right after this "
                "value; put a space before it");
        }
    }

    void inspect_escapes(const Value& string) {
        const std::string_view text = string.text();
        for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 2)) {
            if (text[at + 1] != '\n' && text[at + 1] != '\r') continue;
            const auto begin = static_cast<std::uint32_t>(string.span().begin + at);
            crate_refuses(
                {begin, begin + 1},
                "the Rust crate refuses a string continued with `\\` before version 0.12.3");
            return;
        }
    }

    void crate_refuses(Span span, const char* message) {
        warnings_.warn("crate-incompatible", span, message);
    }

    void duplicate(Span span, Span earlier, bool is_key) {
        Diagnostic* warning =
            warnings_.warn(is_key ? "duplicate-key" : "duplicate-field", span, [&] {
                return (is_key ? "the key " : "the field ") +
                       detail::in_backticks(document_.text(span), 60) +
                       " is written again; a lookup gives the last";
            });
        warnings_.note(warning, "it was written here before", earlier);
    }

    const Document& document_;
    const detail::Storage& storage_;
    detail::Collector warnings_;
    detail::KeyComparer keys_;
    std::vector<std::uint64_t> items_;  // a hash above, and a value's id below
};

}  // namespace

std::vector<Diagnostic> Document::warnings(std::size_t limit) const {
    if (value_count() == 0) return {};
    return WarningSearch(*this, limit).run();
}

}  // namespace rondo
