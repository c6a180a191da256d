// Validates a JSON text and reports its values in order, without recursion.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/from_json.h"
#include "rondo/result.h"

namespace rondo::detail {

enum class JsonEvent : std::uint8_t {
    null,
    boolean,  // with its spelling
    number,   // with its spelling
    string,   // with its content
    key,      // with its content
    object,
    array,
    end_object,
    end_array,
};

class JsonListener {
public:
    // Returns false when it has run out of memory.
    virtual bool take(JsonEvent event, std::string_view text) = 0;

protected:
    ~JsonListener() = default;
};

Result<> read_json(std::string_view json, const FromJsonOptions& options, JsonListener& listener);

}  // namespace rondo::detail
