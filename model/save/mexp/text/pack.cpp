#include "mexp/codec/section.h"
#include "mexp/text/dump_reader.h"
#include "mexp/text/vocabulary.h"
#include "rondo/mexp/tools.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::mexp {
namespace detail {
namespace {

struct PayloadKind {
    std::string_view name;
    std::string (*pack)(DumpReader&, const Value&);
};

constexpr PayloadKind payload_kinds[] = {{"World", pack_world},
                                         {"Save", pack_save},
                                         {"EntityMap", pack_entity_map},
                                         {"Entities", pack_entities},
                                         {"Pointers", pack_pointers}};

std::string pack_payload(DumpReader& in, const Value& value) {
    if (value.kind() != Kind::structure && value.name().empty()) return in.bytes(value);
    DumpReader::Names names;
    for (const PayloadKind& kind : payload_kinds) {
        if (kind.name == value.name()) return kind.pack(in, value);
        names.push_back(kind.name);
    }
    in.unknown_variant(value, "payload", names);
    return {};
}

Envelope read_envelope(DumpReader& in, const Value& root) {
    Envelope envelope{.comment = in.optional_bytes(root["comment"], comment_size),
                      .product = in.optional_u8(root["product"]),
                      .version = in.optional_u8(root["version"]),
                      .old_header = in.optional_flag(root["old_header"])};
    if (const Value flags = root["other_flags"]) {
        envelope.flags = static_cast<std::uint8_t>(in.count(flags, Envelope::archived - 1));
    }
    if (in.optional_flag(root["archived"])) envelope.flags |= Envelope::archived;
    if (envelope.old_header && (envelope.version != 0 || envelope.flags != 0)) {
        in.reject(root["old_header"], "the old header has no room for a version or flags");
    }
    return envelope;
}

}  // namespace
}  // namespace detail

bool is_dump(const Value& root) noexcept { return root.name() == detail::dump_name; }

Result<std::string> pack(const Value& root) RONDO_TRY {
    using namespace detail;
    DumpReader in(root);
    if (!is_dump(root)) in.reject(root, "expected the dump of a .8xv file: `TiVariable(...)`");
    in.expect_fields(root, {"name", "comment", "product", "version", "archived", "other_flags",
                            "old_header", "payload"});
    const Variable variable{.name = in.bytes(root["name"], name_size),
                            .payload = pack_payload(in, root["payload"]),
                            .envelope = read_envelope(in, root)};
    if (!in.ok()) return in.error();
    Result<std::string> bytes = write_variable(variable);
    if (bytes) return bytes;
    return Diagnostic{bytes.error().code, bytes.error().message, root["payload"].place()};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
