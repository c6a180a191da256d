// The saves that the release wrote. Each must load, and so must what its dump packs to.
#include <algorithm>
#include <array>

#include <rondo/memory_file_system.h>
#include <rondo/mexp/save.h>
#include <rondo/save_dump.h>
#include <rondo/save_file.h>

#include "check.h"

namespace compat {
namespace {

rondo::SlotLayout stored_layout() {
    const auto layout = rondo::SlotLayout::from_ron(parsed(fixture("saves/slots.ron")).root());
    CHECK(layout);
    return *layout;
}

std::array<std::string, 2> stored_and_packed(const std::string& name) {
    const rondo::SlotLayout layout = stored_layout();
    const std::string stored = fixture("saves/" + name);
    CHECK(rondo::inspect_save(stored).empty());
    const rondo::Document dump = parsed(fixture("dumps/" + name + ".ron"));
    const rondo::Result<rondo::Buffer> packed = rondo::pack_save(dump.root(), {.layout = &layout});
    CHECK(packed);
    return {stored, std::string(packed->view())};
}

bool is_stored_bank(const rondo::SlotBank& bank, std::int32_t gold = 250) {
    const std::int32_t expected[16] = {gold, -3, 0, 0, 0, 0, 0, 0, 0, 2, 0, 9, 0, 0, 0, INT32_MIN};
    return bank.size() == 16 && std::equal(expected, expected + 16, bank.values().begin()) &&
           bank.fits(stored_layout());
}

}  // namespace

CASE(stored_bank_fits_its_layout) {
    const rondo::SlotLayout layout = stored_layout();
    for (const std::string& bytes : stored_and_packed("bank.sav")) {
        const auto bank = rondo::SlotBank::from_bytes(bytes);
        CHECK(is_stored_bank(*bank) && rondo::read_save_header(bytes)->game_version == 3);
        CHECK(bank->layout_hash() == 0x3F4159C6EF1620B5 && bank->flag(layout["chests"], 33));
        CHECK(bank->get(layout["cave_chest"].first) == 9);
    }
}

CASE(stored_archive_has_all_its_levels) {
    for (const std::string& bytes : stored_and_packed("archive.sav")) {
        const auto archive = rondo::LevelArchive::from_bytes(bytes);
        CHECK(archive->size() == 4 && archive->live_key() == "cave");
        CHECK(is_stored_bank(*rondo::SlotBank::from_bytes(archive->read("bank")->view())));
        CHECK(archive->read("plain")->view() == std::string_view("\0\xFF raw", 6));
        CHECK(archive->read("tower")->view() == std::string(300, 't'));
    }
}

CASE(stored_save_file_falls_back_on_its_backup) {
    const std::string path = fixture_path("saves/progress.sav");
    const auto newest = rondo::SaveFile(path, {.game_version = 4}).load_slot_bank();
    CHECK(is_stored_bank(newest->save, 300) && newest->game_version == 3 && !newest->from_backup);

    rondo::MemoryFileSystem files{{"progress.sav", fixture("saves/progress.sav").substr(0, 60)},
                                  {"progress.sav.bak", fixture("saves/progress.sav.bak")}};
    const auto backup = rondo::SaveFile("progress.sav", {&files, 3}).load_slot_bank();
    CHECK(is_stored_bank(backup->save) && backup->from_backup);
}

CASE(stored_mexp_game_goes_on) {
    namespace mexp = rondo::mexp;
    // These layouts are the calculator's, so a dump has only one right set of bytes.
    const auto world_bytes = stored_and_packed("MEXPWORL.8xv");
    const auto save_bytes = stored_and_packed("MEXPSAVE.8xv");
    CHECK(world_bytes[0] == world_bytes[1] && save_bytes[0] == save_bytes[1]);

    const auto world = mexp::read_world(world_bytes[0]);
    REQUIRE(world->islands.size() == 2 && world->strings.size() == 1);
    CHECK(world->width == 5 && world->strings[0].pages.back() == "PUSH LOGS");
    CHECK(*mexp::write_world(*world) == world_bytes[0]);

    auto save = mexp::Save::read(save_bytes[0], *world);
    REQUIRE(save->entities().size() == 4);
    CHECK(save->find(mexp::player_id)->position == mexp::Position{0, 1, 2});
    CHECK(save->find({1, 1})->type == mexp::EntityType::standing_log);
    CHECK(save->find({1, 3})->type == mexp::EntityType::horizontal_raft);
    CHECK(save->find({2, 1})->string_number() == 1);

    CHECK(save->undo() && save->undo() && save->undo());
    CHECK(save->find(mexp::player_id)->position == mexp::Position{0, 0, 2});
    for (const mexp::Entity& entity : world->islands[0].entities) {
        CHECK(save->find(entity.id) == entity);
    }
}

}  // namespace compat
