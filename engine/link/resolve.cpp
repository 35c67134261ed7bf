#include "engine/link/steps.hpp"
#include "engine/model/references.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>
#include <map>

namespace plotproof::model {
namespace {

/// The definitions that hold each unknown name of one kind.
using Unknowns = std::map<std::string_view, std::vector<Ref>>;

void report(Linked& linked, Kind kind, const Unknowns& unknowns, const std::vector<bool>& named) {
    const Model& model = linked.model;
    const Speller speller(model.ids(kind), unknowns.size());
    for (const auto& [name, holders] : unknowns) {
        std::vector<Index> nearest = speller.nearest(name);
        // What nothing else names is the likeliest to have been meant.
        std::stable_partition(nearest.begin(), nearest.end(),
                              [&](Index index) { return !named[index]; });
        UnknownReference cause{kind, std::string(name), {}};
        for (const Index index : nearest) {
            cause.nearest.emplace_back(model.id(kind, index));
        }
        const bool meant_is_unnamed = !nearest.empty() && !named[nearest.front()];
        if (meant_is_unnamed && spelling_flaw(cause.nearest.front())) {
            continue; // The definition is misspelled, and reported as such.
        }
        if (meant_is_unnamed && holders.size() > 1) {
            // Every use agrees, so it is probably the one definition that is misspelled.
            Defect defect{model.subject(holders.front()), cause};
            defect.related.push_back(
                {model.named({kind, nearest.front()}).place,
                 concat("nothing names '", cause.nearest.front(), "'; is this the misspelling?")});
            for (const Ref holder : std::span(holders).subspan(1)) {
                const Named& other = model.named(holder);
                defect.related.push_back({other.place, concat("'", other.id, "' names it too")});
            }
            linked.defects.push_back(std::move(defect));
            continue;
        }
        for (const Ref holder : holders) {
            linked.defects.push_back({model.subject(holder), cause});
        }
    }
}

} // namespace

void resolve(Linked& linked, std::span<const std::string_view> references) {
    Model& model = linked.model;
    std::array<Unknowns, std::size(tabled_kinds)> unknowns;
    std::array<std::vector<bool>, std::size(tabled_kinds)> named;
    for (const Kind kind : tabled_kinds) {
        named[static_cast<std::size_t>(kind)].resize(model.count(kind));
    }
    std::map<std::pair<Ref, Index>, NarrativeValueType> mistyped;
    visit_all_references(model, [&](Ref holder, Use use, Index& ref) {
        const std::string_view name = references[ref];
        const auto kind = static_cast<std::size_t>(use.kind);
        ref = model.find(use.kind, name);
        if (ref == none) {
            std::vector<Ref>& holders = unknowns[kind][name];
            if (holders.empty() || holders.back() != holder) {
                holders.push_back(holder);
            }
            return;
        }
        named[kind][ref] = true;
        if (use.kind == Kind::variable && use.type && model.variables[ref].type != use.type) {
            mistyped.try_emplace({holder, ref}, *use.type);
        }
    });
    for (const Kind kind : tabled_kinds) {
        if (const auto at = static_cast<std::size_t>(kind); !unknowns[at].empty()) {
            report(linked, kind, unknowns[at], named[at]);
        }
    }
    for (const auto& [use, type] : mistyped) {
        const Variable& variable = model.variables[use.second];
        const Index next = use.second + 1;
        if (next < model.variables.size() && model.variables[next].id == variable.id) {
            continue; // Defined twice, which is the mistake to mend.
        }
        linked.defects.push_back({model.subject(use.first),
                                  MistypedVariable{std::string(variable.id), variable.type, type},
                                  {{variable.place, "the variable is defined here"}}});
    }
}

} // namespace plotproof::model
