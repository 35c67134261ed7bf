#pragma once

#include "engine/model/model.hpp"

namespace plotproof::model {

struct Linked {
    Model model;
    std::vector<Defect> defects;
};

} // namespace plotproof::model
