#include "engine/model/id_history.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"
#include "validation/rules/usage.hpp"

namespace plotproof::validation::rules::unused_definition {
namespace {

constexpr std::string_view explanation = R"(
The definition is left over, or what was meant to use it uses something else. If only the game's
own code uses it, say so in an allowance.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .characters = {{.id = "mira"}}, .nodes = {
    {.id = "start", .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    static constexpr Kind kinds[] = {Kind::variable, Kind::character, Kind::item, Kind::location,
                                     Kind::constant};
    const model::Model& model = evidence.model;
    std::array<std::vector<bool>, std::size(model::tabled_kinds)> named;
    for (const Kind kind : kinds) {
        named[static_cast<std::size_t>(kind)] = possibly_meant(evidence, kind);
    }
    for (model::Index index = 0; index < model.constants.size(); ++index) {
        named[static_cast<std::size_t>(Kind::constant)][index] =
            model.constants[index].is_used || evidence.text == nullptr;
    }
    visit_all_references(model, [&](model::Ref, model::Use use, model::Index index) {
        if (std::vector<bool>& marks = named[static_cast<std::size_t>(use.kind)];
            index < marks.size()) {
            marks[index] = true;
        }
    });
    for (const Kind kind : kinds) {
        std::vector<bool>& marks = named[static_cast<std::size_t>(kind)];
        for (const model::Index index : migration_targets(model, kind)) {
            marks[index] = true;
        }
        for (model::Index index = 0; index < marks.size(); ++index) {
            const bool is_in_text =
                evidence.text != nullptr && evidence.text->named.contains({kind, index});
            if (!marks[model.find(kind, model.id(kind, index))] && !is_in_text) {
                findings.push_back(
                    {model.subject({kind, index}),
                     concat("nothing names ", name_of(kind), " '", model.id(kind, index), "'"),
                     "use it or remove it"});
            }
        }
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "unused-definition",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "Nothing names a variable, constant, character, item or location.",
    .explanation = explanation,
    .example = {failing, R"("start", )", R"("start", .speaker = "mira", )"},
    .check = check,
};

} // namespace plotproof::validation::rules::unused_definition
