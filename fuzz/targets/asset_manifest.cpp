// Any bytes as a manifest: it is refused, or maps IDs and paths inside the project one to one.
#include "rondo/asset_index.h"
#include "rondo/parser.h"
#include "rondo/path.h"
#include "support/by_value.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const Result<Document> document = parse(Buffer::borrow(fuzz::as_text(data, size)));
    const Result<AssetIndex> index = AssetIndex::from_manifest(*document);
    FUZZ_REQUIRE(document || !index);
    if (!index) return 0;
    FUZZ_REQUIRE(index->entries().size() == document->root()["assets"].size());
    for (const auto& [file, id] : index->entries()) {
        FUZZ_REQUIRE(id && index->path_of(id) == file && index->id_of(file) == id);
        FUZZ_REQUIRE(path::inside("root", path::join("root", file)) == file);
    }
    return 0;
}

FUZZ_BY_VALUE("")
