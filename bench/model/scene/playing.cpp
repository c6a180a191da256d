// What a running game pays: the time for each read of a property.
#include <array>
#include <variant>

#include <absl/container/flat_hash_map.h>

#include "harness/rows.h"
#include "rondo/memory_file_system.h"
#include "rondo/project.h"

namespace rondo::bench {
namespace {

// Besides the position, which makes 30.
constexpr std::size_t number_count = 29;

std::string number_name(std::size_t i) { return "p" + std::to_string(i); }

// `0.mold` sets every property, and `1.mold` is a variant of it.
struct UnitProject {
    UnitProject() {
        std::string defaults;
        std::string props;
        for (std::size_t i = 0; i < number_count; ++i) {
            defaults += number_name(i) + ": 0.0, ";
            props += number_name(i) + ": " + std::to_string(i) + ".5, ";
        }
        put("0.mold", "(id: \"1\", type: \"unit\", props: (position: (1.0, 2.0), " + props + "))");
        put("1.mold", R"((id: "1", mold: (path: "0.mold"), props: (p11: 1.0)))");
        put("empty.level", "");
        const ProjectOptions options{
            .files = &files, .types = {{"unit", "(position: (0.0, 0.0), " + defaults + ")"}}};
        scene = must(must(Project::open("", options)).load("empty.level"));
    }

    void put(const std::string& path, const std::string& pieces) {
        must(files.put(path, "(version: 1, pieces: [" + pieces + "])"));
    }

    MemoryFileSystem files;
    Scene scene;
};

// Each piece overrides the first three numbers. A frame reads two of those and two others.
constexpr std::size_t piece_count = 10'000;
constexpr std::uint32_t overridden_count = 3;
constexpr std::array<std::uint32_t, 4> frame_reads{0, 7, 2, 25};
constexpr double reads_per_frame = piece_count * frame_reads.size();
constexpr std::array<double, 4> expected_values{-1, 7.5, -1, 25.5};

// Both sides do this. Each key has its own sum, so that the additions do not wait for each other.
template <class Pieces, class Keys, class Read>
void read_frame(const Pieces& pieces, const Keys& keys, const Read& read) {
    std::array<double, 4> sums{};
    for (const auto& piece : pieces) {
        sums = {sums[0] + read(piece, keys[0]), sums[1] + read(piece, keys[1]),
                sums[2] + read(piece, keys[2]), sums[3] + read(piece, keys[3])};
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        require(sums[i] == expected_values[i] * piece_count, "every read gives its value");
    }
}

Side read_by_key() {
    const auto prepare = [] {
        auto project = std::make_unique<UnitProject>();
        Scene& scene = project->scene;
        std::vector<Piece> pieces(piece_count);
        for (Piece& piece : pieces) {
            piece = must(scene.spawn("1.mold"));
            for (std::size_t i = 0; i < overridden_count; ++i) {
                must(scene.set(piece, scene.key(number_name(i)), -1.0));
            }
        }
        std::array<Key, 4> keys;
        for (std::size_t i = 0; i < keys.size(); ++i)
            keys[i] = scene.key(number_name(frame_reads[i]));
        return [project = std::move(project), pieces, keys] {
            read_frame(pieces, keys,
                       [](const Piece& piece, Key key) { return piece[key].get_or(0.0); });
        };
    };
    return timed("Rondo", prepare).per(reads_per_frame);
}

// Its keys are integers too, and its values are tagged as ours are.
Side read_from_hash_maps() {
    using Tagged = std::variant<bool, std::int64_t, double, std::array<double, 2>>;
    using Map = absl::flat_hash_map<std::uint32_t, Tagged>;
    struct MappedPiece {
        Map own;
        const Map* prototype = nullptr;
    };
    const auto prepare = [] {
        auto prototype = std::make_unique<Map>();
        for (std::uint32_t i = 0; i <= number_count; ++i) (*prototype)[i] = i + 0.5;
        std::vector<MappedPiece> pieces(piece_count);
        for (MappedPiece& piece : pieces) {
            piece.prototype = prototype.get();
            for (std::uint32_t i = 0; i < overridden_count; ++i) piece.own[i] = -1.0;
        }
        return [prototype = std::move(prototype), pieces = std::move(pieces), keys = frame_reads] {
            read_frame(pieces, keys, [](const MappedPiece& piece, std::uint32_t key) {
                auto found = piece.own.find(key);
                if (found == piece.own.end()) {
                    found = piece.prototype->find(key);
                    if (found == piece.prototype->end()) return 0.0;
                }
                const double* number = std::get_if<double>(&found->second);
                return number != nullptr ? *number : 0.0;
            });
        };
    };
    return timed("flat_hash_map", prepare).per(reads_per_frame);
}

}  // namespace

RONDO_BENCH_ROWS(scene, add_playing_rows) {
    rows.add("read a property", read_by_key(), read_from_hash_maps(), times_as_fast(3));
}

}  // namespace rondo::bench
