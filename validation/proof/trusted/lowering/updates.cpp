#include "validation/proof/trusted/lowering/updates.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::proof {
namespace {

using Mode = Assignment::Mode;
using How = save::Landing::How;

/// What the loader does to a save's values before the migrations' effects run.
class Conversion {
public:
    Conversion(System& system, const Vocabulary& old, const Vocabulary& later,
               const save::Upgrade& upgrade, const std::vector<bool>& is_used,
               std::map<Var, Var>& copies)
        : system_(system), formulas_(system.formulas), old_(old), later_(later), upgrade_(upgrade),
          copies_(copies) {
        for (const auto& [var, value] : later.defaults()) {
            defaults_[var] = value;
        }
        for (const Kind kind : {Kind::variable, Kind::item}) {
            carry_values(kind);
        }
        for (const Kind kind : {Kind::node, Kind::choice}) {
            carry_marks(kind);
        }
        for (const Kind kind : {Kind::location, Kind::period, Kind::weekday}) {
            carry_bearing(kind);
        }
        carry_quests();
        carry_cooldowns();
        put_in_order(is_used);
        assignments.insert(assignments.end(), cuts_.begin(), cuts_.end());
    }

    FormulaId is_accepted() const { return negation(formulas_.any(refusals_)); }
    FormulaId is_out_of_range() const { return formulas_.any(outside_); }
    std::vector<Assignment> assignments;

private:
    /// Where the old variable has the value `from`, the later one gets `to`. With no `from`, the
    /// value is copied.
    struct Transfer {
        Var source;
        std::optional<Value> from;
        Value to;
        /// Whether a 0 is left uncopied.
        bool skips_zero = false;
    };

    save::Landing land(Kind kind, Index index) const {
        return upgrade_.land(kind, old_.model().id(kind, index));
    }

    static Interval range_of(const Vocabulary& words, Kind kind, Index index) {
        return kind == Kind::item ? Interval{0, words.model().items[index].limit}
                                  : words.inputs(index);
    }

    void carry_values(Kind kind) {
        for (Index index = 0; index < old_.model().count(kind); ++index) {
            const save::Landing landing = land(kind, index);
            if (landing.how == How::unknown) {
                refusals_.push_back(truth);
            } else if (landing.is_found()) {
                std::vector<Transfer>& into = transfers_[later_.variable(kind, landing.index)];
                if (!into.empty() ||
                    (kind == Kind::variable && later_.model().variables[landing.index].type !=
                                                   old_.model().variables[index].type)) {
                    refusals_.push_back(truth);
                }
                into.push_back({old_.variable(kind, index), {}, 0});
                if (const Interval range = range_of(later_, kind, landing.index);
                    !range.contains(range_of(old_, kind, index))) {
                    outside_.push_back(negation(
                        formulas_.within(Term::of(later_.variable(kind, landing.index)), range)));
                }
            }
        }
    }

    void carry_marks(Kind kind) {
        for (Index index = 0; index < old_.model().count(kind); ++index) {
            const Var mark = old_.variable(kind, index);
            const save::Landing landing =
                mark != none ? land(kind, index) : save::Landing{How::dropped};
            if (landing.is_found() && later_.variable(kind, landing.index) != none) {
                transfers_[later_.variable(kind, landing.index)].push_back({mark, 1, 1});
            }
        }
    }

    void carry_bearing(Kind kind) {
        const Var source = old_.variable(kind);
        const Var target = later_.variable(kind);
        if (kind == Kind::location ? old_.model().start_location == none
                                   : old_.model().count(kind) == 0) {
            transfers_[target].push_back({source, 0, defaults_[target]});
        }
        for (Index index = 0; index < old_.model().count(kind); ++index) {
            const save::Landing landing = land(kind, index);
            if (landing.how == How::unknown) {
                refusals_.push_back(formulas_.equals(source, old_.code(kind, index)));
                continue;
            }
            transfers_[target].push_back(
                {source, old_.code(kind, index),
                 landing.is_found() ? later_.code(kind, landing.index) : defaults_[target]});
        }
    }

    void carry_quests() {
        std::map<Index, std::vector<FormulaId>> started_as;
        for (Index quest = 0; quest < old_.model().quests.size(); ++quest) {
            const Var source = old_.variable(Kind::quest, quest);
            const FormulaId is_started = negation(formulas_.equals(source, 0));
            const save::Landing landed = land(Kind::quest, quest);
            if (!landed.is_found()) {
                refusals_.push_back(landed.how == How::unknown ? is_started : falsity);
                continue;
            }
            // A save that has started two quests which became one is refused.
            refusals_.push_back(
                formulas_.all({is_started, formulas_.any(started_as[landed.index])}));
            started_as[landed.index].push_back(is_started);
            for (const Index stage : old_.model().quests[quest].stages) {
                const save::Landing landing = land(Kind::stage, stage);
                const Value code = old_.code(Kind::stage, stage);
                if (landing.how == How::dropped ||
                    (landing.is_found() &&
                     later_.model().stages[landing.index].quest == landed.index)) {
                    transfers_[later_.variable(Kind::quest, landed.index)].push_back(
                        {source, code, later_.code(Kind::stage, landing.index)});
                } else {
                    refusals_.push_back(formulas_.equals(source, code));
                }
            }
        }
    }

    void carry_cooldowns() {
        for (const auto& [choice, source] : old_.cooldowns()) {
            const Index landed = land(Kind::choice, choice).index;
            if (const auto target = later_.cooldowns().find(landed);
                target != later_.cooldowns().end()) {
                transfers_[target->second].push_back({source, {}, 0, true});
                const Value most = later_.model().choices[landed].cooldown;
                if (most < old_.model().choices[choice].cooldown) {
                    cuts_.push_back({target->second, Mode::add, {0}, {0, most}});
                }
            }
        }
    }

    // The transfers happen all at once, so each reads a copy of its source.
    void put_in_order(const std::vector<bool>& is_used) {
        std::set<Var> copied;
        std::vector<Assignment> writes;
        for (const auto& [var, value] : later_.defaults()) {
            const std::vector<Transfer>& into = transfers_[var];
            const auto changes_nothing = [var = var](const Transfer& each) {
                return each.source == var && each.from.value_or(each.to) == each.to;
            };
            if (into.empty() ? !is_used[var] && value == system_.variables[var].initial
                             : std::ranges::all_of(into, changes_nothing)) {
                continue;
            }
            writes.push_back({var, Mode::set, {value}});
            for (const Transfer& each : into) {
                const Var copy = copy_of(each.source, copied);
                Interval& domain = system_.variables[var].domain;
                domain = each.from ? domain : domain.hull(system_.variables[copy].domain);
                writes.push_back({.var = var,
                                  .mode = Mode::set,
                                  .amount = each.from ? Term{each.to} : Term::of(copy),
                                  .when = each.from         ? formulas_.equals(copy, *each.from)
                                          : each.skips_zero ? negation(formulas_.equals(copy, 0))
                                                            : truth});
            }
        }
        assignments.insert(assignments.end(), writes.begin(), writes.end());
        for (const Var copy : copied) {
            assignments.push_back({copy, Mode::set, {system_.variables[copy].initial}});
        }
    }

    Var copy_of(Var source, std::set<Var>& copied) {
        const auto [entry, is_new] =
            copies_.try_emplace(source, static_cast<Var>(system_.variables.size()));
        if (is_new) {
            Variable copy = system_.variables[source];
            copy.name = concat("the saved ", copy.name);
            system_.variables.push_back(std::move(copy));
        }
        // An update into the old release may have widened the source since it was last copied.
        system_.variables[entry->second].domain = system_.variables[source].domain;
        if (copied.insert(entry->second).second) {
            assignments.push_back({entry->second, Mode::set, Term::of(source)});
        }
        return entry->second;
    }

    System& system_;
    Formulas& formulas_;
    const Vocabulary& old_;
    const Vocabulary& later_;
    const save::Upgrade& upgrade_;
    std::map<Var, Var>& copies_;
    std::unordered_map<Var, Value> defaults_;
    std::unordered_map<Var, std::vector<Transfer>> transfers_;
    std::vector<FormulaId> refusals_;
    std::vector<FormulaId> outside_;
    /// For cooldowns that have become shorter.
    std::vector<Assignment> cuts_;
};

bool takes_saves_of(const model::Model& later, const model::Model& old) {
    return later.story.id == old.story.id &&
           std::ranges::all_of(old.ids(Kind::migration), [&](std::string_view id) {
               return later.find(Kind::migration, id) != none;
           });
}

} // namespace

Updates::Updates(std::span<StoryLowerer> lowerers, Routes routes)
    : lowerers_(lowerers), routes_(routes) {
    System& system = lowerers.front().site().system;
    const auto today = static_cast<Index>(lowerers.size() - 1);
    std::vector<bool> is_used(system.variables.size());
    std::map<Var, Var> copies;
    for (Index side = 0; side < today; ++side) {
        const Vocabulary& old = lowerers[side].site().words;
        for (const auto& entry : old.defaults()) {
            is_used[entry.first] = true;
        }
        for (Index later = routes == Routes::direct ? today : side + 1; later <= today; ++later) {
            const Vocabulary& words = lowerers[later].site().words;
            if (!takes_saves_of(words.model(), old.model())) {
                continue;
            }
            Conversion conversion(system, old, words, upgrade(side, later), is_used, copies);
            std::vector<Index> migrations;
            std::ranges::copy_if(
                upgrade(side, later).pending(), back_inserter(migrations),
                [&](Index index) { return !words.model().migrations[index].effects.empty(); });
            loadings_.emplace(std::pair(side, later),
                              Loading{conversion.is_accepted(), std::move(conversion.assignments),
                                      std::move(migrations), conversion.is_out_of_range()});
        }
    }
}

void Updates::lay_from(Index side) {
    for (Index later = side + 1; later < lowerers_.size(); ++later) {
        if (loadings_.contains({side, later})) {
            lay(side, later);
        }
    }
}

const save::Upgrade& Updates::upgrade(Index side, Index later) const {
    return lowerers_[side].site().words.heirs()[later - side - 1].upgrade;
}

std::optional<save::LandedPosition>
Updates::land(Index side, Index later, std::span<const Index> callers, Index node) const {
    const model::Model& model = lowerers_[side].site().words.model();
    std::vector<std::string_view> ids;
    for (const Index caller : callers) {
        ids.push_back(model.nodes[caller].id);
    }
    auto landed = upgrade(side, later).land_position(ids, model.nodes[node].id);
    return landed ? std::optional(std::move(*landed)) : std::nullopt;
}

// Whether loading in the next release changes no value, and loading from there does the same.
bool Updates::leads_by_next(Index side, Index later) const {
    const auto first = loadings_.find({side, side + 1});
    const auto second = loadings_.find({side + 1, later});
    return routes_ == Routes::chained && first != loadings_.end() && second != loadings_.end() &&
           first->second == Loading{truth, {}, {}, falsity} &&
           second->second == loadings_.at({side, later});
}

void Updates::lay(Index side, Index later) {
    const StoryLowerer& old = lowerers_[side];
    StoryLowerer& heir = lowerers_[later];
    const Site& site = heir.site();
    const Loading& loading = loadings_.at({side, later});
    const auto lay_track = [&](Loc from, Destination to) {
        Track track(site, {.from = from,
                           .guard = loading.is_accepted,
                           .act = Edge::Act::update,
                           .arm = later,
                           .assignments = loading.conversion});
        for (const Index index : loading.migrations) {
            const model::Migration& migration = site.words.model().migrations[index];
            track.apply_if(site.words.formula(migration.when), migration.effects,
                           {Kind::migration, index});
        }
        track.fail_if(loading.is_refused, Edge::Act::refuse, {Kind::story, 0}).end_at(to);
    };
    lay_track(old.side().sandbox, {heir.side().arrival});
    lay_track(old.side().ended, {heir.side().ended});
    const bool may_lead_by_next = leads_by_next(side, later);
    const model::Model& next = lowerers_[side + 1].site().words.model();
    for (const auto& [position, stop] : old.stops()) {
        const std::vector<Index> callers = old.callers(position.stack);
        const auto landed = land(side, later, callers, position.node);
        const auto between =
            may_lead_by_next ? land(side, side + 1, callers, position.node) : std::nullopt;
        if (!landed || (between && !between->is_redirected && next.nodes[between->node].is_stop() &&
                        land(side + 1, later, between->callers, between->node) == landed)) {
            continue;
        }
        Index stack = 0;
        for (const Index caller : landed->callers) {
            stack = heir.push({stack, caller});
        }
        lay_track(stop, landed->is_redirected ? heir.entry({stack, landed->node})
                                              : Destination{heir.body({stack, landed->node})});
    }
}

} // namespace plotproof::proof
