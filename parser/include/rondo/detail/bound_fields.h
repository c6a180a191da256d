// A RONDO_STRUCT's fields one by one, for readers whose values lie in several documents. Not API.
#pragma once

#include <cstddef>
#include <string_view>

#include "rondo/bind.h"
#include "rondo/export.h"

namespace rondo::detail {

class RONDO_API BoundFields {
public:
    BoundFields() noexcept = default;
    template <class T>
    explicit BoundFields(T& object) noexcept : BoundFields(Bound<T>::type, &object) {
        static_assert(
            declaration<T>.shape >= Shape::structure && declaration<T>.shape <= Shape::flat_struct,
            "T needs a RONDO_STRUCT");
    }

    [[nodiscard]] std::size_t size() const noexcept { return type_->count; }
    [[nodiscard]] std::string_view name(std::size_t index) const noexcept {
        return type_->members[index].name();
    }
    [[nodiscard]] bool is_required(std::size_t index) const noexcept {
        return type_->members[index].marked;
    }
    [[nodiscard]] const MemberRules& rules(std::size_t index) const noexcept;
    // The fields of a flattened field, or an error if that is no struct.
    Result<BoundFields> flattened(std::size_t index) const;
    Result<> read(std::size_t index, const Value& value, const BindOptions& options = {}) const;

private:
    BoundFields(const BoundType& type, void* object) noexcept : type_(&type), object_(object) {}

    const BoundType* type_ = nullptr;
    void* object_ = nullptr;
};

}  // namespace rondo::detail
