// Slot banks, level archives, save files and dumps.
#include <utility>

#include <rondo/files.h>
#include <rondo/level_archive.h>
#include <rondo/save_dump.h>
#include <rondo/save_file.h>
#include <rondo/save_format.h>
#include <rondo/slot_bank.h>
#include <rondo/slot_layout.h>

#include "check.h"
#include "engine_files.h"

namespace compat {
namespace {

enum class Var { gold, hearts, chests = 4 };

rondo::SlotLayout layout_of(const std::string& slots) {
    const auto layout =
        rondo::SlotLayout::from_ron(parsed("(slot_count: 8, slots: [" + slots + "])").root());
    CHECK(layout);
    return *layout;
}

}  // namespace

CASE(slot_bank_holds_numbers_and_flags) {
    constexpr rondo::SlotRange chests{.first = Var::chests, .count = 2};
    static_assert(chests[1].index == 5 && chests[2].index == rondo::Slot().index);
    static_assert(rondo::default_slot_count == 4096 && rondo::max_slot_count >= 1U << 24);
    CHECK(rondo::SlotBank().size() == 0 && rondo::SlotBank::create()->size() == 4096);
    CHECK(rondo::SlotBank::create(0U) && rondo::SlotBank::create(8, {})->size() == 8);

    Heap heap;
    rondo::SlotBank bank = *rondo::SlotBank::create(8, heap.allocator());
    CHECK(heap.live_bytes > 0 && bank.allocator().context == &heap && bank.layout_hash() == 0);
    CHECK(bank.set(Var::gold, -5) && bank.get(0) == -5 && !bank.set(8, 1) && bank.get({}) == 0);
    CHECK(bank.set_flag(chests, 33, true) && !bank.set_flag(chests, 64, true));
    CHECK(bank.flag({Var::chests, 2}, 33) && !bank.flag(chests, Var::hearts));
    CHECK(bank.count_flags(chests) == 1 && bank.values(chests)[1] == 2);
    bank.values()[7] = 9;
    CHECK(std::as_const(bank).values().size() == 8 && std::as_const(bank).values({7, 1})[0] == 9);

    const rondo::Buffer bytes = *bank.to_bytes(3);
    const rondo::Result<rondo::SaveHeader> header = rondo::read_save_header(bytes.view());
    CHECK(header->format == rondo::SaveFormat::slot_bank && header->game_version == 3);
    CHECK(rondo::SlotBank::from_bytes(bank.to_bytes()->view())->get(7) == 9);
    const rondo::SaveOptions small{.file = "a.sav", .allocator = {}, .max_memory = 4};
    CHECK(fails_with(rondo::SlotBank::from_bytes(bytes.view(), small), "too-large"));
    CHECK(fails_with(rondo::read_save_header("junk", "a.sav"), "damaged-save"));
    CHECK(rondo::SaveOptions{}.max_memory == rondo::default_save_memory);
}

CASE(layouts_name_slots_and_migrate) {
    CHECK(rondo::SlotLayout().slot_count() == rondo::default_slot_count);
    const rondo::SlotLayout first = layout_of(R"((name: "health"), (name: "keys"))");
    const rondo::SlotLayout longer = layout_of(R"((name: "health"), (name: "keys"), (name: "a"))");
    const rondo::SlotLayout other = layout_of(
        R"((name: "chests", count: 2, slots: [(name: "big", at: 1)]), (name: "hp", was: "health"))");
    REQUIRE(other.entries().size() == 3 && other.find("hp") && !other.find("health"));
    const rondo::SlotLayout::Entry& big = other.entries()[1];
    CHECK(big.name == "big" && big.is_inside_range && big.range.first.index == 1);
    CHECK(other.find("hp")->was == "health" && other["chests"].count == 2);
    CHECK(longer.has_had_hash(first.hash()) && !other.has_had_hash(first.hash()));

    rondo::SlotBank bank = *rondo::SlotBank::create(first);
    CHECK(rondo::SlotBank::create(first, {})->layout_hash() == first.hash());
    bank.set(first["health"].first, 3);
    bank.set(first["keys"].first, 1);
    const rondo::Result<rondo::SlotMigration> migrated = rondo::migrate(bank, first, other);
    CHECK(migrated->bank.get(other["hp"].first) == 3);
    CHECK(any_has_code(migrated->warnings, "slot-dropped"));
    CHECK(!bank.fits(other) && fails_with(bank.use_layout(other), "layout-mismatch"));
    CHECK(bank.fits(longer) && bank.use_layout(longer) && bank.layout_hash() == longer.hash());
}

CASE(archive_holds_levels) {
    static_assert(rondo::max_archive_levels >= 1'000'000);
    const std::string cave(1000, 'c');
    rondo::LevelArchive archive;
    CHECK(archive.store("cave", cave) && archive.store("raw", cave, 0) &&
          archive.live_key().empty());
    CHECK(archive.store_live("a", "") && archive.store_live("b", "b", rondo::default_compression));
    CHECK(archive.keys() == std::vector<std::string_view>{"a", "b", "cave", "raw"});
    const rondo::LevelInfo info = archive.info("cave").value_or(rondo::LevelInfo{});
    CHECK(info.size == 1000 && info.stored_size < 100 && !archive.info("none"));

    rondo::LevelArchive snapshot = archive.snapshot();
    CHECK(archive.remove("cave") && !archive.contains("cave") && archive.size() == 3);
    CHECK(fails_with(archive.read("cave"), "no-such-level"));
    archive = std::move(snapshot);
    const rondo::LevelArchive moved(std::move(archive));
    const auto loaded = rondo::LevelArchive::from_bytes(moved.to_bytes()->view());
    CHECK(loaded->read("cave")->view() == cave && loaded->live_key() == "b");
    const rondo::Buffer bytes = *moved.to_bytes(3);
    CHECK(rondo::read_save_header(bytes.view())->format == rondo::SaveFormat::level_archive);
    CHECK(fails_with(rondo::LevelArchive::from_bytes(bytes.view().substr(0, 50), {}),
                     "damaged-save"));

    Heap heap;
    rondo::LevelArchive on_heap({.allocator = heap.allocator()});
    CHECK(on_heap.store("cave", cave) && heap.live_bytes > 0);
}

CASE(save_file_keeps_a_backup) {
    on_each_mount([](rondo::FileSystem& files) {
        const rondo::SaveFileOptions options{
            .files = &files, .game_version = 3, .allocator = {}, .max_memory = 1 << 20};
        rondo::SaveFile file("saves/one.sav", options);
        CHECK(fails_with(file.load_slot_bank(), "no-save"));
        CHECK(fails_with(file.write(rondo::SlotBank()), "empty-bank"));
        rondo::SlotBank bank = *rondo::SlotBank::create(2);
        CHECK(bank.set(0, 1) && file.write(bank) && bank.set(0, 2) && file.write(bank));
        const rondo::Result<rondo::Loaded<rondo::SlotBank>> loaded = file.load_slot_bank();
        CHECK(loaded->save.get(0) == 2 && loaded->game_version == 3 && !loaded->from_backup);

        rondo::SaveFile older("saves/one.sav", {.files = &files, .game_version = 2});
        CHECK(fails_with(older.load_bytes(), "newer-save") &&
              fails_with(older.write(bank), "newer-save"));

        CHECK(rondo::replace_file(files, "saves/one.sav", "damaged"));
        const auto backup = file.load_slot_bank();
        CHECK(backup->save.get(0) == 1);
        CHECK(backup->from_backup && has_code(*backup->from_backup, "loaded-backup"));
        CHECK(file.write_bytes(bank.to_bytes(1)->view()) && file.load_bytes()->game_version == 1);
        CHECK(rondo::read_file(files, "saves/one.sav.damaged")->view() == "damaged");
    });

    rondo::SaveFile native(scratch_path("saves/archive.sav"));
    rondo::LevelArchive archive;
    CHECK(archive.store("cave", "state") && native.write(archive));
    CHECK(native.load_level_archive()->save.read("cave")->view() == "state");
}

CASE(saves_are_dumped_packed_and_inspected) {
    const rondo::SlotLayout layout = layout_of(R"((name: "gold"))");
    rondo::SlotBank bank = *rondo::SlotBank::create(layout);
    bank.set(Var::gold, 5);
    const rondo::Buffer bytes = *bank.to_bytes();
    const rondo::Document dump = parsed(rondo::dump_save(bytes.view())->view());
    CHECK(rondo::pack_save(dump.root())->view() == bytes.view());
    CHECK(rondo::inspect_save(bytes.view()).empty());

    const rondo::DumpOptions options{
        .file = "a.sav", .allocator = {}, .max_memory = 1 << 20, .layout = &layout};
    const rondo::Document named = parsed(rondo::dump_save(bytes.view(), options)->view());
    CHECK(contains(named.text(), "gold"));
    CHECK(rondo::pack_save(named.root(), options)->view() == bytes.view());
    CHECK(any_has_code(rondo::inspect_save(bytes.view().substr(0, 50), options), "damaged-save"));
}

CASE(faults_in_saves_keep_their_codes) {
    CHECK(
        fails_with(rondo::SlotLayout::from_ron(parsed("(slots: [1])").root()), "bad-slot-layout"));
    CHECK(fails_with(rondo::pack_save(parsed("SlotBank(slots: 1)").root()), "bad-save-dump"));
    CHECK(fails_with(rondo::dump_save("junk"), "not-a-save"));
    CHECK(fails_with(rondo::LevelArchive().store("", "state"), "bad-level"));
    CHECK(
        fails_with(rondo::SlotBank::from_bytes(fixture("saves/archive.sav")), "wrong-save-format"));
}

}  // namespace compat
