#include <cmath>
#include <limits>

#include "kernels.h"
#include "rondo/detail/bit_cast.h"
#include "support/results.h"

namespace rondo::test {
namespace {

template <class T>
T read_as(const std::string& text) {
    const Document document = parsed(with_room("[" + text + "]"));
    const Result<T> value = document.root()[0].get<T>();
    EXPECT_OK(value) << text;
    return *value;
}

template <class T>
std::string refusal(std::string_view text) {
    return parsed(text).root().get<T>().error().message;
}

}  // namespace

TEST(Integers, HaveFourBasesSignsAndSuffixes) {
    EXPECT_EQ(read_as<int>("0x7Cu8"), 124);
    EXPECT_EQ(read_as<int>("-0b1010_0101"), -165);
    EXPECT_EQ(read_as<int>("+0o17"), 15);
    EXPECT_EQ(read_as<int>("007"), 7);
    EXPECT_EQ(read_as<int>("0x1f32"), 0x1F32);
    EXPECT_EQ(read_as<int>("b'\\xE9'"), 0xE9);
    EXPECT_EQ(read_as<unsigned>("-0u8"), 0U);
    EXPECT_EQ(parsed("0x7Cu8").root().suffix(), "u8");
    EXPECT_EQ(parsed("0x1f32").root().suffix(), "");
    EXPECT_EQ(parsed("b'u'").root().suffix(), "");
    EXPECT_EQ(parsed("inff32").root().suffix(), "f32");
}

TEST(Integers, ReachTheEdgesOf64And128Bits) {
    EXPECT_EQ(read_as<std::int64_t>("-9223372036854775808"), INT64_MIN);
    EXPECT_EQ(read_as<std::uint64_t>("18446744073709551615"), UINT64_MAX);
    EXPECT_EQ(read_as<WideInteger>("-9223372036854775809"),
              (WideInteger{0, (1ULL << 63) + 1, true}));
    EXPECT_EQ(read_as<WideInteger>("340282366920938463463374607431768211455"),
              (WideInteger{UINT64_MAX, UINT64_MAX}));
    EXPECT_EQ(read_as<WideInteger>("-170141183460469231731687303715884105728"),
              (WideInteger{1ULL << 63, 0, true}));
    EXPECT_EQ(parsed("-170141183460469231731687303715884105729").root().kind(), Kind::floating);
    EXPECT_EQ(read_as<double>("340282366920938463463374607431768211456"), 0x1p128);
}

TEST(Integers, AreCheckedAgainstTheTypeAskedFor) {
    EXPECT_EQ(refusal<std::uint8_t>("256"), "expected an integer from 0 to 255, found `256`");
    EXPECT_EQ(refusal<std::int8_t>("-129"), "expected an integer from -128 to 127, found `-129`");
    EXPECT_NE(refusal<std::uint64_t>("-1"), "");
    EXPECT_NE(refusal<std::uint64_t>("18446744073709551616"), "");
    EXPECT_NE(refusal<std::int64_t>("9223372036854775808"), "");
    EXPECT_EQ(refusal<int>("1.0"), "expected an integer, found a float, `1.0`");
}

TEST(Floats, HaveEverySpelling) {
    EXPECT_EQ(read_as<double>("1."), 1.0);
    EXPECT_EQ(read_as<double>("-.5"), -0.5);
    EXPECT_EQ(read_as<double>("1e_+5"), 1e5);
    EXPECT_EQ(read_as<double>("2_5.7_5"), 25.75);
    EXPECT_EQ(read_as<double>("0.1f32"), static_cast<double>(0.1F));
    EXPECT_EQ(read_as<double>("1e999"), std::numeric_limits<double>::infinity());
    EXPECT_EQ(read_as<float>("-1e39"), -std::numeric_limits<float>::infinity());
    EXPECT_TRUE(std::signbit(read_as<double>("-0.0")));
    EXPECT_EQ(detail::bit_cast<std::uint64_t>(read_as<double>("-NaN")), 0xFFF8000000000000);
}

TEST(Floats, KeepTheSignOfAZeroWrittenAsAnInteger) {
    EXPECT_TRUE(std::signbit(read_as<double>("-0")));
    EXPECT_TRUE(std::signbit(read_as<float>("-0")));
    EXPECT_FALSE(std::signbit(read_as<double>("0")));
    EXPECT_EQ(read_as<unsigned>("-0"), 0U);
}

TEST(Floats, RoundOnce) {
    // Each is a hair above the middle of two floats, and the nearest double is that middle.
    EXPECT_EQ(read_as<float>("1.00000005960464477539062500001"), 0x1.000002p0F);
    EXPECT_EQ(read_as<float>("7.0064923216240853546186479164496e-46"), 0x1p-149F);
    EXPECT_EQ(read_as<float>("1152921573326323713"), 0x1.000002p60F);
    EXPECT_EQ(read_as<float>("0x10000010000000000000000001"), 0x1.000002p100F);
    EXPECT_EQ(read_as<float>("3.4028235677973366e38"), std::numeric_limits<float>::max());
}

TEST(Floats, MayHaveAnyNumberOfDigits) {
    const std::string zeros(100'000, '0');
    EXPECT_EQ(read_as<double>("0." + zeros + "15e100001"), 1.5);
    EXPECT_EQ(read_as<double>("15" + zeros + "e-100001"), 1.5);
    EXPECT_EQ(read_as<double>("9007199254740993." + zeros), 9007199254740992.0);
    EXPECT_EQ(read_as<double>("9007199254740993." + zeros + "1"), 9007199254740994.0);
    EXPECT_EQ(read_as<double>("1e-99999999999999999999999"), 0.0);
    EXPECT_EQ(parsed(zeros + "7u8 ").root().text(), zeros + "7u8");
}

TEST(Strings, HaveTheirEscapesResolved) {
    EXPECT_EQ(read_as<std::string>(R"("a\"\\\n\r\t\0\'")"), std::string("a\"\\\n\r\t\0'", 8));
    EXPECT_EQ(read_as<std::string>(R"("\u{e9}\xC3\xA9\u{1F600}")"), "éé😀");
    EXPECT_EQ(read_as<std::string>("\"one \\\r\n    two\""), "one two");
    EXPECT_EQ(read_as<std::string>("\"two\r\nlines\""), "two\r\nlines");
    EXPECT_EQ(read_as<std::string>(R"(r##"say "#1" \n#"##)"), R"(say "#1" \n#)");
    EXPECT_EQ(read_as<char32_t>("'\\u{1F600}'"), U'😀');
    EXPECT_EQ(read_as<char32_t>("'''"), U'\'');
}

TEST(Strings, OfBytesNeedNotBeUtf8) {
    const Document document = parsed(R"([b"\xE9é", br#"a"b"#, b""])");
    const auto bytes = [&](std::size_t index) {
        const Bytes found = *document.root()[index].get<Bytes>();
        return std::string(found.begin(), found.end());
    };
    EXPECT_EQ(bytes(0), "\xE9\xC3\xA9");
    EXPECT_EQ(bytes(1), "a\"b");
    EXPECT_EQ(bytes(2), "");
    EXPECT_EQ(document.root()[0].get<std::string>().error().code, "wrong-kind");
}

TEST(Ranges, KeepTheirBounds) {
    const Document document = parsed("[1..2, -2.5..=b'a', 3.., ..-15, .., 1...2]");
    std::string found;
    for (const Value range : document.root()) {
        EXPECT_TRUE(range.empty());
        found.append(range.range_start().text()).append(range.range_is_inclusive() ? "=" : "~");
        found.append(range.range_end().text()).append(" ");
    }
    EXPECT_EQ(found, "1~2 -2.5=b'a' 3~ ~-15 ~ 1~.2 ");
    EXPECT_EQ(document.root()[3].text(), "..-15");
}

}  // namespace rondo::test
