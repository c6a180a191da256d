#include "parser/sides.h"

#include <bit>

#include "harness/counting_allocator.h"

namespace rondo::bench {
namespace {

std::string describe_rondo() {
    return "Rondo, " + std::string(kernel_name(best_kernel())) + " kernel";
}

const bool rondo_is_described = register_description(describe_rondo);

// Names count as they do in the twin, where they are keys or strings.
std::uint64_t sum_value(const Value& value) {
    std::uint64_t sum = 0;
    switch (value.kind()) {
        case Kind::structure:
            for (const auto [name, field] : value.fields()) sum += name.size() + sum_value(field);
            return sum + value.name().size();
        case Kind::map:
            for (const auto [key, item] : value.entries()) {
                sum += (key.kind() == Kind::string ? key.get_or("") : key.text()).size();
                sum += sum_value(item);
            }
            return sum;
        case Kind::tuple:
            sum = value.name().size();
            [[fallthrough]];
        case Kind::list:
        case Kind::some:
            for (const Value item : value) sum += sum_value(item);
            return sum;
        case Kind::name:
            return value.name().size();
        case Kind::string:
            return value.get_or(std::string_view()).size();
        case Kind::integer:
            return static_cast<std::uint64_t>(value.get_or(std::int64_t{0}));
        case Kind::floating:
            return std::bit_cast<std::uint64_t>(value.get_or(0.0));
        case Kind::boolean:
            return value.get_or(false) ? 1 : 0;
        default:
            return 0;
    }
}

}  // namespace

Side rondo_parse(const MakeTexts& make, std::string name, Kernel kernel) {
    return timed(std::move(name), [make, kernel] {
        return [texts = make(), parser = Parser({.kernel = kernel})]() mutable {
            for (const std::string& text : texts) keep(must(parser.parse(Buffer::borrow(text))));
        };
    });
}

Side rondo_read(const Workload& workload) {
    return timed("Rondo", [workload] {
        return [text = workload.ron(), expected = simdjson_checksum(workload.json()),
                parser = Parser()]() mutable {
            require(sum_value(must(parser.parse(Buffer::borrow(text)))) == expected,
                    "Rondo and simdjson read different values");
        };
    });
}

DocumentMemory document_memory(const std::string& text) {
    CountingAllocator counts;
    const Document document = must(parse(Buffer::borrow(text), {.allocator = counts.allocator()}));
    return {counts.live_bytes, counts.peak_bytes};
}

}  // namespace rondo::bench
