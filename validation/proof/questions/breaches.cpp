#include "validation/proof/questions/breaches.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::proof {
namespace {

std::string problem_of(const Inquiry& inquiry, const Watch& watch, StateId before) {
    const model::Model& model = inquiry.model;
    switch (watch.sort) {
    case Watch::Sort::absent_speaker:
        return concat("can be entered while its speaker '", model.characters[watch.other].id,
                      "' is not present: `", notation(model, model.characters[watch.other].present),
                      "` does not hold");
    case Watch::Sort::unmet_expectation:
        return concat("can be entered while `",
                      notation(model, *model.nodes[watch.subject.index].expects),
                      "` does not hold");
    case Watch::Sort::identical_choices:
        return concat("can be offered beside '", model.choices[watch.other].id,
                      "', which has the same words", watch.locale.empty() ? "" : " in ",
                      watch.locale);
    case Watch::Sort::unset_placeholder:
        return concat("can print {", model.variables[watch.other].id,
                      "} while that is still empty");
    case Watch::Sort::reopened_quest: break;
    }
    const Vocabulary& words = inquiry.lowered.words.back();
    const Index quest = model.stages[watch.other].quest;
    const Value held = inquiry.searches.archive.value(before, words.variable(Kind::quest, quest));
    const Index left = *std::ranges::find(model.quests[quest].stages, held, [&](Index stage) {
        return words.code(Kind::stage, stage);
    });
    return concat("can move quest '", model.quests[quest].id, "' from its ",
                  model.stages[left].outcome == Outcome::completed ? "completed" : "failed",
                  " stage '", model.stages[left].id, "' to '", model.stages[watch.other].id, "'");
}

} // namespace

Fault::Type type_of(const Watch& watch) {
    return static_cast<Fault::Type>(static_cast<int>(Fault::Type::absent_speaker) +
                                    static_cast<int>(watch.sort));
}

bool has_watches(const Request& request) {
    const model::Model& model = request.story->model();
    return !request.wording.twins.empty() || !request.wording.prints.empty() ||
           std::ranges::any_of(model.characters,
                               [](const auto& each) { return !each.present.is_always(); }) ||
           std::ranges::any_of(model.nodes,
                               [](const auto& each) { return static_cast<bool>(each.expects); }) ||
           std::ranges::any_of(model.stages, [&](const auto& each) {
               return each.outcome != Outcome::none && !model.quests[each.quest].repeatable;
           });
}

std::optional<Witness> witness_to_next_stop(Inquiry& inquiry, StateId state,
                                            std::optional<std::size_t> turn) {
    const System& system = inquiry.system;
    Cursor& cursor = inquiry.searches.cursor;
    cursor.load(state);
    for (unsigned steps = 0;
         !system.locations[cursor.location()].is_stop() && cursor.location() != system.sink;
         ++steps) {
        if (steps > Tuning().silent_run) {
            return std::nullopt;
        }
        cursor.take({cursor.any_silent_edge(jitter(steps, 0))});
    }
    return inquiry.witness(cursor.save(), turn);
}

void report_breach(Inquiry& inquiry, StateId before, EdgeId breach) {
    const Watch& watch = (*inquiry.lowered.watches)[inquiry.system.edges[breach].arm];
    inquiry.report({type_of(watch), watch.subject, problem_of(inquiry, watch, before),
                    witness_to_next_stop(inquiry, before)});
}

} // namespace plotproof::proof
