#include "validation.h"

#include "rondo/level_archive.h"
#include "rondo/mexp/tools.h"
#include "rondo/slot_bank.h"
#include "state/state_record.h"

namespace rondo::detail {
namespace {

template <class T>
Result<> without_value(const Result<T>& result) {
    if (!result) return result.error();
    return {};
}

}  // namespace

Result<> validate_save(std::string_view bytes, const SaveOptions& options) {
    if (mexp::is_8xv(bytes)) {
        for (const Diagnostic& finding : mexp::inspect(bytes, options.file)) {
            if (finding.severity == Severity::error) return finding;
        }
        return {};
    }
    const Result<SaveHeader> header = read_save_header(bytes, options.file);
    if (!header) return header.error();
    switch (header->format) {
        case SaveFormat::slot_bank:
            return without_value(SlotBank::from_bytes(bytes, options));
        case SaveFormat::level_archive:
            return without_value(LevelArchive::from_bytes(bytes, options));
        default:
            return without_value(decode_state(bytes, options));
    }
}

}  // namespace rondo::detail
