#include "rondo/write_schemas.h"

#include <string>

#include "rondo/detail/heap_guard.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo {

Result<> detail::write_schema_files(FileSystem& files, std::string_view folder,
                                    std::span<const SchemaFile> schemas) RONDO_TRY {
    for (const SchemaFile& schema : schemas) {
        const std::string file = path::join(folder, schema.path);
        if (Result<> made = make_folders(files, path::parent(file)); !made) return made;
        if (Result<> written = replace_file(files, file, schema.text); !written) return written;
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
