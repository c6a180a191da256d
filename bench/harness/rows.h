// A benchmark is a row: our side, a peer's side, and a target for the ratio between them.
//
//     RONDO_BENCH_ROWS(parser, add_level_rows) {
//         const Side ours = timed("Rondo", [] {
//             return [text = level_ron(5'000)] { keep(rondo::parse(text)); };
//         });
//         rows.add("5,000 pieces", ours, simdjson_parse([] { return level_json(5'000); }),
//                  at_most(1.0));
//     }
//
// A side prepares its input only when its row is run, and frees it afterwards.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

namespace rondo::bench {

struct Side {
    enum class Type : std::uint8_t { timed, self_timed, bytes };
    // Does the work once. Returns seconds or bytes; for Type::timed, nothing of use.
    using Work = std::function<double()>;

    std::string name;
    Type type = Type::timed;
    std::function<Work()> prepare;
    double divisor = 1;

    // The same side, with its figure divided by `count`: a cost per piece, or per file.
    [[nodiscard]] Side per(double count) const { return {name, type, prepare, divisor * count}; }
};

// `prepare` makes the input and returns the work: a function, which may be mutable and move-only.
template <class Prepare>
Side timed(std::string name, Prepare prepare) {
    return {std::move(name), Side::Type::timed, [prepare]() -> Side::Work {
                return [work = std::make_shared<decltype(prepare())>(prepare())] {
                    (*work)();
                    return 0.0;
                };
            }};
}

// For work that must set up or clean up each time: it returns the seconds that count.
template <class Prepare>
Side self_timed(std::string name, Prepare prepare) {
    return {std::move(name), Side::Type::self_timed, [prepare]() -> Side::Work {
                return
                    [work = std::make_shared<decltype(prepare())>(prepare())] { return (*work)(); };
            }};
}

template <class Work>
double seconds_of(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// A size: `measure` is called once, and returns a number of bytes.
template <class Measure>
Side bytes(std::string name, Measure measure) {
    return {std::move(name), Side::Type::bytes, [measure]() -> Side::Work {
                return [measure] { return static_cast<double>(measure()); };
            }};
}

struct Target {
    enum class Type : std::uint8_t { none, at_most, times_as_fast };
    Type type = Type::none;
    double ratio = 0;
};

// Ours divided by the peer's is at most `ratio`.
constexpr Target at_most(double ratio) { return {Target::Type::at_most, ratio}; }
// The peer's divided by ours is at least `ratio`.
constexpr Target times_as_fast(double ratio) { return {Target::Type::times_as_fast, ratio}; }

struct Row {
    std::string name;
    Side ours;
    Side peer;
    Target target;
};

struct Rows {
    std::string group;
    std::vector<Row> all;

    void add(const std::string& name, Side ours, Side peer, Target target = {}) {
        all.push_back({group + ": " + name, std::move(ours), std::move(peer), target});
    }
};

// Keeps the compiler from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
    benchmark::DoNotOptimize(&value);
    benchmark::ClobberMemory();
}

// End the row, from its preparation or its work. A failed row fails the run; a skipped one, whose
// input or peer is not on this machine, does not.
[[noreturn]] void fail(std::string_view reason);
[[noreturn]] void skip(std::string_view reason);

inline void require(bool condition, std::string_view what) {
    if (!condition) fail(what);
}

// The value of a rondo::Result, or a failed row.
template <class Result>
auto must(Result result) {
    if (!result) fail(to_string(result.error()));
    if constexpr (requires { *result; }) return *std::move(result);
}

// Both return true, to initialise a static with. `describe` gives a line for the table's heading.
bool register_rows(const char* group, void (*add)(Rows&));
bool register_description(std::string (*describe)());

// By group, and in the order of their definition within one.
std::vector<Row> registered_rows();
std::vector<std::string> registered_descriptions();

}  // namespace rondo::bench

// Defines `function`, whose body adds to `rows`. Its rows' names begin with `group`.
#define RONDO_BENCH_ROWS(group, function)                                                      \
    static void function(::rondo::bench::Rows& rows);                                          \
    static const bool function##_registered = ::rondo::bench::register_rows(#group, function); \
    static void function(::rondo::bench::Rows& rows)
