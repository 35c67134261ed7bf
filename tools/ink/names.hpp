#pragma once

#include <map>
#include <string>

namespace plotproof::ink {

/// A valid ID: camelCase gets underscores, and so does whatever an ID cannot hold.
std::string as_id(std::string_view name);

/// Hands out each name once; later takers get a number after it.
class Names {
public:
    std::string unique(const std::string& wanted, std::string_view separator = "_");

private:
    std::map<std::string, std::size_t> takers_;
};

} // namespace plotproof::ink
