// JSON is read twice: whether an object can be a struct is known only at its last key.
#include "rondo/from_json.h"

#include <algorithm>
#include <string>

#include "json_reader.h"
#include "rondo/detail/array.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/format.h"
#include "rondo/writer.h"

namespace rondo::detail {
namespace {

// Notes, for each object in order, whether it is a struct.
class ObjectSurvey final : public JsonListener {
public:
    explicit ObjectSurvey(const FromJsonOptions& options) noexcept
        : only_maps_(options.maps),
          probe_({.style = Style::compact, .allocator = options.allocator}),
          forms_(options.allocator),
          open_(options.allocator) {}

    bool take(JsonEvent event, std::string_view text) override {
        if (event == JsonEvent::object) {
            return open_.push_back(forms_.size()) && forms_.push_back(Form::empty);
        }
        if (event == JsonEvent::end_object) open_.pop_back();
        if (event != JsonEvent::key || only_maps_) return true;
        Form& form = forms_[open_.back()];
        if (form == Form::map) return true;
        // The Writer knows the identifiers: it gives a plain one back as it is.
        probe_.clear();
        const Result<std::string_view> name = probe_.name(text).text();
        form = name && *name == text ? Form::structure : Form::map;
        return name.error().code != out_of_memory().code;
    }

    [[nodiscard]] bool is_struct(std::size_t object) const noexcept {
        return forms_[object] == Form::structure;
    }

private:
    enum class Form : std::uint8_t { empty, structure, map };

    bool only_maps_;
    Writer probe_;
    Array<Form> forms_;
    Array<std::size_t> open_;
};

class RonBuilder final : public JsonListener {
public:
    RonBuilder(const ObjectSurvey& survey, const Allocator& allocator) noexcept
        : survey_(survey),
          writer_({.style = Style::compact, .allocator = allocator}),
          numbers_({.allocator = allocator}),
          in_struct_(allocator) {}

    bool take(JsonEvent event, std::string_view text) override {
        switch (event) {
            case JsonEvent::null:
                return writer_.none().ok();
            case JsonEvent::boolean:
                return writer_.value(text == "true").ok();
            case JsonEvent::number:
                // Every JSON number is a RON number, and a copy keeps its spelling.
                return writer_.value(*numbers_.parse(Buffer::borrow(text))).ok();
            case JsonEvent::string:
                return writer_.value(text).ok();
            case JsonEvent::key:
                return (in_struct_.back() ? writer_.field(text) : writer_.value(text)).ok();
            case JsonEvent::object:
                return in_struct_.push_back(survey_.is_struct(objects_++)) &&
                       (in_struct_.back() ? writer_.begin_struct() : writer_.begin_map()).ok();
            case JsonEvent::array:
                return writer_.begin_list().ok();
            case JsonEvent::end_object:
                in_struct_.pop_back();
                break;
            case JsonEvent::end_array:
                break;
        }
        return writer_.end().ok();
    }

    Result<Buffer> finish() noexcept { return writer_.finish(); }

private:
    const ObjectSurvey& survey_;
    Writer writer_;
    Parser numbers_;
    Array<bool> in_struct_;
    std::size_t objects_ = 0;
};

Result<Buffer> compact_ron(std::string_view json, const FromJsonOptions& options) {
    ObjectSurvey survey(options);
    if (const Result<> read = read_json(json, options, survey); !read) return read.error();
    RonBuilder builder(survey, options.allocator);
    if (const Result<> read = read_json(json, options, builder); !read) return read.error();
    return builder.finish();
}

}  // namespace
}  // namespace rondo::detail

namespace rondo {

Result<Buffer> from_json(std::string_view json, const FromJsonOptions& options) RONDO_TRY {
    const std::uint64_t limit = std::min<std::uint64_t>(options.max_size, UINT32_MAX);
    if (json.size() > limit) {
        return Diagnostic{"too-large",
                          "the JSON text passes the limit of " + std::to_string(limit) + " bytes",
                          {.file = std::string(options.file)}};
    }
    Result<Buffer> ron = detail::compact_ron(json, options);
    if (!ron) return ron;
    const Result<Document> document = parse(*std::move(ron), {.file = options.file,
                                                              .allocator = options.allocator,
                                                              .max_size = UINT64_MAX,
                                                              .max_depth = UINT32_MAX});
    if (!document) return document.error();
    return format(*document, {.compact = options.compact});
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
