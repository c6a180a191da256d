// Binds what serde's twins lack: hooks, hash containers and arrays of floats. What is read can be
// written and read again, and a second text, after a zero byte, can be written back into the first.
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rondo/bind.h"
#include "rondo/detail/bound_fields.h"
#include "support/invariants.h"
#include "support/require.h"

namespace {

struct Even {
    std::int32_t half = 0;
};

struct Tint {
    std::uint32_t rgb = 0;
};

}  // namespace

template <>
struct rondo::Hook<Even> {
    using As = std::int32_t;
    static Result<> read(std::int32_t stored, Even& out) {
        if (stored % 2 != 0) return Diagnostic{.message = "expected an even number"};
        out.half = stored / 2;
        return {};
    }
    static std::int32_t write(const Even& even) { return even.half * 2; }
};

template <>
struct rondo::Hook<Tint> {
    static Result<> read(const Value& value, Tint& out) {
        if (value.read(out.rgb)) return {};
        return value.get<std::uint32_t>().error();
    }
    static void write(Writer& out, const Tint& tint) { out.value(Number(tint.rgb).hex(6)); }
};

namespace {

enum class Side : std::uint8_t { left, right };
RONDO_ENUM(Side, left, right);

struct Prop {
    std::string title = "untitled";
    Side side = Side::left;
    Even even;
    std::optional<Even> spare;
    std::vector<Even> steps;
    Tint tint;
    std::array<float, 3> position{};
    std::unique_ptr<bool> boxed = std::make_unique<bool>();
    std::unordered_map<std::int32_t, std::string> by_id;
    std::unordered_set<std::uint8_t> layers;
    std::unordered_set<std::string> tags;
};
RONDO_STRUCT(Prop, (title, required), side, even, spare, steps, tint, position, boxed, by_id,
             layers, tags);

// Props are compared by their text, since a NaN is not equal to itself.
std::string text_of(const Prop& prop, rondo::Extensions extensions = {}) {
    rondo::Writer out;
    const rondo::Result<rondo::Buffer> text = rondo::write(out.enable(extensions), prop).finish();
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    return std::string(text->view());
}

void require_reads_as(std::string_view text, const Prop& expected) {
    const rondo::Result<Prop> prop = rondo::from_ron<Prop>(text);
    FUZZ_REQUIRE_WITH(prop && text_of(*prop) == text_of(expected), text);
}

void require_sorted_ids(const Prop& prop) {
    const rondo::Result<rondo::Document> written = rondo::parse(text_of(prop));
    std::int64_t previous = INT64_MIN;
    for (const rondo::Entry entry : written->root()["by_id"].entries()) {
        const std::int64_t id = *entry.key.get<std::int64_t>();
        FUZZ_REQUIRE_WITH(id > previous, written->text());
        previous = id;
    }
}

// Scenes read a struct one field at a time.
void require_same_by_fields(const rondo::Value& root, const Prop& expected) {
    Prop prop;
    const rondo::detail::BoundFields fields(prop);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const rondo::Value field = root[fields.name(i)];
        FUZZ_REQUIRE(field ? fields.read(i, field).ok() : !fields.is_required(i));
    }
    FUZZ_REQUIRE(text_of(prop) == text_of(expected));
}

void require_depth_limit(const rondo::Value& root, const Prop& prop) {
    const rondo::Result<Prop> shallow = rondo::read<Prop>(root, {.max_depth = 1});
    FUZZ_REQUIRE(shallow ? text_of(*shallow) == text_of(prop) : shallow.error().code == "too-deep");
    rondo::Writer out;
    FUZZ_REQUIRE(rondo::write(out, prop, {.max_depth = 1}).finish().error().code == "too-deep");
}

void require_unwritable(const rondo::Document& document, const Prop& prop, std::string_view code) {
    FUZZ_REQUIRE(rondo::to_ron(prop).error().code == code);
    const rondo::Result<rondo::Buffer> saved = rondo::write_back(document, prop);
    FUZZ_REQUIRE_WITH(saved.error().code == code, to_string(saved.error()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    const std::string_view first = input.substr(0, input.find('\0'));
    const rondo::Result<rondo::Document> document = rondo::parse(first);
    if (!document) return 0;
    rondo::Result<Prop> prop = rondo::read<Prop>(document->root());
    if (!prop) {
        FUZZ_REQUIRE_NONE(rondo::fuzz::find_violation(prop.error(), first));
        return 0;
    }
    require_reads_as(text_of(*prop, document->extensions()), *prop);
    require_sorted_ids(*prop);
    require_same_by_fields(document->root(), *prop);
    require_depth_limit(document->root(), *prop);
    FUZZ_REQUIRE(rondo::write_back(*document, *prop)->view() == first);

    const std::string_view second = first.size() < size ? input.substr(first.size() + 1) : "";
    if (const rondo::Result<Prop> other = rondo::from_ron<Prop>(second)) {
        const rondo::Result<rondo::Buffer> saved = rondo::write_back(*document, *other);
        FUZZ_REQUIRE_WITH(saved, to_string(saved.error()));
        require_reads_as(saved->view(), *other);
    }

    prop->side = static_cast<Side>(2);
    require_unwritable(*document, *prop, "unknown-variant");
    prop->side = Side::left;
    prop->boxed.reset();
    require_unwritable(*document, *prop, "invalid-value");
    return 0;
}
