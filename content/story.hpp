#pragma once

#include <plotproof/authoring.hpp>

namespace saltmere {

extern const plotproof::authoring::Story story;

} // namespace saltmere
