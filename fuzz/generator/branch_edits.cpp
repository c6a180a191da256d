#include "generator/branch_edits.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "rondo/edit.h"
#include "rondo/format.h"
#include "rondo/parser.h"

namespace rondo::fuzz {
namespace {

// From 0 to `count` - 1, within `radius` of `centre` unless that is `count` or more.
std::size_t index_near(Random& random, std::size_t centre, std::size_t radius, std::size_t count) {
    if (centre >= count) return random.below(count);
    const std::size_t first = centre - std::min(centre, radius);
    return first + random.below(std::min(count, centre + radius + 1) - first);
}

std::string fresh_word(Random& random) { return "new" + std::to_string(random.below(1000)); }

// `text` with one of its digits or lower-case letters changed.
std::string retyped(Random& random, std::string text) {
    for (int attempt = 0; attempt < 20 && !text.empty(); ++attempt) {
        char& letter = text[random.below(text.size())];
        const bool is_digit = letter >= '0' && letter <= '9';
        if (!is_digit && (letter < 'a' || letter > 'z')) continue;
        letter = random.letter_of(is_digit ? "0123456789" : "abcdefgxyz");
        break;
    }
    return text;
}

std::string edit_value(Random& random, const Document& document, std::size_t focus) {
    std::uint32_t centre = 0;
    while (centre < document.value_count() && document.value(centre).span().begin < focus) ++centre;
    const Value item = document.value(
        static_cast<std::uint32_t>(index_near(random, centre, 8, document.value_count())));
    Value parent;
    for (std::uint32_t id = item.id(); !parent && id-- != 0;) {
        if (document.value(id).span().end >= item.span().end) parent = document.value(id);
    }
    const std::string changed = retyped(random, std::string(item.text()));
    const bool has_keys = parent.kind() == Kind::structure || parent.kind() == Kind::map;
    Editor editor(document);
    switch (random.below(8)) {
        case 0:
        case 1:
        case 2:
            editor.set(item, ron(changed));
            break;
        case 3:
        case 4: {
            const std::size_t index = random.below(parent.size() + 1);
            const std::string_view value = random.one_in(4) ? item.text() : changed;
            has_keys ? editor.insert(parent, index, fresh_word(random), ron(value))
                     : editor.insert(parent, index, ron(value));
            break;
        }
        case 5:
            editor.remove(item);
            break;
        case 6:
            editor.rename(item, fresh_word(random));
            break;
        default: {
            std::vector<std::size_t> order(parent.size());
            std::iota(order.begin(), order.end(), 0);
            if (order.empty()) break;
            const auto moved =
                order.begin() + static_cast<std::ptrdiff_t>(random.below(order.size()));
            const std::size_t index = *moved;
            order.erase(moved);
            order.insert(
                order.begin() + static_cast<std::ptrdiff_t>(random.below(order.size() + 1)), index);
            editor.reorder(parent, order);
        }
    }
    const Result<Buffer> text = editor.save();
    return std::string(text ? text->view() : "");
}

std::string edit_lines(Random& random, std::string text, std::size_t focus) {
    std::vector<std::size_t> starts{0};
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || at + 1 == text.size()) starts.push_back(at + 1);
    }
    const std::size_t count = starts.size() - 1;
    const auto centre = static_cast<std::size_t>(
        std::lower_bound(starts.begin(), starts.end(), focus) - starts.begin());
    const std::size_t first = index_near(random, centre, 6, count);
    const std::size_t last = std::min(count, first + 1 + (random.one_in(2) ? random.below(8) : 0));
    const std::size_t begin = starts[first];
    const std::string block = text.substr(begin, starts[last] - begin);
    const std::string indent = block.substr(0, block.find_first_not_of(" \t"));
    const std::string ending = block.ends_with("\r\n") ? "\r\n" : "\n";
    switch (random.below(9)) {
        case 0:
            return text.replace(begin, block.size(), retyped(random, block));
        case 1:
            return text.insert(begin, retyped(random, block));
        case 2:
            return text.erase(begin, block.size());
        case 3: {
            const std::size_t to = starts[index_near(random, first, 12, count)];
            if (to > begin) return text.insert(to, block).erase(begin, block.size());
            return text.erase(begin, block.size()).insert(to, block);
        }
        case 4:
            for (std::size_t line = last; line-- != first;) text.insert(starts[line], "// ");
            return text;
        case 5:
            return text.insert(
                begin, random.one_in(3) ? ending : indent + "// " + fresh_word(random) + ending);
        case 6:
            return text.insert(std::min(text.find_first_of("\r\n", begin), text.size()),
                               " // " + fresh_word(random));
        case 7:
            return text.insert(begin, indent + fresh_word(random) + ": 1," + ending);
        default:
            return text.erase(begin + indent.size(), block.find("//") == indent.size() ? 2 : 0);
    }
}

}  // namespace

std::string edit_branch(Random& random, std::string_view text, EditedBy means, std::size_t focus) {
    Document document = *parse(text);
    std::size_t wanted = 1 + random.below(4);
    for (int attempt = 0; attempt < 40 && wanted != 0; ++attempt) {
        const std::string edited = means == EditedBy::editor
                                       ? edit_value(random, document, focus)
                                       : edit_lines(random, std::string(document.text()), focus);
        Result<Document> parsed = parse(edited);
        if (!parsed || edited == document.text()) continue;
        document = *std::move(parsed);
        --wanted;
    }
    return std::string(random.one_in(25) ? format(document)->view() : document.text());
}

}  // namespace rondo::fuzz
