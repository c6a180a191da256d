// Scans of a project of 10,000 files, from 1 to 32 KB each, in 100 folders.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <memory>

#include "harness/random.h"
#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/asset_scan.h"

namespace rondo::bench {
namespace {

constexpr std::size_t asset_count = 10'000;

struct ScannedProject {
    TempFolder root;
    std::vector<std::string> assets;

    ScannedProject() {
        Random random;
        std::string noise(64 << 10, '\0');
        for (char& byte : noise) byte = static_cast<char>(random.bits());
        write_file(root / "project.ron", "(version: 1)");
        for (std::size_t n = 0; n < asset_count; ++n) {
            assets.push_back(root / ("folder_" + std::to_string(n / 100) + "/sprite_" +
                                     std::to_string(n) + ".png"));
            write_file(assets.back(), noise.substr(n, 1024 + random.below(31 << 10)));
        }
        sync();
    }

    void forget_scans() const {
        for (const std::string& asset : assets) unlink((asset + ".meta").c_str());
        std::filesystem::remove_all(root / ".rondo");
    }

    void scan(std::size_t expected_changes) const {
        FileSystem& files = native_file_system();
        const ScanPlan plan = must(plan_scan(files, root.path()));
        require(plan.changes.size() == expected_changes && plan.diagnostics.empty(),
                "the scan found something else to do");
        for (const Result<>& result : apply_scan(files, plan)) must(result);
    }
};

// Both sides of a row work in the same folder.
std::shared_ptr<const ScannedProject> shared_project() {
    static std::weak_ptr<const ScannedProject> current;
    std::shared_ptr<const ScannedProject> project = current.lock();
    if (!project) current = project = std::make_shared<const ScannedProject>();
    return project;
}

// The plainest way there is: not atomic, and not synced.
void write_small_files(const ScannedProject& project) {
    const std::string text(120, 'x');
    for (const std::string& asset : project.assets) {
        const int file = open((asset + ".meta").c_str(), O_WRONLY | O_CREAT | O_EXCL, 0644);
        require(write(file, text.data(), text.size()) > 0 && close(file) == 0, "cannot write");
    }
}

Side first_scan() {
    return self_timed("Rondo", [] {
        return [project = shared_project()] {
            project->forget_scans();
            return seconds_of([&] { project->scan(asset_count); });
        };
    });
}

Side xxhsum_and_writes() {
    return self_timed("xxhsum and plain writes", [] {
        return [project = shared_project()] {
            std::vector<std::string> command{"xxhsum", "-q", "-H2"};
            command.insert(command.end(), project->assets.begin(), project->assets.end());
            project->forget_scans();
            return seconds_of([&] {
                run_program(command);
                write_small_files(*project);
            });
        };
    });
}

Side rescan() {
    return timed("Rondo", [] {
        const auto project = shared_project();
        project->scan(asset_count);
        return [project] { project->scan(0); };
    });
}

// The one rescan that has to read the new `.meta` files. The first scan's cache is put back for it.
Side second_scan() {
    return self_timed("Rondo", [] {
        const auto project = shared_project();
        project->scan(asset_count);
        const std::string cache_file = project->root / ".rondo/assets.cache";
        return [project, cache_file, cache = read_file(cache_file)] {
            write_file(cache_file, cache);
            return seconds_of([&] { project->scan(0); });
        };
    });
}

Side stat_of_every_file() {
    return timed("stat of assets and .meta files", [] {
        const auto project = shared_project();
        std::vector<std::string> paths = project->assets;
        for (const std::string& asset : project->assets) paths.push_back(asset + ".meta");
        return [project, paths = std::move(paths)] {
            struct stat info {};
            for (const std::string& path : paths) require(stat(path.c_str(), &info) == 0, path);
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(assets, add_scan_rows) {
    rows.add("first scan of 10,000 files", first_scan(), xxhsum_and_writes(), at_most(1));
    rows.add("second scan, no changes", second_scan(), stat_of_every_file(), at_most(3));
    rows.add("later scans, no changes", rescan(), stat_of_every_file(), at_most(3));
}

}  // namespace rondo::bench
