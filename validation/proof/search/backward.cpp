#include "validation/proof/search/backward.hpp"

#include <queue>
#include <unordered_set>

namespace plotproof::proof {
namespace {

using Role = Location::Role;

/// The closure of a target under one precision.
class Abstraction {
public:
    /// The set as it was after one addition. The edge is none for a seed.
    struct Growth {
        Set set;
        std::size_t time;
        EdgeId edge;
    };

    Abstraction(const Context& context, const Archive& archive, const Player& player,
                const BackwardQuery& query)
        : diagrams(context), context_(context), system_(context.system),
          topology_(context.topology), archive_(archive), player_(player), query_(query),
          preimage_(context, diagrams, query.game, &query.precision) {}

    /// Returns a state that falls into the set, or none once the set is closed.
    StateId close() {
        if (query_.source != none) {
            follow(topology_.region_of[archive_[query_.source].location]);
        }
        plant();
        for (settle(); hit_ == none; settle()) {
            if (!doubtful_.empty()) {
                is_lenient_ = true;
                std::ranges::for_each(std::exchange(doubtful_, {}),
                                      [this](EdgeId id) { pull(id); });
                is_lenient_ = false;
                patience_ = time_ + time_ / 4 + context_.tuning.plan_width;
            } else if (!grown_arrivals_.empty()) {
                chain(grown_arrivals_.extract(--grown_arrivals_.end()).value());
            } else if (follows_all_ || sides_nest()) {
                break;
            } else {
                follow_all();
            }
        }
        return hit_;
    }

    Set at(Loc location) const {
        const auto found = entries_.find(location);
        return found != entries_.end() && !found->second.history.empty()
                   ? found->second.history.back().set
                   : nothing;
    }

    /// The first addition that holds the state, if it was made before that time.
    const Growth* earliest(Loc location, const auto& read, std::size_t before) const {
        const auto found = entries_.find(location);
        if (found == entries_.end()) {
            return nullptr;
        }
        const std::vector<Growth>& history = found->second.history;
        const auto first = std::ranges::partition_point(
            history, [&](const Growth& each) { return !diagrams.contains(each.set, read); });
        context_.budget.spend(40);
        return first != history.end() && first->time < before ? &*first : nullptr;
    }

    Closure certificate() {
        Closure closure{.visible = {query_.precision.begin(), query_.precision.end()}};
        std::unordered_map<Set, Index> numbers;
        const std::vector<Set> usual = usual_sets();
        std::map<Loc, Set> listed;
        for (const auto& entry : entries_) {
            listed[entry.first] = at(entry.first);
        }
        const bool has_usual = std::ranges::any_of(usual, [](Set set) { return set != nothing; });
        for (const Index region : has_usual ? followed_ : std::vector<Index>()) {
            for (const Loc location : topology_.regions[region].locations) {
                listed.emplace(location, nothing);
            }
        }
        listed.emplace(system_.sink, nothing);
        for (std::size_t side = 0; side < usual.size(); ++side) {
            const Side& each = system_.sides[side];
            listed.emplace(each.arrival, nothing);
            listed.emplace(each.ended, nothing);
            listed[each.sandbox] =
                diagrams.join(at(each.sandbox), follows_all_ ? at(each.arrival) : usual[side]);
        }
        context_.budget.spend(30 * listed.size());
        for (const auto& [location, set] : listed) {
            closure.listed.emplace_back(location, diagrams.write(set, closure.diagram, numbers));
        }
        for (const Set set : usual) {
            closure.elsewhere.push_back(diagrams.write(set, closure.diagram, numbers));
        }
        return closure;
    }

    Diagrams diagrams;

private:
    struct Entry {
        std::vector<Growth> history;
        bool is_queued = false;
    };

    bool has_help() const { return query_.source == none; }

    void plant() {
        const Target& target = query_.target;
        const std::vector<Set> sets =
            diagrams.read(target.diagram, [&](Var var) { return query_.precision.contains(var); });
        at_stops_ = preimage_.where(target.at_stops, Modality::may);
        for (const auto& [location, set, edge] : target.seeds) {
            follow(topology_.region_of[location]);
            if (location == system_.sink || system_.locations[location].role == Role::ended) {
                for (const EdgeId id : system_.incoming.successors(location)) {
                    follow(topology_.region_of[system_.edges[id].from]);
                }
            }
            add(location,
                edge != none ? diagrams.meet(sets[set], preimage_.enabled(edge)) : sets[set], none);
        }
        if (at_stops_ != nothing) {
            add(system_.today().sandbox, at_stops_, none);
            add(system_.today().ended, at_stops_, none);
            for (const Index region : followed_) {
                plant_at_stops(region);
            }
            has_help() && system_.sides.size() > 1 ? follow_all() : follow_writers();
        }
    }

    void plant_at_stops(Index region) {
        for (const Loc location : at_stops_ != nothing
                                      ? std::span(topology_.regions[region].locations)
                                      : std::span<const Loc>()) {
            if (system_.locations[location].is_stop() && system_.is_today(location)) {
                add(location, at_stops_, none);
            }
        }
    }

    void follow(Index region) {
        if (region == none || !is_followed_.insert(region).second) {
            return;
        }
        followed_.push_back(region);
        context_.budget.spend(30);
        std::ranges::for_each(topology_.regions[region].returns,
                              [this](EdgeId id) { enter_by(id); });
        if (at(system_.sink) != nothing ||
            std::ranges::any_of(system_.sides,
                                [this](const Side& side) { return at(side.ended) != nothing; })) {
            std::ranges::for_each(topology_.regions[region].ends, [this](EdgeId id) { pull(id); });
        }
        plant_at_stops(region);
    }

    void enter_by(EdgeId id) {
        const Loc to = system_.edges[id].to;
        if (system_.locations[to].role != Role::arrival) {
            pull(id);
            return;
        }
        entrances_[to].push_back(id);
        if (at(to) != nothing) {
            grown_arrivals_.insert(to);
        }
    }

    /// Once the set comes to a sandbox, each conversation that can change it matters.
    void follow_writers() {
        if (std::exchange(follows_writers_, true)) {
            return;
        }
        follow(topology_.region_of[system_.start]);
        std::set<EdgeId> direct;
        const auto consider = [&](EdgeId id) {
            const Edge& edge = system_.edges[id];
            const Index region =
                std::min(topology_.region_of[edge.from], topology_.region_of[edge.to]);
            if (region == none) {
                direct.insert(id);
            } else if (is_live(id)) {
                follow(region);
            }
        };
        for (const auto& entry : query_.precision) {
            std::ranges::for_each(system_.writers.successors(entry.first), consider);
            context_.budget.spend(4 * system_.writers.successors(entry.first).size());
        }
        for (const Side& side : system_.sides) {
            // What an automatic interaction shows at its stops cannot be seen from the sandbox.
            if (at_stops_ != nothing || system_.sides.size() > 1) {
                std::ranges::for_each(system_.locations[side.arrival].edges(), consider);
            }
            std::ranges::for_each(system_.locations[side.ended].edges(), consider);
            const auto edges = system_.locations[side.sandbox].edges();
            for (const EdgeId id : edges | std::views::reverse) {
                if (!system_.edges[id].is_outside_help()) {
                    break;
                }
                if (system_.edges[id].act == Edge::Act::update) {
                    consider(id);
                }
            }
        }
        for (const EdgeId id : direct) {
            if (system_.locations[system_.edges[id].to].role == Role::arrival) {
                enter_by(id);
            }
        }
    }

    void follow_all() {
        follows_all_ = true;
        follow_writers();
        for (Index region = 0; region < topology_.regions.size(); ++region) {
            follow(topology_.regions[region].locations.empty() ? none : region);
        }
    }

    /// For each side, the set in the conversations that are not followed.
    std::vector<Set> usual_sets() {
        std::vector<Set> usual(system_.sides.size(), at_stops_);
        for (std::size_t side = usual.size(); side-- > 0 && !follows_all_;) {
            const Set later = side + 1 == usual.size() ? at_stops_
                              : has_help()             ? usual[side + 1]
                                                       : nothing;
            usual[side] = diagrams.join(at(system_.sides[side].arrival), later);
        }
        return usual;
    }

    /// Whether updating within a conversation that is not followed is like updating in the sandbox.
    bool sides_nest() {
        const std::vector<Set> usual = usual_sets();
        for (std::size_t side = 0; has_help() && side + 1 < usual.size(); ++side) {
            if (diagrams.minus(usual[side + 1], at(system_.sides[side].sandbox)) != nothing) {
                return false;
            }
        }
        return true;
    }

    bool is_live(EdgeId id) const {
        return !context_.is_dead(id, query_.game) &&
               (has_help() || !system_.edges[id].is_outside_help());
    }

    /// Spreads all growth, except that of arrivals.
    void settle() {
        while (hit_ == none && !queue_.empty() && (doubtful_.empty() || time_ < patience_)) {
            const Loc location = topology_.in_order[queue_.top()];
            queue_.pop();
            entries_[location].is_queued = false;
            spread(location);
        }
    }

    /// Each conversation starts from what the one before it has added, which saves many rounds.
    void chain(Loc arrival) {
        follow_writers();
        const std::vector<EdgeId>& entrances = entrances_[arrival];
        for (std::size_t next = 0; next < entrances.size() && hit_ == none; ++next) {
            pull(entrances[next]);
            settle();
        }
    }

    void spread(Loc location) {
        const Role role = system_.locations[location].role;
        for (const EdgeId id : system_.incoming.successors(location)) {
            const Index region = topology_.region_of[system_.edges[id].from];
            if (role == Role::ended && !system_.is_today(location)) {
                follow(region);
            }
            if (region == none || role != Role::ended || is_followed_.contains(region)) {
                pull(id);
            }
        }
    }

    void pull(EdgeId id) {
        const Edge& edge = system_.edges[id];
        context_.budget.spend(25);
        Set set = is_live(id) ? at(edge.to) : nothing;
        if (set == nothing) {
            return;
        }
        // Where play cannot come back, a choice that may be barred waits for a while.
        if (!is_lenient_ && system_.depths[edge.from] != system_.depths[edge.to] &&
            edge.act == Edge::Act::choose &&
            preimage_.where(edge.guard, Modality::must) !=
                preimage_.where(edge.guard, Modality::may)) {
            doubtful_.insert(id);
            return;
        }
        set = preimage_.before(edge, set, Modality::may);
        for (const Assignment& each : edge.assignments) {
            if (each.mode == Assignment::Mode::add && diagrams.may_test(set, each.var) &&
                query_.precision.contains(each.var)) {
                const Interval span = query_.precision.at(each.var);
                const Interval domain = system_.variables[each.var].domain;
                set = span.low > domain.low
                          ? diagrams.blur(set, each.var, {domain.low, span.low - 1})
                          : set;
                set = span.high < domain.high
                          ? diagrams.blur(set, each.var, {span.high + 1, domain.high})
                          : set;
            }
        }
        add(edge.from, set != nothing ? diagrams.meet(set, preimage_.enabled(id)) : nothing, id);
    }

    void add(Loc location, Set set, EdgeId edge) {
        if (set == nothing) {
            return;
        }
        for (auto each = query_.precision.begin();
             each != query_.precision.end() && system_.depths[location] < deepest_write(); ++each) {
            if (system_.depths[location] < system_.first_written[each->first]) {
                set = diagrams.cofactor(set, each->first, system_.variables[each->first].initial);
            }
        }
        const Set before = at(location);
        set = diagrams.join(before, set);
        if (set == before) {
            return;
        }
        Entry& entry = entries_[location];
        entry.history.push_back({set, ++time_, edge});
        context_.budget.spend(50);
        if (system_.locations[location].role == Role::arrival) {
            grown_arrivals_.insert(location);
        } else if (!std::exchange(entry.is_queued, true)) {
            queue_.push(topology_.order[location]);
        }
        look_for_hit(location, set);
    }

    Index deepest_write() {
        if (!deepest_write_) {
            deepest_write_ = 0;
            for (const auto& entry : query_.precision) {
                deepest_write_ = std::max(*deepest_write_, system_.first_written[entry.first]);
            }
        }
        return *deepest_write_;
    }

    void look_for_hit(Loc location, Set set) {
        const auto look_at = [&](StateId state) {
            if (hit_ == none && state != none && diagrams.contains(set, archive_.reader(state))) {
                hit_ = state;
            }
            context_.budget.spend(12);
        };
        const Location& place = system_.locations[location];
        if (!has_help()) {
            // The certificate holds at the sandbox all that it holds at the arrival.
            const Loc source = archive_[query_.source].location;
            if (location == source ||
                (place.role == Role::arrival && system_.sides[place.side].sandbox == source)) {
                look_at(query_.source);
            }
            return;
        }
        look_at(player_.first_at(location));
        if (place.role == Role::sandbox) {
            if (samples_.empty()) {
                for (const auto& entry : query_.precision) {
                    std::ranges::copy(player_.samples(entry.first), back_inserter(samples_));
                }
            }
            for (const StateId state : samples_) {
                look_at(archive_[state].location == location ? state : none);
            }
        }
    }

    const Context& context_;
    const System& system_;
    const Topology& topology_;
    const Archive& archive_;
    const Player& player_;
    const BackwardQuery& query_;
    Preimage preimage_;
    Set at_stops_ = nothing;
    std::unordered_map<Loc, Entry> entries_;
    /// Positions in the topology's order, the last first.
    std::priority_queue<Index> queue_;
    std::set<Loc> grown_arrivals_;
    std::set<EdgeId> doubtful_;
    bool is_lenient_ = false;
    std::size_t patience_ = context_.tuning.plan_width;
    std::vector<Index> followed_;
    std::unordered_set<Index> is_followed_;
    bool follows_writers_ = false;
    bool follows_all_ = false;
    /// For each arrival, the edges into it that are followed.
    std::unordered_map<Loc, std::vector<EdgeId>> entrances_;
    std::optional<Index> deepest_write_;
    std::vector<StateId> samples_;
    std::size_t time_ = 0;
    StateId hit_ = none;
};

/// Plays an abstract way with real values, and learns from where that fails.
class Concretization {
public:
    Concretization(const Context& context, Abstraction& abstraction, Cursor& cursor,
                   const BackwardQuery& query)
        : context_(context), system_(context.system), abstraction_(abstraction), cursor_(cursor),
          query_(query) {}

    /// Refines the precision if the way cannot be played.
    std::optional<Arrival> play(StateId from, bool is_real) {
        Arrival arrival{from, {}, none, is_real};
        cursor_.load(from);
        const Abstraction::Growth* growth =
            abstraction_.earliest(cursor_.location(), cursor_, SIZE_MAX);
        if (growth == nullptr) {
            // Play in the sandbox takes no automatic interaction, so this way is soon blocked.
            cursor_.step_back();
            arrival.is_real = false;
            growth = abstraction_.earliest(cursor_.location(), cursor_, SIZE_MAX);
        }
        while (growth != nullptr && !is_blocked_) {
            const std::optional<Step> next = growth->edge != none ? step(*growth) : std::nullopt;
            if (growth->edge == none && arrives(arrival)) {
                return arrival;
            }
            if (next) {
                take(arrival, next->first);
                growth = next->second;
            } else if (blocked_edge_ == none || !detour(arrival, growth)) {
                is_blocked_ = true;
            }
        }
        const bool had_detours = may_detour(arrival);
        // With no detours to tell what matters, it goes on as if it could, to learn all that is in
        // the way.
        while (growth != nullptr && growth->edge != none && !had_detours) {
            const std::optional<Step> other = step(*growth);
            const Step next = other ? *other : attempt(growth->edge, growth->time);
            take(arrival, next.first);
            growth = next.second;
            if (growth != nullptr && growth->edge == none) {
                arrives(arrival);
            }
        }
        refine();
        return std::nullopt;
    }

private:
    using Step = std::pair<Move, const Abstraction::Growth*>;

    void take(Arrival& arrival, Move move) {
        arrival.is_real =
            arrival.is_real && (query_.game == Game::strict || cursor_.is_enabled(move.edge));
        cursor_.take(move);
        arrival.path.push_back(move);
        note_writes(system_.edges[move.edge]);
    }

    /// A detour needs a sandbox to come back from.
    bool may_detour(const Arrival& arrival) const {
        const Side& side = system_.sides[system_.locations[cursor_.location()].side];
        return query_.detour && arrival.is_real && !system_.locations[side.sandbox].edges().empty();
    }

    /// Has play meet the blocked edge's demands. That succeeds if the state is then still in the
    /// set.
    bool detour(Arrival& arrival, const Abstraction::Growth*& growth) {
        constexpr int most_setbacks = 3;
        const StateId state = may_detour(arrival) ? query_.detour(arrival, blocked_edge_) : none;
        if (state == none) {
            return false;
        }
        cursor_.load(state);
        const Abstraction::Growth* now =
            abstraction_.earliest(cursor_.location(), cursor_, SIZE_MAX);
        if (now == nullptr || (now->time > growth->time && ++setbacks_ > most_setbacks) ||
            (now == growth && arrival.path.empty() && has_detoured_)) {
            return false;
        }
        has_detoured_ = true;
        hidden_.clear();
        arrival = {state, {}};
        growth = now;
        return true;
    }

    /// A way to take the edge that comes nearer to the target, or else with no growth.
    Step attempt(EdgeId id, std::size_t time) {
        const Edge& edge = system_.edges[id];
        std::vector<Value> values = {0};
        if (edge.takes_value()) {
            const Assignment& input = edge.assignments[0];
            values = {input.bounds.clamp(cursor_(input.var)), input.bounds.low, input.bounds.high};
            // A value can matter through a difference too.
            const Set after = abstraction_.at(edge.to);
            abstraction_.diagrams.for_each_node(after, [&](Set node) {
                const Var var = abstraction_.diagrams.variable(node);
                const Value base = after_move(system_, {id, 0}, cursor_)(var);
                const Value slope =
                    after_move(system_, {id, static_cast<std::int32_t>(input.bounds.clamp(1))},
                               cursor_)(var) -
                    base;
                for (const auto [last, set] : var == input.var || slope != 0
                                                  ? abstraction_.diagrams.cases(node)
                                                  : std::span<const Diagram::Case>()) {
                    for (const Value value : {last, last + 1}) {
                        values.push_back(
                            input.bounds.clamp(var == input.var ? value : (value - base) * slope));
                    }
                }
            });
            std::ranges::stable_sort(values, {}, [](Value value) { return std::abs(value); });
        }
        for (const Value value : values) {
            const Move move{id, static_cast<std::int32_t>(value)};
            if (const auto* next =
                    abstraction_.earliest(edge.to, after_move(system_, move, cursor_), time)) {
                return {move, next};
            }
        }
        return {{id, static_cast<std::int32_t>(values[0])}, nullptr};
    }

    std::optional<Step> step(const Abstraction::Growth& growth) {
        constexpr std::size_t few_edges = 32;
        const bool is_enabled = cursor_.is_enabled(growth.edge, query_.game);
        const Step planned = attempt(growth.edge, growth.time);
        if (is_enabled && planned.second != nullptr) {
            return planned;
        }
        const auto edges = system_.locations[cursor_.location()].edges();
        for (const EdgeId id :
             edges | std::views::take(edges.size() <= few_edges ? few_edges : 0)) {
            if ((query_.source == none || !system_.edges[id].is_outside_help()) &&
                cursor_.is_enabled(id, query_.game)) {
                if (const Step other = attempt(id, growth.time); other.second != nullptr) {
                    return other;
                }
            }
        }
        blocked_edge_ = is_enabled ? none : growth.edge;
        if (!is_enabled) {
            blame_edge(growth.edge);
        }
        for (const Assignment& each : system_.edges[growth.edge].assignments) {
            if (planned.second == nullptr && query_.precision.contains(each.var)) {
                for_each_source(system_, each, [&](Var var) { blame(var); });
                blame(each.var);
            }
        }
        if (is_enabled) {
            const auto after = after_move(system_, planned.first, cursor_);
            for (const Assignment& each : system_.edges[growth.edge].assignments) {
                note_stray(each.var, after(each.var));
            }
        }
        return std::nullopt;
    }

    bool arrives(Arrival& arrival) {
        blocked_edge_ = none;
        const Target& target = query_.target;
        const Loc here = cursor_.location();
        const bool is_at_stop = system_.locations[here].is_stop() && system_.is_today(here);
        if (is_at_stop && cursor_.holds(target.at_stops)) {
            return true;
        }
        auto seeds = target.seeds | std::views::filter([&](const Target::Seed& seed) {
                         return seed.location == here;
                     });
        for (const Target::Seed& seed : seeds) {
            if (contains(target.diagram, seed.set, cursor_) &&
                (seed.edge == none || cursor_.is_enabled(seed.edge, query_.game))) {
                arrival.edge = seed.edge;
                arrival.is_real =
                    arrival.is_real && (seed.edge == none || cursor_.is_enabled(seed.edge));
                return true;
            }
        }
        if (is_at_stop) {
            blame_formula(target.at_stops);
        }
        for (const Target::Seed& seed : seeds) {
            if (!contains(target.diagram, seed.set, cursor_)) {
                contains(target.diagram, seed.set,
                         [&](Var var) { return blame(var), cursor_(var); });
            } else {
                blame_edge(blocked_edge_ = seed.edge);
            }
        }
        return false;
    }

    void note_stray(Var var, Value value) {
        if (const auto seen = query_.precision.find(var);
            seen != query_.precision.end() && !seen->second.contains(value)) {
            strays_[var] = value;
        }
    }

    void blame(Var var) {
        if (!query_.precision.contains(var)) {
            hidden_.insert(var);
        }
        note_stray(var, cursor_(var));
    }

    /// Blames the variables that make a false formula false.
    void blame_formula(FormulaId id) {
        const Formula& formula = system_.formulas[id];
        if (cursor_.holds(id)) {
            return;
        }
        for (const Term::Addend& addend : formula.term.addends) {
            blame(addend.var);
        }
        for (const FormulaId operand : formula.operands) {
            blame_formula(is_negated(id) ? negation(operand) : operand);
        }
    }

    void blame_edge(EdgeId id) {
        const Edge& edge = system_.edges[id];
        const Location& from = system_.locations[edge.from];
        blame_formula(edge.guard);
        for (EdgeId rival = from.first_edge; (from.is_ordered || edge.is_fallback) && rival < id;
             ++rival) {
            if (query_.game == Game::strict || !system_.edges[rival].is_deadline) {
                blame_formula(negation(system_.edges[rival].guard));
            }
        }
        context_.budget.spend(from.is_ordered || edge.is_fallback ? 4 * (id - from.first_edge) : 0);
    }

    void note_writes(const Edge& edge) {
        for (const Assignment& each : edge.assignments) {
            written_.insert(each.var);
            note_stray(each.var, cursor_(each.var));
        }
    }

    // The most telling variables are those that the way itself changes, such as the stage that
    // keeps a step from being taken twice. The place and the time have the most writers.
    void refine() {
        const auto rank = [&](Var var) {
            const Variable& variable = system_.variables[var];
            if (query_.spares_numbers &&
                (variable.sort == Variable::Sort::number ||
                 variable.sort == Variable::Sort::date) &&
                var != system_.day) {
                return 3;
            }
            return is_everyday(variable) ? 2 : written_.contains(var) ? 0 : 1;
        };
        for (const int best = hidden_.empty() ? 0 : rank(std::ranges::min(hidden_, {}, rank));
             const Var var : hidden_) {
            if (rank(var) == best) {
                query_.precision.emplace(var, context_.topology.hints.spans[var]);
            }
        }
        if (!hidden_.empty()) {
            return;
        }
        if (strays_.empty()) {
            throw Undecided();
        }
        for (const auto& [var, value] : strays_) {
            Interval& span = query_.precision.at(var);
            span = span.hull(Interval::just(value < span.low ? span.low - span.size()
                                                             : span.high + span.size()))
                       .meet(system_.variables[var].domain);
        }
    }

    const Context& context_;
    const System& system_;
    Abstraction& abstraction_;
    Cursor& cursor_;
    const BackwardQuery& query_;
    bool is_blocked_ = false;
    EdgeId blocked_edge_ = none;
    bool has_detoured_ = false;
    int setbacks_ = 0;
    std::set<Var> hidden_;
    std::unordered_set<Var> written_;
    /// Visible variables that were outside their spans, each with such a value.
    std::map<Var, Value> strays_;
};

} // namespace

std::variant<Closure, Arrival> search_backward(const Context& context, const Archive& archive,
                                               const Player& player, Cursor& cursor,
                                               const BackwardQuery& query) {
    for (;;) {
        Abstraction abstraction(context, archive, player, query);
        const StateId hit = abstraction.close();
        if (hit == none) {
            return abstraction.certificate();
        }
        if (auto arrival = Concretization(context, abstraction, cursor, query)
                               .play(hit, archive[hit].is_real)) {
            return std::move(*arrival);
        }
    }
}

} // namespace plotproof::proof
