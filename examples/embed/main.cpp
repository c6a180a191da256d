// Reads a config into a struct, opens the level that it names, and writes a save.
//
//     embed examples/embed/game.ron game.sav
#include <cstdint>
#include <cstdio>
#include <string>

#include <rondo/bind.h>
#include <rondo/files.h>
#include <rondo/path.h>
#include <rondo/project.h>
#include <rondo/save_file.h>

struct Config {
    std::string project;
    std::string first_level;
    std::int32_t lives = 1;
};
RONDO_STRUCT(Config, (project, required), (first_level, required), lives);

enum class Progress : std::uint8_t { lives, runs };

static rondo::Result<> play(const std::string& config_path, const std::string& save_path) {
    const auto document = rondo::load_document(config_path);
    if (!document) return document.error();
    const auto config = rondo::read<Config>(document->root());
    if (!config) return config.error();

    const auto project =
        rondo::Project::open(rondo::path::join(rondo::path::parent(config_path), config->project));
    if (!project) return project.error();
    const auto scene = project->load(config->first_level);
    if (!scene) return scene.error();

    auto bank = rondo::SlotBank::create();
    if (!bank) return bank.error();
    bank->set(Progress::lives, config->lives);
    bank->set(Progress::runs, 1);
    std::printf("%zu pieces, %d lives\n", scene->size(), bank->get(Progress::lives));
    return rondo::SaveFile(save_path).write(*bank);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: embed CONFIG SAVE\n", stderr);
        return 2;
    }
    const rondo::Result<> result = play(argv[1], argv[2]);
    if (!result) std::fputs(rondo::to_string(result.error()).c_str(), stderr);
    return result ? 0 : 1;
}
