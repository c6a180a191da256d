// Merging any RON: beside Git, and beside itself at a tenth of the size.
#include <array>

#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/compare.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

// The base, ours and theirs.
using Versions = std::array<std::string, 3>;

// Changes every `step`-th `from`, beginning with the one at `first`.
std::string with_edits(std::string_view text, std::string_view from, std::string_view to,
                       std::size_t first, std::size_t step) {
    std::string edited;
    for (std::size_t count = 0, at = 0; (at = text.find(from)) != text.npos; ++count) {
        edited.append(text.substr(0, at)).append(count % step == first ? to : from);
        text.remove_prefix(at + from.size());
    }
    require(edited.size() > text.size(), "the file lacks the text to edit");
    return edited.append(text);
}

// Each side changes one column in a hundred. With `touching`, they change neighbouring lines of the
// same columns, which Git cannot merge.
Versions schema_versions(bool touching) {
    const std::string base = read_file(shared_path("ron/Frodo45127+rpfm-schemas/schema_wh.ron"));
    return {base, with_edits(base, "is_key: ", "is_indexed: true, is_key: ", 0, 100),
            with_edits(base, "field_type: ", "size: 4, field_type: ", touching ? 0 : 50, 100)};
}

// In a new process, from three files to the result in the second.
Side merge_command(std::string name, bool touching, const std::vector<std::string>& command,
                   std::array<std::size_t, 3> order) {
    return self_timed(std::move(name), [=] {
        if (command[0].empty()) skip("the command is not built");
        return [=, versions = schema_versions(touching), folder = TempFolder()] {
            std::vector<std::string> words = command;
            for (const std::size_t side : order) {
                write_file(words.emplace_back(folder / std::to_string(side)), versions[side]);
            }
            return seconds_of([&] { run_program(words); });
        };
    });
}

template <class Item>
std::string list_of(std::size_t count, const Item& item) {
    std::string text = "[\n";
    for (std::size_t i = 0; i < count; ++i) text += item(i) + ",\n";
    return text + "]\n";
}

std::string named_item(std::size_t number, bool is_edited) {
    return "(id: " + std::to_string(number) + ", hp: " + (is_edited ? "1)" : "0)");
}

Versions edited_items(std::size_t count) {
    return {list_of(count, [](std::size_t i) { return named_item(i, false); }),
            list_of(count, [](std::size_t i) { return named_item(i, i % 10 == 0); }),
            list_of(count, [](std::size_t i) { return named_item(i, i % 10 == 1); })};
}

Versions reversed_items(std::size_t count) {
    Versions versions = edited_items(count);
    versions[1] = list_of(count, [&](std::size_t i) { return named_item(count - 1 - i, false); });
    return versions;
}

Versions equal_items(std::size_t count) {
    const auto cells = [count](std::size_t step, std::size_t first, const char* cell) {
        return list_of(count,
                       [=](std::size_t i) { return std::string(i % step == first ? cell : "0"); });
    };
    return {cells(1, 0, "0"), cells(10, 0, "1"), cells(10, 1, "2")};
}

Versions nested_lists(std::size_t depth) {
    const auto around = [depth](const char* middle) {
        return std::string(depth, '[') + middle + std::string(depth, ']');
    };
    return {around("0, 0"), around("1, 0"), around("0, 2")};
}

// From text to text.
Side merge_texts(std::string name, Versions (*make)(std::size_t), std::size_t count) {
    return timed(std::move(name), [=] {
        return [texts = make(count)] {
            const auto read = [&](std::size_t i) { return must(parse(Buffer::borrow(texts[i]))); };
            require(must(merge_ron(read(0), read(1), read(2))).conflicts.empty(), "a conflict");
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(merge, add_merge_ron_rows) {
#ifdef RONDO_COMMAND
    const std::string rondo = RONDO_COMMAND;
#else
    const std::string rondo;
#endif
    for (const bool touching : {false, true}) {
        // Without a side to take, Git's exit status would count its conflicts.
        rows.add(
            std::string("three versions of a real file of 4 MB, ") +
                (touching ? "edits on neighbouring lines" : "edits apart"),
            merge_command("Rondo", touching, {rondo, "merge"}, {0, 1, 2}),
            merge_command("git merge-file", touching, {"git", "merge-file", "--ours"}, {1, 0, 2}),
            at_most(2));
    }
    const std::pair<const char*, Versions (*)(std::size_t)> shapes[] = {
        {"items", edited_items},
        {"items of a reversed list", reversed_items},
        {"equal items", equal_items},
        {"depth", nested_lists}};
    for (const auto& [name, make] : shapes) {
        rows.add(std::string("ten times the ") + name, merge_texts("tenfold", make, 100'000),
                 merge_texts("once", make, 10'000), at_most(12));
    }
}

}  // namespace rondo::bench
