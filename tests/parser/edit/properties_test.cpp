// What holds for any edits to any document.
#include "edited.h"
#include "generator/generator.h"
#include "rondo/files.h"
#include "support/edit_model.h"
#include "support/files.h"
#include "support/small_stack.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

TEST(RandomEdits, MatchAPlainTreeOnEveryRealFile) {
    REQUIRE_SHARED_DATA();
    std::size_t seed = 0;
    for (const std::filesystem::path& path : valid_ron_files()) {
        const Result<Document> document = load_document(native_file_system(), path.string());
        ASSERT_OK(document);
        fuzz::Random random(++seed);
        ASSERT_EQ(fuzz::find_edit_violation(*document, random, 4 + seed % 40), "") << path;
    }
}

TEST(RandomEdits, MatchAPlainTreeOnGeneratedTexts) {
    for (std::size_t seed = 0; seed < 600; ++seed) {
        fuzz::Random random(seed);
        const std::string text = fuzz::generate(random).text;
        ASSERT_EQ(fuzz::find_edit_violation(parsed(text), random, 1 + seed % 12), "")
            << "seed " << seed << ":\n"
            << text;
    }
}

TEST(EditLimits, DepthNeedsNoStack) {
    constexpr std::uint32_t depth = 8'000;
    const Document document = parsed(std::string(depth, '[') + std::string(depth, ']'));
    std::string expected = std::string(depth, '[') + "1]";
    for (std::uint32_t i = 1; i < depth; ++i) expected += ", 1]";
    on_small_stack([&] {
        Editor editor(document);
        for (std::uint32_t id = 0; id < depth; ++id) editor.append(document.value(id), 1);
        EXPECT_TRUE(editor.save()->view() == expected);
    });
}

TEST(EditLimits, EveryFailedAllocationIsAnErrorAndLeaksNothing) {
    const std::string_view text = "(\n  a: [1, 2], // a\n  b: {\"k\": 1},\n  c: 3,\n)";
    for (std::size_t failing = 0;; ++failing) {
        TestAllocator memory;
        {
            const Result<Document> document = parse(text, {.allocator = memory.allocator()});
            const Value root = document->root();
            memory.fail_at = memory.calls + failing;
            Editor editor(*document);
            const std::size_t order[] = {1, 0};
            editor.reorder(root["a"], order);
            editor.set_at("b[(1, 2)]", ron("[\n  0,\n]"));
            editor.rename(root["c"], "d");
            editor.insert_copy(root, 0, root["c"]);
            const Result<Buffer> saved = editor.save();
            if (!memory.has_failed()) {
                EXPECT_EQ(
                    saved->view(),
                    "(\n  c: 3,\n  a: [2, 1], // a\n  b: {\"k\": 1, (1, 2): [\n    0,\n  ]},\n"
                    "  d: 3,\n)");
                break;
            }
            ASSERT_EQ(saved.error().code, "out-of-memory") << failing;
        }
        ASSERT_EQ(memory.live_bytes, 0U) << failing;
    }
}

}  // namespace
}  // namespace rondo::test
