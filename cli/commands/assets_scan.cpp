#include "framework/command.h"
#include "rondo/asset_scan.h"

namespace rondo::cli {
namespace {

struct ScanArguments {
    std::string folder;
    std::string manifest;
    bool dry_run = false;
    bool force = false;
};

std::string describe_change(const AssetChange& change) {
    const std::string path = printable(change.path);
    switch (change.action) {
        case AssetChange::Action::update_references:
            return "update the references in " + path;
        case AssetChange::Action::move_meta:
            return "move " + printable(change.moved_from) + " to " + path;
        case AssetChange::Action::create_meta:
            return "create " + path;
        case AssetChange::Action::update_meta:
            return "update " + path;
        case AssetChange::Action::set_mold_id:
            return "set the ID in " + path;
        case AssetChange::Action::write_manifest:
            return "write " + path;
    }
    return path;
}

std::string summarise_scan(const ScanPlan& plan, std::size_t made, bool dry_run) {
    const auto counted = [](std::size_t count, const std::string& noun) {
        return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
    };
    std::string text = counted(plan.asset_count, "asset") + " and " +
                       counted(plan.mold_count, "mold") + " in " +
                       printable(plan.root.empty() ? "." : plan.root) + ": ";
    if (plan.changes.empty()) return text + "nothing to change";
    if (made != plan.changes.size()) text += std::to_string(made) + " of ";
    return text + counted(plan.changes.size(), "change") + (dry_run ? " to make" : " made");
}

void run_scan(Console& console, const ScanArguments& arguments) {
    const ScanOptions options{
        .manifest = arguments.manifest,
        .update_cache = !arguments.dry_run,
        .threads = console.settings().jobs,
        .on_progress = [&](std::string_view stage, std::size_t done,
                           std::size_t total) { console.progress(stage, done, total); },
        .force = arguments.force};
    const Result<ScanPlan> plan = plan_scan(native_file_system(), arguments.folder, options);
    if (!console.accept(plan)) return;
    const std::vector<Result<>> results = arguments.dry_run
                                              ? std::vector<Result<>>(plan->changes.size())
                                              : apply_scan(native_file_system(), *plan, options);
    std::size_t made = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (!console.accept(results[i])) continue;
        console.print(describe_change(plan->changes[i]) + "\n");
        ++made;
    }
    console.report(plan->diagnostics);
    console.say(summarise_scan(*plan, made, arguments.dry_run));
}

}  // namespace

Command assets_scan_command() {
    auto arguments = std::make_shared<ScanArguments>();
    return {
        .name = "assets scan",
        .summary = "Create, update and re-find the .meta files that give assets their IDs",
        .details =
            "It scans the whole project that DIR is in, updates the references to what has\n"
            "moved, and prints each change.",
        .example = "rondo assets scan game\nrondo assets scan --manifest build/assets.ron game",
        .arguments = {{"DIR", "The project, or a folder in it", &arguments->folder},
                      {"--dry-run", "Print the changes, and write nothing", &arguments->dry_run},
                      {"--force",
                       "Create .meta files even in what looks like another engine's project",
                       &arguments->force},
                      {"--manifest", "Also write the table from IDs to paths, for shipping builds",
                       &arguments->manifest, "FILE"}},
        .takes_jobs = true,
        .run = [arguments](Console& console) { run_scan(console, *arguments); }};
}

}  // namespace rondo::cli
