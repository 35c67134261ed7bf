#include "engine/play/session.hpp"
#include "engine/support/strings.hpp"

namespace plotproof {
namespace {

using model::Index;
using model::none;
using Phase = play::Position::Phase;

const model::Node* current_node(const play::Session& session) {
    const Index node = session.state.position.node;
    return node != none ? &session.model().nodes[node] : nullptr;
}

} // namespace

Stop View::stop() const {
    const model::Node* node = current_node(*session_);
    if (node == nullptr) {
        return session_->state.position.phase == Phase::ended ? Stop::ended : Stop::sandbox;
    }
    if (std::holds_alternative<model::Menu>(node->exit)) {
        return Stop::menu;
    }
    return std::holds_alternative<model::Input>(node->exit) ? Stop::input : Stop::line;
}

std::optional<IdView<Kind::node>> View::node() const {
    const model::Node* node = current_node(*session_);
    return node != nullptr ? std::optional<IdView<Kind::node>>(node->id) : std::nullopt;
}

std::optional<Speaker> View::speaker() const {
    const model::Node* node = current_node(*session_);
    if (node == nullptr || node->speaker == none) {
        return std::nullopt;
    }
    const model::Model& model = session_->model();
    return Speaker{model.characters[node->speaker].id, model.key({Kind::character, node->speaker})};
}

std::optional<KeyView> View::line() const {
    const model::Node* node = current_node(*session_);
    if (node == nullptr || !node->has_line) {
        return std::nullopt;
    }
    return session_->model().key({Kind::node, session_->state.position.node});
}

std::span<const std::string_view> View::cues() const {
    const model::Node* node = current_node(*session_);
    return node != nullptr ? std::span(node->cues.ids) : std::span<const std::string_view>();
}

CueValues View::cue_values() const {
    const model::Node* node = current_node(*session_);
    return node != nullptr ? CueValues(node->cues.values) : CueValues();
}

std::vector<Offer> View::choices() const {
    constexpr std::size_t usual_menu = 8;
    const model::Model& model = session_->model();
    const play::State& state = session_->state;
    std::vector<Offer> offers;
    offers.reserve(std::min(state.menu(model).size(), usual_menu));
    for (const Index index : state.menu(model)) {
        const model::Choice& choice = model.choices[index];
        const bool is_enabled = state.is_available(model, index);
        if (is_enabled || (!choice.shown.is_never() && state.holds(model, choice.shown))) {
            offers.push_back({choice.id, model.key({Kind::choice, index}), choice.cues.ids,
                              is_enabled, choice.cues.values,
                              choice.cooldown > 0 ? state.days_left[index] : 0});
        }
    }
    return offers;
}

std::optional<NarrativeVariableDefinition> View::input() const {
    if (stop() != Stop::input) {
        return std::nullopt;
    }
    return session_->model().variable_definition(
        std::get<model::Input>(current_node(*session_)->exit).variable);
}

std::optional<Place> View::location() const {
    const Index index = session_->state.location;
    if (index == none) {
        return std::nullopt;
    }
    return Place{session_->model().locations[index].id,
                 session_->model().key({Kind::location, index})};
}

Time View::time() const {
    const play::State& state = session_->state;
    return play::time_of(session_->model(), state.day, state.period, state.weekday);
}

std::vector<Holding> View::inventory() const {
    const model::Model& model = session_->model();
    std::vector<Holding> held;
    for (Index item = 0; item < model.items.size(); ++item) {
        if (const std::int32_t count = session_->state.items[item]; count > 0) {
            held.push_back({model.items[item].id, model.key({Kind::item, item}), count});
        }
    }
    return held;
}

std::vector<JournalEntry> View::journal() const {
    const model::Model& model = session_->model();
    std::vector<JournalEntry> entries;
    for (Index quest = 0; quest < model.quests.size(); ++quest) {
        if (const Index stage = session_->state.stages[quest]; stage != none) {
            entries.push_back({model.quests[quest].id, model.key({Kind::quest, quest}),
                               model.stages[stage].id, model.key({Kind::stage, stage}),
                               model.stages[stage].outcome});
        }
    }
    return entries;
}

std::optional<NarrativeValue> View::variable(IdView<Kind::variable> id) const {
    const Index index = session_->model().find(Kind::variable, id.str());
    return index != none ? std::optional(session_->state.value_of(session_->model(), index))
                         : std::nullopt;
}

std::optional<std::int32_t> View::count(IdView<Kind::item> id) const {
    const Index index = session_->model().find(Kind::item, id.str());
    return index != none ? std::optional(session_->state.items[index]) : std::nullopt;
}

std::optional<std::int32_t> View::constant(IdView<Kind::constant> id) const {
    const Index index = session_->model().find(Kind::constant, id.str());
    return index != none ? std::optional(session_->model().constants[index].value) : std::nullopt;
}

std::optional<std::int32_t> View::days_left(IdView<Kind::choice> id) const {
    const Index index = session_->model().find(Kind::choice, id.str());
    const std::vector<std::int32_t>& left = session_->state.days_left;
    return index != none ? std::optional(left.empty() ? 0 : left[index]) : std::nullopt;
}

NarrativeVariablesSnapshot View::variables() const {
    const model::Model& model = session_->model();
    NarrativeVariablesSnapshot snapshot;
    for (Index index = 0; index < model.variables.size(); ++index) {
        snapshot.values.emplace_hint(snapshot.values.end(),
                                     *VariableId::create(model.variables[index].id),
                                     session_->state.value_of(model, index));
    }
    return snapshot;
}

bool View::has_visited(IdView<Kind::node> id) const {
    const Index index = session_->model().find(Kind::node, id.str());
    return index != none && session_->state.visited[index];
}

bool View::has_chosen(IdView<Kind::choice> id) const {
    const Index index = session_->model().find(Kind::choice, id.str());
    return index != none && session_->state.chosen[index];
}

std::string whereabouts(const View& view) {
    if (const auto node = view.node()) {
        return concat("at node '", node->str(), "'");
    }
    return view.stop() == Stop::ended ? "over" : "in the sandbox";
}

} // namespace plotproof
