// Parses a text through the C API, copies it through the C writer, and then makes the calls that
// the bytes after a zero byte choose. All that comes out must be RON.
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "generator/random.h"
#include "rondo/parser.h"
#include "rondo/rondo.h"
#include "support/require.h"

namespace {

std::string_view view_of(rondo_text text) { return {text.data, text.size}; }

// Exactly one of success and an error. Frees the error.
void require_outcome(bool succeeded, rondo_error*& error) {
    FUZZ_REQUIRE(succeeded == (error == nullptr));
    if (succeeded) return;
    FUZZ_REQUIRE(*error->code != '\0' && std::strstr(error->report, error->message) != nullptr);
    rondo_error_free(error);
    error = nullptr;
}

void require_ron_or_error(rondo_text text, rondo_error*& error) {
    require_outcome(text.data != nullptr, error);
    if (text.data != nullptr) FUZZ_REQUIRE_WITH(rondo::parse(view_of(text)), view_of(text));
}

rondo_input scalar_input(rondo_value value) {
    if (bool flag = false; rondo_read_bool(value, &flag, nullptr)) return rondo_bool(flag);
    if (int64_t number = 0; rondo_read_int(value, &number, nullptr)) return rondo_int(number);
    if (uint64_t number = 0; rondo_read_uint(value, &number, nullptr)) return rondo_uint(number);
    if (uint32_t letter = 0; rondo_read_char(value, &letter, nullptr)) return rondo_char(letter);
    rondo_text text = rondo_source(value);
    if (rondo_read_string(value, &text, nullptr)) return rondo_string(text.data, text.size);
    if (rondo_read_bytes(value, &text, nullptr)) return rondo_bytes(text.data, text.size);
    if (double number = 0;
        rondo_kind_of(value) == RONDO_KIND_FLOAT && rondo_read_double(value, &number, nullptr)) {
        return rondo_double(number);
    }
    return rondo_ron(text.data, text.size);
}

void require_range_as_written(rondo_value value) {
    rondo_range range{};
    FUZZ_REQUIRE(rondo_read_range(value, &range, nullptr));
    // The space keeps `1.` apart from the dots.
    const std::string spelt = std::string(view_of(rondo_source(range.start))) +
                              (range.inclusive ? " ..=" : " ..") +
                              std::string(view_of(rondo_source(range.end)));
    FUZZ_REQUIRE_WITH(rondo::equal(rondo::parse(spelt)->root(),
                                   rondo::parse(view_of(rondo_source(value)))->root()),
                      spelt);
}

void require_rejection(rondo_value value) {
    rondo_error* error = nullptr;
    rondo_reject(value, "unwanted", &error);
    FUZZ_REQUIRE(error != nullptr);
    const bool exists = rondo_kind_of(value) != RONDO_KIND_MISSING;
    FUZZ_REQUIRE(exists == (std::string_view(error->message) == "unwanted"));
    require_outcome(false, error);
}

void copy_value(rondo_writer* writer, rondo_value value, std::vector<rondo_value>& seen) {
    seen.push_back(value);
    const rondo_kind kind = rondo_kind_of(value);
    if (kind == RONDO_KIND_RANGE) require_range_as_written(value);
    if (kind < RONDO_KIND_SOME) return rondo_write_value(writer, scalar_input(value));
    rondo_write_begin(writer, kind, std::string(view_of(rondo_name(value))).c_str());
    rondo_iterator items = rondo_items(value);
    std::size_t count = 0;
    for (rondo_value key, item; rondo_next(&items, &key, &item); ++count) {
        if (kind == RONDO_KIND_MAP) copy_value(writer, key, seen);
        if (kind == RONDO_KIND_STRUCT) {
            rondo_write_field(writer, std::string(view_of(rondo_field_name(item))).c_str());
        }
        copy_value(writer, item, seen);
    }
    FUZZ_REQUIRE(count == rondo_size(value));
    rondo_write_end(writer);
}

void require_faithful_copy(const rondo::Document& expected, rondo_value root,
                           std::vector<rondo_value>& seen) {
    rondo_write_options options{};
    if (expected.extensions().unwrap_variant_newtypes) {
        options.extensions = RONDO_UNWRAP_VARIANT_NEWTYPES;
    }
    rondo_writer* writer = rondo_writer_new(&options);
    copy_value(writer, root, seen);
    rondo_error* error = nullptr;
    const rondo_text copy = rondo_writer_text(writer, &error);
    FUZZ_REQUIRE_WITH(error == nullptr, error->report);
    FUZZ_REQUIRE_WITH(rondo::equal(rondo::parse(view_of(copy))->root(), expected.root()),
                      view_of(copy));
    rondo_writer_free(writer);
}

void make_call(rondo::fuzz::Random& script, std::string_view words,
               std::vector<rondo_value>& values, rondo_editor* editor, rondo_writer* writer) {
    const rondo_value value = values[script.below(values.size())];
    const std::size_t start = script.below(words.size() + 1);
    const std::string word(words.substr(start, script.below(16)));
    const rondo_input text = rondo_string(word.data(), word.size());
    const rondo_input inputs[] = {text, rondo_ron(word.data(), word.size()), rondo_input{},
                                  scalar_input(values[script.below(values.size())])};
    const rondo_input input = script.pick(inputs);
    const std::size_t number = script.below(20);
    rondo_error* error = nullptr;
    // clang-format off
    switch (script.below(16)) {
        case 0: return rondo_edit_set(editor, value, input);
        case 1: return rondo_edit_put(editor, value, text, input);
        case 2: return rondo_edit_insert(editor, value, number - 1, input);
        case 3: return rondo_edit_remove(editor, value);
        case 4: return rondo_edit_rename(editor, value, input);
        case 5: return rondo_write_begin(writer, static_cast<int>(number), word.c_str());
        case 6: return rondo_write_end(writer);
        case 7: return rondo_write_field(writer, word.c_str());
        case 8: return rondo_write_value(writer, input);
        case 9: return rondo_write_name(writer, word.c_str());
        case 10: return rondo_write_comment(writer, word.c_str());
        case 11: return values.push_back(rondo_field(value, word.c_str()));
        case 12: return values.push_back(rondo_unwrap(rondo_at(value, number)));
        case 13: return require_outcome(rondo_read_float(value, nullptr, &error), error);
        case 14: return require_outcome(rondo_read_range(value, nullptr, &error), error);
        default: values.push_back(rondo_query(value, word.c_str(), &error));
    }
    // clang-format on
    require_outcome(rondo_kind_of(values.back()) != RONDO_KIND_MISSING, error);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    const std::string_view text = input.substr(0, input.find('\0'));
    rondo_parse_options options{};
    options.max_depth = 64;  // the copy recurses
    options.borrow = size % 2 == 0;

    rondo_error* error = nullptr;
    rondo_document* document = rondo_parse(text.data(), text.size(), &options, &error);
    const rondo::Result<rondo::Document> expected = rondo::parse(text, {.max_depth = 64});
    FUZZ_REQUIRE(expected.error().code == (error != nullptr ? error->code : ""));
    require_outcome(document != nullptr, error);

    std::vector<rondo_value> values(1);
    if (document != nullptr) require_faithful_copy(*expected, rondo_root(document), values);

    const std::string_view choices = input.substr(text.size());
    rondo::fuzz::Random script(choices);
    rondo_editor* editor = rondo_editor_new(document);
    rondo_writer* writer = rondo_writer_new(nullptr);
    for (std::size_t call = 0; call < choices.size() / 7; ++call) {
        make_call(script, text, values, editor, writer);
    }
    require_rejection(values.back());
    require_ron_or_error(rondo_editor_save(editor, &error), error);
    require_ron_or_error(rondo_writer_text(writer, &error), error);
    rondo_buffer* formatted = rondo_format(document, nullptr, &error);
    require_ron_or_error(rondo_buffer_text(formatted), error);
    rondo_buffer_free(formatted);
    rondo_schemas* schemas = rondo_schemas_new();
    require_outcome(rondo_schemas_add(schemas, "T", text.data(), text.size(), &error), error);
    require_outcome(rondo_validate(schemas, "T", values.back(), nullptr, nullptr, &error), error);
    rondo_schemas_free(schemas);
    rondo_writer_free(writer);
    rondo_editor_free(editor);
    rondo_document_free(document);
    return 0;
}
