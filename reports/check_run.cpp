#include "reports/check_run.h"

#include <memory>

namespace rondo::reports {
namespace {

Diagnostic utf16_warning(std::string_view file) {
    return {"crate-incompatible",
            "the Rust crate refuses UTF-16; save the file as UTF-8",
            {std::string(file)},
            {},
            Severity::warning};
}

// A document that goes to the scene checks must own its text, which the check needs as well.
Buffer shared_text(const std::shared_ptr<const TextFile>& file) {
    using Owner = std::shared_ptr<const TextFile>;
    const auto release = [](void* owner, void*, std::size_t) { delete static_cast<Owner*>(owner); };
    return Buffer::adopt(file->text.view(), release, new Owner(file));
}

}  // namespace

void CheckRun::check(Reporter& reporter, Parser& parser, const std::string& path,
                     Result<TextFile> read) {
    const bool is_read = reporter.accept(read);
    const auto file = std::make_shared<const TextFile>(*std::move(read));
    const Document* document = is_read ? reporter.parse(parser, shared_text(file), path) : nullptr;
    if (document != nullptr) {
        if (file->encoding != Encoding::utf8) reporter.report(utf16_warning(document->file()));
        reporter.report_warnings(*document);
    }
    if (syntax_only_) return;
    if (document == nullptr) return scenes_.pass_over(path);
    schemas_.inspect(reporter, *document);
    if (is_level_or_mold(path) || is_project_file(path))
        scenes_.inspect(reporter, path, parser.take());
}

}  // namespace rondo::reports
