#include "tools/ink/survey.hpp"

#include "engine/support/strings.hpp"
#include "tools/ink/flow.hpp"
#include "tools/support/failure.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using json::Type;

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

std::string_view unsupported(const Instruction& instruction) {
    const json::Value& json = *instruction.json;
    return json.type() == Type::fraction ? "floats"
           : json.type() == Type::string ? unsupported(json.string())
           : instruction.has("list")     ? "lists"
           : instruction.has("x()")      ? "external functions"
                                         : "";
}

} // namespace

void survey(Script& script, const std::string& file, Obstacles& obstacles) {
    std::deque<Container>& containers = script.containers();
    const bool reads_any_count = std::ranges::any_of(containers, [](const Container& container) {
        return std::ranges::any_of(container.instructions,
                                   [](const Instruction& each) { return each.is("readc"); });
    });
    const auto note = [&](const Instruction& instruction, const Container& here) {
        if (const std::string_view feature = unsupported(instruction); !feature.empty()) {
            throw Obstacle{concat("uses ", feature)};
        }
        const std::string_view key = instruction.has_flag(ChoiceFlag::is_once_only) ? "*"
                                     : reads_any_count && instruction.has("^->")    ? "^->"
                                                                                    : "CNT?";
        if (const auto path = instruction.text_member(key);
            path && path->find('$') == std::string_view::npos) {
            containers[script.find_container(*path, here).number].is_counted = true;
        }
    };
    for (const Container& container : containers) {
        for (std::size_t index = 0; index < container.instructions.size(); ++index) {
            try {
                note(container.instructions[index], container);
            } catch (const Obstacle& obstacle) {
                obstacles.insert(describe({&container, index}, obstacle.cause));
            }
        }
    }
    try {
        trace_flow(script, containers);
    } catch (const Obstacle& obstacle) {
        throw tools::Failure(concat(file, " is damaged: a divert ", obstacle.cause));
    }
}

} // namespace plotproof::ink
