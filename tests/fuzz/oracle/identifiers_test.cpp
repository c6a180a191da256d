#include <gtest/gtest.h>

#include "oracle/oracle.h"
#include "rondo/detail/unicode.h"

namespace rondo::oracle {
namespace {

TEST(Identifiers, EveryCodePointIsClassedAsTheCrateClassesIt) {
    for (char32_t c = 0; c <= 0x10FFFF; ++c) {
        if (detail::starts_identifier(c) != (c == '_' || is_xid_start(c)) ||
            detail::continues_identifier(c) != is_xid_continue(c)) {
            FAIL() << "U+" << std::hex << std::uint32_t{c};
        }
    }
}

}  // namespace
}  // namespace rondo::oracle
