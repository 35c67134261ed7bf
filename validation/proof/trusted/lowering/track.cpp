#include "validation/proof/trusted/lowering/track.hpp"

#include "engine/model/references.hpp"

#include <bit>

namespace plotproof::proof {

using Act = Edge::Act;
using Action = model::Effect::Action;
using Mode = Assignment::Mode;

Loc Site::add_location(Location location) const {
    location.side = side;
    system.locations.push_back(location);
    return static_cast<Loc>(system.locations.size() - 1);
}

void Site::add_edge(Edge edge) const {
    // Calls within calls can unroll into more than fits in memory.
    constexpr std::size_t most_edges = 4'000'000;
    if (system.edges.size() == most_edges) {
        throw Undecided();
    }
    budget.spend(200 + 20 * edge.assignments.size());
    system.edges.push_back(std::move(edge));
}

Track& Track::mark(Var var) { return var != none ? assign({var, Mode::set, {1}}) : *this; }

Track& Track::assign(Assignment assignment) {
    if (assignment.when != falsity) {
        edge_.assignments.push_back(std::move(assignment));
    }
    return *this;
}

Track& Track::apply(const model::Effects& effects, model::Ref holder) {
    for (const model::Effect& effect : effects) {
        apply(effect, holder);
    }
    return *this;
}

Track& Track::apply_if(FormulaId when, const model::Effects& effects, model::Ref holder) {
    if (when == truth || effects.empty()) {
        return apply(effects, holder);
    }
    const Loc from = fork();
    const Loc joined = site_.add_location({});
    Track(site_, {.from = from, .guard = when}).apply(effects, holder).end_at({joined});
    end_at({joined});
    edge_ = {.from = joined};
    return *this;
}

Track& Track::fail_if(FormulaId when, Act act, model::Ref subject) {
    if (when != falsity) {
        site_.add_edge({.from = fork(),
                        .to = site_.system.sink,
                        .guard = when,
                        .act = act,
                        .subject = subject});
    }
    return *this;
}

Track& Track::watch(Breach breach) {
    if (breach.second != falsity) {
        const Loc from = fork();
        const Loc joined = site_.add_location({});
        site_.add_edge({.from = from,
                        .to = joined,
                        .guard = breach.second,
                        .act = Act::breach,
                        .subject = (*site_.watches)[breach.first].subject,
                        .arm = breach.first});
        end_at({joined});
        edge_ = {.from = joined};
    }
    return *this;
}

void Track::end_at(Destination to) {
    edge_.to = to.location;
    edge_.enters = to.enters;
    edge_.steps += to.enters != none ? 1 : 0;
    site_.add_edge(std::move(edge_));
}

// Returns a location on the track. Edges added from there now come before the track's own.
Loc Track::fork() {
    const Location& from = site_.system.locations[edge_.from];
    if (edge_.act != Act::pass || edge_.guard != truth || !edge_.assignments.empty() ||
        !from.is_ordered) {
        const Loc location = site_.add_location({});
        end_at({location});
        edge_ = {.from = location};
    }
    return edge_.from;
}

void Track::apply(const model::Effect& effect, model::Ref holder) {
    const Vocabulary& words = site_.words;
    const Index target = effect.target;
    switch (effect.action) {
    case Action::set_text:
        assign({words.variable(Kind::variable, target), Mode::set, {words.text_code(effect.text)}});
        break;
    case Action::give:
    case Action::take: move_items(effect, holder); break;
    case Action::set_truth: set_truth(effect); break;
    case Action::only_if:
        apply_if(words.formula(effect.inner->when), effect.inner->effects, holder);
        break;
    case Action::set_stage: set_stage(target, holder); break;
    case Action::move_to:
        assign({words.variable(Kind::location), Mode::set, {words.code(Kind::location, target)}});
        break;
    case Action::advance_time:
        fail_within(words.number(effect.value), {-Interval::far, -1}, Act::out_of_range, holder);
        advance_time(words.number(effect.value));
        break;
    case Action::advance_to: {
        const Var period = words.variable(Kind::period);
        pass_days(1, target == 0
                         ? truth
                         : site_.system.formulas.within(Term::of(period), {target, Interval::far}));
        assign({period, Mode::set, {target}});
        break;
    }
    default: change_variable(effect, holder);
    }
}

void Track::fail_within(const Term& term, Interval range, Act act, model::Ref holder) {
    if (!extent(site_.system, term).meet(range).is_empty()) {
        fail_if(site_.system.formulas.within(term, range), act, holder);
    }
}

void Track::set_truth(const model::Effect& effect) {
    const Var var = site_.words.variable(Kind::variable, effect.target);
    const FormulaId holds = site_.words.formula(effect.inner->when);
    bool reads_itself = false;
    visit_references(effect.inner->when, [&](model::Use use, Index index) {
        reads_itself = reads_itself || (use.kind == Kind::variable && index == effect.target);
    });
    if (!reads_itself) {
        assign({var, Mode::set, {0}})
            .assign({.var = var, .mode = Mode::set, .amount = {1}, .when = holds});
        return;
    }
    const Loc from = fork();
    const Loc joined = site_.add_location({});
    Track(site_, {.from = from, .guard = holds}).assign({var, Mode::set, {1}}).end_at({joined});
    assign({var, Mode::set, {0}}).end_at({joined});
    edge_ = {.from = joined};
}

void Track::set_stage(Index stage, model::Ref holder) {
    const Var var = site_.words.variable(Kind::quest, site_.words.model().stages[stage].quest);
    if (site_.watches != nullptr) {
        const bool is_as_guarded =
            std::ranges::count(edge_.assignments, var, &Assignment::var) == 0;
        watch(site_.watches->on_setting(stage, holder, is_as_guarded ? edge_.guard : truth));
    }
    assign({var, Mode::set, {site_.words.code(Kind::stage, stage)}});
}

void Track::change_variable(const model::Effect& effect, model::Ref holder) {
    const Var var = site_.words.variable(Kind::variable, effect.target);
    const model::Variable& defined = site_.words.model().variables[effect.target];
    const Interval range{defined.range.min, defined.range.max};
    const Term given = site_.words.number(effect.value);
    const Term result = effect.action <= Action::set_number
                            ? given
                            : Term::of(var).plus(given, effect.action == Action::subtract ? -1 : 1);
    // `set(n, n + 5)` is a step too, and the searches follow steps best.
    const bool is_set = effect.action <= Action::set_number && given.factor_of(var) != 1;
    const Term amount = is_set ? result : result.plus(Term::of(var), -1);
    if (!defined.clamped && range.low != INT32_MIN) {
        fail_within(result, {-Interval::far, range.low - 1}, Act::out_of_range, holder);
    }
    if (!defined.clamped && range.high != INT32_MAX) {
        fail_within(result, {range.high + 1, Interval::far}, Act::out_of_range, holder);
    }
    assign(
        {var, is_set ? Mode::set : Mode::add, amount, defined.clamped ? range : Interval::int32()});
}

void Track::move_items(const model::Effect& effect, model::Ref holder) {
    const Var var = site_.words.variable(Kind::item, effect.target);
    const model::Item& item = site_.words.model().items[effect.target];
    const bool is_given = effect.action == Action::give;
    const Term amount = site_.words.number(effect.value);
    const Term result = Term::of(var).plus(amount, is_given ? 1 : -1);
    fail_within(amount, {-Interval::far, -1}, Act::out_of_range, holder);
    if (!is_given) {
        fail_within(result, {-Interval::far, -1}, Act::missing_item, holder);
    } else if (!item.clamped) {
        fail_within(result, {Value{item.limit} + 1, Interval::far}, Act::out_of_range, holder);
    }
    // Taking from a count that an old release left too high is no overflow.
    assign({var, Mode::add, Term().plus(amount, is_given ? 1 : -1),
            is_given && item.clamped ? Interval{INT32_MIN, item.limit} : Interval::int32()});
}

void Track::advance_time(const Term& periods) {
    const model::Model& model = site_.words.model();
    if (periods.is_constant()) {
        pass_periods(std::max<Value>(periods.constant, 0), truth);
        return;
    }
    if (model.periods.size() <= 1 && model.weekdays.size() <= 1) {
        add_days(periods, truth);
        return;
    }
    // Terms cannot divide, so the periods pass in powers of two.
    const Var left = site_.periods_left;
    const Value most = std::max<Value>(extent(site_.system, periods).high, 0);
    if (most > INT32_MAX) {
        pass_many_periods(periods, most);
        return;
    }
    Interval& domain = site_.system.variables[left].domain;
    domain = domain.hull({0, most});
    assign({left, Mode::set, periods});
    for (auto count = static_cast<Value>(std::bit_floor(static_cast<std::uint64_t>(most)));
         count > 0; count /= 2) {
        const FormulaId when = site_.system.formulas.within(Term::of(left), {count, Interval::far});
        pass_periods(count, when);
        assign({.var = left, .mode = Mode::add, .amount = {-count}, .when = when});
    }
}

// Too many for one variable. Their number is first split, as passing any of them may change it.
void Track::pass_many_periods(const Term& periods, Value most) {
    std::vector<std::pair<Var, Value>> digits;
    Term rest = periods;
    for (auto count = static_cast<Value>(std::bit_floor(static_cast<std::uint64_t>(most)));
         count > 0; count /= 2) {
        const auto digit = static_cast<Var>(site_.system.variables.size());
        site_.system.variables.push_back(
            {"a digit of the periods to pass", Variable::Sort::symbol, {0, 1}, 0});
        assign({.var = digit,
                .mode = Mode::set,
                .amount = {1},
                .when = site_.system.formulas.within(rest, {count, Interval::far})});
        rest = rest.plus(Term::of(digit), -count);
        digits.emplace_back(digit, count);
    }
    for (const auto& [digit, count] : digits) {
        pass_periods(count, site_.system.formulas.equals(digit, 1));
        assign({digit, Mode::set, {0}});
    }
}

void Track::pass_periods(Value count, FormulaId when) {
    Formulas& formulas = site_.system.formulas;
    const Var period = site_.words.variable(Kind::period);
    const Value periods = std::max<Value>(site_.words.model().count(Kind::period), 1);
    pass_days(count / periods, when);
    if (const Value rest = count % periods; rest > 0) {
        pass_days(1, formulas.all({when, formulas.within(Term::of(period),
                                                         {periods - rest, Interval::far})}));
        assign({period, Mode::wrap, {rest}, {0, periods - 1}, when});
    }
}

void Track::pass_days(Value count, FormulaId when) {
    const Value weekdays = std::max<Value>(site_.words.model().count(Kind::weekday), 1);
    if (count % weekdays > 0) {
        assign({site_.words.variable(Kind::weekday),
                Mode::wrap,
                {count % weekdays},
                {0, weekdays - 1},
                when});
    }
    if (count > 0) {
        add_days({count}, when);
    }
}

// The count may read the day, so that comes last.
void Track::add_days(const Term& count, FormulaId when) {
    for (const auto& [choice, var] : site_.words.cooldowns()) {
        assign({var, Mode::add, Term().plus(count, -1), {0, INT32_MAX}, when});
    }
    assign({.var = site_.system.day, .mode = Mode::add, .amount = count, .when = when});
}

} // namespace plotproof::proof
