#pragma once

#include <plotproof/authoring.hpp>

#include <vector>

namespace plotproof::tests {

struct RuleExample {
    const char* rule;
    const authoring::Story* failing;
    const authoring::Story* passing;
    const authoring::Story* released;
};

/// Generated from the rules by write_rule_examples.cpp.
std::vector<RuleExample> rule_examples();

} // namespace plotproof::tests
