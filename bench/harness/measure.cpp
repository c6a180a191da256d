#include "harness/measure.h"

#include <algorithm>
#include <exception>
#include <stdexcept>

namespace rondo::bench {
namespace {

// Long enough for a side to refill the caches that the other emptied, yet short beside the noise.
constexpr double turn_seconds = 0.015;
constexpr std::size_t fewest_turns = 3;

struct Skipped : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct LastRun : benchmark::BenchmarkReporter {
    double seconds = 0;

    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        seconds = runs.front().real_accumulated_time / static_cast<double>(runs.front().iterations);
    }
};

class Contestant {
public:
    explicit Contestant(const Side& side) : side_(side), work_(side.prepare()) {
        pace(seconds_of(work_));
    }

    void take_turn() {
        LastRun run;
        benchmark::ClearRegisteredBenchmarks();
        auto* turn = benchmark::RegisterBenchmark("turn", [this](benchmark::State& state) {
                         iterate(state);
                     })->Iterations(iterations_);
        side_.type == Side::Type::self_timed ? turn->UseManualTime() : turn->UseRealTime();
        const double wall = seconds_of([&] { benchmark::RunSpecifiedBenchmarks(&run, "turn"); });
        if (error_) std::rethrow_exception(error_);
        turns_.push_back(run.seconds);
        pace(wall / static_cast<double>(iterations_));
    }

    [[nodiscard]] std::size_t turns() const { return turns_.size(); }

    double median() {
        std::sort(turns_.begin(), turns_.end());
        return (turns_[(turns() - 1) / 2] + turns_[turns() / 2]) / 2 / side_.divisor;
    }

private:
    void pace(double seconds_each) {
        iterations_ = static_cast<std::int64_t>(std::clamp(turn_seconds / seconds_each, 1.0, 1e6));
    }

    // An exception must not unwind through Google Benchmark, which is left with a running timer.
    void iterate(benchmark::State& state) {
        try {
            for ([[maybe_unused]] auto iteration : state) {
                const double seconds = work_();
                if (side_.type == Side::Type::self_timed) state.SetIterationTime(seconds);
            }
        } catch (const std::exception& error) {
            error_ = std::current_exception();
            state.SkipWithError(error.what());
        }
    }

    const Side& side_;
    Side::Work work_;
    std::int64_t iterations_ = 1;
    std::vector<double> turns_;
    std::exception_ptr error_;
};

Measurement measure_times(const Row& row, double seconds) {
    Contestant ours(row.ours);
    Contestant peer(row.peer);
    while (seconds > 0 || ours.turns() < fewest_turns) {
        seconds -= seconds_of([&] {
            ours.take_turn();
            peer.take_turn();
        });
    }
    return {.ours = ours.median(), .peer = peer.median()};
}

double size_of(const Side& side) { return side.prepare()() / side.divisor; }

}  // namespace

void fail(std::string_view reason) { throw std::runtime_error(std::string(reason)); }

void skip(std::string_view reason) { throw Skipped(std::string(reason)); }

Measurement measure(const Row& row, double seconds) {
    try {
        const bool is_size = row.ours.type == Side::Type::bytes;
        require(is_size == (row.peer.type == Side::Type::bytes), "compares a size with a time");
        if (is_size) return {.ours = size_of(row.ours), .peer = size_of(row.peer)};
        return measure_times(row, seconds);
    } catch (const Skipped& skipped) {
        return {Measurement::Outcome::skipped, skipped.what()};
    } catch (const std::exception& error) {
        return {Measurement::Outcome::failed, error.what()};
    }
}

}  // namespace rondo::bench
