#include "validation/proof/trusted/lowering/watches.hpp"

namespace plotproof::proof {
namespace {

/// The ranges that a formula demands of single variables.
std::map<Var, Interval> demands_of(const System& system, FormulaId id) {
    std::map<Var, Interval> demands;
    const Formula& whole = system.formulas[id];
    for (const FormulaId part :
         whole.is_comparison() || is_negated(id) ? std::vector{id} : whole.operands) {
        if (const Formula& test = system.formulas[part]; test.only != none && !is_negated(part)) {
            demands[test.only] = demands[test.only].meet(test.range);
        }
    }
    return demands;
}

bool exclude_each_other(const std::map<Var, Interval>& one, const std::map<Var, Interval>& other) {
    return std::ranges::any_of(one, [&](const auto& demand) {
        const auto rival = other.find(demand.first);
        return rival != other.end() && rival->second.meet(demand.second).is_empty();
    });
}

} // namespace

void Watches::add_words(const Wording& wording) {
    for (const Wording::Twins& twins : wording.twins) {
        add_twins(twins);
    }
    for (const Wording::Print print : wording.prints) {
        add_print(print);
    }
}

Index Watches::number_of(const Watch& watch) {
    const auto [entry, is_new] = numbers_.try_emplace(watch, static_cast<Index>(watches_.size()));
    if (is_new) {
        watches_.push_back(watch);
    }
    return entry->second;
}

FormulaId Watches::is_visible(Index choice) const {
    return system_.formulas.any(
        {words_.availability(choice), words_.formula(model_.choices[choice].shown)});
}

void Watches::add_twins(const Wording::Twins& twins) {
    std::vector<std::pair<FormulaId, std::map<Var, Interval>>> earlier;
    for (const Index choice : twins.choices) {
        const FormulaId visible = is_visible(choice);
        std::map<Var, Interval> demands = demands_of(system_, visible);
        budget_.spend(5 * earlier.size());
        for (std::size_t index = 0; index < earlier.size(); ++index) {
            const Index other = twins.choices[index];
            if (!exclude_each_other(demands, earlier[index].second) &&
                pairs_.emplace(choice, other).second) {
                budget_.spend(200);
                at_stops_[model_.choices[choice].node].emplace_back(
                    number_of({Watch::Sort::identical_choices,
                               {Kind::choice, choice},
                               other,
                               twins.locale}),
                    system_.formulas.all({earlier[index].first, visible}));
            }
            // Any other pair would say nothing more of this choice.
            if (earlier[index].first == truth) {
                break;
            }
        }
        earlier.emplace_back(visible, std::move(demands));
    }
}

void Watches::add_print(Wording::Print print) {
    const auto [kind, index] = print.definition;
    const Var var = words_.variable(Kind::variable, print.variable);
    const auto [flag, is_new] =
        input_flags_.try_emplace(var, static_cast<Var>(system_.variables.size()));
    if (is_new) {
        system_.variables.push_back(
            {"the input of " + system_.variables[var].name, Variable::Sort::symbol, {0, 1}, 0});
    }
    Formulas& formulas = system_.formulas;
    at_stops_[kind == Kind::node ? index : model_.choices[index].node].emplace_back(
        number_of({Watch::Sort::unset_placeholder, print.definition, print.variable}),
        formulas.all({formulas.equals(var, words_.text_code("")), formulas.equals(flag->second, 0),
                      kind == Kind::node ? truth : is_visible(index)}));
}

std::vector<Breach> Watches::on_entering(Index node) {
    const model::Node& entered = model_.nodes[node];
    std::vector<Breach> breaches;
    if (entered.speaker != none && !model_.characters[entered.speaker].present.is_always()) {
        breaches.emplace_back(
            number_of({Watch::Sort::absent_speaker, {Kind::node, node}, entered.speaker}),
            negation(words_.formula(model_.characters[entered.speaker].present)));
    }
    if (entered.expects) {
        breaches.emplace_back(number_of({Watch::Sort::unmet_expectation, {Kind::node, node}}),
                              negation(words_.formula(*entered.expects)));
    }
    return breaches;
}

Breach Watches::on_setting(Index stage, model::Ref holder, FormulaId known) {
    const Index quest = model_.stages[stage].quest;
    const Var var = words_.variable(Kind::quest, quest);
    const Interval possible = demands_of(system_, known)[var];
    std::vector<FormulaId> left;
    for (const Index other : model_.quests[quest].stages) {
        const Value code = words_.code(Kind::stage, other);
        if (other != stage && model_.stages[other].outcome != Outcome::none &&
            possible.contains(code)) {
            left.push_back(system_.formulas.equals(var, code));
        }
    }
    if (left.empty() || model_.quests[quest].repeatable || holder.kind == Kind::migration) {
        return {none, falsity};
    }
    return {number_of({Watch::Sort::reopened_quest, holder, stage}), system_.formulas.any(left)};
}

std::vector<Breach> Watches::at_stop(Index node) {
    const auto found = at_stops_.find(node);
    return found != at_stops_.end() ? found->second : std::vector<Breach>();
}

void Watches::note_inputs() {
    for (Edge& edge : system_.edges) {
        if (const auto flag = edge.takes_value() ? input_flags_.find(edge.assignments.front().var)
                                                 : input_flags_.end();
            flag != input_flags_.end()) {
            edge.assignments.push_back({flag->second, Assignment::Mode::set, {1}});
        }
    }
}

} // namespace plotproof::proof
