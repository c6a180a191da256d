// The events that crate/src/events.rs logs, from a Document.

#include <bit>

#include "oracle/oracle.h"
#include "support/nesting.h"

namespace rondo::oracle {
namespace {

class EventLog {
public:
    explicit EventLog(Extensions extensions) {
        for (const bool on :
             {extensions.implicit_some, extensions.unwrap_newtypes,
              extensions.unwrap_variant_newtypes, extensions.explicit_struct_names}) {
            log_ += static_cast<char>(on);
        }
    }

    void enter(const Value& value) {
        if (!value.field_name().empty()) sized('s', value.field_name());
        if (value.kind() == Kind::some || fuzz::is_unwrapped_some(value)) log_ += 'S';
        if (const std::string_view pair = brackets(value); !pair.empty()) {
            log_ += pair[0];
        } else if (value.kind() == Kind::range) {
            range(value);
        } else if (value.kind() != Kind::some) {
            scalar(value);
        }
    }

    void leave(const Value& value) {
        if (const std::string_view pair = brackets(value); !pair.empty()) log_ += pair[1];
    }

    std::string take() { return std::move(log_); }

private:
    // The crate takes `()` for a unit, and `( )` for a tuple without items.
    static std::string_view brackets(const Value& value) {
        switch (value.kind()) {
            case Kind::unit:
                return value.text() == "()" ? "" : "[]";
            case Kind::tuple:
                return value.empty() && fuzz::is_unwrapped_some(value) ? "" : "[]";
            case Kind::list:
                return "[]";
            case Kind::structure:
            case Kind::map:
                return "{}";
            default:
                return "";
        }
    }

    void word(std::uint64_t bits) {
        for (int shift = 0; shift < 64; shift += 8) log_ += static_cast<char>(bits >> shift);
    }

    void event(char letter, std::uint64_t bits) {
        log_ += letter;
        word(bits);
    }

    void sized(char letter, std::string_view content) {
        event(letter, content.size());
        log_ += content;
    }

    void scalar(const Value& value) {
        switch (value.kind()) {
            case Kind::boolean:
                log_ += value.get_or(false) ? 't' : 'f';
                return;
            case Kind::integer: {
                const WideInteger integer = value.get_or(WideInteger{});
                event(integer.negative ? '-' : '+', integer.low);
                return word(integer.high);
            }
            case Kind::floating:
                return event('d', std::bit_cast<std::uint64_t>(value.get_or(0.0)));
            case Kind::character:
                return event('c', value.get_or(U'\0'));
            case Kind::string:
                return sized('s', value.get_or(""));
            case Kind::bytes: {
                const Bytes bytes = value.get_or(Bytes{});
                return sized('b', {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
            }
            case Kind::none:
                log_ += 'n';
                return;
            default:
                log_ += 'u';
        }
    }

    void bound(std::string_view name, const Value& number) {
        if (!number) return;
        sized('s', name);
        scalar(number);
    }

    void range(const Value& value) {
        if (!value.range_start() && !value.range_end()) return scalar(value);
        log_ += '{';
        bound("start", value.range_start());
        bound("end", value.range_end());
        log_ += '}';
    }

    std::string log_;
};

}  // namespace

std::string events_of(const Document& document) {
    EventLog log(document.extensions());
    fuzz::visit_values(
        document, [&](const Value& value) { log.enter(value); },
        [&](const Value& value) { log.leave(value); });
    return log.take();
}

}  // namespace rondo::oracle
