// The pieces that ways out are grown from. A macro is a part of one conversation, from the sandbox
// back to it or to an end: the least demanding way to one edge and on from there, with every arm
// that the story may take on the way. The whole conversation is a macro too, for when those fail.
#pragma once

#include "validation/proof/search/context.hpp"

#include <unordered_set>

namespace plotproof::proof {

struct Macro {
    /// Each comes after those that it leads to, where there is no cycle.
    std::vector<Strategy::Pull> pulls;
    bool has_cycle = false;
    /// The automatic interactions that begin it. The last pull has the other interactions that do.
    std::vector<EdgeId> automatics;
    std::vector<Var> reads;
    /// What it demands on the way in, and what it achieves if it can be played only once.
    std::vector<Fact> demands;
    std::vector<Fact> achievements;
    /// Each number that it adds to, with the amount.
    std::vector<std::pair<Var, Value>> steps;
    /// Each variable that it writes, with the value if that is always the same.
    std::vector<std::pair<Var, std::optional<Value>>> writes;
    /// That of its latest demand.
    float lateness = 0;
    /// Whole conversations, and macros that can be played only once, cost more.
    float surcharge = 0;
    static constexpr float late = 30;
    static constexpr float per_lateness = 6;
    static constexpr float once = 20;
    static constexpr float whole = 40;

    /// The lower, the sooner it is worth a try.
    float order() const {
        return surcharge + per_lateness * lateness + static_cast<float>(reads.size());
    }
    /// What it sets the variable to, if it does and that is always the same.
    std::optional<Value> value_set(Var var) const {
        const auto write =
            std::ranges::find(writes, var, [](const auto& each) { return each.first; });
        return write != writes.end() ? write->second : std::nullopt;
    }
};

class Macros {
public:
    /// `lateness` tells how far into the story a fact can first hold, from 0 to 1.
    Macros(const Context& context, std::function<float(const Fact&)> lateness)
        : context_(context), system_(context.system), lateness_(std::move(lateness)) {}

    const Macro& through(EdgeId edge);
    /// The edge's whole conversation.
    const Macro& around(EdgeId edge);
    /// Both kinds, for all of today's writers of the variable.
    const std::vector<const Macro*>& writing(Var var);
    /// Those of them that may set it to the value.
    std::vector<const Macro*> setting(Var var, Value value);

private:
    /// The least demanding way from the sandbox through the edge. It picks such a way from each
    /// nearer location of the conversation too.
    std::vector<EdgeId> approach(EdgeId edge, std::unordered_set<EdgeId>& picks);
    /// An earlier edge of the same conversation that makes the fact hold, or none.
    EdgeId setter_before(EdgeId edge, const Fact& fact);
    Macro build(std::vector<EdgeId> entries, const std::function<bool(EdgeId)>& is_picked);

    const Context& context_;
    const System& system_;
    std::function<float(const Fact&)> lateness_;
    std::unordered_map<EdgeId, Macro> through_;
    std::unordered_map<Index, Macro> around_;
    std::unordered_map<Var, std::vector<const Macro*>> writing_;
    /// By the value that they set, if that is always the same.
    std::map<std::pair<Var, std::optional<Value>>, std::vector<const Macro*>> setting_;
};

/// The parts of a conjunction that bound one variable.
std::vector<Fact> facts_in(const System& system, FormulaId formula);

} // namespace plotproof::proof
