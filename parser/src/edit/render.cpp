// Writes a document's new text, from the outside in.
#include "edit/edited_container.h"
#include "edit/plan.h"
#include "syntax/source.h"

namespace rondo::detail {

Result<Buffer> render(const EditLog& log) {
    const Storage& source = log.source;
    const std::string_view text = source.input.view();
    const Value root = value_at(source, 0);
    TextWriter out(file_style(root), log.edits.allocator());
    editing::Planner planner(log);
    const std::size_t guess = text.size() + 2 * log.fragments.size() + 32 * log.edits.size();
    if (!out.make_room(guess) || !planner.sort_edits()) return out_of_memory();

    out.put(slice(source, 0, root.span().begin));
    Array<editing::EditedContainer> open(log.edits.allocator());
    for (std::uint32_t id = 0; !out.failed();) {
        editing::Plan plan;
        const Value value = value_at(source, id);
        if (const Result<> done = planner.plan(value, plan); !done) return done.error();
        if (plan.replacement != editing::no_edit) {
            out.put_fragment(log.view(log.edits[plan.replacement].text));
        } else if (!open.push_back({planner, plan, value, out})) {
            return out_of_memory();
        }
        std::optional<std::uint32_t> next;
        while (!open.empty() && !(next = open.back().advance())) {
            planner.release(open.back().plan());
            open.pop_back();
        }
        if (!next) break;
        id = *next;
    }
    out.put({text.data() + root.span().end, text.size() - root.span().end});
    return out.take();
}

}  // namespace rondo::detail
