#include "engine/model/references.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"
#include "validation/rules/usage.hpp"

namespace plotproof::validation::rules::never_written {
namespace {

constexpr std::string_view explanation = R"(
No effect or `input` writes the variable and it is not a `host` variable, so it keeps its default
for ever. Often a second variable with almost the same name is written instead.
)";

constexpr std::string_view failing = R"(
constexpr Variable offered{"job.offered", false};
constexpr Variable offererd{"job.offererd", false};
constinit const Module scene = {.id = "scene", .variables = {offered, offererd}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.ask", .when = !offered, .effects = {set(offered, true)}, .to = "start"},
        {.id = "start.accept", .when = offererd, .to = end_story},
        {.id = "start.bye", .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    const model::Model& model = evidence.model;
    std::vector<bool> written = possibly_meant(evidence, Kind::variable);
    std::vector<std::optional<model::Ref>> reader(model.variables.size());
    visit_all_references(model, [&](model::Ref holder, model::Use use, model::Index variable) {
        if (use.kind == Kind::variable && variable != model::none) {
            if (use.access == model::Use::Access::writes) {
                written[variable] = true;
            } else if (!reader[variable]) {
                reader[variable] = holder;
            }
        }
    });
    std::vector<std::string_view> written_ids;
    std::vector<std::pair<model::Index, model::Ref>> constant;
    for (model::Index index = 0; index < model.variables.size(); ++index) {
        if (written[index] || model.variables[index].host) {
            written_ids.push_back(model.variables[index].id);
        } else if (const auto holder = reader[index]) {
            constant.emplace_back(index, *holder);
        }
    }
    if (constant.empty()) {
        return;
    }
    const Speller speller(written_ids, constant.size());
    for (const auto& [index, holder] : constant) {
        const std::string_view id = model.variables[index].id;
        const auto alike = speller.nearest(id);
        findings.push_back(
            {model.subject({Kind::variable, index}),
             concat("variable '", id, "' is read, but nothing writes it"),
             concat("write it in an effect, or mark it `host` if the game does",
                    alike.empty()
                        ? ""
                        : concat("; or did you mean '", written_ids[alike.front()], "'?")),
             {{model.named(holder).place, concat("'", model.named(holder).id, "' reads it")}}});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "never-written",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "A variable is read, but nothing ever changes it.",
    .explanation = explanation,
    .example = {failing, "set(offered, true)", "set(offered, true), set(offererd, true)"},
    .check = check,
};

} // namespace plotproof::validation::rules::never_written
