#include "support/kernel_invariants.h"

#include <algorithm>
#include <vector>

namespace rondo::fuzz {
namespace {

// The part that differs, or nothing.
std::string_view differing_part(const Result<Document>& a, const Result<Document>& b) {
    if (a.ok() != b.ok()) return "verdict";
    if (!a) {
        const Diagnostic& first = a.error();
        const Diagnostic& second = b.error();
        const bool is_same = first.code == second.code && first.message == second.message &&
                             first.place.offset == second.place.offset &&
                             first.place.length == second.place.length;
        return is_same ? "" : "error";
    }
    const auto are_same = [](const auto& first, const auto& second) {
        return std::equal(first.begin(), first.end(), second.begin(), second.end());
    };
    if (!equal(a->root(), b->root())) return "value";
    if (!are_same(a->comments(), b->comments())) return "comment";
    if (!are_same(a->headers(), b->headers())) return "header";
    for (const Value value : a->root().subtree()) {
        const Value other = b->value(value.id());
        if (value.span() != other.span() || value.field_span() != other.field_span()) return "span";
    }
    return {};
}

std::string compare_kernels(std::string_view text, std::span<const Kernel> kernels) {
    const Result<Document> expected = parse(Buffer::borrow(text), {.kernel = Kernel::portable});
    for (const Kernel kernel : kernels) {
        const std::string_view part =
            differing_part(parse(Buffer::borrow(text), {.kernel = kernel}), expected);
        if (!part.empty())
            return std::string(kernel_name(kernel)) + " gives another " + std::string(part);
    }
    return {};
}

}  // namespace

std::string find_kernel_difference(std::string_view text, std::span<const Kernel> kernels) {
    // A short text is read from a padded copy, and so are the last 144 bytes of a long one. Spaces
    // around a short text move the change from reading in place to that copy into its middle.
    constexpr std::size_t short_size = 1024;
    constexpr std::size_t copied = 144;
    const std::size_t size = text.size();
    std::string problem = compare_kernels(text, kernels);
    if (!problem.empty() || size > short_size) return problem;
    std::vector<char> longer(short_size + size + copied - std::min(size / 2, copied), ' ');
    std::copy(text.begin(), text.end(), longer.begin() + short_size);
    problem = compare_kernels({longer.data(), longer.size()}, kernels);
    return problem.empty() ? "" : problem + " once there are spaces around the text";
}

}  // namespace rondo::fuzz
