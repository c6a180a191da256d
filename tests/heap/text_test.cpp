// The parser and io, when the standard heap is full.
#include <map>

#include "failing_heap.h"
#include "rondo/bind.h"
#include "rondo/edit.h"
#include "rondo/folders.h"
#include "rondo/format.h"
#include "rondo/from_json.h"
#include "rondo/glob.h"
#include "rondo/json.h"
#include "rondo/memory_file_system.h"
#include "rondo/pull.h"
#include "rondo/query.h"
#include "rondo/rondo.h"
#include "rondo/syntax_tree.h"

namespace rondo::test {

struct Party {
    std::string name;
    std::vector<std::string> members;
    std::map<std::string, int> purses;
};
RONDO_STRUCT(Party, name, members, purses);

namespace {

constexpr std::string_view party_text = R"((
    name: "a name too long for a short string", // why
    members: ["another name that needs the heap"],
    purses: {"a third name that needs the heap": 1},
))";

struct Texts {
    Document document = *parse(party_text, {.file = "a rather long name for a file.ron"});
    Value root = document.root();
    Party party{"a new name, which is long as well", {"a", "b"}, {{"c", 2}}};
    MemoryFileSystem files{{"a folder with a long name/party.ron", party_text}};

    Result<Buffer> edit(std::string_view path, std::string_view value) const {
        Editor editor(document);
        editor.set_at(path, ron(value));
        return editor.save();
    }
    Result<> update() {
        auto update = FileUpdate::begin(files, "a folder with a long name/party.ron");
        if (!update) return out_of_memory();
        return update->commit_text("a text that is too long for a short string");
    }
    std::string describe() {
        return std::string(read_file(files, "a folder with a long name/party.ron")->view());
    }
};

TEST(FullHeap, ReadingAndWritingText) {
    EXPECT_SURVIVES(Texts, refused(parse("(\n  a: [1, 2,\n  b: 3,\n)")));
    EXPECT_SURVIVES(Texts, refused(Parser().parse("(a: 1 b: 2)")));
    EXPECT_SURVIVES(Texts, refused(it.root["nmae"].get<int>()));
    EXPECT_SURVIVES(Texts, refused(it.root["name"].get<int>()));
    EXPECT_SURVIVES(Texts, it.root["name"].get<std::string>());
    EXPECT_SURVIVES(Texts, refused(query(it.root, "members[7]")));
    EXPECT_SURVIVES(Texts, refused(query(it.root, "members[")));
    EXPECT_SURVIVES(Texts, format(it.document));
    EXPECT_SURVIVES(Texts, refused(format(it.document, {.indent = "x"})));
    EXPECT_SURVIVES(Texts, to_json(it.root));
    EXPECT_SURVIVES(Texts, from_json(R"({"a": [1, "two"]})"));
    EXPECT_SURVIVES(Texts, refused(from_json(R"({"a": [1 2]})")));
    EXPECT_SURVIVES(Texts, refused(Writer().value(1).value(2).finish()));
    EXPECT_SURVIVES(Texts, refused(Writer().begin_struct("no name").finish()));
    EXPECT_SURVIVES(Texts, refused(Writer().value("\xFF").finish()));
    EXPECT_SURVIVES(Texts, it.edit("members[0]", "(a: 1)"));
    EXPECT_SURVIVES(Texts, refused(it.edit("members[0]", "(a 1)")));
    EXPECT_SURVIVES(Texts, refused(it.edit("absent.field", "1")));
}

PullReader pull_first(std::string_view text, const ParseOptions& options = {}) {
    PullReader reader(Buffer::borrow(text), options);
    reader.next();
    return reader;
}

TEST(FullHeap, Pulling) {
    EXPECT_SURVIVES(Texts, refused(pull_first("(\n  a: [1, 2,\n  b: 3,\n)").finish()));
    EXPECT_SURVIVES(Texts, refused(pull_first(party_text, {.max_size = 8}).finish()));
    EXPECT_SURVIVES(Texts, refused(pull_first(party_text).get<int>()));
    EXPECT_SURVIVES(Texts, pull_first("\"a text that needs the heap\"").get<std::string>());
    EXPECT_SURVIVES(Texts, pull_first(party_text).take());
    EXPECT_SURVIVES(Texts, refused(pull_first("[1 2]").take()));
}

TEST(FullHeap, ParsingTolerantly) { EXPECT_SURVIVES(Texts, parse_tolerant("(a: [1 2, b 3")); }

TEST(FullHeap, ListingEveryError) {
    static const Result<SyntaxTree> tree = parse_tolerant("(a: [1 2], b = 3, c: \"\\q\"");
    EXPECT_SURVIVES(Texts, tree->errors());
}

// Calls a C function that is meant to fail.
template <class Call>
Result<> refused_in_c(Call call) {
    rondo_error* error = nullptr;
    call(&error);
    if (error == nullptr) return Diagnostic{"accepted"};
    const bool is_full = error->code == out_of_memory().code;
    rondo_error_free(error);
    return is_full ? Result<>(out_of_memory()) : Result<>();
}

TEST(FullHeap, NoExceptionReachesC) {
    rondo_document* document = rondo_parse(party_text.data(), party_text.size(), nullptr, nullptr);
    const rondo_value root = rondo_root(document);
    const auto expect_refusal = [](const char* name, auto call) {
        expect_to_survive<Texts>(name, [&](Texts&) { return refused_in_c(call); });
    };
    expect_refusal("parse", [](auto error) { rondo_parse("(a: 1 b)", 8, nullptr, error); });
    expect_refusal("query", [&](auto error) { rondo_query(root, "members[7]", error); });
    expect_refusal("int", [&](auto error) { rondo_read_int(root, nullptr, error); });
    expect_refusal("range", [&](auto error) { rondo_read_range(root, nullptr, error); });
    expect_refusal("reject", [&](auto error) { rondo_reject(root, "a long, long reason", error); });
    expect_refusal("write", [](auto error) {
        rondo_writer* writer = rondo_writer_new(nullptr);
        rondo_write_begin(writer, RONDO_KIND_LIST, "Name");
        rondo_writer_text(writer, error);
        rondo_writer_free(writer);
    });
    rondo_document_free(document);
}

TEST(FullHeap, Binding) {
    EXPECT_SURVIVES(Texts, from_ron<Party>(party_text));
    EXPECT_SURVIVES(Texts, refused(from_ron<Party>("(name: 1)")));
    EXPECT_SURVIVES(Texts, read<Party>(it.root));
    EXPECT_SURVIVES(Texts, to_ron(it.party));
    EXPECT_SURVIVES(Texts, write_back(it.document, it.party));
}

TEST(FullHeap, Files) {
    EXPECT_SURVIVES(Texts, load_document(it.files, "a folder with a long name/party.ron"));
    EXPECT_SURVIVES(Texts, refused(read_text(it.files, "a folder with a long name/absent")));
    EXPECT_SURVIVES(Texts, refused(read_file(native_file_system(), "a file that is not there")));
    EXPECT_SURVIVES(Texts, refused(decode_text(Buffer::borrow("\xFF\xFE."))));
    EXPECT_SURVIVES(Texts, refused(encode_text("\xFF", Encoding::utf16_le)));
    EXPECT_SURVIVES(Texts, replace_file(it.files, "a folder with a long name/party.ron", "1"));
    EXPECT_SURVIVES(Texts, make_folders(it.files, "a folder with a long name/a/b"));
    EXPECT_SURVIVES(Texts, list_folder(it.files, "a folder with a long name"));
    EXPECT_SURVIVES(Texts, walk_folder(it.files, ""));
    EXPECT_SURVIVES(Texts, Globs::read(it.root["members"]));
    EXPECT_SURVIVES(Texts, it.update());
}

}  // namespace
}  // namespace rondo::test
