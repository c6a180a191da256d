#include "rondo/detail/query_steps.h"

#include <algorithm>

#include "compact.h"
#include "rondo/query.h"

namespace rondo::detail {

RONDO_COMPACT QuerySteps::QuerySteps(std::string_view query, const ParseOptions& options)
    : query_(query), at_(query == "." || query.starts_with(".[") ? 1 : 0), parser_(options) {}

RONDO_COMPACT Result<> QuerySteps::take() {
    if (query_.size() > max_query_size) return fail(0, "a query may have at most 4096 bytes");
    step_at_ = at_;
    key = {};
    if (query_[at_] != '[') return take_name();
    if (!query_.substr(at_).starts_with("[]")) return take_bracket();
    at_ += 2;
    appends = true;
    if (!has_more()) return {};
    return refuse(
        "`[]` appends to a list, so it can only end a query; for an item that is there, give its "
        "index");
}

RONDO_COMPACT Result<> QuerySteps::refuse(std::string message) const {
    return fail(step_at_, std::move(message));
}

RONDO_COMPACT Result<> QuerySteps::fail(std::size_t at, std::string message) const {
    const auto offset = static_cast<std::uint32_t>(at);
    return Diagnostic{"invalid-query", std::move(message),
                      Locator(query_, "<query>").place({offset, offset})};
}

RONDO_COMPACT Result<> QuerySteps::take_name() {
    if (query_[at_] == '.') {
        ++at_;
    } else if (at_ != 0) {
        return fail(at_, "expected `.` or `[` in the query");
    }
    const std::size_t end = std::min(query_.find_first_of(".[]\"'", at_), query_.size());
    name = {query_.data() + at_, end - at_};
    if (name.starts_with("r#")) name.remove_prefix(2);
    if (name.empty()) {
        return fail(at_, "expected a name in the query; write any other key as `[\"key\"]`");
    }
    at_ = end;
    return {};
}

// The parser knows best which `]` is in a string or closes a list, so each is tried in turn.
RONDO_COMPACT Result<> QuerySteps::take_bracket() {
    const std::size_t begin = at_ + 1;
    Result<> first_error;
    for (std::size_t end = query_.find(']', begin); end != query_.npos;
         end = query_.find(']', end + 1)) {
        const Result<Value> parsed =
            parser_.parse(Buffer::borrow({query_.data() + begin, end - begin}));
        if (parsed) {
            at_ = end + 1;
            step_at_ = begin;
            key = *parsed;
            name = key.get_or("");
            return {};
        }
        const Diagnostic& error = parsed.error();
        if (error.code == out_of_memory().code) return error;
        if (!first_error) continue;
        first_error = fail(begin + static_cast<std::size_t>(error.place.offset),
                           "the query's key is not RON: " + error.message);
    }
    return first_error ? fail(at_, "this `[` in the query is never closed") : first_error;
}

}  // namespace rondo::detail
