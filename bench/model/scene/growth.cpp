// Scenes against themselves: ten times the input costs about ten times, and playing on costs
// nothing. Memory is the peak on the engine's allocator.
#include "harness/counting_allocator.h"
#include "harness/rows.h"
#include "rondo/files.h"
#include "rondo/memory_file_system.h"
#include "rondo/project.h"
#include "rondo/scene_state.h"

namespace rondo::bench {
namespace {

// A project whose work is done anew each time, with no mold read yet.
struct GrowingProject {
    GrowingProject() {
        put("0.mold", R"((id: "1", type: "t"))");
        put("a.level", R"((id: "1", type: "t"))");
    }
    void put(const std::string& path, const std::string& pieces) {
        must(files.put(path, "(version: 1, pieces: [" + pieces + "])"));
    }
    Project open() {
        return must(
            Project::open("", {.files = &files, .allocator = memory.allocator(), .types = types}));
    }
    Scene& load(const std::string& path = "a.level") {
        return scenes.emplace_back(must(open().load(path)));
    }

    MemoryFileSystem files;
    CountingAllocator memory;
    std::vector<TypeDefinition> types;
    std::vector<Scene> scenes;
    std::vector<Inspector> inspectors;
};

// Writes the files for an input of some size, and returns the work.
using SetUpGrowth = std::function<void()> (*)(GrowingProject&, std::size_t size);

std::string flag_name(std::size_t i) { return "f" + std::to_string(i); }
std::string variant_path(std::size_t i) { return std::to_string(i) + ".mold"; }

// Each variant adds a property.
void put_variants(GrowingProject& project, std::size_t count) {
    for (std::size_t i = 1; i <= count; ++i) {
        project.put(variant_path(i), "(id: \"1\", mold: (path: \"" + variant_path(i - 1) +
                                         "\"), props: (" + flag_name(i) + ": true))");
    }
}

std::function<void()> set_flags(GrowingProject& project, std::size_t count) {
    return [&project, count] {
        Scene& scene = project.load();
        const Piece piece = scene.find("1");
        for (std::size_t i = 0; i < count; ++i) {
            must(scene.set(piece, scene.key(flag_name(i)), true));
        }
    };
}

std::function<void()> load_flags(GrowingProject& project, std::size_t count) {
    std::string props;
    for (std::size_t i = 0; i < count; ++i) props += flag_name(i) + ": true, ";
    project.put("0.mold", R"((id: "1", type: "t", props: ()" + props + "))");
    project.put("a.level", R"((id: "1", mold: (path: "0.mold"), props: ()" + props + "))");
    return [&project] { keep(project.load()); };
}

std::function<void()> restore_flags(GrowingProject& project, std::size_t count) {
    SceneChanges changes;
    for (std::size_t i = 0; i < count; ++i) changes.changed.push_back({{1}, flag_name(i), true});
    return [&project, save = std::string(must(encode_scene_state(changes)).view())] {
        Scene& scene = project.load();
        const auto warnings = must(restore_scene_state(scene, save, {.max_memory = 16 << 20}));
        require(warnings.empty(), "every change applies");
    };
}

std::function<void()> load_variants(GrowingProject& project, std::size_t count) {
    put_variants(project, count);
    return [&project, count] { keep(project.load(variant_path(count))); };
}

// Each variant's property is unknown, and every variant above it inherits that warning.
std::function<void()> inspect_warning_variants(GrowingProject& project, std::size_t count) {
    project.types = {{"t", "(speed: 1.0)"}};
    put_variants(project, count);
    return [&project, count] {
        const Inspector& inspector = project.inspectors.emplace_back(project.open());
        for (std::size_t i = 1; i <= count; ++i) {
            keep(inspector.inspect(must(load_document(project.files, variant_path(i)))));
        }
        require(inspector.shared_problems().size() == count - 1, "each warning is listed once");
    };
}

std::function<void()> spawn_warning_variants(GrowingProject& project, std::size_t count) {
    project.types = {{"t", "(speed: 1.0)"}};
    put_variants(project, count);
    return [&project, count] {
        Scene& scene = project.load();
        for (std::size_t i = 1; i <= count; ++i) must(scene.spawn(variant_path(i)));
        require(scene.warnings().size() == count, "each warning is listed once");
    };
}

// Every frame sets a property that no piece has had before.
std::function<void()> play_frames(GrowingProject& project, std::size_t count) {
    return [&project, count] {
        Scene& scene = project.load();
        for (std::size_t i = 0; i < count; ++i) {
            const Piece copy = must(scene.spawn("0.mold"));
            must(scene.set(copy, scene.key(flag_name(i)), "a text"));
            scene.destroy(copy);
        }
    };
}

// The mean of `runs`, whose results are freed together. Ten small runs then take as much fresh
// memory as a large one, where a single one would get the same pages back each time.
Side growth_time(std::string name, SetUpGrowth set_up, std::size_t size, int runs) {
    const auto prepare = [=] {
        auto project = std::make_unique<GrowingProject>();
        std::function<void()> work = set_up(*project, size);
        return [runs, project = std::move(project), work = std::move(work)] {
            for (int run = 0; run < runs; ++run) work();
            project->scenes.clear();
            project->inspectors.clear();
        };
    };
    return timed(std::move(name), prepare).per(runs);
}

Side growth_memory(std::string name, SetUpGrowth set_up, std::size_t size) {
    return bytes(std::move(name), [=] {
        GrowingProject project;
        set_up(project, size)();
        return project.memory.peak_bytes;
    });
}

void add_growth(Rows& rows, const std::string& name, SetUpGrowth set_up, std::size_t size,
                Target memory = at_most(15)) {
    rows.add("ten times the " + name + ", time", growth_time("tenfold", set_up, 10 * size, 1),
             growth_time("once", set_up, size, 10), at_most(15));
    rows.add("ten times the " + name + ", memory", growth_memory("tenfold", set_up, 10 * size),
             growth_memory("once", set_up, size), memory);
}

}  // namespace

// "About ten" is 15 here: the larger input's tables of names fall out of a cache.
RONDO_BENCH_ROWS(scaling, add_scene_growth_rows) {
    add_growth(rows, "properties set on one piece", set_flags, 500);
    add_growth(rows, "properties in one piece's files", load_flags, 300);
    add_growth(rows, "properties restored in 16 MiB", restore_flags, 500);
    add_growth(rows, "variants in a chain", load_variants, 500);
    add_growth(rows, "variants that warn, inspected", inspect_warning_variants, 500);
    add_growth(rows, "variants that warn, spawned", spawn_warning_variants, 500);
    add_growth(rows, "frames that spawn, set and destroy", play_frames, 2000, at_most(1));
}

}  // namespace rondo::bench
