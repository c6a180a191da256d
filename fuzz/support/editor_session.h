// An editor that talks to the language server at random, and the laws that the server must keep:
//
// - Each request gets one answer, and all that it sends is JSON in UTF-8.
// - Whenever it has caught up, what it has published is what `check` finds in the same texts.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "generator/random.h"
#include "lsp/protocol/framing.h"
#include "lsp/server.h"
#include "reports/check_run.h"
#include "rondo/memory_file_system.h"
#include "rondo/settings_finder.h"
#include "rondo/writer.h"
#include "support/scene_files.h"

namespace rondo::fuzz {

class EditorSession {
public:
    // Takes steps until `random` says to stop. `stream` is sent as it is, in one of them. Returns
    // the first broken law, or an empty text.
    static std::string run(Random& random, std::string_view stream) {
        EditorSession session(random);
        for (int step = 0; step < 40 && session.problem_.empty(); ++step) {
            const std::size_t choice = random.below(32);
            if (choice == 0) break;
            session.take_step(choice, stream);
            if (random.one_in(4)) session.catch_up();
        }
        session.catch_up();
        return session.problem_;
    }

private:
    using Json = lsp::Json;
    using Findings = std::set<std::string>;
    // The characters of a text, so that no change can split one.
    using Characters = std::vector<std::string>;

    struct FindingsReporter final : reports::Reporter {
        FindingsReporter() : Reporter(0) {}
        void receive(const Diagnostic& diagnostic, bool /*is_shown*/) override {
            all.push_back(diagnostic);
        }
        std::vector<Diagnostic> all;
    };

    explicit EditorSession(Random& random) : random_(random), has_utf8_(random.one_in(2)) {
        saved_ = SceneFiles().texts();
        saved_["rondo.ron"] = R"((version: 1, schemas: ["."], types: {"/pet*": "Pet"}))";
        saved_["Pet.schema.ron"] = R"(Schema(kind: Struct(fields: [
            Field(name: "name", ty: String, doc: "`a`"), Field(name: "friend", ty: Option(TypeRef("Pet"))),
            Field(name: "mood", ty: Enum(variants: [Variant(name: "Calm", kind: Unit),
                Variant(name: "Hunt", kind: Struct([Field(name: "speed", ty: F32)]))]))])))";
        saved_["pet é.ron"] =
            "\xEF\xBB\xBF(name: \"😀\",\r\n mood: Hunt(sped: 1), friend: Some((mood: Clam)))";
        for (const auto& [name, text] : saved_) {
            names_.push_back(name);
            static_cast<void>(disk_.put(name, text));
        }
        const Json encodings = Json::Array{has_utf8_ ? "utf-8" : "utf-16"};
        request(
            "initialize",
            lsp::object(
                {{"capabilities",
                  lsp::object({{"general", lsp::object({{"positionEncodings", encodings}})}})}}));
    }

    void expect(bool holds, const std::string& law) {
        if (!holds && problem_.empty()) problem_ = law + "\nafter:\n" + log_;
    }

    static std::string uri_of(std::string name) {
        const std::size_t odd = name.find(" é");
        return "file:///" + (odd == std::string::npos ? name : name.replace(odd, 3, "%20%C3%A9"));
    }
    static Characters characters_of(std::string_view text) {
        Characters characters;
        for (const char byte : text) {
            if ((byte & 0xC0) != 0x80) characters.emplace_back();
            characters.back() += byte;
        }
        return characters;
    }
    static std::string text_of(const Characters& characters) {
        std::string text;
        for (const std::string& each : characters) text += each;
        return text;
    }
    // Of the character with this index, counted one by one.
    [[nodiscard]] Json position_in(const Characters& text, std::size_t index) const {
        std::size_t line = 0;
        std::size_t column = 0;
        for (std::size_t i = 0; i < index; ++i) {
            const bool is_before_lf = text[i] == "\r" && i + 1 < text.size() && text[i + 1] == "\n";
            if (is_before_lf) continue;
            const bool ends_line = text[i] == "\n" || text[i] == "\r";
            line += ends_line ? 1 : 0;
            column =
                ends_line ? 0 : column + (has_utf8_ ? text[i].size() : 1 + (text[i].size() / 4));
        }
        return lsp::object({{"line", line}, {"character", column}});
    }
    // No position lies inside a CRLF.
    static std::size_t outside_line_ending(const Characters& text, std::size_t index) {
        return index != 0 && index < text.size() && text[index - 1] == "\r" && text[index] == "\n"
                   ? index - 1
                   : index;
    }

    void notify(const char* method, const Json& params) {
        waiting_.emplace_back(lsp::object({{"method", method}, {"params", params}}));
        log_ += to_text(*waiting_.back()) + "\n";
    }
    void request(const std::string& method, const Json& params) {
        notify(method.c_str(), params);
        waiting_.back()->add("id", ++last_id_);
        unanswered_.insert(last_id_);
    }

    void receive(const Json& message) {
        const std::string text = to_text(message);
        expect(Writer().value(text).ok() && lsp::parse_json(text).ok(),
               "a message is JSON in UTF-8: " + text);
        if (message.find("id") != nullptr && !is_reading_stream_)
            expect(unanswered_.erase(message["id"].integer().value_or(0)) == 1,
                   "an answer is to a request: " + text);
        if (message["method"].text() != "textDocument/publishDiagnostics") return;
        const std::string uri(message["params"]["uri"].text());
        Findings& shown = published_[uri] = {};
        for (const Json& each : message["params"]["diagnostics"].items())
            shown.insert(uri + to_text(each["range"]["start"]) +
                         std::string(each["message"].text()));
    }

    void change(const std::string& name, Characters& text) {
        constexpr const char* snippets[] = {"",
                                            "(",
                                            ")",
                                            "[",
                                            "]",
                                            "{",
                                            "\"",
                                            ",",
                                            ": ",
                                            "\n",
                                            "\r\n",
                                            "\r",
                                            "é",
                                            "😀",
                                            "//",
                                            "/*",
                                            "x",
                                            "1",
                                            "Some(",
                                            "hp: 1, ",
                                            "Ref(\"2/",
                                            "props: (",
                                            "type: \"",
                                            "parent: \"",
                                            "mold: (path: \"bat.mold\"), ",
                                            "(id: \"1\", type: \"s\"),",
                                            "patch: (set: {\"at.",
                                            "overrides: {\"",
                                            "#![enable(implicit_some)]",
                                            "to: (id: \"\", path: \"a\"), "};
        Json::Array changes;
        do {
            const std::size_t begin = outside_line_ending(text, random_.below(text.size() + 1));
            const std::size_t end =
                outside_line_ending(text, std::min(begin + random_.below(4), text.size()));
            const Json range =
                lsp::object({{"start", position_in(text, begin)}, {"end", position_in(text, end)}});
            const char* snippet = random_.pick(snippets);
            const Characters inserted = characters_of(snippet);
            const auto at = text.erase(text.begin() + static_cast<std::ptrdiff_t>(begin),
                                       text.begin() + static_cast<std::ptrdiff_t>(end));
            text.insert(at, inserted.begin(), inserted.end());
            changes.push_back(lsp::object({{"range", range}, {"text", snippet}}));
            cursor_ = begin + inserted.size();
        } while (random_.one_in(4));
        notify("textDocument/didChange",
               lsp::object({{"textDocument", identifier_of(name)}, {"contentChanges", changes}}));
    }

    static Json identifier_of(const std::string& name) {
        return lsp::object({{"uri", uri_of(name)}});
    }

    void ask(const std::string& name, const Characters& text) {
        constexpr const char* methods[] = {
            "completion",   "completion",          "completion",           "hover",
            "hover",        "definition",          "references",           "prepareRename",
            "rename",       "codeAction",          "formatting",           "documentSymbol",
            "foldingRange", "semanticTokens/full", "semanticTokens/range", "unknown"};
        const std::size_t index =
            random_.one_in(3) ? std::min(cursor_, text.size()) : random_.below(text.size() + 1);
        const Json position = random_.one_in(16) ? Json(-1) : position_in(text, index);
        request(std::string("textDocument/") + random_.pick(methods),
                lsp::object({{"textDocument", identifier_of(name)},
                             {"position", position},
                             {"newName", "life"},
                             {"range", lsp::object({{"start", position},
                                                    {"end", position_in(text, text.size())}})}}));
        if (random_.one_in(16)) notify("$/cancelRequest", lsp::object({{"id", last_id_}}));
    }

    // It goes to a server of its own, since it may hold any message.
    void send_stream(std::string_view stream) {
        const auto read = [&](std::span<char> into) {
            const std::size_t size = stream.copy(into.data(), into.size());
            stream.remove_prefix(size);
            return size;
        };
        std::vector<Result<Json>> messages{lsp::object({{"id", 0}, {"method", "initialize"}})};
        while (std::optional<Result<Json>> message = lsp::read_message(read))
            messages.push_back(*std::move(message));
        const auto published = published_;
        is_reading_stream_ = true;
        lsp::Server(disk_, [this](const Json& message) { receive(message); }).handle(messages);
        is_reading_stream_ = false;
        published_ = published;
    }

    void take_step(std::size_t choice, std::string_view stream) {
        if (choice == 1) return send_stream(stream);
        if (choice < 12) name_ = names_[random_.below(names_.size())];
        const auto buffer = buffers_.find(name_);
        if (choice == 2) {
            project_.edit(random_);
            const SceneFiles::Texts texts = project_.texts();
            if (name_.ends_with(".ron")) return;
            texts.contains(name_) ? static_cast<void>(saved_[name_] = texts.at(name_))
                                  : static_cast<void>(saved_.erase(name_));
            static_cast<void>(texts.contains(name_) ? disk_.put(name_, texts.at(name_))
                                                    : disk_.remove(name_));
            notify("workspace/didChangeWatchedFiles", name_);
        } else if (buffer == buffers_.end()) {
            const std::string text = saved_.contains(name_) ? saved_[name_] : "";
            buffers_[name_] = characters_of(text);
            notify("textDocument/didOpen",
                   lsp::object(
                       {{"textDocument", lsp::object({{"uri", uri_of(name_)}, {"text", text}})}}));
        } else if (choice == 3) {
            buffers_.erase(buffer);
            notify("textDocument/didClose", lsp::object({{"textDocument", identifier_of(name_)}}));
        } else {
            choice % 3 == 0 ? change(name_, buffer->second) : ask(name_, buffer->second);
        }
    }

    // What `check` finds in the open files, once their buffers are saved.
    Findings expected() {
        SceneFiles::Texts texts = saved_;
        std::vector<std::string> open;
        for (const auto& [name, text] : buffers_) texts[open.emplace_back(name)] = text_of(text);
        // Most steps only ask, and checking a broken text is the slowest part of a run.
        const auto [known, is_new] = checked_.try_emplace({texts, open});
        if (is_new) known->second = check_open_files(texts);
        return known->second;
    }

    [[nodiscard]] Findings check_open_files(const SceneFiles::Texts& texts) const {
        MemoryFileSystem files;
        for (const auto& [name, text] : texts) static_cast<void>(files.put(name, text));
        FindingsReporter found;
        for (const auto& [name, text] : buffers_) {
            const std::string path = "/" + name;
            SettingsFinder settings(files);
            static_cast<void>(settings.format_of(path));
            found.report(settings.take_problems());
            reports::Projects projects(files);
            reports::CheckRun run(projects, {});
            Parser parser;
            run.check(found, parser, path, read_text(files, path));
            run.finish(found, {&path, 1});
        }
        Findings findings;
        for (const Diagnostic& each : found.all) {
            const std::string name = each.place.file.substr(1);
            const std::size_t index =
                characters_of(texts.at(name).substr(0, each.place.offset)).size();
            findings.insert(uri_of(name) +
                            to_text(position_in(characters_of(texts.at(name)), index)) +
                            each.message);
        }
        return findings;
    }

    void catch_up() {
        server_.handle(std::exchange(waiting_, {}));
        expect(unanswered_.empty(), "each request is answered");
        Findings shown;
        for (const auto& [uri, findings] : published_)
            shown.insert(findings.begin(), findings.end());
        const Findings wanted = expected();
        for (const std::string& each : wanted)
            expect(shown.contains(each), "not published: " + each);
        for (const std::string& each : shown)
            expect(wanted.contains(each), "not found by check: " + each);
    }

    Random& random_;
    bool has_utf8_;
    SceneFiles project_;
    SceneFiles::Texts saved_;
    std::vector<std::string> names_;
    std::string name_ = SceneFiles::level_path;  // of the file that the next step is about
    std::size_t cursor_ = 0;
    std::map<std::string, Characters> buffers_;
    MemoryFileSystem disk_;
    lsp::Server server_{disk_, [this](const Json& message) { receive(message); }};
    std::vector<Result<Json>> waiting_;
    std::set<std::int64_t> unanswered_;
    std::int64_t last_id_ = 0;
    std::map<std::string, Findings> published_;  // by URI
    // By all the texts, and the names of the open ones.
    std::map<std::pair<SceneFiles::Texts, std::vector<std::string>>, Findings> checked_;
    bool is_reading_stream_ = false;
    std::string log_;
    std::string problem_;
};

}  // namespace rondo::fuzz
