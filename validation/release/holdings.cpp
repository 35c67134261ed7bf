#include "validation/release/holdings.hpp"

#include "engine/model/node_graph.hpp"
#include "engine/model/references.hpp"
#include "engine/save/upgrade.hpp"

namespace plotproof::validation {
namespace {

using model::Index;
using model::none;

class Survey {
public:
    explicit Survey(const model::Model& model)
        : model_(model), graph_(model), roots_(graph_.entrances()) {
        for (const Kind kind : model::tabled_kinds) {
            found_.of(kind).resize(model.count(kind));
        }
        // Saves of releases that are not at hand come in where migrations redirect them.
        for (const Index target : migration_targets(model, Kind::node, true)) {
            roots_.push_back(target);
        }
        found_.stops.resize(model.nodes.size());
        found_.callers.resize(model.nodes.size());
        found_.changed_variables.resize(model.variables.size());
        found_.changed_items.resize(model.items.size());
    }

    void carry(const HeldRelease& earlier) {
        const model::Model& old = *earlier.model;
        const save::Upgrade upgrade(model_, old.ids(Kind::migration));
        for (Index node = 0; node < old.nodes.size(); ++node) {
            if (earlier.holdings.stops[node] || earlier.holdings.callers[node]) {
                carry_position(upgrade.land(Kind::node, old.nodes[node].id),
                               earlier.holdings.callers[node]);
            }
        }
        for (const Kind kind : {Kind::node, Kind::choice, Kind::location, Kind::stage, Kind::period,
                                Kind::weekday, Kind::variable, Kind::item}) {
            for (Index index = 0; index < old.count(kind); ++index) {
                if (kind == Kind::variable || kind == Kind::item ||
                    earlier.holdings.of(kind)[index]) {
                    const save::Landing landing = upgrade.land(kind, old.id(kind, index));
                    hold(kind, landing.is_found() ? landing.index : none);
                }
            }
        }
    }

    Holdings finish() {
        const std::vector<bool> entered = graph_.whole().reachable_from(roots_);
        find_positions(entered);
        for (Index choice = 0; choice < model_.choices.size(); ++choice) {
            const Index node = model_.choices[choice].node;
            hold(Kind::choice, node == none || entered[node] ? choice : none);
        }
        hold(Kind::location, model_.start_location);
        bool does_time_pass = false;
        visit_logic(model_, [&](model::Ref ref, const auto& definition) {
            if (ref.kind == Kind::migration || found_.of(ref.kind)[ref.index]) {
                visit_parts(definition,
                            [&](const auto& part) { does_time_pass |= note_effects(part); });
            }
        });
        for (const Kind kind : {Kind::period, Kind::weekday}) {
            for (Index index = 0; index < model_.count(kind) && (index == 0 || does_time_pass);
                 ++index) {
                hold(kind, index);
            }
        }
        for (Index variable = 0; variable < model_.variables.size(); ++variable) {
            hold(Kind::variable, model_.variables[variable].host ? variable : none);
        }
        return std::move(found_);
    }

private:
    void carry_position(save::Landing landing, bool is_caller) {
        if (landing.index == none) {
            return;
        }
        roots_.push_back(landing.index);
        const auto* call = std::get_if<model::Call>(&model_.nodes[landing.index].exit);
        if (is_caller && call != nullptr) {
            found_.callers[landing.index] = true;
            roots_.push_back(call->to.node != none ? call->to.node : landing.index);
        }
    }

    void find_positions(const std::vector<bool>& entered) {
        std::vector<Index> stops;
        std::vector<Index> calls;
        for (Index index = 0; index < model_.nodes.size(); ++index) {
            const model::Node& node = model_.nodes[index];
            if (!entered[index]) {
                continue;
            }
            hold(Kind::node, index);
            if (node.is_stop()) {
                found_.stops[index] = true;
                stops.push_back(index);
            }
            if (std::holds_alternative<model::Call>(node.exit)) {
                calls.push_back(index);
            } else if (const auto* input = std::get_if<model::Input>(&node.exit)) {
                hold(Kind::variable, input->variable);
            }
        }
        if (calls.empty()) {
            return;
        }
        // A caller is saved only if play can stop inside the call.
        const std::vector<bool> leads_to_stop = graph_.whole().reversed().reachable_from(stops);
        for (const Index caller : calls) {
            if (leads_to_stop[std::get<model::Call>(model_.nodes[caller].exit).callee]) {
                found_.callers[caller] = true;
            }
        }
    }

    /// Returns whether time passes.
    bool note_effects(const model::Effects& effects) {
        bool does_time_pass = false;
        for_each_effect(effects, [&](const model::Effect& effect) {
            does_time_pass = does_time_pass || kind_changed(effect.action) == Kind::period;
            hold(kind_changed(effect.action), effect.target);
        });
        return does_time_pass;
    }
    bool note_effects(const auto& /*condition or target*/) { return false; }

    void hold(Kind kind, Index index) {
        if (index == none) {
            return;
        }
        if (kind == Kind::variable || kind == Kind::item) {
            (kind == Kind::item ? found_.changed_items : found_.changed_variables)[index] = true;
            return;
        }
        found_.of(kind)[index] = true;
        if (kind == Kind::stage) {
            hold(Kind::quest, model_.stages[index].quest);
        }
    }

    const model::Model& model_;
    model::NodeGraph graph_;
    std::vector<Index> roots_;
    Holdings found_;
};

} // namespace

Holdings holdings_of(const model::Model& model, std::span<const HeldRelease> earlier) {
    Survey survey(model);
    for (const HeldRelease& release : earlier) {
        survey.carry(release);
    }
    return survey.finish();
}

} // namespace plotproof::validation
