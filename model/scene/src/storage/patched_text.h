// The text that patched values are written into, with a note of who wrote each part. Many values
// share one text, since a document of its own would be several times the size of a value.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "storage/cell.h"

namespace rondo::detail::inline scenes {

class PatchedText {
public:
    [[nodiscard]] std::size_t size() const noexcept { return text_.size(); }

    // Starts a value, as a field of this name, and returns the Value::id() that it will have.
    std::uint32_t begin_value(std::string_view name);
    // Writes what is no value of its own, such as a comma.
    void put(std::string_view text) { text_ += text; }
    // Writes `count` values that stand in no file.
    void put_unauthored(std::string_view text, std::uint32_t count, Author by);
    void put_whole(const Cell& cell);
    // Writes a container up to its opening bracket. `by` has changed something inside it.
    void put_opening(const Cell& container, const Author& by);

    // Parses all that was written, and starts anew.
    Result<std::unique_ptr<Origin>> finish(Extensions extensions, const Allocator& allocator);

private:
    std::string text_;
    std::vector<Excerpt> excerpts_;
    std::uint32_t value_count_ = 1;
};

}  // namespace rondo::detail::inline scenes
