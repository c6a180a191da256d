#include "rondo/document.h"

#include <algorithm>

#include "rondo/detail/new_value.h"
#include "storage.h"

namespace rondo {

Document::~Document() {
    if (storage_ == nullptr) return;
    const Allocator owner = allocator();
    storage_->~Storage();
    owner.deallocate(storage_, sizeof(detail::Storage));
}

Value Document::value(std::uint32_t id) const noexcept {
    return id < value_count() ? detail::ValueAccess::make(storage_, storage_->nodes + id) : Value();
}

std::uint32_t Document::value_count() const noexcept {
    return storage_ != nullptr ? static_cast<std::uint32_t>(storage_->node_block.size()) : 0;
}

std::string_view Document::text() const noexcept {
    return storage_ != nullptr ? storage_->input.view() : std::string_view();
}

std::string_view Document::text(Span span) const noexcept {
    const std::string_view all = text();
    const std::size_t end = std::min<std::size_t>(span.end, all.size());
    return span.begin <= end ? all.substr(span.begin, end - span.begin) : std::string_view();
}

std::string_view Document::file() const noexcept {
    return storage_ != nullptr ? storage_->file_name() : std::string_view();
}

Locator Document::locator() const {
    return storage_ != nullptr ? storage_->locator() : Locator({});
}

std::span<const Span> Document::comments() const noexcept {
    if (storage_ == nullptr) return {};
    return {storage_->comments.data(), storage_->comments.size()};
}

std::span<const Span> Document::headers() const noexcept {
    if (storage_ == nullptr) return {};
    return {storage_->headers.data(), storage_->headers.size()};
}

Extensions Document::extensions() const noexcept {
    return storage_ != nullptr ? storage_->extensions : Extensions();
}

Extensions detail::extensions_of(const Value& value) noexcept {
    const Storage* storage = ValueAccess::storage(value);
    return storage != nullptr ? storage->extensions : Extensions();
}

std::string_view Document::type_header() const noexcept {
    if (storage_ == nullptr) return {};
    return detail::ValueAccess::make(storage_, &storage_->type_header).get_or("");
}

std::string_view Document::schema_header() const noexcept {
    if (storage_ == nullptr) return {};
    return detail::ValueAccess::make(storage_, &storage_->schema_header).get_or("");
}

Allocator Document::allocator() const noexcept {
    return storage_ != nullptr ? storage_->node_block.allocator() : Allocator();
}

}  // namespace rondo
