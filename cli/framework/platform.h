// What differs between operating systems about a process's arguments and streams.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rondo::cli {

enum class Stream : std::uint8_t { out, err };

// Makes the streams binary, and a failed write an error rather than a signal.
void prepare_streams();
// Without the program's own name.
std::vector<std::string> utf8_arguments(int count, char** values);
// Whether a person is watching, on a terminal that can redraw a line.
bool is_terminal(Stream stream);
bool wants_colour(Stream stream);
#ifdef _WIN32
// For comparing the names of files, whose case Windows ignores.
std::string upper_case(const std::string& text);
#endif

}  // namespace rondo::cli
