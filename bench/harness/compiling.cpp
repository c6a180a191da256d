#include "harness/compiling.h"

#include "harness/system.h"

namespace rondo::bench {

Side compiling(const char* name, const std::string& source, const std::string& level) {
    return timed(name, [source, level] {
        TempFolder folder;
        write_file(folder / "unit.cpp", source);
        return [folder = std::move(folder), level] {
            const std::string include = "-I" RONDO_SOURCE_DIR;
            run_program({RONDO_CXX, "-std=c++20", level, include + "/base/include",
                         include + "/parser/include", "-c", folder / "unit.cpp", "-o",
                         folder / "unit.o"});
        };
    });
}

}  // namespace rondo::bench
