#include "common/save_arguments.h"

#include <utility>

namespace rondo::cli {

std::vector<Argument> SaveArguments::with(std::vector<Argument> own) {
    own.push_back({"--layout", "A RON file that names a bank's slots", &layout_path_, "FILE"});
    own.push_back({"--max-memory", "Refuse a save that unpacks to more", &max_memory_, "BYTES"});
    return own;
}

bool SaveArguments::prepare(Console& console) {
    if (layout_path_.empty()) return true;
    const Result<Document> document = read_document(layout_path_);
    if (!console.accept(document)) return false;
    Result<SlotLayout> layout = SlotLayout::from_ron(document->root());
    if (!console.accept(layout)) return false;
    layout_ = std::move(*layout);
    return true;
}

DumpOptions SaveArguments::options(std::string_view path) const {
    return {display_name(path), {}, max_memory_, layout_ ? &*layout_ : nullptr};
}

}  // namespace rondo::cli
