// What one look at each of a script's instructions tells.
#include "engine/support/digraph.hpp"
#include "engine/support/strings.hpp"
#include "tools/ink/script.hpp"

namespace plotproof::ink {
namespace {

using json::Type;
using Vertex = Digraph::Vertex;

std::string_view unsupported(std::string_view command) {
    static const std::map<std::string_view, std::string_view> features = {
        {"turn", "TURNS()"},
        {"turns", "TURNS_SINCE()"},
        {"srnd", "SEED_RANDOM()"},

        {"FLOAT", "floats"},
        {"POW", "POW()"},
        {"?", "lists or substrings"},
        {"!?", "lists or substrings"},
        {"listInt", "lists"},
        {"range", "lists"},
        {"lrnd", "lists"},
        {"L^", "lists"}};
    const auto found = features.find(command);
    return found != features.end() ? found->second : command.starts_with("LIST_") ? "lists" : "";
}

class Survey {
public:
    explicit Survey(const Script& script)
        : script_(script), any_target_(static_cast<Vertex>(script.containers().size())) {}

    /// Throws Obstacle.
    void note(const Instruction& instruction, const Container& here) {
        const json::Value& json = *instruction.json;
        const std::string_view feature = json.type() == Type::fraction ? "floats"
                                         : json.type() == Type::string ? unsupported(json.string())
                                         : instruction.has("list")     ? "lists"
                                         : instruction.has("x()")      ? "external functions"
                                                                       : "";
        if (!feature.empty()) {
            throw Obstacle{concat("uses ", feature)};
        }
        const bool is_once_only = instruction.has_flag(ChoiceFlag::is_once_only);
        if (const auto path = instruction.text_member(is_once_only ? "*" : "CNT?")) {
            counted_.push_back(&script_.find_container(*path, here));
        }
        reads_any_count_ = reads_any_count_ || instruction.is("readc");
        note_flow(instruction, here);
    }

    std::vector<const Container*> counted() const {
        std::vector<const Container*> all = counted_;
        if (reads_any_count_) {
            all.insert(all.end(), targets_.begin(), targets_.end());
        }
        return all;
    }

    /// By container.
    std::vector<bool> may_return() const {
        return Digraph(any_target_ + 1, edges_).reversed().reachable_from(returns_);
    }

private:
    static Vertex vertex(const Container& container) {
        return static_cast<Vertex>(container.number);
    }

    void note_flow(const Instruction& instruction, const Container& here) {
        const auto divert = instruction.text_member("->");
        const auto path = divert ? divert : instruction.text_member("*");
        const auto target = instruction.text_member("^->");
        // The compiler's own `$r` leads back into the choice that has just printed its start.
        const bool is_indirect = divert && instruction.has("var");
        if (instruction.child != nullptr) {
            edges_.push_back({vertex(here), vertex(*instruction.child)});
            edges_.push_back({vertex(*instruction.child), vertex(here)});
        } else if (instruction.is("->->")) {
            returns_.push_back(vertex(here));
        } else if (is_indirect ? divert != "$r" : instruction.has("->t->")) {
            // A tunnel may return to any target that it is given.
            edges_.push_back({vertex(here), any_target_});
        } else if (path && !is_indirect) {
            edges_.push_back({vertex(here), vertex(*script_.find(*path, here).container)});
        } else if (target && target->find('$') == std::string_view::npos) {
            targets_.push_back(&script_.find_container(*target, here));
            edges_.push_back({any_target_, vertex(*targets_.back())});
        }
    }

    const Script& script_;
    /// Stands for all that are used as values.
    Vertex any_target_;
    std::vector<const Container*> targets_;
    std::vector<const Container*> counted_;
    bool reads_any_count_ = false;
    std::vector<Digraph::Edge> edges_;
    std::vector<Vertex> returns_;
};

} // namespace

void Script::survey(Obstacles& obstacles) {
    Survey survey(*this);
    for (const Container& container : containers_) {
        for (std::size_t index = 0; index < container.instructions.size(); ++index) {
            try {
                survey.note(container.instructions[index], container);
            } catch (const Obstacle& obstacle) {
                obstacles.insert(describe({&container, index}, obstacle.cause));
            }
        }
    }
    for (const Container* container : survey.counted()) {
        containers_[container->number].is_counted = true;
    }
    const std::vector<bool> may_return = survey.may_return();
    for (Container& container : containers_) {
        container.may_return = may_return[container.number];
    }
}

} // namespace plotproof::ink
