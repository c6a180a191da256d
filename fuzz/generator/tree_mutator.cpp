#include "generator/tree_mutator.h"

#include <vector>

#include "rondo/parser.h"

namespace rondo::fuzz {
namespace {

constexpr std::string_view edge_values[] = {
    "0",   "1",   "2",     "-1",   "255",   "256",  "65536",   "4294967295", "18446744073709551615",
    "0.5", "NaN", "1e300", "true", "false", "None", "Some(1)", "\"\"",       "\"0\"",
    "()",  "[]",  "{}"};

constexpr std::string_view added_layout[] = {"/* a */", "/* b */", " // c\n", "\n// d\n",
                                             "\n",      "\n\n",    "\r\n",    "\n\t"};

// A value with its field name or key, if it has one. The offsets are in the whole input.
struct Site {
    std::size_t head = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    Kind kind = Kind::missing;
    Kind parent_kind = Kind::missing;
    std::string_view field{};
    std::string_view parent_field{};
};

void add_sites(std::string_view text, std::size_t offset, std::vector<Site>& sites) {
    const Result<Document> document = parse(Buffer::borrow(text));
    for (const Value parent : document->root().subtree()) {
        const auto add = [&](Span head, const Value& value) {
            sites.push_back({offset + head.begin, offset + value.span().begin,
                             offset + value.span().end, value.kind(), parent.kind(),
                             value.field_name(), parent.field_name()});
        };
        for (const auto& [key, value] : parent.entries()) add(key.span(), value);
        if (parent.kind() == Kind::map) continue;
        for (const Value item : parent) {
            add(parent.kind() == Kind::structure ? item.field_span() : item.span(), item);
        }
    }
}

std::vector<Site> sites_of(std::string_view input, std::string_view separator) {
    std::vector<Site> sites;
    for (std::size_t at = 0; at < input.size();) {
        const std::size_t end = separator.empty() ? input.npos : input.find(separator, at);
        const std::string_view text = input.substr(at, end - at);
        add_sites(text, at, sites);
        at += text.size() + separator.size();
    }
    return sites;
}

class TreeMutation {
public:
    TreeMutation(Random& random, std::string_view input, const std::vector<Site>& sites)
        : random_(random), input_(input), sites_(sites), site_(any_site()) {}

    std::string result() {
        switch (random_.below(10)) {
            case 0:
            case 1:
                return removed();
            case 2:
            case 3:
                return with_new_neighbour();
            case 4:
                return with_value(random_.pick(edge_values));
            case 5:
                return with_layout();
            case 6:
                return site_.kind == Kind::string ? with_longer_address() : with_new_neighbour();
            case 7:
                return with_value(value_of(
                    site_where([&](const Site& other) { return other.kind == site_.kind; })));
            default:
                return with_value(
                    value_of(site_where([&](const Site& other) { return is_alike(other); })));
        }
    }

private:
    const Site& any_site() { return sites_[random_.below(sites_.size())]; }

    // The chosen site itself if no other suits.
    template <class Suits>
    const Site& site_where(Suits suits) {
        const std::size_t start = random_.below(sites_.size());
        for (std::size_t i = 0; i < sites_.size(); ++i) {
            const Site& other = sites_[(start + i) % sites_.size()];
            if (&other != &site_ && suits(other)) return other;
        }
        return site_;
    }

    [[nodiscard]] bool has_like_parent(const Site& other) const {
        return other.parent_kind == site_.parent_kind && other.parent_field == site_.parent_field;
    }
    [[nodiscard]] bool is_alike(const Site& other) const {
        return site_.field.empty() ? has_like_parent(other) : other.field == site_.field;
    }
    [[nodiscard]] std::string_view value_of(const Site& site) const {
        return input_.substr(site.begin, site.end - site.begin);
    }
    [[nodiscard]] std::string spliced(std::size_t begin, std::size_t end,
                                      std::string_view text) const {
        return std::string(input_).replace(begin, end - begin, text);
    }
    [[nodiscard]] std::string with_value(std::string_view text) const {
        return spliced(site_.begin, site_.end, text);
    }

    [[nodiscard]] std::string removed() const {
        const std::size_t next = input_.find_first_not_of(" \t\r\n", site_.end);
        return spliced(site_.head, input_.substr(next).starts_with(',') ? next + 1 : site_.end, "");
    }

    std::string with_new_neighbour() {
        const Site& other = site_where([&](const Site& each) { return has_like_parent(each); });
        const std::string item(input_.substr(other.head, other.end - other.head));
        return random_.one_in(2) ? spliced(site_.head, site_.head, item + ",")
                                 : spliced(site_.end, site_.end, "," + item);
    }

    std::string with_layout() {
        const std::size_t places[] = {site_.head, site_.begin, site_.end};
        const std::size_t at = random_.pick(places);
        return spliced(at, at, random_.pick(added_layout));
    }

    // "a" and "b" give "a/b".
    std::string with_longer_address() {
        const std::string_view last =
            value_of(site_where([](const Site& other) { return other.kind == Kind::string; }));
        return spliced(site_.end - 1, site_.end, "/" + std::string(last.substr(1)));
    }

    Random& random_;
    std::string_view input_;
    const std::vector<Site>& sites_;
    const Site& site_;
};

}  // namespace

bool mutate_tree(Random& random, std::string& input, std::string_view separator) {
    const std::vector<Site> sites = sites_of(input, separator);
    if (sites.empty()) return false;
    input = TreeMutation(random, input, sites).result();
    return true;
}

}  // namespace rondo::fuzz
