#include "support/pull_invariants.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "generator/random.h"
#include "rondo/detail/bit_cast.h"

namespace rondo::fuzz {
namespace {

bool is_same_position(const Place& a, const Place& b) {
    return a.file == b.file && a.offset == b.offset && a.line == b.line && a.column == b.column;
}

bool is_same_error(const Diagnostic& a, const Diagnostic& b) {
    return a.code == b.code && is_same_position(a.place, b.place) &&
           a.place.length == b.place.length && a.place.excerpt == b.place.excerpt;
}

bool is_same_bytes(Bytes a, Bytes b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

template <class T>
bool reads_same_bits(const PullReader& reader, const Value& value) {
    return detail::bit_cast<std::uint64_t>(double{reader.get_or(T{7})}) ==
           detail::bit_cast<std::uint64_t>(double{value.get_or(T{7})});
}

bool is_same_value(const PullReader& reader, const Value& value) {
    const bool is_wide_some = value.kind() == Kind::tuple && !value.empty() &&
                              value.name() == "Some" && value.text().starts_with("Some");
    return reader.kind() == (is_wide_some ? Kind::some : value.kind()) &&
           reader.name() == (is_wide_some ? "" : value.name()) &&
           reader.field_name() == value.field_name() && reader.offset() == value.span().begin &&
           reader.text() == (value.kind() < Kind::unit ? value.text() : "") &&
           reader.get_or("?") == value.get_or("?") && reader.get_or(false) == value.get_or(false) &&
           reader.get_or(U'?') == value.get_or(U'?') &&
           reader.get_or(WideInteger{}) == value.get_or(WideInteger{}) &&
           reads_same_bits<float>(reader, value) && reads_same_bits<double>(reader, value) &&
           is_same_bytes(reader.get_or(Bytes{}), value.get_or(Bytes{}));
}

// Moves a reader at random, and keeps track of where that is in the document, if there is one.
class PullWalk {
public:
    PullWalk(PullReader& reader, const Result<Document>& parsed, std::uint64_t seed)
        : reader_(reader),
          parsed_(parsed),
          locator_(parsed->locator()),
          random_(seed),
          seed_(seed),
          ends_{parsed->value_count()} {}

    std::string run(std::size_t& visited) {
        while (!ends_.empty()) {
            const bool has_item = reader_.next();
            if (parsed_ && has_item != (next_ != ends_.back())) {
                return "next() is wrong before value " + std::to_string(next_);
            }
            if (!has_item) {
                ends_.pop_back();
                continue;
            }
            ++visited;
            const Value value = parsed_->value(next_);
            if (!check(value) || !move_on(value)) {
                return "the pulled value differs at offset " + std::to_string(value.span().begin);
            }
        }
        return {};
    }

    [[nodiscard]] bool has_skipped() const { return has_skipped_; }

private:
    bool chooses(unsigned one_in) { return seed_ > skip_all && random_.one_in(one_in); }

    bool check(const Value& value) {
        if (!parsed_) return reader_.kind() != Kind::missing && reader_.ok();
        if (!is_same_value(reader_, value)) return false;
        return !chooses(4) || is_same_position(reader_.place(), locator_.place(value.span()));
    }

    bool move_on(const Value& value) {
        const auto nodes = std::distance(value.subtree().begin(), value.subtree().end());
        const std::uint32_t end = value.id() + static_cast<std::uint32_t>(nodes);
        next_ = end;
        if (chooses(8)) {
            const Result<Document> taken = reader_.take();
            if (!parsed_) return taken.ok() == reader_.ok();
            return taken && taken->text() == value.text() && equal(taken->root(), value) &&
                   is_same_position(taken->value(taken->value_count() - 1).place(),
                                    locator_.place(parsed_->value(end - 1).span()));
        }
        if (seed_ == skip_all || (ends_.size() > 1 && chooses(8))) {
            has_skipped_ = true;
            return reader_.skip() || !parsed_;
        }
        if (ends_.size() > 1 && chooses(8)) {
            has_skipped_ = true;
            next_ = ends_.back();
            ends_.pop_back();
            return reader_.leave() || !parsed_;
        }
        if (reader_.kind() >= Kind::unit ? chooses(16) : !chooses(16)) return true;
        reader_.enter();
        ends_.push_back(end);
        if (value.kind() >= Kind::unit) next_ = value.id() + 1;
        return reader_.kind() == Kind::missing;
    }

    PullReader& reader_;
    const Result<Document>& parsed_;
    Locator locator_;
    Random random_;
    std::uint64_t seed_;
    bool has_skipped_ = false;
    std::uint32_t next_ = 0;           // the id of the value that next() should come to
    std::vector<std::uint32_t> ends_;  // for each entered value, the id after it
};

}  // namespace

Stream TextInParts::stream() {
    const auto read = [](void* context, char* into, std::size_t room) -> Result<std::size_t> {
        auto& parts = *static_cast<TextInParts*>(context);
        const std::size_t size = std::min(room, std::exchange(parts.first, parts.later));
        const std::size_t copied = parts.rest.copy(into, size);
        parts.rest.remove_prefix(copied);
        return copied;
    };
    return {read, this};
}

PullCheck::PullCheck(std::string_view text, const ParseOptions& options)
    : text_(text), options_(options), parsed_(parse(Buffer::borrow(text), options)) {}

std::string PullCheck::on_buffer(std::uint64_t seed) {
    return compare(PullReader(Buffer::borrow(text_), options_), seed);
}

std::string PullCheck::on_stream(std::uint64_t seed, std::size_t first, std::size_t later) {
    TextInParts parts{text_, first, later};
    const std::string problem = compare(PullReader(parts.stream(), options_), seed);
    return problem.empty() ? "" : problem + ", with a first part of " + std::to_string(first);
}

PullCheck::Outcome PullCheck::walk(PullReader reader, std::uint64_t seed) const {
    Outcome outcome;
    PullWalk moves(reader, parsed_, seed);
    outcome.problem = moves.run(outcome.visited);
    outcome.end = reader.finish();
    if ((parsed_ || !moves.has_skipped()) && !is_same_error(outcome.end.error(), parsed_.error())) {
        outcome.problem += "parse() gives " + to_string(parsed_.error()) + "but pulling gives " +
                           to_string(outcome.end.error());
    } else if (parsed_ && reader.extensions() != parsed_->extensions()) {
        outcome.problem += "the extensions differ";
    } else if (reader.next() || reader.ok() != outcome.end.ok()) {
        outcome.problem += "the reader goes on after finish()";
    }
    return outcome;
}

std::string PullCheck::compare(PullReader reader, std::uint64_t seed) {
    const Outcome found = walk(std::move(reader), seed);
    if (!found.problem.empty() || parsed_) return found.problem;
    if (!portable_.contains(seed)) {
        ParseOptions options = options_;
        options.kernel = Kernel::portable;
        portable_[seed] = walk(PullReader(Buffer::borrow(text_), options), seed);
    }
    const Outcome& expected = portable_[seed];
    if (found.visited != expected.visited) return "it comes to other values before the error";
    if (is_same_error(found.end.error(), expected.end.error())) return expected.problem;
    return "the portable kernel gives " + to_string(expected.end.error()) + "but this gives " +
           to_string(found.end.error());
}

std::string find_pull_difference(std::string_view text, std::size_t stride,
                                 const ParseOptions& options) {
    PullCheck check(text, options);
    const std::uint64_t seeds[] = {visit_all, text.size() % 2 == 0 ? skip_all : 2 + text.size()};
    std::string problem;
    for (const std::uint64_t seed : seeds) {
        if (problem.empty()) problem = check.on_buffer(seed);
        if (problem.empty()) problem = check.on_stream(seed, 1, 1);
        for (std::size_t cut = 1 + text.size() % stride; cut < text.size(); cut += stride) {
            if (problem.empty()) problem = check.on_stream(seed, cut);
        }
    }
    return problem;
}

}  // namespace rondo::fuzz
