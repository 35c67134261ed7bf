#include "validation/proof/system/track.hpp"

namespace plotproof::proof {

using Act = Edge::Act;
using Action = model::Effect::Action;
using Mode = Assignment::Mode;

SpotId Site::add_spot(Spot spot) {
    // Calls within calls can unroll into more spots than fit in memory.
    constexpr std::size_t most_spots = 3'000'000;
    if (system.spots.size() == most_spots) {
        throw Undecided();
    }
    budget.spend(10);
    spot.is_old = is_old;
    system.spots.push_back(spot);
    return static_cast<SpotId>(system.spots.size() - 1);
}

void Site::add_fault(SpotId from, FormulaId when, Act act, model::Ref subject, bool is_fallback) {
    const SpotId sink = !is_old && is_error(act, subject) ? system.error_sink : system.refusal_sink;
    system.edges.push_back({from, sink, when, act, is_fallback, subject});
}

Track& Track::mark(CellId cell) { return cell != none ? assign(site_.words.set(cell, 1)) : *this; }

Track& Track::assign(Assignment assignment) {
    Cell& cell = site_.system.cells[assignment.cell];
    if (assignment.source == none && assignment.mode == Mode::add) {
        cell.largest_step = std::max(cell.largest_step, std::abs(assignment.amount(0)));
    } else if (assignment.source == none && assignment.mode == Mode::set) {
        cell.tested = cell.tested.hull(Interval::just(assignment.offset));
    }
    edge_.assignments.push_back(assignment);
    return *this;
}

Track& Track::apply(const model::Effects& effects, model::Ref holder) {
    for (const model::Effect& effect : effects) {
        apply(effect, holder);
    }
    return *this;
}

Track& Track::detour(FormulaId when, const std::function<void(Track&)>& detour) {
    Track aside(site_, {.from = fork(), .guard = when});
    detour(aside);
    const SpotId joined = site_.add_spot({});
    aside.end_at(joined);
    end_at(joined);
    edge_ = {.from = joined};
    return *this;
}

Track& Track::refuse(FormulaId when) {
    Track(site_, {.from = fork(), .guard = when}).end_at(site_.system.refusal_sink);
    return *this;
}

void Track::end_at(SpotId to) {
    site_.budget.spend(10);
    edge_.to = to;
    site_.system.edges.push_back(std::move(edge_));
}

// Returns a spot on the track. Edges added from there now come before the track's own.
SpotId Track::fork() {
    const Spot& from = site_.system.spots[edge_.from];
    if (edge_.act != Act::pass || edge_.guard != Formulas::truth || !edge_.assignments.empty() ||
        !from.is_ordered || from.is_stop()) {
        const SpotId spot = site_.add_spot({});
        end_at(spot);
        edge_ = {.from = spot};
    }
    return edge_.from;
}

void Track::apply(const model::Effect& effect, model::Ref holder) {
    const Vocabulary& words = site_.words;
    const model::Model& model = words.model();
    const auto [source, constant] = words.number(effect.value);
    const int sign = effect.action == Action::subtract || effect.action == Action::take ? -1 : 1;
    switch (kind_changed(effect.action)) {
    case Kind::variable: {
        const CellId cell = words.cell(Kind::variable, effect.target);
        const model::Variable& variable = model.variables[effect.target];
        // A date some days from now is taken to be in range, as the day is taken not to saturate.
        const Assignment* last =
            edge_.assignments.size() >= 2 ? &edge_.assignments.end()[-2] : nullptr;
        const bool is_near_today = words.ages().contains(effect.target) &&
                                   variable.range == IntegerRange() && last != nullptr &&
                                   last->cell == cell && last->source == site_.system.day &&
                                   std::abs(constant) < IntegerRange().max / 2;
        if (effect.action == Action::set_text) {
            assign(words.set(cell, words.text_code(cell, effect.text)));
        } else {
            change({cell,
                    effect.action <= Action::set_number ? Mode::set : Mode::add,
                    {variable.range.min, variable.range.max},
                    sign * constant,
                    source,
                    sign},
                   variable.clamped || is_near_today, Act::underflow, holder);
            keep_age(effect, sign * constant);
        }
        break;
    }
    case Kind::item: {
        const model::Item& item = model.items[effect.target];
        refuse_negative(effect.value, holder);
        // Taking from a count that an old release left too high is no overflow.
        const Interval bounds =
            sign > 0 ? Interval{-Interval::far, item.limit} : Interval{0, Interval::far};
        change({words.cell(Kind::item, effect.target), Mode::add, bounds, sign * constant, source,
                sign},
               item.clamped && sign > 0, Act::missing_item, holder);
        break;
    }
    case Kind::stage:
        assign(words.set(words.cell(Kind::quest, model.stages[effect.target].quest),
                         words.code(Kind::stage, effect.target)));
        break;
    case Kind::location:
        assign(words.set(words.cell(Kind::location), words.code(Kind::location, effect.target)));
        break;
    default: pass_time(effect, holder);
    }
}

void Track::change(Assignment assignment, bool is_clamped, Act below, model::Ref holder) {
    System& system = site_.system;
    const bool is_add = assignment.mode == Mode::add;
    const Interval amounts = assignment.source != none
                                 ? system.cells[assignment.source].domain.times(assignment.sign)
                                 : Interval::just(assignment.offset);
    const Interval before = is_add ? system.cells[assignment.cell].domain : Interval::just(0);
    const Interval results{before.low + amounts.low, before.high + amounts.high};
    const std::pair<Act, Interval> faults[] = {
        {below, {-Interval::far, assignment.bounds.low - 1}},
        {Act::overflow, {assignment.bounds.high + 1, Interval::far}}};
    for (const auto& [act, outside] : faults) {
        if (is_clamped || results.meet(outside).is_empty()) {
            continue;
        }
        FormulaId when = Formulas::truth;
        if (is_add) {
            when = system.formulas.within(
                assignment.cell,
                {outside.low - assignment.offset, outside.high - assignment.offset},
                assignment.source, assignment.source != none ? assignment.sign : 1);
        } else if (assignment.source != none) {
            when = system.formulas.within(assignment.source, outside);
        }
        site_.add_fault(fork(), when, act, holder);
    }
    assign(assignment);
}

void Track::keep_age(const model::Effect& effect, Value constant) {
    const auto age = site_.words.ages().find(effect.target);
    if (age == site_.words.ages().end()) {
        return;
    }
    if (effect.action != Action::set_number) {
        assign({age->second, Mode::add, {}, -constant});
    } else if (effect.value.is_literal()) {
        Cell& day = site_.system.cells[site_.system.day];
        day.tested =
            day.tested.hull(Interval::just(constant + site_.system.cells[age->second].tested.high));
        assign({age->second, Mode::set, {}, -constant, site_.system.day});
    } else {
        assign({age->second, Mode::set, {}, 0});
    }
}

void Track::refuse_negative(model::Number amount, model::Ref holder) {
    const CellId source = site_.words.number(amount).first;
    if (source != none && site_.system.cells[source].domain.low < 0) {
        site_.add_fault(fork(), site_.system.formulas.within(source, {-Interval::far, -1}),
                        Act::negative_amount, holder);
    }
}

void Track::pass_time(const model::Effect& effect, model::Ref holder) {
    const Vocabulary& words = site_.words;
    const CellId period = words.cell(Kind::period);
    const Value periods = std::max<Value>(words.model().count(Kind::period), 1);
    const Interval cycle{0, periods - 1};
    if (effect.action == Action::advance_to) {
        turn_days({none, Mode::add, {}, periods - effect.target, period, 1, periods});
        assign(words.set(period, effect.target));
        return;
    }
    const auto [source, constant] = words.number(effect.value);
    if (source == none) {
        turn_days({none, Mode::add, {}, constant, periods > 1 ? period : none, 1, periods});
        assign({period, Mode::wrap, cycle, constant});
        return;
    }
    // The days that turn depend on two cells, so the track splits by the period.
    refuse_negative(effect.value, holder);
    const SpotId split = fork();
    const SpotId joined = site_.add_spot({});
    for (Value now = 0; now < periods; ++now) {
        Track aside(site_, {.from = split,
                            .guard = now + 1 < periods ? site_.system.formulas.equals(period, now)
                                                       : Formulas::truth});
        aside.assign({period, Mode::wrap, cycle, 0, source});
        aside.turn_days({none, Mode::add, {}, now, source, 1, periods});
        aside.end_at(joined);
    }
    edge_ = {.from = joined};
}

// The day last, as the amount may be read from the day.
void Track::turn_days(Assignment days) {
    if (const Value weekdays = site_.words.model().count(Kind::weekday); weekdays > 1) {
        Assignment week = days;
        week.cell = site_.words.cell(Kind::weekday);
        week.mode = Mode::wrap;
        week.bounds = {0, weekdays - 1};
        assign(week);
    }
    for (const auto& age : site_.words.ages()) {
        days.cell = age.second;
        assign(days);
    }
    days.cell = site_.system.day;
    assign(days);
}

} // namespace plotproof::proof
