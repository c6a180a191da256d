#include "harness/rows.h"

#include <map>

namespace rondo::bench {
namespace {

std::multimap<std::string, void (*)(Rows&)>& row_makers() {
    static std::multimap<std::string, void (*)(Rows&)> makers;
    return makers;
}

std::vector<std::string (*)()>& describers() {
    static std::vector<std::string (*)()> functions;
    return functions;
}

}  // namespace

bool register_rows(const char* group, void (*add)(Rows&)) {
    row_makers().emplace(group, add);
    return true;
}

bool register_description(std::string (*describe)()) {
    describers().push_back(describe);
    return true;
}

std::vector<Row> registered_rows() {
    Rows rows;
    for (const auto& [group, add] : row_makers()) {
        rows.group = group;
        add(rows);
    }
    return std::move(rows.all);
}

std::vector<std::string> registered_descriptions() {
    std::vector<std::string> lines;
    for (const auto describe : describers()) lines.push_back(describe());
    return lines;
}

}  // namespace rondo::bench
