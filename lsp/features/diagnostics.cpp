#include "lsp/features/diagnostics.h"

#include <algorithm>
#include <tuple>

#include "reports/check_run.h"
#include "rondo/settings_finder.h"

namespace rondo::lsp {
namespace {

constexpr std::size_t most_diagnostics = 1000;  // of each severity, for each open document

class DocumentReporter final : public reports::Reporter {
public:
    explicit DocumentReporter(TextDocument& document)
        : Reporter(most_diagnostics), document_(document) {}

    // The request that follows a keystroke needs the same tree.
    void report_syntax_errors(std::string_view text, const Diagnostic& first) override {
        text.data() == document_.text().data() ? report_errors_of(document_.tree(), first)
                                               : Reporter::report_syntax_errors(text, first);
    }

    std::vector<Diagnostic> found;

private:
    void receive(const Diagnostic& diagnostic, bool is_shown) override {
        if (is_shown) found.push_back(diagnostic);
    }

    TextDocument& document_;
};

}  // namespace

Json json_of(Workspace& workspace, const TextDocument& document, const Diagnostic& diagnostic) {
    // A line under all of a large value would hide what is wrong inside it.
    const auto first_line = [](const TextDocument& file, const Place& place) {
        const Span span = span_of(place);
        return Span{span.begin,
                    std::min(span.end, file.lines().end_of(file.lines().line_at(span.begin)))};
    };
    Json json = object({{"severity", diagnostic.severity == Severity::error ? 1 : 2},
                        {"code", diagnostic.code},
                        {"source", "rondo"},
                        {"message", diagnostic.message}});
    json.add("range", document.range_of(first_line(document, diagnostic.place)));
    Json::Array related;
    for (const Note& note : diagnostic.notes) {
        const TextDocument* file = workspace.document_named(note.place.file);
        related.push_back(
            file != nullptr
                ? object({{"location", file->location_of(first_line(*file, note.place))},
                          {"message", note.message}})
                : object(
                      {{"location", document.location_of(first_line(document, diagnostic.place))},
                       {"message", note.place.file + ": " + note.message}}));
    }
    if (!related.empty()) json.add("relatedInformation", std::move(related));
    return json;
}

Diagnostics::ByFile Diagnostics::check(Workspace& workspace, TextDocument& document) {
    TextDocument& checked = document.abridged_if_broken();
    DocumentReporter reporter(checked);
    if (!document.path.empty()) {
        SettingsFinder settings(workspace.files());
        static_cast<void>(settings.format_of(document.path));
        reporter.report(settings.take_problems());
    }
    reports::CheckRun run(workspace.projects(), {.syntax_only = document.path.empty()});
    run.check(reporter, parser_, document.name(), TextFile{Buffer::borrow(checked.text())});
    run.finish(reporter, {&document.name(), 1});
    if (const std::string rest = reporter.left_out(); !rest.empty())
        reporter.found.push_back({"too-many-diagnostics",
                                  rest + " not shown",
                                  {document.name()},
                                  {},
                                  Severity::warning});

    ByFile by_file{{document.name(), {}}};
    for (Diagnostic& each : reporter.found) {
        const TextDocument* file = workspace.document_named(each.place.file);
        // No editor can show a problem in a folder, or in a file that cannot be read.
        if (file == nullptr) {
            if (!each.place.file.empty()) each.message = each.place.file + ": " + each.message;
            each.place = {document.name()};
        }
        by_file[(file != nullptr ? *file : document).name()].push_back(std::move(each));
    }
    return by_file;
}

std::vector<Diagnostic> Diagnostics::in(const std::string& name) const {
    std::vector<Diagnostic> all;
    // Several levels may use one mold.
    std::set<std::tuple<std::uint64_t, std::string_view, std::string_view>> seen;
    for (const auto& [source, by_file] : findings_) {
        const auto found = by_file.find(name);
        if (found == by_file.end()) continue;
        for (const Diagnostic& each : found->second) {
            if (seen.emplace(each.place.offset, each.code, each.message).second)
                all.push_back(each);
        }
    }
    return all;
}

std::vector<Json> Diagnostics::update(Workspace& workspace) {
    std::set<std::string> affected;
    for (const std::string& name : workspace.take_changed()) {
        for (const auto& [file, old] : findings_[name]) affected.insert(file);
        findings_.erase(name);
        if (!workspace.open_documents().contains(name)) continue;
        const ByFile& found = findings_[name] = check(workspace, *workspace.document_named(name));
        for (const auto& [file, fresh] : found) affected.insert(file);
    }
    std::vector<Json> updates;
    for (const std::string& name : affected) {
        const std::vector<Diagnostic> all = in(name);
        const bool is_shown = !all.empty() || workspace.open_documents().contains(name);
        const TextDocument* document = is_shown ? workspace.document_named(name) : nullptr;
        // The editor may spell a file's URI in another way than the server did.
        if (const auto old = shown_.find(name);
            old != shown_.end() && (document == nullptr || document->uri != old->second)) {
            updates.push_back(object({{"uri", old->second}, {"diagnostics", Json::Array()}}));
            shown_.erase(old);
        }
        if (document == nullptr) continue;
        shown_[name] = document->uri;
        Json::Array list;
        for (const Diagnostic& each : all) list.push_back(json_of(workspace, *document, each));
        Json& update = updates.emplace_back(object({{"uri", document->uri}}));
        if (document->version.integer()) update.add("version", document->version);
        update.add("diagnostics", std::move(list));
    }
    return updates;
}

}  // namespace rondo::lsp
