#include "support/nothing_dropped.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "rondo/detail/bit_cast.h"
#include "rondo/detail/compare_policy.h"
#include "rondo/parser.h"
#include "support/conflict_markers.h"

namespace rondo::fuzz {
namespace {

// Not counting the values inside it.
std::string own_data(const Value& value) {
    std::string data = std::string(describe(value.kind())) + ' ';
    switch (value.kind()) {
        case Kind::integer: {
            const WideInteger number = value.get_or(WideInteger());
            return data + (number.negative ? "-" : "") + std::to_string(number.high) + ' ' +
                   std::to_string(number.low);
        }
        case Kind::floating:
            return data + std::to_string(detail::bit_cast<std::uint64_t>(value.get_or(0.0)));
        case Kind::boolean:
            return data.append(value.text());
        case Kind::character:
            return data + std::to_string(value.get_or(U'\0'));
        case Kind::string:
            return data.append(value.get_or(""));
        case Kind::bytes: {
            const Bytes bytes = value.get_or(Bytes());
            return data.append(bytes.begin(), bytes.end());
        }
        default:
            return data.append(value.name());
    }
}

std::string all_data(const Value& value) {
    std::string data;
    for (const Value part : value.subtree()) {
        data += std::string(part.id() == value.id() ? "" : part.field_name()) + own_data(part) +
                '/' + std::to_string(part.size()) + ';';
    }
    return data;
}

// A key is the same whatever the order of its fields and entries, but for those of one name.
std::string key_data(const Value& key) {
    if (key.kind() == Kind::range) return all_data(key);
    std::map<std::string, std::string> parts;
    for (const auto [inner, item] : key.entries()) parts[key_data(inner)] += key_data(item);
    if (key.kind() != Kind::map) {
        for (const Value item : key) parts[std::string(item.field_name())] += key_data(item);
    }
    std::string data = own_data(key) + '(';
    for (const auto& [name, items] : parts) data += name + items;
    return data + ')';
}

// Like equal(), but a map's key may be spelt in another order.
bool is_same_but_for_keys(const Value& a, const Value& b) {
    const auto is_same_entry = [](const Entry& x, const Entry& y) {
        return key_data(x.key) == key_data(y.key) && is_same_but_for_keys(x.value, y.value);
    };
    const auto is_same_item = [](const Value& x, const Value& y) {
        return x.field_name() == y.field_name() && is_same_but_for_keys(x, y);
    };
    if (a.empty() || a.kind() == Kind::range || own_data(a) != own_data(b)) return equal(a, b);
    return a.kind() == Kind::map ? std::equal(a.entries().begin(), a.entries().end(),
                                              b.entries().begin(), b.entries().end(), is_same_entry)
                                 : std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same_item);
}

// How often each thing is true of a text.
using Tally = std::map<std::string, int>;

struct Truths {
    // "path = value" for each value without items, and the others' names. All items of a list have
    // the step `[]`.
    Tally leaves;
    // Outside of lists: the leaves, the paths that exist, and the whole items of each list.
    Tally certain;
    Tally comments;
    // By the path of a list outside of lists: what `certain` says of each of its items.
    std::map<std::string, std::vector<std::string>> lists;
    std::set<std::string> vectors;  // the paths of those that are up to four numbers
    std::map<std::string, std::set<std::string>> leaves_of_item;

    explicit Truths(const Document& document) {
        for (const Span comment : document.comments()) {
            const std::string_view text = document.text(comment);
            // Only a comment of one line keeps its text when the indentation changes.
            if (text.find_first_of("\r\n") != text.npos) continue;
            ++comments[std::string(text.substr(0, text.find_last_not_of(" \t") + 1))];
        }
        if (document.root()) pending_.push_back({"", document.root(), ""});
        while (!pending_.empty()) {
            const Part part = std::move(pending_.back());
            pending_.pop_back();
            visit(part);
        }
    }

private:
    struct Part {
        std::string path;
        Value value;
        std::string item;  // what `certain` says of the outermost list's item that it lies in
    };

    void visit(const Part& part) {
        const auto& [path, value, outer] = part;
        const bool is_in_list = !outer.empty();
        if (!is_in_list) certain[path + " exists"] = 1;
        if (value.kind() < Kind::unit) {
            ++leaves[path + " = " + all_data(value)];
            if (!is_in_list) ++certain[path + " = " + all_data(value)];
            if (is_in_list) leaves_of_item[outer].insert(path + " = " + all_data(value));
            return;
        }
        if (!value.name().empty()) ++leaves[path + " is " + std::string(value.name())];
        std::map<std::string, Value> items;  // of duplicates, the last counts
        for (const auto [name, item] : value.fields()) items['.' + std::string(name)] = item;
        for (const auto [key, item] : value.entries()) items['{' + key_data(key) + '}'] = item;
        std::size_t index = 0;
        for (const Value item : value) {
            if (value.kind() == Kind::some) items[""] = item;
            if (value.kind() == Kind::tuple) items['.' + std::to_string(index++)] = item;
            if (value.kind() != Kind::list) continue;
            if (!is_in_list) ++certain[lists[path].emplace_back(path + " has " + all_data(item))];
            pending_.push_back({path + "[]", item, is_in_list ? outer : lists[path].back()});
            leaves_of_item.try_emplace(pending_.back().item);
        }
        const auto is_number = [](const Value& item) {
            return item.kind() == Kind::integer || item.kind() == Kind::floating;
        };
        if (value.size() <= 4 && std::all_of(value.begin(), value.end(), is_number))
            vectors.insert(path);
        for (const auto& [step, item] : items) pending_.push_back({path + step, item, outer});
    }

    std::vector<Part> pending_;
};

// In a vector, or a list that had equal items, that kept its length, cells stay in their places. A
// side that writes an old value into another cell has not just kept it, so the value counts once
// more for that side.
void count_written_cells(const Truths& base, Truths& side) {
    for (const auto& [path, before] : base.lists) {
        const std::vector<std::string>& after = side.lists[path];
        const auto is_repeated = [&](const std::string& item) { return base.certain.at(item) > 1; };
        if (after.size() != before.size() ||
            (!base.vectors.contains(path) &&
             std::none_of(before.begin(), before.end(), is_repeated)))
            continue;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (after[i] != before[i]) ++side.certain[after[i]];
        }
    }
}

// Both sides' edits of one item may add up to what another item was. That has not come back, so it
// counts as one that both sides have.
void count_combined_items(const Truths& base, Truths& ours, Truths& theirs) {
    using Leaves = std::set<std::string>;
    for (const auto& [path, items] : base.lists) {
        const auto new_items = [&, &list = path](Truths& side) {
            std::set<Leaves> fresh;
            for (const std::string& item : side.lists[list]) {
                if (!base.certain.contains(item)) fresh.insert(side.leaves_of_item.at(item));
            }
            return fresh;
        };
        const std::set<Leaves> their_items = new_items(theirs);
        for (const Leaves& our_item : new_items(ours)) {
            for (Leaves both : their_items) {
                both.insert(our_item.begin(), our_item.end());
                for (const std::string& item : items) {
                    const Leaves& old = base.leaves_of_item.at(item);
                    if (std::includes(both.begin(), both.end(), old.begin(), old.end()))
                        ours.certain[item] = theirs.certain[item] = 1;
                }
            }
        }
    }
}

int count_of(const Tally& tally, const std::string& thing) {
    const auto found = tally.find(thing);
    return found == tally.end() ? 0 : found->second;
}

// For someone who takes `own` in every conflict.
struct Tallies {
    const Tally& base;
    const Tally& own;
    const Tally& rival;
    const Tally& result;

    [[nodiscard]] std::string find_lost() const {
        for (const auto& [thing, count] : own) {
            if (!base.contains(thing) && !result.contains(thing)) return "lost: " + thing;
        }
        return {};
    }
    [[nodiscard]] std::string find_invented() const {
        for (const auto& [thing, count] : result) {
            if (!own.contains(thing) && !rival.contains(thing)) return "invented: " + thing;
        }
        return {};
    }
    [[nodiscard]] std::string find_restored() const {
        for (const auto& [thing, count] : base) {
            if (count == 1 && !own.contains(thing) && count_of(rival, thing) <= 1 &&
                result.contains(thing)) {
                return "not deleted: " + thing;
            }
        }
        return {};
    }
};

Tally lines_in(std::string_view text) {
    Tally lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        ++lines[std::string(line)];
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::string find_dropped_line(const MergeInputs& inputs, const std::string& merged) {
    const Tally base = lines_in(inputs.base.text());
    const Tally ours = lines_in(inputs.ours.text());
    const Tally theirs = lines_in(inputs.theirs.text());
    const Tally result = lines_in(merged);
    if (!parse(merged)) return "the merge by line is no RON";
    const Tallies tallies{base, ours, theirs, result};
    return tallies.find_lost() + Tallies{base, theirs, ours, result}.find_lost() +
           tallies.find_invented();
}

}  // namespace

Result<Merged> merge_by_value(const MergeInputs& inputs, const MergeOptions& options) {
    struct RefusingLines : detail::merging::Policy {
        [[nodiscard]] bool accepts(const Document& /*merged*/) const override { return false; }
    };
    return merge_with(RefusingLines(), {}, {&inputs.base, &inputs.ours, &inputs.theirs}, options);
}

std::string find_dropped_value(const MergeInputs& inputs, const std::string& merged) {
    const Truths base(inputs.base);
    Truths sides[] = {Truths(inputs.ours), Truths(inputs.theirs)};
    for (Truths& side : sides) count_written_cells(base, side);
    for (const int side : {0, 1}) {
        const Result<Document> document =
            parse(resolve_conflicts(merged, [&] { return side == 0; }));
        const std::string taking = side == 0 ? "taking ours, " : "taking theirs, ";
        if (!document) return taking + to_string(document.error());
        const Truths result(*document);
        const auto tallies = [&](Tally Truths::*kind) {
            return Tallies{base.*kind, sides[side].*kind, sides[1 - side].*kind, result.*kind};
        };
        // This is slow, and seldom matters.
        if (!tallies(&Truths::certain).find_restored().empty())
            count_combined_items(base, sides[0], sides[1]);
        const std::string loss =
            tallies(&Truths::leaves).find_lost() + tallies(&Truths::leaves).find_invented() +
            tallies(&Truths::certain).find_restored() + tallies(&Truths::comments).find_lost() +
            tallies(&Truths::comments).find_invented();
        if (!loss.empty()) return taking + loss;
    }
    return {};
}

bool restores_a_value(const MergeInputs& inputs, const Document& merged) {
    const Tally base = Truths(inputs.base).leaves;
    const Tally ours = Truths(inputs.ours).leaves;
    const Tally theirs = Truths(inputs.theirs).leaves;
    const Tally result = Truths(merged).leaves;
    return std::any_of(result.begin(), result.end(), [&](const auto& leaf) {
        const auto& [thing, count] = leaf;
        return count > count_of(ours, thing) + count_of(theirs, thing) - count_of(base, thing);
    });
}

std::string find_dropped_change(const MergeInputs& inputs, const Merged& merged) {
    const Result<Merged> by_value = merge_by_value(inputs);
    if (by_value) {
        const std::string loss = find_dropped_value(inputs, by_value->text);
        if (!loss.empty()) return loss + "\nby value:\n" + by_value->text;
        for (const OnConflict side : {OnConflict::take_ours, OnConflict::take_theirs}) {
            const Merged settled = *merge_by_value(inputs, {side});
            const std::string resolved =
                resolve_conflicts(by_value->text, [&] { return side == OnConflict::take_ours; });
            const Result<Document> a = parse(settled.text);
            const Result<Document> b = parse(resolved);
            if (!a || !settled.conflicts.empty() || !is_same_but_for_keys(a->root(), b->root())) {
                return "settling is not taking a side:\n" + settled.text + "\n$\n" + resolved;
            }
        }
        if (merged.text == by_value->text) return {};
    }
    return merged.conflicts.empty() ? find_dropped_line(inputs, merged.text)
                                    : find_dropped_value(inputs, merged.text);
}

}  // namespace rondo::fuzz
