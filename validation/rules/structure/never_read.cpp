#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::never_read {
namespace {

constexpr std::string_view explanation = R"(
No condition, effect or text reads the variable, so writing it changes nothing that a player can see. Often the
scene that was to test it is missing, or tests another variable. If your game's own code reads it, give it the
option `.read_by_host = true`. A `host` variable is not reported. Nor, without a `text` folder, is a text variable.
)";

constexpr std::string_view failing = R"(
constexpr Variable hero{"hero", false};
constinit const Module scene = {.id = "scene", .variables = {hero}, .nodes = {
    {.id = "start", .effects = {set(hero, true)}, .to = end_story},
}};
)";

/// An effect that reads only to write the same variable, such as `set(n, n + 1)`, is no reader.
void note_reads(const auto& part, std::vector<bool>& is_read, model::Index written = model::none) {
    visit_references(part, [&](model::Use use, model::Index index) {
        if (use.kind == Kind::variable && index != model::none && index != written) {
            is_read[index] = true;
        }
    });
}

void note_uses(const auto& part, model::Ref holder, std::vector<bool>& is_read,
               std::vector<std::optional<model::Ref>>& writers) {
    if constexpr (std::same_as<decltype(part), const model::Effects&>) {
        for (const model::Effect& effect : part) {
            const model::Index written =
                kind_changed(effect.action) == Kind::variable ? effect.target : model::none;
            if (written != model::none && !writers[written]) {
                writers[written] = holder;
            }
            note_reads(effect.value, is_read, written);
            if (effect.inner) {
                note_reads(effect.inner->when, is_read, written);
                note_uses(effect.inner->effects, holder, is_read, writers);
            }
        }
    } else {
        note_reads(part, is_read);
    }
}

void check(const Evidence& evidence, Findings& findings) {
    // What the linker refused may be the reader.
    if (!evidence.defects.empty()) {
        return;
    }
    const model::Model& model = evidence.model;
    std::vector<bool> is_read(model.variables.size());
    std::vector<std::optional<model::Ref>> writers(model.variables.size());
    visit_logic(model, [&](model::Ref holder, const auto& definition) {
        if constexpr (requires { definition.exit; }) {
            if (const auto* input = std::get_if<model::Input>(&definition.exit);
                input != nullptr && input->variable != model::none) {
                writers[input->variable] = holder;
            }
        }
        visit_parts(definition,
                    [&](const auto& part) { note_uses(part, holder, is_read, writers); });
    });
    for (model::Index index = 0; index < model.variables.size(); ++index) {
        const model::Variable& variable = model.variables[index];
        const bool may_be_printed = evidence.text != nullptr
                                        ? evidence.text->named.contains({Kind::variable, index})
                                        : variable.type == NarrativeValueType::text;
        if (const auto writer = writers[index]; writer && !is_read[index] && !may_be_printed &&
                                                !variable.host && !variable.read_by_host) {
            findings.push_back(
                {model.subject({Kind::variable, index}),
                 concat("variable '", variable.id, "' is written, but nothing reads it"),
                 "test or print it somewhere, or remove it; if the game reads it, mark it "
                 "`read_by_host`",
                 {{model.named(*writer).place,
                   concat("'", model.named(*writer).id, "' writes it")}}});
        }
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "never-read",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "A variable is written, but nothing ever reads it.",
    .explanation = explanation,
    .example = {failing, R"(false})", R"(false, {.read_by_host = true}})"},
    .check = check,
};

} // namespace plotproof::validation::rules::never_read
