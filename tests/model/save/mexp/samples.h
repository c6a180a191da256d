// The files that the MExp tests share, and ways to damage and compare them.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <ostream>
#include <string>
#include <vector>

#include "rondo/mexp/save.h"
#include "rondo/mexp/tools.h"
#include "support/files.h"
#include "support/results.h"

namespace rondo::mexp {

inline std::ostream& operator<<(std::ostream& stream, const Entity& entity) {
    const auto& [type, id, at, extras] = entity;
    return stream << "type " << static_cast<int>(type) << " (" << +id.island << ", " << +id.index
                  << ") at " << +at.x << "," << +at.y << "," << +at.height << " extras "
                  << +extras[0] << "," << +extras[1];
}

inline constexpr std::size_t payload_start = 74;

// The entities of fixtures/harbour.ron.
inline constexpr EntityId tree{1, 1};
inline constexpr EntityId west_log{1, 2};
inline constexpr EntityId upright_log{1, 3};
inline constexpr EntityId east_log{2, 1};
inline constexpr EntityId lower_log{2, 2};
inline constexpr EntityId upper_log{2, 3};

using test::must;

inline std::string fixture(const std::string& name) {
    return test::read_file(test::source_path("tests/model/save/mexp/fixtures/" + name));
}
inline World harbour() { return must(read_world(fixture("harbour.8xv"))); }
inline Save harbour_save() { return must(Save::start(harbour())); }

// Sorted. With a name, only the files of that variable.
inline std::vector<std::filesystem::path> real_files(const std::string& name = {}) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(test::shared_path("8xv"))) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() != ".8xv" && path.extension() != ".8Xv") continue;
        if (name.empty() || path.stem() == name) files.push_back(path);
    }
    std::sort(files.begin(), files.end());
    return files;
}

inline std::string bytes_of(std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) bytes += static_cast<char>(number);
    return bytes;
}

inline std::size_t word_at(std::string_view bytes, std::size_t at) {
    return static_cast<std::uint8_t>(bytes[at]) + (256U * static_cast<std::uint8_t>(bytes[at + 1]));
}

// Where a section's data begins in the file, counting sections from 0.
inline std::size_t section_start(std::string_view file, std::size_t section) {
    return payload_start + word_at(file, payload_start + (2 * section));
}

// The file with some bytes replaced, and its checksum made right again.
inline std::string patched(std::string file, std::size_t at, std::initializer_list<int> bytes) {
    file.replace(at, bytes.size(), bytes_of(bytes));
    int sum = 0;
    for (std::size_t i = 55; i < file.size() - 2; ++i) sum += static_cast<std::uint8_t>(file[i]);
    return file.replace(file.size() - 2, 2, bytes_of({sum, sum >> 8}));
}

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    const std::size_t at = text.find(old);
    EXPECT_NE(at, std::string::npos) << old << " is not in\n" << text;
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

inline Result<std::string> pack_text(std::string_view text) {
    return pack(test::parsed(text).root());
}
inline std::string through_ron(std::string_view file) { return must(pack_text(must(dump(file)))); }

// The code of each finding of this severity, each followed by a space.
inline std::string codes(std::string_view file, Severity severity) {
    std::string all;
    for (const Diagnostic& finding : inspect(file)) {
        if (finding.severity == severity) all.append(finding.code).append(" ");
    }
    return all;
}

inline std::vector<Entity> by_id(std::vector<Entity> entities) {
    std::sort(entities.begin(), entities.end(),
              [](const Entity& a, const Entity& b) { return a.id < b.id; });
    return entities;
}

}  // namespace rondo::mexp
