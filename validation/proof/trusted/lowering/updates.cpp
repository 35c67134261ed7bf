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
               const save::Upgrade& upgrade, const std::vector<bool>& is_used)
        : system_(system), formulas_(system.formulas), old_(old), later_(later), upgrade_(upgrade) {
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
        put_in_order(is_used);
    }

    FormulaId is_accepted() const { return negation(formulas_.any(refusals_)); }
    std::vector<Assignment> assignments;

private:
    /// Where the old variable has the value `from`, the later one gets `to`. With no `from`, the
    /// value is copied.
    struct Transfer {
        Var source;
        std::optional<Value> from;
        Value to;
    };

    save::Landing land(Kind kind, Index index) const {
        return upgrade_.land(kind, old_.model().id(kind, index));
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

    // The transfers happen all at once, so each reads a copy of its source.
    void put_in_order(const std::vector<bool>& is_used) {
        std::map<Var, Var> copies;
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
                const Var copy = copy_of(each.source, copies);
                Interval& domain = system_.variables[var].domain;
                domain = each.from ? domain : domain.hull(system_.variables[copy].domain);
                writes.push_back({.var = var,
                                  .mode = Mode::set,
                                  .amount = each.from ? Term{each.to} : Term::of(copy),
                                  .when = each.from ? formulas_.equals(copy, *each.from) : truth});
            }
        }
        assignments.insert(assignments.end(), writes.begin(), writes.end());
        for (const auto& entry : copies) {
            assignments.push_back(
                {entry.second, Mode::set, {system_.variables[entry.second].initial}});
        }
    }

    Var copy_of(Var source, std::map<Var, Var>& copies) {
        const auto [entry, is_new] =
            copies.try_emplace(source, static_cast<Var>(system_.variables.size()));
        if (is_new) {
            Variable copy = system_.variables[source];
            copy.name = concat("the saved ", copy.name);
            system_.variables.push_back(std::move(copy));
            assignments.push_back({entry->second, Mode::set, Term::of(source)});
        }
        return entry->second;
    }

    System& system_;
    Formulas& formulas_;
    const Vocabulary& old_;
    const Vocabulary& later_;
    const save::Upgrade& upgrade_;
    std::unordered_map<Var, Value> defaults_;
    std::unordered_map<Var, std::vector<Transfer>> transfers_;
    std::vector<FormulaId> refusals_;
};

/// What the loader refuses last: values that only the old release's ranges admit.
FormulaId is_out_of_range(System& system, const Vocabulary& words) {
    std::vector<FormulaId> outside;
    const auto require = [&](Var var, Interval range) {
        if (!range.contains(system.variables[var].domain)) {
            outside.push_back(negation(system.formulas.within(Term::of(var), range)));
        }
    };
    for (Index variable = 0; variable < words.model().variables.size(); ++variable) {
        require(words.variable(Kind::variable, variable), words.inputs(variable));
    }
    for (Index item = 0; item < words.model().items.size(); ++item) {
        require(words.variable(Kind::item, item), {0, words.model().items[item].limit});
    }
    return system.formulas.any(outside);
}

/// Where a save at this old position goes on, unless it is refused.
std::optional<Destination> landing_of(Position position, const StoryLowerer& old,
                                      StoryLowerer& later, const save::Upgrade& upgrade) {
    const model::Model& model = old.site().words.model();
    std::vector<std::string_view> callers;
    for (const Index caller : old.callers(position.stack)) {
        callers.push_back(model.nodes[caller].id);
    }
    const auto landed = upgrade.land_position(callers, model.nodes[position.node].id);
    if (!landed) {
        return std::nullopt;
    }
    Index stack = 0;
    for (const Index caller : landed->callers) {
        stack = later.push({stack, caller});
    }
    return landed->is_redirected ? later.entry({stack, landed->node})
                                 : Destination{later.body({stack, landed->node})};
}

} // namespace

void lay_updates(const StoryLowerer& old, StoryLowerer& later, const save::Upgrade& upgrade,
                 const std::vector<bool>& is_used) {
    const Site& site = later.site();
    const model::Model& model = site.words.model();
    const model::Model& old_model = old.site().words.model();
    const auto is_kept = [&](std::string_view id) {
        return model.find(Kind::migration, id) != none;
    };
    if (model.story.id != old_model.story.id ||
        !std::ranges::all_of(old_model.ids(Kind::migration), is_kept)) {
        return;
    }
    const Conversion conversion(site.system, old.site().words, site.words, upgrade, is_used);
    const Edge first{.guard = conversion.is_accepted(),
                     .act = Edge::Act::update,
                     .arm = site.side,
                     .assignments = conversion.assignments};
    const FormulaId is_refused = is_out_of_range(site.system, site.words);
    const auto lay = [&](Loc from, Destination to) {
        Edge edge = first;
        edge.from = from;
        Track track(site, std::move(edge));
        for (const Index index : upgrade.pending()) {
            const model::Migration& migration = model.migrations[index];
            track.apply_if(site.words.formula(migration.when), migration.effects,
                           {Kind::migration, index});
        }
        track.fail_if(is_refused, Edge::Act::refuse, {Kind::story, 0}).end_at(to);
    };
    lay(old.side().sandbox, {later.side().arrival});
    lay(old.side().ended, {later.side().ended});
    for (const auto& [position, stop] : old.stops()) {
        if (const auto to = landing_of(position, old, later, upgrade)) {
            lay(stop, *to);
        }
    }
}

} // namespace plotproof::proof
