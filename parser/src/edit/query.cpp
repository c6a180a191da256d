#include "rondo/query.h"

#include <algorithm>

#include "compact.h"
#include "document/compare.h"
#include "edit/log.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/edit.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "syntax/source.h"

namespace rondo {
namespace detail::editing {
namespace {

// Walks a query to its end even after a step has found nothing, so that bad syntax is always the
// error, and keeps the last step for whoever wants to add what it names.
class QueryWalk {
public:
    QueryWalk(const Value& from, std::string_view path)
        : found(from), path_(path), parser_(options_for(from)) {}

    enum class Use : std::uint8_t { finding, setting };

    RONDO_COMPACT Result<> run(Use use = Use::finding) {
        if (path_.size() > max_query_size) return fail(0, "a query may have at most 4096 bytes");
        if (path_ == ".") return {};
        if (path_.starts_with(".[")) at_ = 1;
        while (at_ < path_.size()) {
            parent = found.unwrapped();
            while (parent.kind() == Kind::some) parent = parent.unwrapped();
            if (path_.substr(at_).starts_with("[]")) return take_append(use);
            Result<> step = path_[at_] == '[' ? take_bracket() : take_name();
            if (!step) return step;
        }
        return {};
    }

    [[nodiscard]] bool is_by_index() const {
        return parent.kind() != Kind::map && key && key.kind() != Kind::string;
    }

    Value found;
    Value parent;
    std::string_view name;  // of the last step, unless that has a `key`
    Value key;
    bool appends = false;  // the last step is `[]`, and `parent` is where to

private:
    static ParseOptions options_for(const Value& from) {
        const Storage* source = ValueAccess::storage(from);
        if (source == nullptr) return {};
        return {.allocator = source->node_block.allocator(), .extensions = source->extensions};
    }

    RONDO_COMPACT Result<> fail(std::size_t at, std::string message) const {
        const auto offset = static_cast<std::uint32_t>(at);
        return Diagnostic{"invalid-query", std::move(message),
                          Locator(path_, "<query>").place({offset, offset})};
    }

    RONDO_COMPACT Result<> take_name() {
        if (path_[at_] == '.') {
            ++at_;
        } else if (at_ != 0) {
            return fail(at_, "expected `.` or `[` in the query");
        }
        const std::size_t end = std::min(path_.find_first_of(".[]\"'", at_), path_.size());
        name = {path_.data() + at_, end - at_};
        if (name.starts_with("r#")) name.remove_prefix(2);
        if (name.empty()) {
            return fail(at_, "expected a name in the query; write any other key as `[\"key\"]`");
        }
        at_ = end;
        key = {};
        found = parent[name];
        if (found) return {};
        for (const Entry entry : parent.entries()) {
            if (entry.key.kind() == Kind::name && entry.key.name() == name) found = entry.value;
        }
        return {};
    }

    RONDO_COMPACT Result<> take_append(Use use) {
        if (at_ + 2 != path_.size()) {
            return fail(at_,
                        "`[]` appends to a list, so it can only end a query; for an item "
                        "that is there, give its index");
        }
        if (use != Use::setting) {
            return fail(at_,
                        "`[]` appends to a list, so it is only for setting; for an item "
                        "that is there, give its index");
        }
        if (!parent) return parent.error();
        if (parent.kind() != Kind::list) {
            return edit_error("invalid-edit", parent,
                              {"`[]` appends to a list, but this is ", describe(parent.kind())});
        }
        appends = true;
        return {};
    }

    // The parser knows best which `]` is in a string or closes a list, so each is tried in turn.
    RONDO_COMPACT Result<> take_bracket() {
        const std::size_t begin = at_ + 1;
        Result<> first_error;
        for (std::size_t end = path_.find(']', begin); end != path_.npos;
             end = path_.find(']', end + 1)) {
            const Result<Value> parsed =
                parser_.parse(Buffer::borrow({path_.data() + begin, end - begin}));
            if (parsed) {
                at_ = end + 1;
                return step_by(*parsed, begin);
            }
            const Diagnostic& error = parsed.error();
            if (error.code == out_of_memory().code) return error;
            if (!first_error) continue;
            first_error = fail(begin + static_cast<std::size_t>(error.place.offset),
                               "the query's key is not RON: " + error.message);
        }
        return first_error ? fail(at_, "this `[` in the query is never closed") : first_error;
    }

    RONDO_COMPACT Result<> step_by(const Value& value, std::size_t at) {
        key = value;
        std::size_t index = 0;
        if (key.read(name)) {
            found = parent[name];
        } else if (parent.kind() == Kind::map || !parent) {
            found = parent.find(key);
        } else if (key.read(index)) {
            found = parent[index];
        } else {
            return fail(at, "expected an index from 0, or a name in quotes, for " +
                                std::string(describe(parent.kind())));
        }
        return {};
    }

    std::string_view path_;
    std::size_t at_ = 0;
    Parser parser_;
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
