#include "engine/link/steps.hpp"
#include "engine/support/strings.hpp"

#include <map>

namespace plotproof::model {
namespace {

void check_spelling(Linked& linked, Ref holder, Kind kind, std::string_view text) {
    if (const auto flaw = spelling_flaw(text)) {
        linked.defects.push_back(
            {linked.model.subject(holder), MisspelledId{kind, {std::string(text), *flaw}}});
    }
}

template <class T> void check_spellings(Linked& linked, Ref ref, const T& definition) {
    check_spelling(linked, ref, ref.kind, definition.id);
    if constexpr (requires { definition.key; }) {
        if (definition.key != nullptr) {
            check_spelling(linked, ref, Kind::key, definition.key);
        }
    }
    if constexpr (requires { definition.cues; }) {
        for (const std::string_view cue : definition.cues.ids) {
            check_spelling(linked, ref, Kind::cue, cue);
        }
    }
    if constexpr (requires { definition.ids; }) {
        for (const IdChange& change : definition.ids) {
            check_spelling(linked, ref, change.kind, change.old_id);
        }
    }
}

Defect duplicate(const Model& model, Kind kind, const std::vector<Index>& places) {
    Defect defect{model.subject({kind, places[1]}), DuplicateId{}};
    if (kind == Kind::choice) {
        const Index node = model.choices[places[0]].node;
        if (node != none && places.size() == 2 && node == model.choices[places[1]].node) {
            defect.cause = DuplicateChoiceId{std::string(model.nodes[node].id), defect.subject.id};
        }
    }
    for (const Index index : places) {
        if (index != places[1]) {
            defect.related.push_back({model.named({kind, index}).place, index == places[0]
                                                                            ? "first defined here"
                                                                            : "and again here"});
        }
    }
    if (kind == Kind::variable) {
        for (const Index index : places) {
            const Named& module = model.variables[index].listed_in;
            defect.related.push_back({module.place, concat("listed by module '", module.id, "'")});
        }
    }
    return defect;
}

} // namespace

void check_ids(Linked& linked) {
    const Model& model = linked.model;
    check_spellings(linked, {Kind::story, 0}, model.story);
    for (const Kind kind : tabled_kinds) {
        const bool has_repeats = model.index_of(kind).has_repeats();
        std::map<Index, std::vector<Index>> repeats;
        with_table(model, kind, [&](const auto& table) {
            for (Index index = 0; index < table.size(); ++index) {
                if (kind == Kind::node && model.nodes[index].is_surplus_exit) {
                    continue;
                }
                check_spellings(linked, {kind, index}, table[index]);
                const Index first = has_repeats ? model.find(kind, table[index].id) : index;
                if (first != index) {
                    repeats.try_emplace(first, 1, first).first->second.push_back(index);
                }
            }
        });
        for (const auto& entry : repeats) {
            linked.defects.push_back(duplicate(model, kind, entry.second));
        }
    }
}

} // namespace plotproof::model
