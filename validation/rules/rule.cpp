#include "validation/rules/rule.hpp"

#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/listed.hpp"

#include <algorithm>

namespace plotproof::validation {

std::string_view name_of(Severity severity) {
    static constexpr std::string_view names[] = {"off", "warning", "error"};
    return names[static_cast<int>(severity)];
}

std::string_view name_of(Group group) {
    static constexpr std::string_view names[] = {"structure", "proof", "release", "text"};
    return names[static_cast<int>(group)];
}

std::string Example::mended(std::string_view text) const {
    std::string out(text);
    if (const std::size_t at = out.find(mistake); at != std::string::npos) {
        out.replace(at, mistake.size(), correction);
    }
    return out;
}

std::span<const Rule* const> all_rules() { return rules::listed; }

const Rule* find_rule(std::string_view name) {
    const auto found = std::ranges::find(all_rules(), name, &Rule::name);
    return found != all_rules().end() ? *found : nullptr;
}

std::string no_such_rule(std::string_view name) {
    std::vector<std::string_view> names(all_rules().size());
    std::ranges::transform(all_rules(), names.begin(), &Rule::name);
    return concat("there is no rule '", name, "'", did_you_mean(name, names));
}

} // namespace plotproof::validation
