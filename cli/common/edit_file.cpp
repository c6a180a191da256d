#include "common/edit_file.h"

#include "framework/files.h"

namespace rondo::cli {

void edit_file(Console& console, std::string_view path,
               const std::function<void(Editor&, const Document&)>& edit) {
    Encoding encoding = Encoding::utf8;
    const Result<Document> document = read_document(path, &encoding);
    if (!console.accept(document)) return;
    Editor editor(*document);
    edit(editor, *document);
    const Result<Buffer> text = editor.save();
    if (!console.accept(text) || console.has_failed()) return;
    if (is_stdio(path) || text->view() != document->text()) {
        write_output(console, path, text->view(), encoding);
    }
}

}  // namespace rondo::cli
