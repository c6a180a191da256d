#include "rondo/value_index.h"
#include "support/invariants.h"

namespace rondo::fuzz {
namespace {

// Building an error is slow, so `errors_left` bounds how many are compared.
bool is_same_answer(const Value& indexed, const Value& plain, int& errors_left) {
    if (indexed.id() != plain.id()) return false;
    return plain || errors_left-- <= 0 || to_string(indexed.error()) == to_string(plain.error());
}

}  // namespace

std::string find_index_violation(const Value& container, const Value& keys) {
    const Result<ValueIndex> built = ValueIndex::build(container);
    if (!built) return to_string(built.error());
    const ValueIndex& index = *built;
    if (index.size() != container.size()) return "the index has another size";
    int errors_left = 8;
    if (!is_same_answer(index[index.size()], container[index.size()], errors_left) ||
        !is_same_answer(index.find(keys[SIZE_MAX]), container.find(keys[SIZE_MAX]), errors_left)) {
        return "the index fails in another way";
    }
    std::size_t position = 0;
    for (const Value item : container) {
        if (index[position++].id() != item.id()) return "the index has another item";
    }
    // Each plain lookup walks the container.
    int keys_left = 64;
    for (const Value key : keys.subtree()) {
        if (keys_left-- == 0) break;
        const std::string_view name =
            key.field_name().empty() ? key.get_or(key.name()) : key.field_name();
        if (!is_same_answer(index[name], container[name], errors_left) ||
            !is_same_answer(index.find(key), container.find(key), errors_left)) {
            return "the index has another answer for " + std::string(key.text());
        }
    }
    return {};
}

}  // namespace rondo::fuzz
