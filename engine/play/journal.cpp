#include "engine/play/journal.hpp"

namespace plotproof::play {

using What = Entry::What;

void undo(State& state, Journal& journal, std::size_t size) {
    for (; journal.size() > size; journal.pop_back()) {
        const Entry& entry = journal.back();
        switch (entry.what) {
        case What::entered: state.visited[entry.index] = entry.before != 0; break;
        case What::chose: state.chosen[entry.index] = entry.before != 0; break;
        case What::called: state.calls.pop_back(); break;
        case What::returned: state.calls.push_back(entry.index); break;
        case What::variable: state.variables[entry.index] = entry.before; break;
        case What::cooldown: state.days_left[entry.index] = entry.before; break;
        case What::item: state.items[entry.index] = entry.before; break;
        case What::stage: state.stages[entry.index] = static_cast<Index>(entry.before); break;
        default: break;
        }
    }
}

Event event_of(const Model& model, const State& state, const Entry& entry) {
    const Index index = entry.index;
    switch (entry.what) {
    case What::entered:
        return event::NodeEntered{model.nodes[index].id, model.nodes[index].cues.ids,
                                  model.nodes[index].cues.values};
    case What::chose:
        return event::ChoiceTaken{model.choices[index].id, model.choices[index].cues.ids,
                                  model.choices[index].cues.values};
    case What::drew:
        return event::ArmDrawn{model.nodes[index].id, static_cast<std::size_t>(entry.after)};
    case What::called: return event::Called{model.nodes[index].id};
    case What::returned: return event::Returned{model.nodes[index].id};
    case What::variable: {
        const model::Variable& variable = model.variables[index];
        return event::VariableChanged{variable.id, state.decode(variable.type, entry.before),
                                      state.decode(variable.type, entry.after)};
    }
    case What::item: return event::ItemChanged{model.items[index].id, entry.before, entry.after};
    case What::stage: {
        const model::Stage& stage = model.stages[static_cast<Index>(entry.after)];
        return event::StageReached{model.quests[index].id, stage.id, stage.outcome};
    }
    case What::moved: return event::Moved{model.locations[index].id};
    case What::time:
        return event::TimePassed{
            time_of(model, entry.after, index, static_cast<Index>(entry.before))};
    case What::sandbox: return event::SandboxEntered{};
    default: break;
    }
    return event::StoryEnded{};
}

Time time_of(const Model& model, std::int32_t day, Index period, Index weekday) {
    Time time{day, {}, {}};
    if (period != none) {
        time.period = model.periods[period].id;
    }
    if (weekday != none) {
        time.weekday = model.weekdays[weekday].id;
    }
    return time;
}

} // namespace plotproof::play
