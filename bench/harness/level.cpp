#include "harness/level.h"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "harness/random.h"

namespace rondo::bench {
namespace {

constexpr std::array piece_names{"Chão",  "Moeda",   "Plataforma", "Árvore",
                                 "Tocha", "Espinho", "Porta",      "Placa \"A\""};
constexpr std::array piece_tags{"ground", "coin", "solid", "hazard", "decor", "moving"};

std::string random_hex(Random& random, std::size_t digits) {
    std::string text(digits, '0');
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < digits; ++i) {
        bits = i % 16 == 0 ? random.bits() : bits >> 4;
        text[i] = "0123456789abcdef"[bits & 15];
    }
    return text;
}

std::vector<LevelImage> make_images(Random& random) {
    std::vector<LevelImage> images;
    for (const std::string tag : piece_tags) {
        for (int n = 0; n < 8; ++n) {
            images.push_back(
                {random_hex(random, 32), "sprites/" + tag + "_" + std::to_string(n) + ".png"});
        }
    }
    return images;
}

std::vector<std::string> pick_tags(Random& random) {
    std::vector<std::string> tags;
    for (const std::size_t count = 1 + random.below(3); tags.size() < count;) {
        const char* tag = random.one_of(piece_tags);
        if (std::find(tags.begin(), tags.end(), tag) == tags.end()) tags.emplace_back(tag);
    }
    return tags;
}

void fill_props(LevelPiece& piece, Random& random) {
    for (double& axis : piece.position) axis = random.between(-400'000, 400'000) / 100.0;
    if (random.percent(50)) piece.scale = {{static_cast<double>(random.between(1, 20)), 1.0}};
    if (random.percent(30)) piece.rotation = random.between(-3'140'000, 3'140'000) / 1e6;
    if (random.percent(30)) piece.layer = random.between(-5, 40);
    if (random.percent(10)) piece.visible = false;
    if (random.percent(70)) piece.tags = pick_tags(random);
}

// One layout in two syntaxes, so that the twin cannot drift from the level.
class LevelText {
public:
    explicit LevelText(bool is_json) : is_json_(is_json) {}

    std::string write(const std::vector<LevelPiece>& pieces) && {
        text_.reserve(pieces.size() * 440);
        open(either('(', '{'));
        field("version") += '1';
        field("pieces");
        open('[');
        for (const LevelPiece& piece : pieces) write_piece(piece);
        close(']');
        close(either(')', '}'));
        text_ += '\n';
        return std::move(text_);
    }

private:
    void write_piece(const LevelPiece& piece) {
        next_item();
        open(either('(', '{'));
        string_field("id", piece.id);
        if (!piece.parent.empty()) string_field("parent", piece.parent);
        string_field("type", "sprite");
        string_field("name", piece.name);
        field("props");
        open(either('(', '{'));
        write_props(piece);
        close(either(')', '}'));
        close(either(')', '}'));
    }

    void write_props(const LevelPiece& piece) {
        pair_field("position", piece.position);
        if (piece.scale) pair_field("scale", *piece.scale);
        if (piece.rotation) field("rotation") += decimal(*piece.rotation);
        if (piece.layer) field("layer") += std::to_string(*piece.layer);
        if (piece.visible) field("visible") += *piece.visible ? "true" : "false";
        if (!piece.tags.empty()) {
            field("tags");
            for (const std::string& tag : piece.tags) {
                text_ += &tag == piece.tags.data() ? "[" : ", ";
                quote(tag);
            }
            text_ += ']';
        }
        field("image") += either('(', '{');
        key("id");
        quote(piece.image.id);
        text_ += ", ";
        key("path");
        quote(piece.image.path);
        text_ += either(')', '}');
    }

    static std::string decimal(double value) {
        std::array<char, 32> digits{};
        char* const first = digits.data();
        std::string text(
            first,
            std::to_chars(first, first + digits.size(), value, std::chars_format::fixed).ptr);
        return text.find('.') == std::string::npos ? text + ".0" : text;
    }

    void pair_field(std::string_view name, const std::array<double, 2>& pair) {
        field(name) += either('(', '[') + decimal(pair[0]) + ", " + decimal(pair[1]);
        text_ += either(')', ']');
    }

    void string_field(std::string_view name, std::string_view value) {
        field(name);
        quote(value);
    }

    std::string& field(std::string_view name) {
        next_item();
        key(name);
        return text_;
    }

    void key(std::string_view name) {
        if (is_json_) text_ += '"';
        text_ += name;
        text_ += is_json_ ? "\": " : ": ";
    }

    void quote(std::string_view value) {
        text_ += '"';
        for (const char c : value) {
            if (c == '"') text_ += '\\';
            text_ += c;
        }
        text_ += '"';
    }

    void open(char bracket) {
        text_ += bracket;
        ++depth_;
        has_item_ = false;
    }

    void next_item() {
        text_ += has_item_ ? ",\n" : "\n";
        text_.append(depth_ * 4, ' ');
        has_item_ = true;
    }

    void close(char bracket) {
        --depth_;
        has_item_ = has_item_ && !is_json_;  // only RON has trailing commas
        next_item();
        text_ += bracket;
    }

    [[nodiscard]] char either(char ron, char json) const { return is_json_ ? json : ron; }

    bool is_json_;
    bool has_item_ = false;
    std::size_t depth_ = 0;
    std::string text_;
};

}  // namespace

std::vector<LevelPiece> level_pieces(std::size_t count) {
    Random random;
    const std::vector<LevelImage> images = make_images(random);
    std::vector<LevelPiece> pieces(count);
    for (std::size_t n = 0; n < count; ++n) {
        LevelPiece& piece = pieces[n];
        piece.id = random_hex(random, 16);
        if (n != 0) piece.parent = pieces[random.below(std::max<std::size_t>(1, n / 20))].id;
        piece.name = random.one_of(piece_names) + (" " + std::to_string(n));
        fill_props(piece, random);
        piece.image = random.one_of(images);
    }
    return pieces;
}

std::string level_ron(const std::vector<LevelPiece>& pieces) {
    return LevelText(false).write(pieces);
}

std::string level_json(const std::vector<LevelPiece>& pieces) {
    return LevelText(true).write(pieces);
}

}  // namespace rondo::bench
