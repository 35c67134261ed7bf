#include "tools/ink/flow.hpp"

#include "engine/support/digraph.hpp"

#include <unordered_set>

namespace plotproof::ink {
namespace {

using Vertex = Digraph::Vertex;

Vertex vertex(Place place) { return static_cast<Vertex>(place.note().rank); }

/// The graph of places, by rank, and what stands at them.
class Flow {
public:
    Flow(const Script& script, std::deque<Container>& containers)
        : script_(script), notes_(script.size()) {
        for (Container& container : containers) {
            for (Note& note : container.notes) {
                notes_[note.rank] = &note;
            }
            for (std::size_t index = 0; index < container.instructions.size(); ++index) {
                add_edges({&container, index});
                add_mention({&container, index});
            }
            if (container.is_inline) {
                link({&container, container.instructions.size()},
                     {container.parent.container, container.parent.index + 1});
            }
        }
        backward_ = Digraph(any_onward_ + 1, edges_).reversed();
    }

    void mark_returns() {
        const std::vector<bool> may_return = backward_.reachable_from(returns_);
        for (Note* note : notes_) {
            note->may_return = may_return[note->rank];
        }
    }

    /// Works back from each use of a temporary to its declarations. Uses that meet share a web.
    void mark_temporaries() {
        for (const auto& [name, mentions] : mentions_) {
            if (mentions.declarations.empty()) {
                continue;
            }
            std::map<Vertex, Vertex> members;
            std::vector<Digraph::Edge> ties;
            const auto member = [&](Vertex place) {
                return members.try_emplace(place, static_cast<Vertex>(members.size()))
                    .first->second;
            };
            std::unordered_set<Vertex> live(mentions.uses.begin(), mentions.uses.end());
            for (std::vector<Vertex> pending = mentions.uses; !pending.empty();) {
                const Vertex place = pending.back();
                pending.pop_back();
                const Vertex own = member(place);
                for (const Vertex before : backward_.successors(place)) {
                    ties.insert(ties.end(), {{own, member(before)}, {member(before), own}});
                    if (!mentions.declarations.contains(before) && live.insert(before).second) {
                        pending.push_back(before);
                    }
                }
            }
            const std::vector<Vertex> webs = Digraph(members.size(), ties).components();
            for (const auto& [place, number] : members) {
                const std::size_t web = std::size_t{webs[number]} + 1;
                if (place < notes_.size() && live.contains(place)) {
                    notes_[place]->live.emplace_back(name, web);
                }
                if (mentions.declarations.contains(place)) {
                    notes_[place]->web = web;
                }
            }
            for (const Vertex use : mentions.uses) {
                notes_[use]->web = std::size_t{webs[members.at(use)]} + 1;
            }
        }
    }

private:
    struct Mentions {
        std::unordered_set<Vertex> declarations;
        std::vector<Vertex> uses;
    };

    void link(Place from, Place to) { edges_.push_back({vertex(from), vertex(to)}); }

    void add_edges(Place place) {
        const Container& here = *place.container;
        const Instruction& instruction = here.instructions[place.index];
        const auto divert = instruction.text_member("->");
        const auto path = divert ? divert : instruction.text_member("*");
        const auto target = instruction.text_member("^->");
        if (instruction.child != nullptr) {
            link(place, {instruction.child, 0});
        } else if (place.falls_through()) {
            link(place, {&here, place.index + 1});
        }
        if (instruction.is("->->")) {
            returns_.push_back(vertex(place));
            if (place.index < 2 || !(here.instructions[place.index - 2].is("void") ||
                                     here.instructions[place.index - 2].has("^->"))) {
                edges_.push_back({any_onward_, any_target_});
            }
        } else if (instruction.has("->t->")) {
            edges_.push_back({vertex(place), any_onward_});
        } else if (divert && instruction.has("var")) {
            // The compiler's own `$r` only leads back into the choice that has printed its start.
            edges_.push_back({vertex(place), divert != "$r" ? any_target_ : vertex(place)});
        } else if (path) {
            link(place, script_.find(*path, here));
        } else if (target && target->find('$') == std::string_view::npos) {
            const bool is_onward = Place{&here, place.index + 2}.holds("->->");
            edges_.push_back({is_onward ? any_onward_ : any_target_,
                              vertex({&script_.find_container(*target, here), 0})});
        }
    }

    void add_mention(Place place) {
        const Instruction& instruction = place.container->instructions[place.index];
        for (const std::string_view key : {"temp=", "VAR=", "VAR?", "^var", "->", "f()", "->t->"}) {
            const auto name = instruction.text_member(key);
            const bool is_divert = key == "->" || key == "f()" || key == "->t->";
            if (!name || name == "$r" || (is_divert && !instruction.has("var"))) {
                continue;
            }
            if (key == "temp=" && !instruction.has("re")) {
                mentions_[*name].declarations.insert(vertex(place));
            } else {
                mentions_[*name].uses.push_back(vertex(place));
            }
        }
    }

    const Script& script_;
    std::vector<Note*> notes_;
    /// These stand for all targets that are used as values, and all that `->->` may go on to.
    Vertex any_target_ = static_cast<Vertex>(notes_.size());
    Vertex any_onward_ = any_target_ + 1;
    std::vector<Digraph::Edge> edges_;
    std::vector<Vertex> returns_;
    std::map<std::string_view, Mentions> mentions_;
    Digraph backward_;
};

} // namespace

void trace_flow(const Script& script, std::deque<Container>& containers) {
    Flow flow(script, containers);
    flow.mark_returns();
    flow.mark_temporaries();
}

} // namespace plotproof::ink
