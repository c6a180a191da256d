// Keeps edits from giving a struct or a map the same key twice.
#include <algorithm>

#include "compact.h"
#include "document/compare.h"
#include "edit/plan.h"
#include "syntax/fragment.h"
#include "syntax/source.h"

namespace rondo::detail::editing {
namespace {

struct KeyUse {
    std::string_view name{};  // a field's, or how a new key of a map is written
    Value key{};              // a map's
    std::uint64_t hash = 0;   // of `key`
    std::uint32_t edit = 0;   // the one that gave it, counted from 1; 0 for a key that was there
    NewItem* item = nullptr;  // for an insertion
};

RONDO_COMPACT bool collect_keys(const EditLog& log, std::span<const OldItem> old_items,
                                std::span<NewItem> new_items, bool is_map, Array<KeyUse>& uses) {
    if (!uses.reserve(old_items.size() + new_items.size())) return false;
    const auto add_new = [&](std::uint32_t edit, Span text, NewItem* item) {
        std::string_view name = log.view(text);
        if (!is_map && name.starts_with("r#")) name.remove_prefix(2);
        return uses.push_back({.name = name, .edit = edit + 1, .item = item});
    };
    bool ok = true;
    for (const OldItem& item : old_items) {
        if (item.is_removed) continue;
        const Value first = value_at(log.source, item.first);
        ok = ok && (item.new_key == no_edit
                        ? uses.push_back({first.field_name(), is_map ? first : Value()})
                        : add_new(item.new_key, log.edits[item.new_key].text, nullptr));
    }
    for (NewItem& item : new_items) {
        ok = ok && add_new(item.edit, log.edits[item.edit].key, &item);
    }
    return ok;
}

// Parses a map's new keys as one list, which holds them while they are compared.
RONDO_COMPACT Result<Document> parse_new_keys(const EditLog& log, Array<KeyUse>& uses) {
    Output list(log.edits.allocator());
    list.put('[');
    for (const KeyUse& use : uses) {
        for (const char c : use.name) list.put(is_fragment_mark(c) ? '\n' : c);
        if (use.edit != 0) list.put(',');
    }
    list.put(']');
    Result<Buffer> text = list.take();
    if (!text) return text.error();
    Result<Document> keys = parse(*std::move(text), {.allocator = log.edits.allocator(),
                                                     .extensions = log.source.extensions});
    if (!keys) return keys;
    auto next = keys->root().begin();
    for (KeyUse& use : uses) {
        if (use.edit != 0) use.key = *next++;
        use.hash = hash_key(use.key);
    }
    return keys;
}

}  // namespace

RONDO_COMPACT Result<> settle_keys(const EditLog& log, const Value& container,
                                   std::span<const OldItem> old_items,
                                   std::span<NewItem> new_items) {
    const bool is_map = container.kind() == Kind::map;
    Array<KeyUse> uses(log.edits.allocator());
    if (!collect_keys(log, old_items, new_items, is_map, uses)) return out_of_memory();
    const Result<Document> new_keys = is_map ? parse_new_keys(log, uses) : Document();
    if (!new_keys) return new_keys.error();

    KeyComparer keys(log.edits.allocator());
    const auto compare_keys = [&](const KeyUse& a, const KeyUse& b) {
        if (a.hash != b.hash) return a.hash < b.hash ? -1 : 1;
        return is_map ? keys.compare(a.key, b.key) : a.name.compare(b.name);
    };
    const auto key_precedes = [&](const KeyUse& a, const KeyUse& b) {
        const int order = compare_keys(a, b);
        return order != 0 ? order < 0 : a.edit < b.edit;
    };
    std::make_heap(uses.begin(), uses.end(), key_precedes);
    std::sort_heap(uses.begin(), uses.end(), key_precedes);
    const KeyUse* first = nullptr;
    for (const KeyUse& use : uses) {
        if (first == nullptr || use.edit == 0 || compare_keys(*first, use) != 0) {
            first = &use;
        } else if (keys.failed()) {
            break;
        } else if (first->item != nullptr && log.edits[use.edit - 1].overrides) {
            first->item->edit = std::exchange(use.item->edit, no_edit);
        } else {
            return edit_error("duplicate-key", container,
                              {"the edits would give ", describe(container.kind()), " `",
                               printable(is_map ? use.key.text() : use.name, 60), "` twice"});
        }
    }
    return keys.failed() ? out_of_memory() : Result<>();
}

}  // namespace rondo::detail::editing
