// Remembers which alternative of an untagged variant fits a value.
//
// Each alternative is tried in turn, and each try meets the untagged variants inside the value
// again. Without this, the time would double with every level of nesting.
#pragma once

#include <cstdint>

#include "rondo/detail/array.h"
#include "rondo/detail/bind_table.h"
#include "rondo/detail/node.h"

namespace rondo::detail::binding {

struct Choice {
    bool fits = false;
    std::uint32_t index = 0;  // the first that fits, or else the one that was read furthest
    std::uint64_t reach = 0;  // how far that was: see Report::reach()
};

class Choices {
public:
    struct Question {
        const BoundType* type;
        const Node* node;
        std::uint32_t form;  // tells apart the ways in which one node can be read as one type
    };

    explicit Choices(const Allocator& allocator) noexcept
        : answers_(allocator), newest_(allocator) {}

    // Forgets all. The questions to come are about `outermost` and the values inside it.
    void start(const Node* outermost) noexcept {
        outermost_ = outermost;
        answers_.clear();
        newest_.clear();
    }

    // Null if the question is new. Valid until the next add().
    [[nodiscard]] const Choice* find(const Question& question) const noexcept {
        if (newest_.empty()) return nullptr;
        for (std::uint32_t at = newest_[position_of(question)]; at != 0;) {
            const Answer& answer = answers_[at - 1];
            if (answer.type == question.type && answer.form == question.form) return &answer.choice;
            at = answer.older;
        }
        return nullptr;
    }

    // False if memory ran out.
    [[nodiscard]] bool add(const Question& question, const Choice& choice) noexcept {
        if (!newest_.resize(static_cast<std::size_t>(outermost_->next() - outermost_)))
            return false;
        std::uint32_t& newest = newest_[position_of(question)];
        if (!answers_.push_back({question.type, question.form, newest, choice})) return false;
        newest = static_cast<std::uint32_t>(answers_.size());
        return true;
    }

private:
    // The answers about one node are a chain. A link is an index plus 1, and 0 ends the chain.
    struct Answer {
        const BoundType* type;
        std::uint32_t form;
        std::uint32_t older;
        Choice choice;
    };

    [[nodiscard]] std::size_t position_of(const Question& question) const noexcept {
        return static_cast<std::size_t>(question.node - outermost_);
    }

    const Node* outermost_ = nullptr;
    Array<Answer> answers_;
    Array<std::uint32_t> newest_;  // for each node
};

}  // namespace rondo::detail::binding
