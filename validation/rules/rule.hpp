#pragma once

#include "validation/common/finding.hpp"
#include "validation/rules/evidence.hpp"

namespace plotproof::validation {

using Findings = std::vector<Finding>;

enum class Group : unsigned char { structure, proof, release, text };

std::string_view name_of(Group group);

/// Content that breaks a rule. The tests compile and check it, as it is and mended.
struct Example {
    /// Defines the module `scene`. Unless it defines `story` too, play starts at node "start".
    std::string_view failing;
    /// The mend replaces the first `mistake` with `correction`.
    std::string_view mistake;
    std::string_view correction;
    /// For a release rule: the content of a recorded release.
    std::string_view released = {};
    /// Lines of plotproof.ini. The mend applies to them too.
    std::string_view settings = {};
    /// For a text rule: en.po, and de.po. The mend applies to them too.
    std::string_view source_text = {};
    std::string_view translation = {};
    /// The file ending.txt. The mend applies to it too.
    std::string_view walkthrough = {};

    /// `text` with the mend applied.
    std::string mended(std::string_view text) const;
};

struct Rule {
    std::string_view name;
    Group group;
    Severity severity;
    /// The engine refuses such content, so no setting or allowance can soften the rule.
    bool is_fixed = false;
    std::string_view summary;
    /// Markdown.
    std::string_view explanation;
    Example example;
    void (*check)(const Evidence& evidence, Findings& findings);
};

/// In the order of the reference.
std::span<const Rule* const> all_rules();
const Rule* find_rule(std::string_view name);
/// "there is no rule 'NAME'", with the nearest spelling.
std::string no_such_rule(std::string_view name);

} // namespace plotproof::validation
