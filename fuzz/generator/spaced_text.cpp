#include "generator/spaced_text.h"

#include <string_view>

namespace rondo::fuzz {
namespace {

class SpacedText {
public:
    explicit SpacedText(Random& random) : random_(random), comment_odds_(2 + random.below(12)) {}

    std::string take() && {
        add_gap(2);
        add_container(0);
        add_gap(2);
        return std::move(text_);
    }

private:
    // Adds something to one in `odds` gaps.
    void add_gap(std::size_t odds) {
        static constexpr std::string_view spaces[] = {
            " ", "  ", "   ", "    ", "\t", "\n", "\n  ", "\n    ", "\n       ", "\n\n  "};
        static constexpr std::string_view comments[] = {"/* a */",      "// b\n",
                                                        "// c\n  ",     "// d\n        ",
                                                        "/* e\n  f */", "/* g\n           h */"};
        if (!random_.one_in(odds)) return;
        for (std::size_t count = 1 + random_.below(4); count != 0; --count) {
            text_ += random_.one_in(comment_odds_) ? random_.pick(comments) : random_.pick(spaces);
        }
    }

    void add_value(std::size_t depth) {
        static constexpr std::string_view plain[] = {"1", "22", "-3.5", "A", "\"é\"", "\"x\ny\""};
        if (depth < 4 && random_.one_in(3)) return add_container(depth + 1);
        text_ += plain[random_.below(random_.one_in(3) ? std::size(plain) : 3)];
    }

    void add_container(std::size_t depth) {
        static constexpr std::string_view brackets[] = {"[]", "()", "()", "{}"};
        const std::size_t kind = random_.below(4);  // a list, tuple, struct or map
        if (brackets[kind] == "()" && random_.one_in(2)) {
            text_ += "Name";
            add_gap(12);
        }
        text_ += brackets[kind][0];
        const std::size_t odds = random_.one_in(3) ? 6 : 1;
        for (std::size_t count = random_.below(5); count != 0; --count) {
            add_gap(odds);
            if (kind == 2) text_ += std::string(count, 'f');
            if (kind == 3) add_value(depth + 2);
            if (kind >= 2) {
                add_gap(12);
                text_ += ':';
                add_gap(3);
            }
            add_value(depth);
            add_gap(10);
            if (count != 1 || random_.one_in(2)) text_ += ',';
        }
        add_gap(odds);
        text_ += brackets[kind][1];
    }

    Random& random_;
    std::size_t comment_odds_;
    std::string text_;
};

}  // namespace

std::string spaced_text(Random& random) { return SpacedText(random).take(); }

}  // namespace rondo::fuzz
