#pragma once

#include <cstdint>
#include <string_view>

namespace plotproof::adapters {

/// Takes a tree of plain values, and builds it in a host's own types.
class Sink {
public:
    virtual ~Sink() = default;

    virtual void null() = 0;
    virtual void boolean(bool value) = 0;
    virtual void integer(std::int64_t value) = 0;
    virtual void text(std::string_view value) = 0;
    /// A text that lasts as long as the program, at the same address, and needs no escaping.
    virtual void id(std::string_view value) { text(value); }
    virtual void begin_list(std::size_t size) = 0;
    virtual void begin_record() = 0;
    /// Comes before each member of a record. It lasts as an `id` does.
    virtual void key(std::string_view name) = 0;
    virtual void end() = 0;
};

} // namespace plotproof::adapters
