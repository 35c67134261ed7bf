#include "validation/release/breakage.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/release/migration_text.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using Fate = model::IdChange::Fate;
using How = save::Landing::How;
using model::Index;
using model::none;
using model::Ref;

constexpr Ref story{Kind::story, 0};

class Inspector {
public:
    Inspector(const Succession& succession, const Holdings& holdings)
        : succession_(succession), old_(succession.old()), now_(succession.now()),
          holdings_(holdings) {}

    std::vector<Breakage> run() {
        if (old_.story.id != now_.story.id) {
            found_.push_back({story, story, concat("is now '", now_.story.id, "'"),
                              "give the story its old ID back"});
        }
        for_each(Kind::node, &Inspector::position);
        for_each(Kind::choice, &Inspector::mark);
        for_each(Kind::variable, &Inspector::variable);
        for_each(Kind::item, &Inspector::item);
        for_each(Kind::quest, &Inspector::quest);
        for_each(Kind::stage, &Inspector::stage);
        for (const Kind kind : {Kind::location, Kind::period, Kind::weekday}) {
            for_each(kind, &Inspector::bearing);
        }
        for_each(Kind::migration, &Inspector::migration);
        advise_on_renames();
        return std::move(found_);
    }

private:
    void for_each(Kind kind, void (Inspector::*inspect)(Ref)) {
        claimed_.assign(now_.count(kind), none);
        for (Index index = 0; index < old_.count(kind); ++index) {
            (this->*inspect)({kind, index});
        }
    }

    void position(Ref node) {
        const save::Landing landing = succession_.landing(node);
        const bool is_caller = holdings_.callers[node.index];
        if (!is_caller && !holdings_.stops[node.index]) {
            mark(node);
        } else if (landing.index == none) {
            gone(node, is_caller ? "saves are inside its call" : "saves stand on it");
        } else if (is_caller && landing.is_found() &&
                   !std::holds_alternative<model::Call>(now_.nodes[landing.index].exit)) {
            found_.push_back(
                {node,
                 {Kind::node, landing.index},
                 "no longer calls, but saves are inside its call",
                 "keep the call; or give the node a new ID and move those saves with " +
                     paste(node, Fate::redirected, "NEW_ID")});
        }
    }

    /// A mark that is simply gone harms nothing. One that lives on under another ID is forgotten.
    void mark(Ref old) {
        const Index renamed = succession_.guess(old);
        if (renamed == none || !holdings_.of(old.kind)[old.index]) {
            return;
        }
        if (old.kind == Kind::choice &&
            (now_.choices[renamed].once || now_.choices[renamed].cooldown > 0)) {
            gone(old, "players who chose it would be offered it again");
        } else if (is_tested({old.kind, renamed})) {
            gone(old, "saves would lose the mark that a condition tests");
        }
    }

    void variable(Ref old) {
        const Index index = land_value(old);
        if (index == none) {
            return;
        }
        const model::Variable& before = old_.variables[old.index];
        const model::Variable& after = now_.variables[index];
        if (before.type != after.type) {
            found_.push_back(
                {old,
                 {old.kind, index},
                 concat("was ", name_of(before.type), " and is now ", name_of(after.type)),
                 "give the new variable an ID of its own, and add " + paste(old, Fate::dropped)});
        } else if (before.type == NarrativeValueType::integer) {
            narrowing(old, {model::Number::Source::variable, index},
                      holdings_.changed_variables[old.index]
                          ? before.range
                          : IntegerRange{before.initial, before.initial},
                      after.range);
        }
    }

    void item(Ref old) {
        if (const Index index = land_value(old); index != none) {
            const model::Item& before = old_.items[old.index];
            narrowing(old, {model::Number::Source::count, index},
                      {0, holdings_.changed_items[old.index] ? before.limit : before.initial},
                      {0, now_.items[index].limit});
        }
    }

    void narrowing(Ref old, const model::Number& subject, IntegerRange held, IntegerRange range) {
        if (is_mended(succession_, subject, held, range)) {
            return;
        }
        const bool is_over =
            !is_mended(succession_, subject, {std::clamp(range.min, held.min, held.max), held.max},
                       {held.min, range.max});
        const std::int32_t edge = is_over ? range.max : range.min;
        const std::string id = in_quotes(now_.id(old.kind, subject.ref));
        const std::string value =
            old.kind == Kind::item ? concat("count(", id, ')') : concat("Variable{", id, ", 0}");
        const std::string mend =
            old.kind == Kind::variable
                ? concat("set(", value, ", ", edge, ')')
                : concat("take(", id, ", ", value, ')',
                         edge > 0 ? concat(", give(", id, ", ", edge, ')') : "");
        found_.push_back(
            {old,
             {old.kind, subject.ref},
             concat("is narrowed to ", range.min, "..", range.max, ", but saves hold ", held.min,
                    "..", held.max),
             concat("widen it again, or add the migration {.id = \"", migration_id(old),
                    is_over ? "_max" : "_min", "\", .when = ", value, is_over ? " > " : " < ", edge,
                    ", .effects = {", mend, "}}")});
    }

    void quest(Ref old) {
        if (holdings_.of(old.kind)[old.index]) {
            land_value(old);
        }
    }

    void stage(Ref old) {
        // Where the whole quest is gone, that is the one thing to say.
        const Index quest = succession_.successor({Kind::quest, old_.stages[old.index].quest});
        if (quest == none) {
            return;
        }
        bearing(old);
        const save::Landing landing = succession_.landing(old);
        if (holdings_.of(old.kind)[old.index] && landing.is_found() &&
            now_.stages[landing.index].quest != quest) {
            found_.push_back({old,
                              {old.kind, landing.index},
                              "now belongs to another quest",
                              "move it back; or give it a new ID, and rename or drop the old one "
                              "in a migration"});
        }
    }

    void bearing(Ref old) {
        if (holdings_.of(old.kind)[old.index] && succession_.landing(old).how == How::unknown) {
            gone(old, "saves hold it");
        }
    }

    void migration(Ref old) {
        const save::Landing landing = succession_.landing(old);
        if (!landing.is_found()) {
            found_.push_back({old, story,
                              "is gone, so saves that had it would look newer than this release",
                              "put it back; a released migration stays for good"});
        } else if (const auto change = alteration(succession_, old.index)) {
            found_.push_back({old,
                              {old.kind, landing.index},
                              concat(*change, ", and saves that had it will not have it again"),
                              "restore it, and make the change in a new migration"});
        }
    }

    /// Where a saved value lands, or none.
    Index land_value(Ref old) {
        const save::Landing landing = succession_.landing(old);
        if (landing.how == How::unknown) {
            gone(old, "saves hold it");
        }
        if (!landing.is_found()) {
            return none;
        }
        if (const Index other = std::exchange(claimed_[landing.index], old.index); other != none) {
            found_.push_back({old,
                              {old.kind, landing.index},
                              concat("and '", old_.id(old.kind, other),
                                     "' become one, but saves hold a value for each"),
                              "drop one of the two instead of renaming it"});
        }
        return landing.index;
    }

    void gone(Ref old, std::string_view why) {
        if (const Index renamed = succession_.guess(old); renamed != none) {
            const std::string_view id = now_.id(old.kind, renamed);
            renames_.emplace(old, found_.size());
            found_.push_back({old,
                              {old.kind, renamed},
                              concat("seems to be renamed to '", id, "', and ", why),
                              ""});
        } else if (old.kind == Kind::node) {
            found_.push_back({old, story, concat("is gone, and ", why),
                              "say where those saves go on, with the migration " +
                                  paste(old, Fate::redirected, survivor_after(old))});
        } else {
            found_.push_back({old, story, concat("is gone, and ", why),
                              "add the migration " + paste(old, Fate::dropped)});
        }
    }

    /// A node that still exists a few lines after a cut one.
    std::string_view survivor_after(Ref node) const {
        constexpr int furthest = 20;
        for (int step = 0; step < furthest && node.index != none; ++step) {
            if (const Index kept = succession_.successor(node); kept != none) {
                return now_.nodes[kept].id;
            }
            const model::Exit& exit = old_.nodes[node.index].exit;
            const auto* menu = std::get_if<model::Menu>(&exit);
            node.index = menu != nullptr ? old_.choices[menu->choices.back()].to.node : none;
            visit_ways(exit, [&](const auto& way) { node.index = way.to.node; });
        }
        return "NODE";
    }

    std::string migration_id(Ref old) const {
        return next_migration_id(now_, old.kind, old_.id(old.kind, old.index));
    }

    std::string paste(Ref old, Fate fate, std::string_view new_id = "") const {
        return migration_text(
            migration_id(old),
            std::array{model::IdChange{old.kind, old_.id(old.kind, old.index), fate, new_id}});
    }

    /// The reported rename that a likely one goes with: that of its menu, or else the first.
    Ref companion_of(Ref old) const {
        const Ref menu{Kind::node, old.kind == Kind::choice ? old_.choices[old.index].node : none};
        return renames_.contains(old)    ? old
               : renames_.contains(menu) ? menu
                                         : renames_.begin()->first;
    }

    // Each migration also names likely renames that no save would notice, as translations follow
    // them.
    void advise_on_renames() {
        std::map<Ref, std::vector<model::IdChange>> changes;
        for (const Kind kind : model::tabled_kinds) {
            for (Index index = 0; index < old_.count(kind) && !renames_.empty(); ++index) {
                if (const Index renamed = succession_.guess({kind, index}); renamed != none) {
                    const Ref companion = companion_of({kind, index});
                    std::vector<model::IdChange>& list = changes[companion];
                    list.insert(
                        companion == Ref{kind, index} ? list.begin() : list.end(),
                        {kind, old_.id(kind, index), Fate::renamed, now_.id(kind, renamed)});
                }
            }
        }
        for (const auto& [old, position] : renames_) {
            const Fate otherwise = old.kind == Kind::node ? Fate::redirected : Fate::dropped;
            found_[position].help = concat(
                "add the migration ", migration_text(migration_id(old), changes[old]),
                "; if it is no rename, use `", model::fate_words[static_cast<int>(otherwise)], "`");
        }
    }

    bool is_tested(Ref mark) {
        if (!tested_) {
            std::vector<Ref>& tested = tested_.emplace();
            visit_all_references(now_, [&](Ref, model::Use use, Index index) {
                if (use.kind <= Kind::choice && use.access == model::Use::Access::reads) {
                    tested.push_back({use.kind, index});
                }
            });
            std::ranges::sort(tested);
        }
        return std::ranges::binary_search(*tested_, mark);
    }

    const Succession& succession_;
    const model::Model& old_;
    const model::Model& now_;
    const Holdings& holdings_;
    std::vector<Index> claimed_;
    std::optional<std::vector<Ref>> tested_;
    std::vector<Breakage> found_;
    /// For each likely rename that is reported, its position in `found_`.
    std::map<Ref, std::size_t> renames_;
};

} // namespace

std::vector<Breakage> find_breakages(const Succession& succession, const Holdings& holdings) {
    return Inspector(succession, holdings).run();
}

Finding finding_of(const Breakage& breakage, const Succession& succession,
                   std::string_view releases) {
    Subject subject = succession.old().subject(breakage.definition);
    subject.place = succession.now().named(breakage.place).place;
    std::string message =
        concat(name_of(subject.kind), " '", subject.id, "' of ", releases, ' ', breakage.problem);
    return {std::move(subject), std::move(message), breakage.help};
}

} // namespace plotproof::validation
