// The preprocessor loop behind RONDO_STRUCT. Not API.
//
// It counts its arguments, and rescans through RONDO_DETAIL_ID, because MSVC's default preprocessor
// has no __VA_OPT__, passes __VA_ARGS__ on as one argument, and allows 127 parameters.
#pragma once

// clang-format off

#define RONDO_DETAIL_ID(...) __VA_ARGS__
#define RONDO_DETAIL_FIRST(a, ...) a
#define RONDO_DETAIL_SECOND(a, b, ...) b
#define RONDO_DETAIL_HEAD(...) RONDO_DETAIL_ID(RONDO_DETAIL_FIRST(__VA_ARGS__, ~))

// Gives f_BARE(x) for `x`, and f(x, y) for `(x, y)`.
#define RONDO_DETAIL_APPLY(f, x) \
    RONDO_DETAIL_PICK(RONDO_DETAIL_PROBE x, RONDO_DETAIL_APPLY_BARE, ~)(f, x)
#define RONDO_DETAIL_PICK(...) RONDO_DETAIL_ID(RONDO_DETAIL_SECOND(__VA_ARGS__))
#define RONDO_DETAIL_PROBE(...) ~, RONDO_DETAIL_APPLY_LIST
#define RONDO_DETAIL_APPLY_BARE(f, x) f##_BARE(x)
#define RONDO_DETAIL_APPLY_LIST(f, x) f x

// Applies f to each argument but the first. More than 1,200 end in an item that fails to compile,
// with a message that names the limit.
#define RONDO_DETAIL_FOR_TAIL(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_RUN_1(f, __VA_ARGS__))

// Each run takes 120 arguments. No macro can call itself, so each run needs names of its own.
#define RONDO_DETAIL_RUN_1(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_1, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_2(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_2, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_3(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_3, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_4(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_4, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_5(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_5, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_6(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_6, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_7(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_7, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_8(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_8, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_9(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_9, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_RUN_10(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_IF_LONG(RONDO_DETAIL_LONG_10, __VA_ARGS__)(f, __VA_ARGS__))
#define RONDO_DETAIL_LONG_1(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_2(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_2(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_3(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_3(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_4(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_4(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_5(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_5(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_6(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_6(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_7(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_7(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_8(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_8(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_9(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_9(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_FULL_RUN(f, __VA_ARGS__) RONDO_DETAIL_RUN_10(f, RONDO_DETAIL_AFTER_RUN(__VA_ARGS__)))
#define RONDO_DETAIL_LONG_10(f, ...) ::rondo::detail::too_many_items<RondoLate>(),

// Gives `more` if over 120 arguments follow the first, and otherwise RONDO_DETAIL_LAST_RUN. Of all
// that can stand in the 122nd place, only the padding is a macro that `()` expands.
#define RONDO_DETAIL_IF_LONG(more, ...) RONDO_DETAIL_PICK(RONDO_DETAIL_PAST_RUN(__VA_ARGS__, RONDO_DETAIL_PADDING) (), more, ~)
#define RONDO_DETAIL_PAST_RUN(...) RONDO_DETAIL_ID(RONDO_DETAIL_NTH(__VA_ARGS__, ~))
#define RONDO_DETAIL_PAD() ~, RONDO_DETAIL_LAST_RUN
#define RONDO_DETAIL_ELEVEN(x) x, x, x, x, x, x, x, x, x, x, x
#define RONDO_DETAIL_PADDING RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), \
    RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), \
    RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), \
    RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), \
    RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), \
    RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD), RONDO_DETAIL_ELEVEN(RONDO_DETAIL_PAD)

#define RONDO_DETAIL_FULL_RUN(f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_TAKE_RUN(f, __VA_ARGS__))
#define RONDO_DETAIL_TAKE_RUN(f, _0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, \
    _14, _15, _16, _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, \
    _33, _34, _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, \
    _52, _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, _70, \
    _71, _72, _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, _87, _88, _89, \
    _90, _91, _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, _103, _104, _105, _106, \
    _107, _108, _109, _110, _111, _112, _113, _114, _115, _116, _117, _118, _119, _120, ...) \
    RONDO_DETAIL_LAST_RUN(f, _0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, \
    _16, _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, _34, \
    _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, _53, \
    _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, _70, _71, _72, \
    _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, _87, _88, _89, _90, _91, \
    _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, _103, _104, _105, _106, _107, _108, \
    _109, _110, _111, _112, _113, _114, _115, _116, _117, _118, _119, _120)
#define RONDO_DETAIL_AFTER_RUN(...) RONDO_DETAIL_ID(RONDO_DETAIL_DROP_RUN(__VA_ARGS__))
#define RONDO_DETAIL_DROP_RUN(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, \
    _15, _16, _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, \
    _34, _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, \
    _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, _70, _71, \
    _72, _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, _87, _88, _89, _90, \
    _91, _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, _103, _104, _105, _106, _107, \
    _108, _109, _110, _111, _112, _113, _114, _115, _116, _117, _118, _119, ...) __VA_ARGS__

// Applies f to up to 120 arguments after the first: ten at a time, and then one at a time.
#define RONDO_DETAIL_LAST_RUN(f, ...) \
    RONDO_DETAIL_ID(RONDO_DETAIL_JOIN(RONDO_DETAIL_TENS_, RONDO_DETAIL_TENS(__VA_ARGS__))( \
        RONDO_DETAIL_JOIN(RONDO_DETAIL_, RONDO_DETAIL_ONES(__VA_ARGS__)), f, __VA_ARGS__, ~))
#define RONDO_DETAIL_JOIN(name, digits) RONDO_DETAIL_PASTE(name, digits)
#define RONDO_DETAIL_PASTE(name, digits) name##digits

// The number of arguments after the first: its tens, and its last digit.
#define RONDO_DETAIL_TENS(...) RONDO_DETAIL_ID(RONDO_DETAIL_NTH(__VA_ARGS__, 12, 11, 11, 11, 11, \
    11, 11, 11, 11, 11, 11, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, \
    8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 5, \
    5, 5, 5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, \
    2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ~))
#define RONDO_DETAIL_ONES(...) RONDO_DETAIL_ID(RONDO_DETAIL_NTH(__VA_ARGS__, 0, 9, 8, 7, 6, 5, 4, \
    3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, \
    2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, \
    1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, \
    0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~))
#define RONDO_DETAIL_NTH(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, \
    _16, _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, \
    _34, _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, \
    _52, _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, \
    _70, _71, _72, _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, _87, \
    _88, _89, _90, _91, _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, _103, _104, \
    _105, _106, _107, _108, _109, _110, _111, _112, _113, _114, _115, _116, _117, _118, _119, \
    _120, count, ...) count

// Each step drops one argument and applies f to the next.
#define RONDO_DETAIL_0(...)
#define RONDO_DETAIL_1(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_0(f, x, __VA_ARGS__))
#define RONDO_DETAIL_2(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_1(f, x, __VA_ARGS__))
#define RONDO_DETAIL_3(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_2(f, x, __VA_ARGS__))
#define RONDO_DETAIL_4(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_3(f, x, __VA_ARGS__))
#define RONDO_DETAIL_5(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_4(f, x, __VA_ARGS__))
#define RONDO_DETAIL_6(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_5(f, x, __VA_ARGS__))
#define RONDO_DETAIL_7(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_6(f, x, __VA_ARGS__))
#define RONDO_DETAIL_8(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_7(f, x, __VA_ARGS__))
#define RONDO_DETAIL_9(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_8(f, x, __VA_ARGS__))
#define RONDO_DETAIL_10(f, done, x, ...) RONDO_DETAIL_APPLY(f, x) RONDO_DETAIL_ID(RONDO_DETAIL_9(f, x, __VA_ARGS__))

// Each step applies f to ten arguments and drops them. The last hands the rest to `ones`.
#define RONDO_DETAIL_DROP_TEN(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, ...) __VA_ARGS__
#define RONDO_DETAIL_AFTER_TEN(...) RONDO_DETAIL_ID(RONDO_DETAIL_DROP_TEN(__VA_ARGS__))
#define RONDO_DETAIL_TENS_0(ones, f, ...) RONDO_DETAIL_ID(ones(f, __VA_ARGS__))
#define RONDO_DETAIL_TENS_1(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_0(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_2(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_1(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_3(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_2(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_4(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_3(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_5(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_4(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_6(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_5(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_7(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_6(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_8(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_7(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_9(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_8(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_10(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_9(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_11(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_10(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))
#define RONDO_DETAIL_TENS_12(ones, f, ...) RONDO_DETAIL_ID(RONDO_DETAIL_10(f, __VA_ARGS__) RONDO_DETAIL_TENS_11(ones, f, RONDO_DETAIL_AFTER_TEN(__VA_ARGS__)))

// clang-format on
