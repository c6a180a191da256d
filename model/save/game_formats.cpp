// To support another game, give it a folder beside mexp/ and a row here.
#include "game_format.h"
#include "mexp/text/dump.h"
#include "rondo/mexp/tools.h"

namespace rondo::detail {

std::span<const GameFormat> game_formats() noexcept {
    static const GameFormat formats[] = {
        {"a .8xv file", mexp::detail::dump_name, mexp::is_8xv, mexp::inspect, mexp::dump,
         mexp::pack},
    };
    return formats;
}

}  // namespace rondo::detail
