// Compares a value with a type, by the rules of serde that binding follows too.
//
// It keeps a stack of its own, so any depth is safe. The variants of an untagged enum are tried in
// turn. Such a trial reports nothing and ends at the first error, and what it finds about a value
// and a type is remembered. So no schema makes the work grow faster than the document.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "bind/rules.h"
#include "rondo/detail/path_finder.h"
#include "schema/schema_node.h"

namespace rondo::detail {

class Validator {
public:
    // Errors are reported with the severity `errors`. Without a collector, all is one trial.
    Validator(const Storage* storage, Extensions extensions, Collector* report, Severity errors);

    // Paths start at `root`, which is `node` or a value around it, and call it `name`.
    void validate(const Node* node, const SchemaNode& type, const Node* root,
                  std::string_view name);
    // After validate() without a collector: whether there was an error.
    [[nodiscard]] bool has_failed() const noexcept { return has_failed_; }

private:
    using Location = binding::Location;

    enum class Work : std::uint8_t { list, map, tuple, fields, choice, remember };
    enum class Fit : std::uint8_t { exact, with_warnings, none, too_deep };

    // A value whose parts are being looked at.
    struct Frame {
        Work work;
        const SchemaNode* type;
        Location location;
        const Node* next = nullptr;
        std::uint32_t position = 0;  // of the next item or variant, or the member likely to be next
        std::uint32_t required = 0;  // how many required fields were met
        std::uint32_t hops = 0;
        bool is_in_order = true;
        std::size_t warnings_before = 0;
        const SchemaNode* fallback = nullptr;  // the first variant that fits with warnings
    };

    struct Trial {
        const Node* node;
        const SchemaNode* type;
        bool shared;

        bool operator==(const Trial&) const = default;
    };
    struct TrialHash {
        std::size_t operator()(const Trial& trial) const noexcept;
    };

    // Each of these returns whether the caller can go on to its next item. It cannot if a frame
    // was pushed, or a trial has failed.
    bool visit(const SchemaNode& type, const Node* node);
    bool enter(const SchemaNode& outer, Location location, std::uint32_t hops = 0);
    // One step of enter(). It returns the type to go on with at `location`, or null.
    const SchemaNode* take_step(const SchemaNode& type, Location& location, std::uint32_t hops);
    const SchemaNode* enter_option(const SchemaNode& type, Location& location);
    const SchemaNode* enter_variant(const SchemaNode& type, Location& location);
    void enter_tuple(const SchemaNode& type, Location location);
    void enter_struct(const SchemaNode& type, Location location);
    void enter_choice(const SchemaNode& type, Location location, std::uint32_t hops);
    void push(Work work, const SchemaNode& type, const Node* node);
    bool recall(const SchemaNode& type, Location location);

    // The value of a flattened field or an untagged enum, with all inside it, is buffered as in
    // bind/rules.h: it needs no `Some`, no struct's name and no newtype's parentheses.
    void start_buffering(const Node* node) noexcept {
        if (!is_buffered(node)) end_of_buffered_ = node->next();
    }
    [[nodiscard]] bool is_buffered(const Node* node) const noexcept {
        return node < end_of_buffered_;
    }
    [[nodiscard]] bool is_bare_newtype(const SchemaNode& type, Location location) const noexcept;

    void resume_items(Frame& frame);
    void resume_fields(Frame& frame);
    void resume_choice(Frame& frame);
    void report_choice(const Frame& frame);
    void fail_too_deep(const Node* node);
    [[nodiscard]] Fit fit_of(const Frame& trial) const noexcept;

    void check_leaf(const SchemaNode& type, Location location);
    void check_number(const SchemaNode& type, const Node* node);
    void check_unit(const SchemaNode& type, Location location);
    void check_name(const SchemaNode& type, const Node* node);
    void check_rules(const SchemaField& field, const Node* node);
    void check_presence(const SchemaNode& type, const Node* node);

    template <class Message>
    void fail(std::string_view code, const Node* node, const Message& message);
    template <class Message>
    void warn(std::string_view code, const Node* node, Span span, const Message& message);
    void wrong_kind(const SchemaNode& type, const Node* node);
    void wrong_length(std::size_t expected, const Node* node);

    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(tree_, node);
    }

    const Tree* tree_;
    Extensions extensions_;
    Collector* report_;
    Severity errors_;
    PathFinder paths_;
    std::vector<Frame> frames_;
    // The walk never returns to a node before the outermost buffered value, so its end is enough.
    const Node* end_of_buffered_ = nullptr;
    std::vector<bool> is_written_;  // for check_presence()
    std::unordered_set<std::string_view> missing_types_;

    std::size_t open_trials_ = 0;
    bool has_failed_ = false;
    // Where a failed trial went too deep. No later variant is tried then: serde would never reach
    // it, and whether it fits would depend on the depth.
    const Node* too_deep_ = nullptr;
    std::size_t trial_warnings_ = 0;
    std::unordered_map<Trial, Fit, TrialHash> fits_;
    const Node* end_of_fits_ = nullptr;  // all that `fits_` holds lies before this node
};

}  // namespace rondo::detail
