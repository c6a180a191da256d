// What people edit: a dump packs to a save that loads, and a migration loses no value in silence.
#include <algorithm>

#include "rondo/slot_bank.h"
#include "support/by_value.h"
#include "support/saves.h"

namespace rondo {
namespace {

void require_sound_migration(const SlotLayout& from, const SlotLayout& to) {
    SlotBank bank = *SlotBank::create(from);
    for (const SlotLayout::Entry& entry : from.entries()) {
        for (std::int32_t& value : bank.values(entry.range)) {
            value = static_cast<std::int32_t>(&value - bank.values().data()) + 1;
        }
    }
    DumpOptions options = fuzz::save_limits;
    options.layout = &from;
    FUZZ_REQUIRE(fuzz::require_round_trip_or_refusal(bank.to_bytes()->view(), options));

    const auto same = migrate(bank, from, from);
    FUZZ_REQUIRE(same->warnings.empty() &&
                 same->bank.to_bytes()->view() == bank.to_bytes()->view());

    const auto values_of = [](const SlotBank& source) {
        std::vector<std::int32_t> values(source.values().begin(), source.values().end());
        std::erase(values, 0);
        std::sort(values.begin(), values.end());
        return values;
    };
    const auto moved = migrate(bank, from, to);
    const std::vector<std::int32_t> before = values_of(bank);
    const std::vector<std::int32_t> after = values_of(moved->bank);
    FUZZ_REQUIRE(std::includes(before.begin(), before.end(), after.begin(), after.end()));
    FUZZ_REQUIRE(moved->warnings.empty() == (before == after));
}

}  // namespace
}  // namespace rondo

// The input is a dump, or a list of two layouts.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const Result<Document> document = parse(fuzz::as_text(data, size));
    const Value root = document->root();
    if (const Result<Buffer> bytes = pack_save(root, fuzz::save_limits)) {
        const std::string_view refusal = dump_save(bytes->view(), fuzz::save_limits).error().code;
        FUZZ_REQUIRE(refusal == "too-large" || root.name() == "TiVariable" ||
                     fuzz::require_round_trip_or_refusal(bytes->view()));
    }
    const Result<SlotLayout> from = SlotLayout::from_ron(root[0]);
    const Result<SlotLayout> to = SlotLayout::from_ron(root[1]);
    if (from && to && std::max(from->slot_count(), to->slot_count()) <= 256) {
        require_sound_migration(*from, *to);
    }
    return 0;
}

FUZZ_BY_VALUE("")
