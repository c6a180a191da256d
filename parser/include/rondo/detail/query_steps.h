// Takes the text of a query (see rondo/query.h) apart. Not API.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/parser.h"

namespace rondo::detail {

class RONDO_API QuerySteps {
public:
    // The text must outlive it. The options are for the keys in brackets.
    explicit QuerySteps(std::string_view query, const ParseOptions& options = {});

    // Whether a step is left, or an error that take() has yet to report.
    [[nodiscard]] bool has_more() const noexcept { return at_ < query_.size(); }
    // Reads the next step into the members below. The error is `invalid-query`.
    Result<> take();
    // An `invalid-query` error at the step that was taken last.
    [[nodiscard]] Result<> refuse(std::string message) const;

    std::string_view name;  // of `.name` or `["name"]`
    Value key;              // what stands in brackets; valid until the next step
    bool appends = false;   // the step is `[]`, which is the last

private:
    [[nodiscard]] Result<> fail(std::size_t at, std::string message) const;
    Result<> take_name();
    Result<> take_bracket();

    std::string_view query_;
    std::size_t at_ = 0;
    std::size_t step_at_ = 0;
    Parser parser_;
};

}  // namespace rondo::detail
