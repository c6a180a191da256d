// Short ways to write schemas in tests, and to see what validation says.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "rondo/schema.h"
#include "support/results.h"

namespace rondo::test {

inline Document schema_of(std::string_view kind) {
    return parsed("Schema(kind: " + std::string(kind) + ")");
}

// Named types, each given by its `kind`. Texts are validated against the first.
class Types {
public:
    Types(std::initializer_list<std::pair<std::string_view, std::string_view>> kinds) {
        for (const auto& [name, kind] : kinds) EXPECT_OK(schemas_.add(name, schema_of(kind)));
        found_ = schemas_.find(kinds.begin()->first);
    }

    [[nodiscard]] const Result<SchemaType>& found() const { return found_; }

    // The codes of the diagnostics, with a space between.
    [[nodiscard]] std::string codes(std::string_view text) const {
        std::string all;
        for (const Diagnostic& problem : problems(text)) {
            all.append(all.empty() ? "" : " ").append(problem.code);
        }
        return all;
    }
    // The messages, each on a line.
    [[nodiscard]] std::string messages(std::string_view text) const {
        std::string all;
        for (const Diagnostic& problem : problems(text)) {
            all.append(all.empty() ? "" : "\n").append(problem.message);
        }
        return all;
    }
    [[nodiscard]] std::vector<Diagnostic> problems(std::string_view text) const {
        EXPECT_OK(found_);
        return validate(parsed(text), *found_);
    }

private:
    Schemas schemas_;
    Result<SchemaType> found_ = SchemaType();
};

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

}  // namespace rondo::test
