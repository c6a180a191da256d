// The pull reader against simdjson's On-Demand, and through a stream of 5 GB.
#include "harness/counting_allocator.h"
#include "harness/level.h"
#include "parser/pull/on_demand.h"
#include "parser/pull/walks.h"

namespace rondo::bench {
namespace {

constexpr std::size_t pulled_pieces = 5'000;
constexpr std::uint64_t stream_bytes = 5'000'000'000;

std::string pulled_level() { return level_ron(pulled_pieces); }
std::string pulled_twin() { return level_json(pulled_pieces); }
std::uint64_t sum_of_values() { return simdjson_checksum(pulled_twin()); }

std::uint64_t sum_of_names() {
    std::uint64_t sum = 0;
    for (const LevelPiece& piece : level_pieces(pulled_pieces)) sum += piece.name.size();
    return sum;
}

// Each run makes a new reader, and checks the text to its end.
Side pulled(Walk walk, const MakeSum& expected) {
    return timed("Rondo", [=] {
        return [walk, text = pulled_level(), sum = expected()] {
            PullReader reader(Buffer::borrow(text));
            require(walk(reader) == sum, "Rondo read other values");
            must(reader.finish());
        };
    });
}

// Generates a list that holds the level `count` times.
class LevelList {
public:
    LevelList(std::string_view level, std::uint64_t count) : level_(level), parts_(2 * count) {}

    Stream stream() {
        const auto read = [](void* list, char* into, std::size_t room) -> Result<std::size_t> {
            return static_cast<LevelList*>(list)->write(into, room);
        };
        return {read, this};
    }

private:
    std::size_t write(char* into, std::size_t room) {
        if (rest_.empty() && parts_ != 0) {
            --parts_;
            rest_ = parts_ % 2 == 1 ? level_ : parts_ == 0 ? "]" : ",";
        }
        const std::size_t size = rest_.copy(into, room);
        rest_.remove_prefix(size);
        return size;
    }

    std::string_view level_;
    std::string_view rest_ = "[";
    std::uint64_t parts_;  // still to come: each level, and the comma or bracket after it
};

struct LongPull {
    double stream_seconds = 0;  // for each level, on average, the generator's copying included
    double buffer_seconds = 0;
};

// Reads every value of the long stream. Now and then it reads the same level from a buffer, so that
// both sides meet the same noise.
LongPull pull_long_stream() {
    constexpr std::uint64_t buffer_turn = 8;
    const std::string level = pulled_level();
    const std::uint64_t sum = sum_of_values();
    const std::uint64_t turns = stream_bytes / level.size() / buffer_turn + 1;
    const std::uint64_t count = turns * buffer_turn;
    const Side::Work from_buffer = pulled(pull_every_value, sum_of_values).prepare();
    CountingAllocator memory;
    LevelList list(level, count);
    PullReader reader(list.stream(), {.allocator = memory.allocator()});
    reader.next();
    reader.enter();
    LongPull total;
    for (std::uint64_t n = 0; n < count; ++n) {
        total.stream_seconds += seconds_of([&] {
            require(reader.next() && reader.offset() == 1 + n * (level.size() + 1),
                    "a wrong offset");
            require(pull_sum(reader) == sum, "Rondo read other values");
        });
        if (n % buffer_turn == 0) total.buffer_seconds += seconds_of(from_buffer);
    }
    must(reader.finish());
    require(memory.peak_bytes <= 16'000'000, "the reader took more than 16 MB");
    return {total.stream_seconds / static_cast<double>(count),
            total.buffer_seconds / static_cast<double>(turns)};
}

// The stream takes seconds, so both sides share one pass.
const LongPull& long_pull() {
    static const LongPull once = pull_long_stream();
    return once;
}

Side long_pull_time(std::string name, double LongPull::*seconds) {
    return self_timed(std::move(name),
                      [=] { return [time = long_pull().*seconds] { return time; }; });
}

}  // namespace

RONDO_BENCH_ROWS(pull, add_pull_rows) {
    rows.add("level of 5,000, each piece's name", pulled(pull_names, sum_of_names),
             on_demand_names(pulled_twin, sum_of_names), at_most(1.0));
    rows.add("level of 5,000, every value", pulled(pull_every_value, sum_of_values),
             on_demand_every_value(pulled_twin, sum_of_values), at_most(1.0));
    rows.add("5 GB from a generator within 16 MB, for each 2 MB",
             long_pull_time("stream", &LongPull::stream_seconds),
             long_pull_time("buffer", &LongPull::buffer_seconds), at_most(1.2));
}

}  // namespace rondo::bench
