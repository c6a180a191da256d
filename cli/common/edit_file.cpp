#include "common/edit_file.h"

#include "framework/files.h"

namespace rondo::cli {

void edit_file(Console& console, std::string_view path,
               const std::function<void(Editor&, const Document&)>& edit) {
    Result<ChangedFile> file = ChangedFile::open(path);
    if (!console.accept(file)) return;
    const Result<Document> document =
        parse(Buffer::borrow(file->text()), {.file = display_name(path)});
    if (!console.accept(document)) return;
    Editor editor(*document);
    edit(editor, *document);
    const Result<Buffer> text = editor.save();
    if (console.accept(text) && !console.has_failed()) file->save(console, text->view());
}

}  // namespace rondo::cli
