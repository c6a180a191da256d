#include "support/nothing_dropped.h"

#include <algorithm>
#include <map>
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

// A key is the same whatever the order of its fields and entries.
std::string all_data(const Value& value, bool is_key = false) {
    std::vector<std::string> parts;
    bool has_keys = false;
    for (const Value part : value.subtree()) {
        has_keys |= part.kind() == Kind::structure || part.kind() == Kind::map;
        parts.push_back(std::string(part.id() == value.id() ? "" : part.field_name()) +
                        own_data(part) + '/' + std::to_string(part.size()));
    }
    if (is_key && has_keys) std::sort(parts.begin(), parts.end());
    std::string data;
    for (const std::string& part : parts) data += part + ';';
    return data;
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

    explicit Truths(const Document& document) {
        for (const Span comment : document.comments()) {
            const std::string_view text = document.text(comment);
            // Only a comment of one line keeps its text when the indentation changes.
            if (text.find_first_of("\r\n") != text.npos) continue;
            ++comments[std::string(text.substr(0, text.find_last_not_of(" \t") + 1))];
        }
        if (document.root()) pending_.push_back({"", document.root(), false});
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
        bool is_in_list;
    };

    void visit(const Part& part) {
        const auto& [path, value, is_in_list] = part;
        if (!is_in_list) certain[path + " exists"] = 1;
        if (value.kind() < Kind::unit) {
            ++leaves[path + " = " + all_data(value)];
            if (!is_in_list) ++certain[path + " = " + all_data(value)];
            return;
        }
        if (!value.name().empty()) ++leaves[path + " is " + std::string(value.name())];
        std::map<std::string, Value> items;  // of duplicates, the last counts
        for (const auto [name, item] : value.fields()) items['.' + std::string(name)] = item;
        for (const auto [key, item] : value.entries())
            items['{' + all_data(key, true) + '}'] = item;
        std::size_t index = 0;
        for (const Value item : value) {
            if (value.kind() == Kind::some) items[""] = item;
            if (value.kind() == Kind::tuple) items['.' + std::to_string(index++)] = item;
            if (value.kind() != Kind::list) continue;
            pending_.push_back({path + "[]", item, true});
            if (!is_in_list) ++certain[lists[path].emplace_back(path + " has " + all_data(item))];
        }
        for (const auto& [step, item] : items) pending_.push_back({path + step, item, is_in_list});
    }

    std::vector<Part> pending_;
};

// In a list that had equal items and kept its length, cells stay in their places. A side that
// writes an old value into another cell has not just kept it, so the value counts once more for
// that side.
void count_written_cells(const Truths& base, Truths& side) {
    for (const auto& [path, before] : base.lists) {
        const std::vector<std::string>& after = side.lists[path];
        const auto is_repeated = [&](const std::string& item) { return base.certain.at(item) > 1; };
        if (after.size() != before.size() ||
            std::none_of(before.begin(), before.end(), is_repeated))
            continue;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (after[i] != before[i]) ++side.certain[after[i]];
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
            if (!a || !settled.conflicts.empty() || !equal(a->root(), b->root())) {
                return "settling is not taking a side:\n" + settled.text + "\n$\n" + resolved;
            }
        }
        if (merged.text == by_value->text) return {};
    }
    return merged.conflicts.empty() ? find_dropped_line(inputs, merged.text)
                                    : find_dropped_value(inputs, merged.text);
}

}  // namespace rondo::fuzz
