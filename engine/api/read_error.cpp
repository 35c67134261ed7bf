#include <plotproof/read_error.hpp>

#include "engine/support/strings.hpp"

namespace plotproof {

std::string describe(const ReadError& error) {
    std::string place = error.file;
    if (error.line != 0) {
        append(place, place.empty() ? "line " : ":", error.line);
    }
    return place.empty() ? error.message : concat(place, ": ", error.message);
}

} // namespace plotproof
