#include "engine/link/steps.hpp"

#include "engine/support/strings.hpp"

#include <set>

namespace plotproof::model {

void check_constants(Linked& linked, std::span<const Draft::ConstantUse> uses) {
    Model& model = linked.model;
    std::set<std::string_view> reported;
    for (const auto& [id, value, holder] : uses) {
        const Index index = model.find(Kind::constant, id);
        if (index == none && reported.insert(id).second) {
            linked.defects.push_back(
                {holder, UnknownReference{Kind::constant, std::string(id), {}}});
        } else if (index != none && model.constants[index].value != value &&
                   reported.insert(id).second) {
            linked.defects.push_back(
                {holder,
                 InvalidValue{concat("uses constant '", id, "' as ", value,
                                     ", but it is listed as ", model.constants[index].value)},
                 {{model.constants[index].place, "the listed one is defined here"}}});
        }
        if (index != none) {
            model.constants[index].is_used = true;
        }
    }
    // A placeholder could mean either.
    for (Index index = 0; index < model.constants.size(); ++index) {
        if (const Index variable = model.find(Kind::variable, model.constants[index].id);
            variable != none) {
            linked.defects.push_back(
                {model.subject({Kind::constant, index}),
                 DuplicateId{},
                 {{model.variables[variable].place, "a variable has this ID"}}});
        }
    }
}

} // namespace plotproof::model
