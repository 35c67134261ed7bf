#include "tools/ink/naming.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::ink {

using Kind = Node::Kind;

Naming::Naming(const Graph& graph) : nodes(graph.nodes.size()) {
    const std::vector<std::size_t> entrances = graph.count_entrances();
    const auto takes_prelude = [&](std::size_t number) {
        const Kind kind = graph.nodes[number].kind;
        return entrances[number] == 1 && kind != Kind::passage && kind < Kind::ending;
    };
    Names node_names;
    Names choice_names;
    Names copy_names;
    std::map<const Container*, std::string> originals;
    for (const std::size_t number : graph.reading_order()) {
        const Node& node = graph.nodes[number];
        if (node.kind == Kind::passage && takes_prelude(node.ways.front().to)) {
            preludes[node.ways.front().to] = number;
        } else if (node.kind < Kind::ending) {
            const std::string scope =
                node.place->scope.empty() ? "story" : as_id(node.place->scope);
            nodes[number] =
                node_names.unique(node.kind == Kind::menu ? scope + ".menu" : scope, ".");
            knots[scope.substr(0, scope.find('.'))].push_back(number);
        }
        for (const Way& way : node.ways) {
            if (way.choice != nullptr) {
                std::string& original = originals[way.choice];
                original =
                    original.empty() ? choice_names.unique(as_id(way.choice->name())) : original;
                choices[&way] = copy_names.unique(original, ".copy");
            }
        }
    }
    for (const auto& [number, prelude] : preludes) {
        nodes[prelude] = nodes[number];
    }
}

void use_choice_history(Graph& graph, const Naming& naming) {
    std::vector<Way*> ways;
    std::vector<std::size_t> writes(graph.variables.all().size());
    for (const std::size_t number : graph.reading_order()) {
        for (Way& way : graph.nodes[number].ways) {
            ways.push_back(&way);
            std::ranges::for_each(way.effects,
                                  [&](const Effect& each) { ++writes[each.variable]; });
        }
    }
    std::map<VariableNumber, Test> history;
    for (Way* way : ways) {
        const auto mark = std::ranges::find_if(way->effects, [&](const Effect& each) {
            const Variable& variable = graph.variables[each.variable];
            return way->choice != nullptr && variable.counted == way->choice &&
                   variable.type == Variable::Type::flag && writes[each.variable] == 1;
        });
        if (mark == way->effects.end()) {
            way->is_once_only = false;
            continue;
        }
        history[mark->variable] = {concat("chosen(\"", naming.choices.at(way), "\")")};
        way->when = way->is_once_only ? way->when.with(mark->variable, Test::of(false)) : way->when;
        way->effects.erase(mark);
    }
    for (Way* way : ways) {
        for (const VariableNumber read : std::set(way->when.reads)) {
            if (const auto chosen = history.find(read); chosen != history.end()) {
                way->when = way->when.with(read, chosen->second);
            }
        }
    }
}

} // namespace plotproof::ink
