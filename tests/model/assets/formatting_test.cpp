// What a scan writes keeps a formatted file formatted, and an unformatted one as it was.
#include "rondo/format.h"
#include "test_project.h"

namespace rondo::test {
namespace {

const ScanOptions with_manifest{.manifest = "game/manifest.ron"};
const std::string long_name = std::string(60, 'n') + ".png";

// Every file fits its lines only until its IDs are filled in.
Snapshot tight_project() {
    const std::string pieces =
        "[(id: \"1\", type: \"sprite\", props: (image: " + reference("", "a.png") + "))]";
    return {{"a.png", "a"},
            {"a.level", "(\nversion: 1, pieces: " + pieces + ")"},
            {"one_line.level", "(version: 1, pieces: " + pieces + ")"},
            {"crlf.level", "(\r\nversion: 1, pieces: " + pieces + ")\r\n"},
            {"a.mold",
             "(version: 1, pieces: [(id: \"1\", type: \"group\", name: \"A mold on one line\")])"}};
}

// Formats every RON file, and returns those that were not formatted.
Strings format_all(TestProject& project, const FormatOptions& options) {
    Strings changed;
    for (const auto& [path, text] : project.snapshot()) {
        if (path.ends_with(".png")) continue;
        const std::string formatted(format(parsed(text), options)->view());
        if (formatted != text) changed.push_back(path);
        project.put(path, formatted);
    }
    return changed;
}

void expect_scans_to_keep(TestProject& project, const FormatOptions& options) {
    format_all(project, options);
    project.scan(with_manifest);
    EXPECT_EQ(format_all(project, options), Strings{});
    project.move_with_meta("a.png", long_name);
    project.put(long_name, "edited");
    project.put("new.png", "new");
    project.scan(with_manifest);
    EXPECT_EQ(format_all(project, options), Strings{});
    EXPECT_EQ(project.shown("one_line.level"), Strings{long_name});
}

TEST(ScanFormatting, AFormattedProjectStaysSoInAnyIndentation) {
    for (const char* indent : {"    ", "  ", "\t"}) {
        SCOPED_TRACE(indent);
        TestProject project(tight_project());
        expect_scans_to_keep(project, {.indent = indent});
    }
}

TEST(ScanFormatting, TheSettingsOfTheFolderCount) {
    TestProject project(tight_project());
    project.put("rondo.ron", "(version: 1, format: (width: 130, indent: 3))");
    expect_scans_to_keep(project, {.width = 130, .indent = "   "});
}

TEST(ScanFormatting, AFileOrManifestKeepsAFormatOfItsOwn) {
    TestProject project(tight_project());
    project.scan(with_manifest);
    const FormatOptions tabs{.indent = "\t"};
    for (const std::string path : {"a.level", "manifest.ron"}) {
        project.put(path, std::string(format(parsed(project.get(path)), tabs)->view()));
    }
    project.move_with_meta("a.png", long_name);
    project.scan(with_manifest);
    for (const std::string path : {"a.level", "manifest.ron"}) {
        EXPECT_EQ(format(parsed(project.get(path)), tabs)->view(), project.get(path));
    }
}

TEST(ScanFormatting, AnUnformattedFileKeepsItsOtherBytes) {
    const auto level = [](const std::string& image) {
        return "(\n    version:  1,\n    pieces: [(id: \"1\", props: (image: " + image +
               "))],\n)\n";
    };
    TestProject project({{long_name, "a"}, {"a.level", level(reference("", long_name))}});
    project.scan();
    EXPECT_EQ(project.get("a.level"), level(project.reference_to(long_name)));
}

}  // namespace
}  // namespace rondo::test
