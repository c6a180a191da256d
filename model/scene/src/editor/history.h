// The steps that can be undone and redone. Adding one needs no memory once it has been prepared.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "editor/text_change.h"

namespace rondo::detail::inline scenes {

// By path: what the disk has. Null for a file that it lacks.
using DiskFiles = std::map<std::string, SharedSource>;

class History {
public:
    struct Step {
        std::string name;
        std::list<TextChange> changes{};  // in the order in which they were made
        // For a step that took in others' changes: the saved versions on its other side. Without
        // them, saving after an undo would overwrite those changes unasked.
        DiskFiles other_disk{};
        std::size_t memory = 0;
    };
    // One step, ready to be added.
    using Prepared = std::list<Step>;

    static Prepared prepare(std::string_view name) { return Prepared(1, Step{std::string(name)}); }

    // Forgets what could be redone, unless the step changed nothing.
    void add(Prepared step) noexcept {
        Step& added = step.front();
        if (added.changes.empty()) return;
        added.memory = sizeof(Step) + added.name.size();
        for (const TextChange& change : added.changes) added.memory += change.memory();
        for (const auto& [path, file] : added.other_disk) {
            if (file)
                added.memory += file->document.text().size() + (16 * file->document.value_count());
        }
        for (; !undone_.empty(); undone_.pop_back()) memory_ -= undone_.back().memory;
        memory_ += added.memory;
        done_.splice(done_.end(), step);
        set_limit(limit_);
    }
    // The step that would be taken in this direction, or null.
    [[nodiscard]] Step* next(Direction direction) noexcept {
        std::list<Step>& steps = direction == Direction::backwards ? done_ : undone_;
        return steps.empty() ? nullptr : &steps.back();
    }
    // After that step has been taken.
    void advance(Direction direction) noexcept {
        auto& from = direction == Direction::backwards ? done_ : undone_;
        auto& to = direction == Direction::backwards ? undone_ : done_;
        to.splice(to.end(), from, std::prev(from.end()));
    }
    // The oldest steps go first, and then those that are furthest from being redone. One stays.
    void set_limit(std::size_t bytes) noexcept {
        for (limit_ = bytes; memory_ > limit_ && done_.size() + undone_.size() > 1;) {
            std::list<Step>& steps = done_.empty() ? undone_ : done_;
            memory_ -= steps.front().memory;
            steps.pop_front();
        }
    }
    void clear() noexcept {
        done_.clear();
        undone_.clear();
        memory_ = 0;
    }

private:
    std::list<Step> done_;
    std::list<Step> undone_;  // the next to redo is the last
    std::size_t memory_ = 0;
    std::size_t limit_ = std::size_t{64} << 20;
};

}  // namespace rondo::detail::inline scenes
