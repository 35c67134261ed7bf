#include "tools/ink/variables.hpp"

#include <algorithm>

namespace plotproof::ink {

VariableNumber Variables::declare(const std::string& key, std::string_view name,
                                  Variable::Type type) {
    const auto [found, is_new] = numbers_.try_emplace(key, table_.size());
    if (is_new) {
        const std::string id = ids_.unique(as_id(name));
        std::string constant = "v_" + id;
        std::ranges::replace(constant, '.', '_');
        table_.push_back({id, constants_.unique(constant), type});
        has_learned = has_learned || presumed_absent.contains(key);
    }
    return found->second;
}

const VariableNumber* Variables::find(const std::string& key) const {
    const auto found = numbers_.find(key);
    return found != numbers_.end() ? &found->second : nullptr;
}

} // namespace plotproof::ink
