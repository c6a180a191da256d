#include "rondo/piece_id.h"

#include <array>
#include <chrono>
#include <random>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "rondo/detail/hex.h"

namespace rondo {
namespace {

std::uint64_t unpredictable_seed() {
    std::random_device device;
    const std::uint64_t high = device();
    const std::uint64_t low = device();
    // Some platforms' devices repeat themselves from run to run.
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    return ((high << 32) | low) ^ static_cast<std::uint64_t>(now);
}

}  // namespace

std::optional<PieceId> parse_piece_id(std::string_view text) noexcept {
    const PieceId id{detail::parse_hex(text).value_or(0)};
    return id ? std::optional(id) : std::nullopt;
}

std::optional<Address> parse_address(std::string_view text) {
    Address address;
    while (true) {
        const std::size_t slash = text.find('/');
        const std::optional<PieceId> step = parse_piece_id(text.substr(0, slash));
        if (!step) return std::nullopt;
        address.push_back(*step);
        if (slash == std::string_view::npos) return address;
        text.remove_prefix(slash + 1);
    }
}

std::string to_string(PieceId id) { return detail::to_hex(id.value); }

std::string to_string(std::span<const PieceId> address) {
    std::string text;
    for (const PieceId step : address) {
        if (!text.empty()) text += '/';
        text += to_string(step);
    }
    return text;
}

PieceId combine(PieceId copy, PieceId piece) noexcept {
    std::array<unsigned char, 16> bytes{};
    for (std::size_t i = 0; i < 8; ++i) {
        bytes[i] = static_cast<unsigned char>(copy.value >> (8 * i));
        bytes[8 + i] = static_cast<unsigned char>(piece.value >> (8 * i));
    }
    return {XXH3_64bits(bytes.data(), bytes.size())};
}

PieceId resolved_id(std::span<const PieceId> address) noexcept {
    if (address.empty()) return {};
    PieceId id = address.front();
    for (const PieceId step : address.subspan(1)) id = combine(id, step);
    return id;
}

// SplitMix64, whose whole state is one word that a save can hold.
PieceId IdGenerator::next() noexcept {
    if (state == 0) state = unpredictable_seed();
    while (true) {
        state += 0x9E3779B97F4A7C15;
        std::uint64_t mixed = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        // Only a state of zero mixes to zero, and that one is stepped over.
        if (state != 0) return {mixed ^ (mixed >> 31)};
    }
}

}  // namespace rondo
