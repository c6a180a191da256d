// The part of ObjectReader for untagged variants, which are the first alternative that fits.
//
// The alternatives are tried without a report of errors or warnings. The chosen one is then read
// again with it.
#include <utility>

#include "bind/object_reader.h"

namespace rondo::detail::binding {

template <class ReadAlternative>
Choice ObjectReader::try_alternatives(const BoundType& type, const ReadAlternative& read_one) {
    Forms* const forms = std::exchange(forms_, nullptr);
    const bool was_trying = report_.set_trying(true);
    Choice choice;
    for (std::uint32_t i = 0; i < type.count && !choice.fits && !report_.has_stopped(); ++i) {
        if (read_one(i)) {
            choice = {.fits = true, .index = i};
        } else if (report_.reach() > choice.reach) {
            choice = {.index = i, .reach = report_.reach()};
        }
    }
    report_.set_trying(was_trying);
    forms_ = forms;
    return choice;
}

// `read_one` reads the value as one alternative. With `only_fills`, it does nothing else.
template <class ReadAlternative>
bool ObjectReader::read_first_that_fits(const Choices::Question& question, bool only_fills,
                                        const ReadAlternative& read_one) {
    const BoundType& type = *question.type;
    const Choice* known = choices_.find(question);
    const bool is_new = known == nullptr;
    const Choice choice = is_new ? try_alternatives(type, read_one) : *known;
    if (report_.has_stopped()) return false;
    if (report_.is_trying()) {
        if (is_new && !choices_.add(question, choice)) return report_.ran_out_of_memory();
        if (!choice.fits) return report_.miss(choice.reach);
        // The objects of a try are thrown away, unless a hook is waiting for this one.
        if (is_new || (only_fills && !fills_for_hook_)) return true;
    }
    // The alternative that was read furthest is the one most likely meant, so give its error.
    if (choice.fits || choice.reach > report_.reach_of(question.node))
        return read_one(choice.index);
    return report_.wrong_kind(type, question.node);
}

template <class ReadAlternative>
bool ObjectReader::read_choice(const Choices::Question& question, bool only_fills,
                               const ReadAlternative& read_one) {
    const Buffering buffering(*this);
    const bool was_choosing = std::exchange(is_choosing_, true);
    if (!was_choosing) choices_.start(question.node);
    const bool ok = read_first_that_fits(question, only_fills, read_one);
    is_choosing_ = was_choosing;
    return ok;
}

bool ObjectReader::read_untagged(const BoundType& type, Location location, void* object) {
    location = outside_parentheses(location);
    const Choices::Question question{&type, location.node, location.shared ? 1U : 0U};
    return read_choice(question, true, [&](std::uint32_t index) {
        const Payload payload = payload_of(type.members[index], type.emplace(object, index));
        return read_content(type, index, payload, location);
    });
}

bool ObjectReader::read_untagged_among(const BoundType& type, WrittenFields& fields, void* object) {
    const std::uint32_t taken = fields.taken_count();
    const std::size_t errors = report_.error_count();
    const Choices::Question question{&type, fields.container(), 2 + taken};
    const bool ok = read_choice(question, false, [&](std::uint32_t index) {
        fields.give_back(taken);
        const Part part = payload_of(type.members[index], type.emplace(object, index)).part;
        return read_flattened(part.type, fields, part.object);
    });
    if (report_.error_count() != errors) fields.take_all_of(type);
    return ok;
}

// What an alternative holds, where its name is not written before it.
bool ObjectReader::read_content(const BoundType& variant, std::uint32_t index,
                                const Payload& payload, Location location) {
    return read(payload.part.type, content_location(tree_, variant, index, location),
                payload.part.object);
}

}  // namespace rondo::detail::binding
