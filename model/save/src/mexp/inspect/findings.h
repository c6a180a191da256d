// The rules that a world or a save can break and still be decoded.
#pragma once

#include <vector>

#include "mexp/codec/save_codec.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

class Findings {
public:
    explicit Findings(std::string_view file) : file_(file) {}

    // `at` counts from the start of the file.
    void error(std::string_view code, std::string message, std::size_t at, std::size_t length = 1) {
        all_.push_back(byte_error(code, std::move(message), file_, at, length));
    }
    void warn(std::string_view code, std::string message, std::size_t at, std::size_t length = 1) {
        error(code, std::move(message), at, length);
        all_.back().severity = Severity::warning;
    }

    [[nodiscard]] Result<> first_error() const {
        for (const Diagnostic& finding : all_) {
            if (finding.severity == Severity::error) return finding;
        }
        return {};
    }
    [[nodiscard]] std::vector<Diagnostic> take() { return std::move(all_); }

private:
    std::string_view file_;
    std::vector<Diagnostic> all_;
};

// The world has passed check_shape().
void inspect_world(const World& world, Findings& findings);
// `in` is what was decoded.
void inspect_save(const SaveImage& save, const Section& in, Findings& findings);
void inspect_entities(const EntityTable& table, const Section& in, Findings& findings);
void inspect_pointers(const PointerTable& table, const Section& in, Findings& findings);

// What holds for an entity wherever it is kept. `at` is its first byte.
void inspect_type(const Entity& entity, std::size_t at, Findings& findings);

}  // namespace rondo::mexp::detail
