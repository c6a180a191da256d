#include "oracle/oracle.h"

#include <utility>

#include "oracle/ffi.h"

namespace rondo::oracle {

struct Verdict {
    bool accepted;
    bool too_deep;
    std::size_t span[4];
};

extern "C" Verdict rondo_oracle_read(Text text, Sink out);
extern "C" bool rondo_oracle_read_f32(Text literal, float* out);
extern "C" std::uint8_t rondo_oracle_xid_class(std::uint32_t code_point);

Reading read(std::string_view text) {
    std::string output;
    const Verdict verdict = rondo_oracle_read(lend(text), append_to(output));
    if (verdict.accepted) return {.accepted = true, .events = std::move(output)};
    return {.too_deep = verdict.too_deep,
            .error = std::move(output),
            .error_start = {verdict.span[0], verdict.span[1]},
            .error_end = {verdict.span[2], verdict.span[3]}};
}

std::optional<float> read_float(std::string_view literal) {
    float value = 0;
    if (!rondo_oracle_read_f32(lend(literal), &value)) return std::nullopt;
    return value;
}

bool is_xid_start(char32_t code_point) { return (rondo_oracle_xid_class(code_point) & 1) != 0; }
bool is_xid_continue(char32_t code_point) { return (rondo_oracle_xid_class(code_point) & 2) != 0; }

}  // namespace rondo::oracle
