#include "c/bridge.h"
#include "compact.h"
#include "rondo/edit.h"

struct rondo_editor {
    rondo::Allocator allocator;
    rondo::Editor editor;
    rondo::Buffer saved{};
};

namespace rondo::detail::c_api {
namespace {

NewValue to_new_value(const rondo_input& input) noexcept {
    return unpack<Input>(input).visit([](auto value) { return NewValue(value); },
                                      [](std::string_view text) { return ron(text); });
}

}  // namespace

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_COMPACT RONDO_API rondo_editor* rondo_editor_new(const rondo_document* document) {
    if (document == nullptr) return nullptr;
    return new_handle<rondo_editor>(document->allocator, Editor(document->document));
}

RONDO_COMPACT RONDO_API void rondo_editor_free(rondo_editor* editor) { free_handle(editor); }

RONDO_COMPACT RONDO_API void rondo_edit_set(rondo_editor* editor, rondo_value target,
                                            rondo_input value) {
    if (editor != nullptr) editor->editor.set(to_value(target), to_new_value(value));
}

RONDO_COMPACT RONDO_API void rondo_edit_put(rondo_editor* editor, rondo_value container,
                                            rondo_input key, rondo_input value) {
    if (editor == nullptr) return;
    editor->editor.set(to_value(container), to_new_value(key), to_new_value(value));
}

RONDO_COMPACT RONDO_API void rondo_edit_insert(rondo_editor* editor, rondo_value container,
                                               size_t index, rondo_input value) {
    if (editor != nullptr) editor->editor.insert(to_value(container), index, to_new_value(value));
}

RONDO_COMPACT RONDO_API void rondo_edit_remove(rondo_editor* editor, rondo_value item) {
    if (editor != nullptr) editor->editor.remove(to_value(item));
}

RONDO_COMPACT RONDO_API void rondo_edit_rename(rondo_editor* editor, rondo_value item,
                                               rondo_input key) {
    if (editor != nullptr) editor->editor.rename(to_value(item), to_new_value(key));
}

RONDO_COMPACT RONDO_API rondo_text rondo_editor_save(rondo_editor* editor, rondo_error** error) {
    if (editor == nullptr) {
        set_error(error, invalid_argument("the editor is NULL: it had no document, or no memory"));
        return {};
    }
    Result<Buffer> text = editor->editor.save();
    if (!text) {
        set_error(error, text.error());
        return {};
    }
    editor->saved = std::move(*text);
    return to_text(editor->saved.view());
}

}  // extern "C"
}  // namespace rondo::detail::c_api
