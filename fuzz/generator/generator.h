// Random valid RON from every production of the grammar, with the tree that it must parse to.
//
//     rondo::fuzz::Random random(seed);
//     const rondo::fuzz::Sample sample = rondo::fuzz::generate(random);
//     EXPECT_EQ(rondo::fuzz::find_mismatch(sample, *rondo::parse(sample.text)), "");
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "generator/random.h"
#include "rondo/document.h"

namespace rondo::fuzz {

struct ExpectedValue {
    Kind kind = Kind::missing;
    Span span{};
    std::size_t size = 0;
    std::string name{};
    std::string field_name{};
    std::string_view suffix{};
    std::string content{};  // of a string or bytes
    WideInteger integer{};  // also a boolean's or a character's value
    double as_double = 0;
    float as_float = 0;
    bool has_start = false;
    bool has_end = false;
    bool inclusive = false;
};

struct Sample {
    std::string text{};
    std::vector<ExpectedValue> values{};  // in the order of Value::subtree()
    std::vector<Span> comments{};
    std::vector<Span> headers{};
    Extensions extensions{};
    std::string type_header{};
    std::string schema_header{};
};

struct GeneratorOptions {
    // Containers stop growing once the text has this many values.
    std::size_t max_values = 24;
    std::size_t max_depth = 6;
    // Above zero, the root is a list of such values, which grows until the text has this size.
    std::size_t least_bytes = 0;
    // Comments, and white space other than spaces, tabs and line endings, between any two tokens.
    bool comments = true;
    bool odd_white_space = true;
    bool headers = true;
    // Forms that Rondo reads and the Rust crate does not, such as `1 .. 2` or a byte-order mark.
    bool beyond_crate = true;
};

Sample generate(Random& random, const GeneratorOptions& options = {});

// The first way in which `document` is not what `sample` was built as, or nothing.
std::string find_mismatch(const Sample& sample, const Document& document);

}  // namespace rondo::fuzz
