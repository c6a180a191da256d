#include "support/edit_model.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <vector>

#include "rondo/edit.h"
#include "rondo/parser.h"

namespace rondo::fuzz {
namespace {

// Every new key starts with this, so that none collides with a key of the document.
constexpr std::string_view fresh_key = "zq_fresh";

constexpr std::string_view new_values[] = {
    "7",
    "-0.5",
    "3..",
    "None",
    "Some('x')",
    "\"a, // b\\n\"",
    "r#\"two\r\n  lines\"#",
    "Pair(1, /* inner */ [])",
    "(\n  a: 1, // inner\n\n  b: [\n    \"x\n y\",\n  ],\n)",
    "{\r\n\t1: ()\r\n}",
};

constexpr std::string_view donor_text = R"([
    // above
    (
        /* before */ first: 1 /* after */,
        // above
        second: [
            2,
        ] // beside
    ), // beside
    {
        // above
        (0, 1): 2, // beside
    },
])";

struct ModelItem {
    Value key{};    // of an entry that the document has
    Value value{};  // missing for a new item
    std::string new_key{};
    std::string new_value{};
    bool is_removed = false;
    bool is_reordered = false;
    bool is_copied_into = false;
    ModelItem* parent = nullptr;
    std::vector<ModelItem*> items{};

    [[nodiscard]] bool is_live() const {
        if (is_removed) return false;
        return parent == nullptr || (parent->new_value.empty() && parent->is_live());
    }
    [[nodiscard]] std::uint32_t head() const {
        if (key) return key.span().begin;
        return value.field_name().empty() ? value.span().begin : value.field_span().begin;
    }
};

class EditModel {
public:
    EditModel(const Document& document, Random& random)
        : document_(document), random_(random), editor_(document), donor_(*parse(donor_text)) {
        grow({}, document.root(), nullptr);
        original_count_ = pool_.size();
    }

    void edit_at_random() {
        ModelItem* item = &pool_[random_.below(original_count_)];
        const std::size_t choice = random_.below(8);
        // Half of the time, aim at the container, so that its edits meet.
        if (choice >= 4 && item->parent != nullptr && random_.one_in(2)) item = item->parent;
        if (!item->is_live()) return;
        if (choice == 0) set(*item);
        if (choice == 1 || choice == 2) remove(*item);
        if (choice == 3) rename(*item);
        if (!item->new_value.empty() || item->value.kind() < Kind::unit) return;
        if (choice == 4) reorder(*item);
        if (choice > 4 && item->value.kind() != Kind::some) insert(*item, choice == 7);
    }

    std::string find_violation() {
        const Result<Buffer> saved = editor_.save();
        if (!saved) return "saving failed: " + to_string(saved.error());
        const std::string text(saved->view());
        const Result<Document> actual = parse(text, {.extensions = document_.extensions()});
        if (!actual) return "the result is not RON: " + to_string(actual.error()) + text;
        const std::string plain = spell(pool_[0]);
        const Result<Document> expected = parse(plain, {.extensions = document_.extensions()});
        if (!equal(actual->root(), expected->root())) return "expected " + plain + "\ngot " + text;

        kept_.emplace_back();
        keep(0, document_.root().span().begin);
        keep_value(pool_[0]);
        keep(document_.root().span().end, static_cast<std::uint32_t>(document_.text().size()));
        if (!has_kept_bytes(text)) return "bytes outside the edits changed:\n" + text;
        return has_kept_comments(*actual) ? "" : "a comment was lost:\n" + text;
    }

private:
    ModelItem* grow(const Value& key, const Value& value, ModelItem* parent) {
        ModelItem& item =
            pool_.emplace_back(ModelItem{.key = key, .value = value, .parent = parent});
        for (const Entry entry : value.entries()) {
            item.items.push_back(grow(entry.key, entry.value, &item));
        }
        if (value.kind() == Kind::map) return &item;
        for (const Value inner : value) item.items.push_back(grow({}, inner, &item));
        return &item;
    }

    std::string next_key() { return std::string(fresh_key) + std::to_string(key_count_++); }

    void set(ModelItem& item) {
        item.new_value = random_.pick(new_values);
        editor_.set(item.value, ron(item.new_value));
    }

    void remove(ModelItem& item) {
        if (item.parent == nullptr || item.parent->value.kind() == Kind::some) return;
        item.is_removed = true;
        editor_.remove(item.key && random_.one_in(2) ? item.key : item.value);
    }

    void rename(ModelItem& item) {
        if (!item.key && item.value.field_name().empty()) return;
        const std::string name = next_key();
        item.new_key = item.key ? '"' + name + '"' : name;
        if (item.key && random_.one_in(2)) {
            editor_.set(item.key, name);
        } else {
            editor_.rename(item.value, name);
        }
    }

    void reorder(ModelItem& container) {
        std::vector<ModelItem*> old;
        for (ModelItem* item : container.items) {
            if (item->value) old.push_back(item);
        }
        std::sort(old.begin(), old.end(),
                  [](const ModelItem* a, const ModelItem* b) { return a->head() < b->head(); });
        std::vector<std::size_t> order(old.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        for (std::size_t i = order.size(); i > 1; --i) {
            std::swap(order[i - 1], order[random_.below(i)]);
        }
        std::size_t next = 0;
        for (ModelItem*& item : container.items) {
            if (item->value) item = old[order[next++]];
        }
        container.is_reordered = true;
        editor_.reorder(container.value, order);
    }

    void insert(ModelItem& container, bool copy) {
        const Value& target = container.value;
        const std::size_t index = random_.below(target.size() + 1);
        const bool is_map = target.kind() == Kind::map;
        // An empty `()` takes fields or values; its id decides which, once and for all.
        const bool has_fields =
            target.kind() == Kind::structure ||
            (target.kind() <= Kind::tuple && target.empty() && target.id() % 2 == 0);
        ModelItem& item = pool_.emplace_back();
        if (copy && !std::exchange(container.is_copied_into, true) && !target["first"] &&
            !target["second"] && !target.find(donor_entry().key)) {
            insert_copy(target, index, has_fields, item);
        } else if (item.new_value = random_.pick(new_values); is_map || has_fields) {
            const std::string name = next_key();
            item.new_key = is_map ? '"' + name + '"' : name;
            editor_.insert(target, index, name, ron(item.new_value));
        } else {
            editor_.insert(target, index, ron(item.new_value));
        }
        std::size_t seen = 0;
        const auto place =
            std::find_if(container.items.begin(), container.items.end(),
                         [&](ModelItem* old) { return old->value && seen++ == index; });
        container.items.insert(place, &item);
    }

    [[nodiscard]] Entry donor_entry() const { return *donor_.root()[1].entries().begin(); }

    void insert_copy(const Value& target, std::size_t index, bool has_fields, ModelItem& item) {
        if (target.kind() == Kind::map) {
            item.new_key = donor_entry().key.text();
            item.new_value = donor_entry().value.text();
            editor_.insert_copy(target, index, donor_entry());
            return;
        }
        const Value root = donor_.root();
        const Value copied = (has_fields ? root[0] : root)[random_.below(2)];
        item.new_key = copied.field_name();
        item.new_value = copied.text();
        editor_.insert_copy(target, index, copied);
    }

    [[nodiscard]] std::string spell(const ModelItem& item) const {
        std::string text = item.new_key;
        if (text.empty())
            text = item.key ? item.key.text() : document_.text(item.value.field_span());
        if (!text.empty()) text += " : ";
        const Kind kind = item.value.kind();
        if (!item.new_value.empty()) return text + item.new_value;
        if (kind < Kind::unit) return text + std::string(item.value.text());

        const std::string_view name = item.value.name();
        if (kind == Kind::some || item.value.text().starts_with("r#")) {
            text += kind == Kind::some ? "Some" : "r#";
        }
        if (kind != Kind::some) text += name;
        const std::string_view brackets = kind == Kind::list  ? "[]"
                                          : kind == Kind::map ? "{}"
                                                              : "()";
        text += brackets[0];
        for (const ModelItem* inner : item.items) {
            if (!inner->is_removed) text += spell(*inner) + (kind == Kind::some ? "" : ",");
        }
        return text + brackets[1];
    }

    // `kept_` lists runs of bytes that must come in this order, with anything between them.
    void keep(std::uint32_t begin, std::uint32_t end) {
        kept_.back() += document_.text({begin, end});
        keep_comments(begin, end);
    }

    void keep_comments(std::uint32_t begin, std::uint32_t end) {
        const std::span<const Span> all = document_.comments();
        auto comment = std::partition_point(all.begin(), all.end(),
                                            [&](Span span) { return span.begin < begin; });
        for (; comment != all.end() && comment->begin < end; ++comment) {
            kept_comments_.push_back(document_.text(*comment));
        }
    }

    void keep_item(const ModelItem& item) {
        std::uint32_t at = item.head();
        if (!item.new_key.empty()) {
            kept_.emplace_back();
            at = item.key ? item.key.span().end : item.value.field_span().end;
        }
        keep(at, item.value.span().begin);
        keep_value(item);
    }

    void keep_value(const ModelItem& container) {
        if (!container.new_value.empty()) {
            kept_.emplace_back();
            return;
        }
        std::uint32_t at = container.value.span().begin;
        bool is_disturbed = false;  // the gap that starts at `at`
        bool may_lose_comments = false;
        const auto keep_gap = [&](std::uint32_t end) {
            if (!is_disturbed) keep(at, end);
            if (is_disturbed) kept_.emplace_back();
            if (is_disturbed && !may_lose_comments) keep_comments(at, end);
        };
        if (container.is_reordered) return keep_reordered(container);
        for (const ModelItem* item : container.items) {
            if (!item->value || item->is_removed) {
                is_disturbed = true;
                may_lose_comments = may_lose_comments || item->is_removed;
                continue;
            }
            keep_gap(item->head());
            keep_item(*item);
            at = item->value.span().end;
            is_disturbed = may_lose_comments = false;
        }
        keep_gap(container.value.span().end);
    }

    void keep_reordered(const ModelItem& container) {
        std::vector<Span> spans;
        bool has_removal = false;
        for (const ModelItem* item : container.items) {
            has_removal = has_removal || item->is_removed;
            if (!item->value || item->is_removed) continue;
            kept_.emplace_back();
            keep_item(*item);
            spans.push_back({item->head(), item->value.span().end});
        }
        kept_.emplace_back();
        if (has_removal) return;
        std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.begin < b.begin; });
        std::uint32_t at = container.value.span().begin;
        for (const Span span : spans) keep_comments(std::exchange(at, span.end), span.begin);
        keep_comments(at, container.value.span().end);
    }

    [[nodiscard]] bool has_kept_bytes(std::string_view text) const {
        if (kept_.size() == 1) return text == kept_[0];
        if (!text.starts_with(kept_.front())) return false;
        for (std::size_t i = 0; i + 1 < kept_.size(); ++i) {
            const std::size_t at = text.find(kept_[i]);
            if (at == std::string_view::npos) return false;
            text.remove_prefix(at + kept_[i].size());
        }
        return text.ends_with(kept_.back());
    }

    // A line comment may gain the blanks that ended the line it moved to.
    [[nodiscard]] bool has_kept_comments(const Document& actual) const {
        const auto trimmed = [](std::string_view text) {
            constexpr std::string_view blanks = " \t\r\v\f\xC2\x85\xE2\x80\x8E\x8F\xA8\xA9";
            return text.substr(0, text.find_last_not_of(blanks) + 1);
        };
        std::multiset<std::string_view> found;
        for (const Span comment : actual.comments()) found.insert(trimmed(actual.text(comment)));
        return std::all_of(
            kept_comments_.begin(), kept_comments_.end(),
            [&](std::string_view text) { return !found.extract(trimmed(text)).empty(); });
    }

    const Document& document_;
    Random& random_;
    Editor editor_;
    Document donor_;
    std::deque<ModelItem> pool_;
    std::size_t original_count_ = 0;
    std::size_t key_count_ = 0;
    std::vector<std::string> kept_;
    std::vector<std::string_view> kept_comments_;
};

}  // namespace

std::string find_edit_violation(const Document& document, Random& random, std::size_t count) {
    if (document.text().find(fresh_key) != std::string_view::npos) return {};
    EditModel model(document, random);
    for (std::size_t i = 0; i < count; ++i) model.edit_at_random();
    return model.find_violation();
}

}  // namespace rondo::fuzz
