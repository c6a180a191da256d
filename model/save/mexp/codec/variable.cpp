#include "rondo/mexp/variable.h"

#include "mexp/codec/payload.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::mexp {
namespace detail {
namespace {

constexpr std::string_view signature = "**TI83F*\x1A\x0A";
constexpr std::size_t product_at = 10;
constexpr std::size_t comment_at = 11;
constexpr std::size_t entry_size_at = 53;
constexpr std::size_t entry_at = 55;
constexpr std::size_t first_size_at = 57;
constexpr std::size_t type_at = 59;
constexpr std::size_t name_at = 60;
constexpr std::size_t version_at = 68;
constexpr std::size_t flags_at = 69;

constexpr std::size_t old_header_size = 11;
constexpr std::size_t new_header_size = 13;
constexpr std::uint8_t application_variable = 0x15;

std::uint16_t sum_of_entry(std::string_view file) {
    unsigned sum = 0;
    for (const char byte : file.substr(entry_at, file.size() - entry_at - 2)) {
        sum += static_cast<std::uint8_t>(byte);
    }
    return static_cast<std::uint16_t>(sum);
}

std::string without_padding(std::string_view field) {
    return std::string(field.substr(0, field.find_last_not_of('\0') + 1));
}

Result<> check_frame(const Section& in) {
    if (!in.bytes.starts_with(signature)) {
        if (in.size() != 0 && signature.starts_with(in.bytes)) return in.cut_short("the signature");
        return in.error("mexp-not-8xv",
                        is_8xv(in.bytes) ? "the signature is damaged, as by a transfer in text mode"
                                         : "not a .8xv file: it does not begin with **TI83F*",
                        0, signature.size());
    }
    if (!in.has(0, version_at)) return in.cut_short("the header");
    const std::size_t declared = entry_at + in.u16(entry_size_at) + 2;
    if (declared != in.size()) {
        return in.error(declared > in.size() ? "mexp-truncated" : "mexp-bad-size",
                        "the header declares a file of " + std::to_string(declared) +
                            " bytes, but it has " + std::to_string(in.size()),
                        entry_size_at);
    }
    const std::uint16_t sum = sum_of_entry(in.bytes);
    if (sum != in.u16(in.size() - 2)) {
        return in.error("mexp-bad-checksum",
                        "the file is damaged: its checksum is " +
                            std::to_string(in.u16(in.size() - 2)) + ", but its bytes add up to " +
                            std::to_string(sum),
                        in.size() - 2);
    }
    return {};
}

Result<> check_entry(const Section& in, std::size_t start) {
    if (in.u16(entry_at) != old_header_size && in.u16(entry_at) != new_header_size) {
        return in.error(
            "mexp-bad-size",
            "a variable's header has 11 or 13 bytes, not " + std::to_string(in.u16(entry_at)),
            entry_at);
    }
    if (in.u8(type_at) != application_variable) {
        return in.error("mexp-not-8xv",
                        "the file holds a calculator variable of type " +
                            std::to_string(in.u8(type_at)) + ", not an application variable (21)",
                        type_at, 1);
    }
    if (!in.has(start, 2)) return in.cut_short("the header");
    const std::size_t size = in.size() - start - 2;
    const std::pair<std::size_t, std::size_t> copies[] = {
        {first_size_at, size + 2}, {start - 4, size + 2}, {start - 2, size}};
    for (const auto& [at, expected] : copies) {
        if (in.u16(at) == expected) continue;
        return in.error("mexp-bad-size",
                        "this size is " + std::to_string(in.u16(at)) +
                            ", but a file of one variable would have " + std::to_string(expected),
                        at);
    }
    return {};
}

}  // namespace

Result<Variable> read_named_variable(std::string_view bytes, std::string_view file,
                                     std::string_view name) {
    Result<Variable> variable = read_variable(bytes, file);
    if (!variable || variable->name == name) return variable;
    return byte_error("mexp-wrong-variable",
                      std::string(name == world_name ? "not a world" : "not a save") +
                          ": the variable is named " + in_backticks(variable->name) + ", not " +
                          in_backticks(name),
                      file, name_at, name_size);
}

Result<Payload> decode_payload(const Variable& variable, std::string_view file) {
    const auto as_payload = [](auto decoded) -> Result<Payload> {
        if (!decoded) return decoded.error();
        return Payload(*std::move(decoded));
    };
    const Section in = payload_of(variable, file);
    if (variable.name == world_name) return as_payload(decode_world(variable, file));
    if (variable.name == save_name) return as_payload(decode_save(in));
    if (variable.name == "MEEMAP") return as_payload(decode_entity_map(in));
    if (variable.name == "MECENT") return as_payload(decode_entities(in));
    if (variable.name == "MEEPTR") return as_payload(decode_pointers(in));
    return Payload(in.bytes);
}

void update_checksum(char* file, std::size_t size) noexcept {
    set_u16(file + size - 2, sum_of_entry({file, size}));
}

}  // namespace detail

bool is_8xv(std::string_view bytes) noexcept {
    return bytes.starts_with(detail::signature.substr(0, 8));
}

Result<Variable> read_variable(std::string_view bytes, std::string_view file) RONDO_TRY {
    using namespace detail;
    const Section in{bytes, 0, file};
    if (const Result<> frame = check_frame(in); !frame) return frame.error();
    Envelope envelope{.comment = without_padding(bytes.substr(comment_at, comment_size)),
                      .product = in.u8(product_at),
                      .old_header = in.u16(entry_at) == old_header_size};
    const std::size_t start = payload_offset(envelope);
    if (const Result<> entry = check_entry(in, start); !entry) return entry.error();
    if (!envelope.old_header) {
        envelope.version = in.u8(version_at);
        envelope.flags = in.u8(flags_at);
    }
    return Variable{without_padding(bytes.substr(name_at, name_size)),
                    in.between(start, in.size() - 2), std::move(envelope)};
}
RONDO_OR_OUT_OF_MEMORY

Result<std::string> write_variable(const Variable& variable) RONDO_TRY {
    using namespace detail;
    const auto& [name, payload, envelope] = variable;
    const std::size_t overhead = payload_offset(envelope) - entry_at;
    if (name.size() > name_size) {
        return Diagnostic{"mexp-too-large", "a variable's name has at most 8 bytes"};
    }
    if (envelope.comment.size() > comment_size) {
        return Diagnostic{"mexp-too-large", "a file's comment has at most 42 bytes"};
    }
    if (payload.size() > UINT16_MAX - overhead) {
        return Diagnostic{"mexp-too-large",
                          "the variable would have " + std::to_string(payload.size()) +
                              " bytes; at most " + std::to_string(UINT16_MAX - overhead) + " fit"};
    }
    std::string out(signature);
    put_u8(out, envelope.product);
    out.append(envelope.comment).resize(entry_size_at);
    put_u16(out, payload.size() + overhead);
    put_u16(out, envelope.old_header ? old_header_size : new_header_size);
    put_u16(out, payload.size() + 2);
    put_u8(out, application_variable);
    out.append(name).resize(version_at);
    if (!envelope.old_header) {
        put_u8(out, envelope.version);
        put_u8(out, envelope.flags);
    }
    put_u16(out, payload.size() + 2);
    put_u16(out, payload.size());
    out.append(payload).append(2, '\0');
    update_checksum(out.data(), out.size());
    return out;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
