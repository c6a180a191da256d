// Differences as text.
#include "rondo/detail/compare_policy.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/query.h"
#include "rondo/writer.h"

namespace rondo {
namespace detail::merging {
namespace {

std::string one_line_of(const Value& value) {
    Writer writer({.style = Style::one_line});
    const Result<std::string_view> text = writer.value(value).text();
    return std::string(text ? *text : value.text());
}

std::string step_text(const PathStep& step) {
    // A key too long for a query is cut, or every difference below it would repeat it.
    if (step.key.text().size() > max_query_size || step.field.size() > max_query_size) {
        return '[' + printable(step.key ? step.key.text() : step.field, 80) + ']';
    }
    if (step.key) return '[' + one_line_of(step.key) + ']';
    if (step.field.empty()) return '[' + std::to_string(step.index) + ']';
    if (step.field.find('.') == std::string_view::npos) return '.' + std::string(step.field);
    return "[\"" + std::string(step.field) + "\"]";
}

}  // namespace

std::string to_query(Path path) {
    std::string query;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (query.size() > max_query_size && i + 1 < path.size()) {
            query += "…";
            i = path.size() - 1;
        }
        query += step_text(path[i]);
    }
    return query.empty() ? "." : query.substr(query[0] == '.' ? 1 : 0);
}

std::string on_one_line(const Value& value) {
    return value ? printable(one_line_of(value)) : "(not set)";
}

}  // namespace detail::merging

Result<std::vector<ValueDifference>> diff_ron(const Document& before,
                                              const Document& after) RONDO_TRY {
    using namespace detail::merging;
    const detail::HeapWatch heap;
    std::vector<ValueDifference> differences;
    for (const std::string_view header : changed_headers(before, after)) {
        differences.push_back(
            {.path_before = std::string(header), .path_after = std::string(header)});
    }
    find_differences({}, {}, before.root(), after.root(), [&](const Finding& found) {
        differences.push_back({found.type, found.before ? to_query(found.path_before) : "",
                               found.after ? to_query(found.path_after) : "", found.before,
                               found.after});
        return true;
    });
    return heap.checked<std::vector<ValueDifference>>(std::move(differences));
}
RONDO_OR_OUT_OF_MEMORY

std::string to_string(const ValueDifference& difference) {
    using detail::merging::on_one_line;
    const auto& [type, path_before, path_after, before, after] = difference;
    const std::string path = printable(path_after);
    const auto name_of = [](const Value& value) {
        const std::string_view name = value.unwrapped().name();
        return name.empty() ? "(no name)" : printable(name);
    };
    switch (type) {
        case ValueDifference::Type::added:
            return "added " + path + ": " + on_one_line(after);
        case ValueDifference::Type::removed:
            return "removed " + printable(path_before) + ": " + on_one_line(before);
        case ValueDifference::Type::moved:
            return "moved " + printable(path_before) + " -> " + path + ": " +
                   printable(on_one_line(after), 60);
        case ValueDifference::Type::renamed:
            return "renamed " + path + ": " + name_of(before) + " -> " + name_of(after);
        default:
            return "changed " + path +
                   (before ? ": " + on_one_line(before) + " -> " + on_one_line(after) : "");
    }
}

}  // namespace rondo
