// Carries out the planned steps, and so writes the new text.
#include "edit/fragment.h"
#include "edit/plan.h"
#include "edit/trivia.h"

namespace rondo::detail {
namespace editing {
namespace {

std::string_view ending_before(std::string_view text, std::size_t line) {
    return line >= 2 && text[line - 2] == '\r' ? "\r\n" : "\n";
}

class Renderer {
public:
    explicit Renderer(const EditLog& log)
        : source_(log.source), planner_(log), out_(log.edits.allocator()) {
        unit_ = indent_unit(source_);
        if (unit_.empty()) unit_ = "    ";
        line_ending_ = ending_before(source_.input.view(), source_.input.view().find('\n') + 1);
    }

    Result<Buffer> run() {
        const std::string_view text = source_.input.view();
        const EditLog& log = planner_.log;
        const std::size_t guess = text.size() + 2 * log.fragments.size() + 32 * log.edits.size();
        if (!out_.make_room(guess)) return out_of_memory();

        const Span root = value_at(source_, 0).span();
        out_.put(slice(source_, 0, root.begin));
        if (const Result<> done = planner_.plan(0, line_start()); !done) return done.error();
        while (!planner_.steps.empty() && !out_.failed()) {
            const Step step = planner_.steps.back();
            planner_.steps.pop_back();
            if (const Result<> done = take(step); !done) return done.error();
        }
        out_.put({text.data() + root.end, text.size() - root.end});
        return out_.take();
    }

private:
    Result<> take(const Step& step) {
        switch (step.type) {
            case Step::Type::text:
                out_.put({step.data, step.size});
                break;
            case Step::Type::fragment:
                put_fragment({step.data, step.size});
                break;
            case Step::Type::line:
                line_start();
                out_.put(line_ending_);
                put_indent(step.size);
                break;
            case Step::Type::value:
                return planner_.plan(static_cast<std::uint32_t>(step.size), line_start());
        }
        return {};
    }

    // Never looks at a byte twice, so a file that is one long line stays linear.
    std::size_t line_start() {
        const std::string_view text = out_.view();
        std::size_t at = text.size();
        while (at > searched_ && text[at - 1] != '\n') --at;
        if (at > searched_) {
            line_start_ = at;
            line_ending_ = ending_before(text, at);
        }
        searched_ = text.size();
        return line_start_;
    }

    void put_indent(std::size_t line) {
        if (out_.failed()) return;
        const std::size_t size = leading_blanks(out_.view().substr(line)).size();
        // With room made first, the output does not move while it is copied from.
        if (out_.make_room(size)) out_.put({out_.view().data() + line, size});
    }

    void put_fragment(std::string_view fragment) {
        const std::size_t line = line_start();
        const std::string_view ending = line_ending_;
        for (const char c : fragment) {
            if (!is_mark(c)) {
                out_.put(c);
            } else if (c == level_mark) {
                out_.put(unit_);
            } else {
                out_.put(ending);
                if (c == line_mark) put_indent(line);
            }
        }
        // A line break inside one of its strings is no example to follow.
        line_start();
        line_ending_ = ending;
    }

    const Storage& source_;
    Planner planner_;
    Output out_;
    std::string_view unit_;
    std::string_view line_ending_;  // of the line above, or the document's first
    std::size_t line_start_ = 0;
    std::size_t searched_ = 0;
};

}  // namespace
}  // namespace editing

Result<Buffer> render(const EditLog& log) { return editing::Renderer(log).run(); }

}  // namespace rondo::detail
