#include "rondo/query.h"

#include "compact.h"
#include "document/compare.h"
#include "edit/log.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/query_steps.h"
#include "rondo/edit.h"
#include "rondo/writer.h"
#include "syntax/source.h"

namespace rondo {
namespace detail::editing {
namespace {

// Walks a query to its end even after a step has found nothing, so that bad syntax is always the
// error, and keeps the last step for whoever wants to add what it names.
class QueryWalk : public QuerySteps {
public:
    QueryWalk(const Value& from, std::string_view path)
        : QuerySteps(path, options_for(from)), found(from) {}

    enum class Use : std::uint8_t { finding, setting };

    RONDO_COMPACT Result<> run(Use use = Use::finding) {
        while (has_more()) {
            parent = found.unwrapped();
            while (parent.kind() == Kind::some) parent = parent.unwrapped();
            Result<> step = take();
            if (step) step = appends ? check_append(use) : follow();
            if (!step) return step;
        }
        return {};
    }

    [[nodiscard]] bool is_by_index() const {
        return parent.kind() != Kind::map && key && key.kind() != Kind::string;
    }

    Value found;
    Value parent;  // what the last step was tried on

private:
    static ParseOptions options_for(const Value& from) {
        const Storage* source = ValueAccess::storage(from);
        if (source == nullptr) return {};
        return {.allocator = source->node_block.allocator(), .extensions = source->extensions};
    }

    [[nodiscard]] RONDO_COMPACT Result<> check_append(Use use) const {
        if (use != Use::setting) {
            return refuse(
                "`[]` appends to a list, so it is only for setting; for an item that is there, "
                "give its index");
        }
        if (!parent) return parent.error();
        if (parent.kind() == Kind::list) return {};
        return edit_error("invalid-edit", parent,
                          {"`[]` appends to a list, but this is ", describe(parent.kind())});
    }

    RONDO_COMPACT Result<> follow() {
        std::size_t index = 0;
        if (!key || key.kind() == Kind::string) {
            found = parent[name];
            if (found || key) return {};
            for (const Entry entry : parent.entries()) {
                if (entry.key.kind() == Kind::name && entry.key.name() == name) found = entry.value;
            }
        } else if (parent.kind() == Kind::map || !parent) {
            found = parent.find(key);
        } else if (key.read(index)) {
            found = parent[index];
        } else {
            return refuse("expected an index from 0, or a name in quotes, for " +
                          std::string(describe(parent.kind())));
        }
        return {};
    }
};

// `"Up"` for `Up` and the reverse. A shell turns one into the other.
bool has_twin_key(const Value& map, const Value& key) {
    const auto is_twin = [](const Value& name, const Value& string) {
        return name.kind() == Kind::name && string.get_or("") == name.name();
    };
    for (const Entry entry : map.entries()) {
        if (is_twin(key, entry.key) || is_twin(entry.key, key)) return true;
    }
    return false;
}

// What `.name` adds to a container: a string or a bare name, like the keys that it has. Missing if
// those are neither, since `tiles.3` then stands for `tiles[3]` more likely than for a string.
Kind kind_of_named_key(const Value& container) {
    Kind kind = container.kind() == Kind::map && !container.empty() ? Kind::missing : Kind::string;
    for (const Entry entry : container.entries()) {
        if (entry.key.kind() == Kind::string) return Kind::string;
        if (!entry.key.name().empty()) kind = Kind::name;
    }
    return kind;
}

}  // namespace
}  // namespace detail::editing

RONDO_COMPACT Result<Value> query(const Value& from, std::string_view path) RONDO_TRY {
    detail::editing::QueryWalk walk(from, path);
    if (const Result<> walked = walk.run(); !walked) return walked.error();
    if (!walk.found) return walk.found.error();
    return walk.found;
}
RONDO_OR_OUT_OF_MEMORY

RONDO_COMPACT void Editor::set_at(std::string_view query, const NewValue& value) RONDO_TRY {
    if (!is_open()) return;
    detail::editing::QueryWalk walk(detail::value_at(log_->source, 0), query);
    if (!proceed(walk.run(detail::editing::QueryWalk::Use::setting))) return;
    if (walk.appends) return append(walk.parent, value);
    if (walk.found || !walk.parent || walk.is_by_index() ||
        detail::editing::has_twin_key(walk.parent, walk.key)) {
        return set(walk.found, value);
    }
    if (walk.key) return set(walk.parent, walk.key, value);
    const Kind kind = detail::editing::kind_of_named_key(walk.parent);
    if (kind == Kind::string) return set(walk.parent, walk.name, value);
    if (kind == Kind::missing) {
        proceed(Diagnostic{"invalid-edit",
                           "this map's keys are no strings or names; write the key in brackets, "
                           "as RON: `[" +
                               printable(walk.name, 60) + "]`",
                           walk.parent.place()});
        return;
    }
    Writer key({.style = Style::compact,
                .allocator = detail::ValueAccess::storage(walk.parent)->node_block.allocator()});
    if (const Result<std::string_view> text = key.name(walk.name).text()) {
        set(walk.parent, ron(*text), value);
    } else {
        proceed(text.error());
    }
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::remove_at(std::string_view query) RONDO_TRY {
    if (!is_open()) return;
    detail::editing::QueryWalk walk(detail::value_at(log_->source, 0), query);
    if (!proceed(walk.run())) return;
    remove(walk.found);
    if (walk.is_by_index()) return;
    for (const Field field : walk.parent.fields()) {
        if (field.name == walk.name) remove(field.value);
    }
    Value key;
    for (const Entry entry : walk.parent.entries()) {
        if (entry.value.id() == walk.found.id()) key = entry.key;
    }
    detail::KeyComparer keys(log_->edits.allocator());
    for (const Entry entry : walk.parent.entries()) {
        if (key && keys.compare(entry.key, key) == 0) remove(entry.value);
    }
    if (keys.failed()) proceed(out_of_memory());
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

}  // namespace rondo
