// The stored formats, and which files a scan takes or leaves.
#include "support/files.h"
#include "test_project.h"

namespace rondo::test {
namespace {

Snapshot fixture_project() {
    const std::filesystem::path root = source_path("tests/model/assets/fixtures/project");
    Snapshot content;
    for (const char* path : {"project.ron", "molds/room.mold", "sprites/ground.png",
                             "sprites/ground.png.meta", "text/hello.txt", "text/hello.txt.meta"}) {
        content[path] = read_file(root / path);
    }
    return content;
}

std::string fixture_manifest() {
    return read_file(source_path("tests/model/assets/fixtures/manifest.ron"));
}

std::string hash_in(TestProject& project, const std::string& path) {
    return std::string(parsed(project.get(path + ".meta")).root()["hash"].get_or(""));
}

std::string as_utf16(const std::string& text) {
    return std::string(encode_text(text, Encoding::utf16_le)->view());
}

Strings assets_with(const std::string& patterns) {
    TestProject project({{"project.ron", "(version: 1, ignore: [" + patterns + "])"}});
    for (const char* path : {"a.psd", "art/b.psd", "art/raw/é1.png", "raw"})
        project.put(path, path);
    const AssetIndex index = project.index();
    Strings paths;
    for (const AssetIndex::Entry& entry : index.entries()) paths.push_back(entry.path);
    return paths;
}

// The fixture's hashes and IDs were computed with xxhsum.
TEST(Formats, AFirstScanWritesTheCommittedFilesByteForByte) {
    Snapshot expected = fixture_project();
    TestProject project(expected);
    project.remove("sprites/ground.png.meta");
    project.remove("text/hello.txt.meta");
    project.scan({.manifest = "game/assets.table"});
    expected["assets.table"] = fixture_manifest();
    EXPECT_EQ(project.snapshot(), expected);
}

TEST(Formats, TheCommittedManifestGivesTheSameLookupAsItsProject) {
    const AssetIndex scanned = TestProject(fixture_project()).index();
    const Result<AssetIndex> shipped = AssetIndex::from_manifest(parsed(fixture_manifest()));
    ASSERT_OK(shipped);
    ASSERT_EQ(scanned.entries().size(), 3U);
    for (const auto& [path, id] : scanned.entries()) {
        EXPECT_EQ(shipped->path_of(id), path);
        EXPECT_EQ(shipped->id_of(path), id);
    }
}

TEST(Formats, AFaultyManifestIsRefused) {
    const auto code = [](const std::string& entries, const std::string& version = "1") {
        const Document document = parsed("(version: " + version + ", assets: {" + entries + "})");
        return AssetIndex::from_manifest(document).error().code;
    };
    const std::string key = "\"" + some_id + "\": ";
    EXPECT_EQ(code(key + "\"a\""), "");
    EXPECT_EQ(code("", "2"), "newer-version");
    EXPECT_EQ(code("", "0"), "bad-manifest");
    EXPECT_EQ(code("\"12\": \"a\""), "bad-manifest");
    EXPECT_EQ(code(key + "\"../a\""), "bad-manifest");
    EXPECT_EQ(code(key + "\"a\", " + key + "\"b\""), "bad-manifest");
    EXPECT_EQ(code(key + "\"a\", \"" + other_id + "\": \"./a\""), "bad-manifest");
}

TEST(Formats, TheManifestIsLeftOutAfterAnErrorAndReplacesNoProjectFile) {
    TestProject project({{"a.png", "a"}, {"a.level", "(oops"}});
    project.scan({.manifest = "game/out.ron"});
    EXPECT_FALSE(project.has("out.ron"));
    for (const char* file : {"game/a.png", "game/a.png.meta", "game/a.level", "game/project.ron"}) {
        EXPECT_EQ(plan_scan(project.memory, "game", {.manifest = file}).error().code, "io-exists");
    }
}

TEST(Formats, CrlfHashesAsLfOnlyInTextTypesWhereverTheBlocksEnd) {
    std::string lf;
    std::string crlf;
    for (int i = 0; i < 70'000; ++i) {
        lf += "x\n";
        crlf += "x\r\n";
    }
    TestProject project({{"lf.txt", lf},
                         {"crlf.TXT", crlf},
                         {"lf.bin", lf},
                         {"crlf.bin", crlf},
                         {"cr.txt", "a\rb\r\r\n\r"},
                         {"cr.bin", "a\rb\r\n\r"}});
    project.scan();
    EXPECT_EQ(hash_in(project, "crlf.TXT"), hash_in(project, "lf.bin"));
    EXPECT_EQ(hash_in(project, "lf.txt"), hash_in(project, "lf.bin"));
    EXPECT_NE(hash_in(project, "crlf.bin"), hash_in(project, "lf.bin"));
    EXPECT_EQ(hash_in(project, "cr.txt"), hash_in(project, "cr.bin"));
}

TEST(Formats, AnUpdateKeepsUnknownFieldsCommentsAndEncoding) {
    TestProject project({{"probe.png", "x"}, {"a.png", "x"}, {"b.png", "x"}});
    const auto meta = [](const std::string& id, const std::string& hash) {
        return "// why\r\n(version:1,\tfilter: Nearest, id: \"" + id + "\", hash: \"" + hash +
               "\" /* é */)";
    };
    const std::string bom = "\xEF\xBB\xBF";
    const std::string upper_case = "0123456789ABCDEF0123456789ABCDEF";
    project.put("a.png.meta", bom + meta(upper_case, "xxh3-128:" + some_id));
    project.put("b.png.meta", as_utf16(meta(other_id, "xxh3-128:" + some_id)));
    project.put("a.level", as_utf16(level_with({reference(other_id, "old.png")})));
    project.scan();
    EXPECT_EQ(project.get("a.png.meta"), bom + meta(upper_case, hash_in(project, "probe.png")));
    EXPECT_EQ(project.get("b.png.meta"), as_utf16(meta(other_id, hash_in(project, "probe.png"))));
    EXPECT_EQ(project.get("a.level"), as_utf16(level_with({reference(other_id, "b.png")})));
}

TEST(Formats, ADamagedNewerOrForeignMetaIsReportedAndNeverOverwritten) {
    const std::string id = "id: \"" + some_id + "\", ";
    const std::string hash = "hash: \"xxh3-128:" + some_id + "\"";
    const std::pair<std::string, std::string> cases[] = {
        {"", "damaged-meta"},
        {"()", "damaged-meta"},
        {"(version: 1, " + id, "damaged-meta"},
        {"(version: 1, " + hash + ")", "damaged-meta"},
        {"(" + id + hash + ")", "damaged-meta"},
        {"(version: 1, id: \"12\", " + hash + ")", "damaged-meta"},
        {"(version: 1, " + id + id + hash + ")", "damaged-meta"},
        {"(version: 1, " + id + "hash: \"md5:00\")", "damaged-meta"},
        {"(version: 2, " + id + hash + ")", "newer-version"},
        {"(version: 99999999999999999999, guid: 1)", "newer-version"},
        {"fileFormatVersion: 2\nguid: " + some_id + "\n", "foreign-meta"},
        {"{\"ver\": \"1.0.27\", \"uuid\": null}", "foreign-meta"},
        {"(meta_format_version: \"1.0\", asset: Ignore)", "foreign-meta"}};
    for (const auto& [text, code] : cases) {
        TestProject project({{"a.png", "a"}, {"a.png.meta", text}, {"b.png", "b"}});
        EXPECT_EQ(project.scan_findings(), Strings{code + " a.png.meta"}) << text;
        EXPECT_EQ(project.get("a.png.meta"), text);
        EXPECT_TRUE(project.has("b.png.meta"));
    }
}

TEST(Formats, ANewerLevelAndAMoldWithABadIdAreNeverRewritten) {
    TestProject project({{"a.png", "a"},
                         {"a.level", "(version: 3, image: " + reference("", "a.png") + ")"},
                         {"b.mold", "(version: 1, id: 7)"}});
    const ScanPlan plan = project.scan();
    EXPECT_EQ(findings(plan.diagnostics),
              (Strings{"newer-version a.level", "bad-asset-id b.mold"}));
    ASSERT_EQ(plan.changes.size(), 1U);
    EXPECT_EQ(plan.changes[0].path, "a.png.meta");
}

TEST(Formats, TheGamesOwnRonFilesAreNoAssetsButTheirReferencesAreKeptUp) {
    const std::string others = ", (id: \"hero\", path: \"a.png\"), (mold: (path: \"a.png\"))]";
    TestProject project({{"a.png", "a"}, {"items.ron", "[" + reference("", "a.png") + others}});
    EXPECT_EQ(project.scan_findings(), Strings{});
    EXPECT_EQ(project.get("items.ron"), "[" + project.reference_to("a.png") + others);
    EXPECT_FALSE(project.has("items.ron.meta"));
}

TEST(Formats, HiddenFilesOtherProjectsAndUnnameableFilesGetNoId) {
    TestProject project({{".DS_Store", "x"},
                         {".git/HEAD", "x"},
                         {"mod/project.ron", "()"},
                         {"mod/a.png", "x"},
                         {"caf\xE9.png", "x"}});
    const ScanPlan plan = project.scan();
    EXPECT_TRUE(plan.changes.empty());
    EXPECT_EQ(findings(plan.diagnostics), Strings{"bad-asset-name caf\xE9.png"});
}

TEST(Formats, IgnorePatternsWorkAsInGit) {
    EXPECT_EQ(assets_with(R"("*.psd")"), (Strings{"art/raw/é1.png", "raw"}));
    EXPECT_EQ(assets_with(R"("/*.psd")"), (Strings{"art/b.psd", "art/raw/é1.png", "raw"}));
    EXPECT_EQ(assets_with(R"("raw")"), (Strings{"a.psd", "art/b.psd"}));
    EXPECT_EQ(assets_with(R"("raw/")"), (Strings{"a.psd", "art/b.psd", "raw"}));
    EXPECT_EQ(assets_with(R"("art/**", "raw/**")"), (Strings{"a.psd", "raw"}));
    EXPECT_EQ(assets_with(R"("art/**/*.psd", "**/?[0-9].png")"), (Strings{"a.psd", "raw"}));
    EXPECT_EQ(assets_with(R"("[!a].psd", "art\\raw")"), (Strings{"a.psd", "raw"}));
    EXPECT_EQ(assets_with(R"("", "[", "art/*.png", "*.PSD")").size(), 4U);
}

TEST(Formats, TheMetaOfAnIgnoredFileIsNoOrphan) {
    TestProject project(Snapshot{{"a.psd", "a"}});
    project.scan();
    project.put("project.ron", "(version: 1, ignore: [\"*.psd\"])");
    EXPECT_EQ(project.scan_findings(), Strings{});
}

TEST(Formats, AProjectFileThatCannotBeUsedStopsTheScan) {
    const auto code = [](const char* text) {
        TestProject project(Snapshot{{"project.ron", text}});
        return plan_scan(project.memory, "game").error().code;
    };
    EXPECT_EQ(code("(version: 3)"), "newer-version");
    EXPECT_EQ(code("(ignore: \"*.psd\")"), "bad-ignore");
    EXPECT_EQ(code("(ignore: [1])"), "bad-ignore");
    EXPECT_EQ(code("(ignore: [\"!keep.psd\"])"), "bad-ignore");
    EXPECT_NE(code("(ignore: ["), "");
}

}  // namespace
}  // namespace rondo::test
