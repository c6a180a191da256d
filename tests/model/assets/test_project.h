// A project in the folder `game` of a file system in memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rondo/asset_index.h"
#include "rondo/asset_scan.h"
#include "rondo/memory_file_system.h"
#include "support/results.h"

namespace rondo::test {

using Strings = std::vector<std::string>;
using Snapshot = std::map<std::string, std::string>;

inline const std::string some_id = "0123456789abcdef0123456789abcdef";
inline const std::string other_id = "fedcba9876543210fedcba9876543210";

std::string reference(const std::string& id, const std::string& path);
// A level with a piece for each reference, each on a line of its own from line 2 on.
std::string level_with(const Strings& references);
// Each as "code file", with the file from the project's root.
Strings findings(std::span<const Diagnostic> diagnostics);

struct TestProject {
    MemoryFileSystem memory;
    FileSystem* files = &memory;  // what scans go through

    explicit TestProject(const Snapshot& content = {});

    void put(const std::string& path, const std::string& bytes);
    std::string get(const std::string& path);
    bool has(const std::string& path);
    void remove(const std::string& path);
    void copy(const std::string& from, const std::string& to) { put(to, get(from)); }
    void move(const std::string& from, const std::string& to);
    void copy_with_meta(const std::string& from, const std::string& to);
    void move_with_meta(const std::string& from, const std::string& to);

    // Every file that is not hidden.
    Snapshot snapshot();
    // As it is written in the `.meta` or the mold.
    std::string id(const std::string& path);
    std::string reference_to(const std::string& path) { return reference(id(path), path); }

    ScanPlan plan(ScanOptions options = {});
    // Scans, and expects that every change succeeds and that a second scan has none to make.
    ScanPlan scan(ScanOptions options = {});
    Strings scan_findings() { return findings(scan().diagnostics); }
    AssetIndex index();
    // The file that the index finds for each reference in a document.
    Strings shown(const std::string& document);
};

// One image, and a level that shows it.
struct HeroProject : ::testing::Test, TestProject {
    std::string hero;

    void SetUp() override {
        put("art/hero.png", "hero");
        scan();
        hero = id("art/hero.png");
        put("a.level", level_with({reference_to("art/hero.png")}));
    }
};

}  // namespace rondo::test
