// Reading and writing ink's variables.
#include "engine/support/strings.hpp"
#include "tools/ink/evaluator.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using Type = Variable::Type;
using Verb = Effect::Verb;

Type type_of(const Value& value) {
    if (std::holds_alternative<Void>(value) || std::holds_alternative<Reference>(value)) {
        throw Obstacle{"keeps nothing in a variable"};
    }
    return std::holds_alternative<Test>(value)  ? Type::flag
           : std::holds_alternative<Sum>(value) ? Type::number
                                                : Type::text;
}

void replace_all(std::string& text, const std::string& part, const std::string& replacement) {
    for (std::size_t at = text.find(part); at != std::string::npos;
         at = text.find(part, at + replacement.size())) {
        text.replace(at, part.size(), replacement);
    }
}

} // namespace

std::string Evaluator::temporary_key(std::string_view name, std::size_t web) {
    const Thread& thread = state_.threads.back();
    const Container* tunnel = thread.front().shared_tunnel;
    return concat("temporary ", web, ' ', tunnel != nullptr ? tunnel->number : 0, ' ',
                  thread.size(), ' ', name);
}

void Evaluator::clear_temporaries() {
    for (const auto& [name, web] : state_.frame().next.note().live) {
        const std::string key = temporary_key(name, web);
        if (is_frame_copied()) {
            state_.frame().temporaries[std::string(name)] = Sum();
        } else if (const VariableNumber* number = variables_.find(key)) {
            release(*number);
            const Type type = variables_[*number].type;
            emit({*number, Verb::set,
                  type == Type::flag     ? Effect::Operand(false)
                  : type == Type::number ? Effect::Operand(std::int64_t{0})
                                         : std::string()});

        } else {
            variables_.presumed_absent.insert(key);
        }
    }
}

Reference Evaluator::reference_to(std::string_view name) {
    const auto& temporaries = state_.frame().temporaries;
    if (const auto own = temporaries.find(std::string(name)); own != temporaries.end()) {
        const auto* passed = std::get_if<Reference>(&own->second);
        return passed != nullptr ? *passed
                                 : Reference{own->first, state_.threads.back().size() - 1};
    }
    const std::string temporary = temporary_key(name, state_.frame().next.note().web);
    const bool is_global =
        variables_.find(temporary) == nullptr && variables_.find(std::string(name)) != nullptr;
    return {is_global ? std::string(name) : temporary};
}

Value Evaluator::read(const Reference& reference) {
    if (reference.frame) {
        return state_.threads.back().at(*reference.frame).temporaries[reference.name];
    }
    const VariableNumber* number = variables_.find(reference.name);
    if (number == nullptr) {
        variables_.presumed_absent.insert(reference.name);
        return Sum();
    }
    if (const auto& targets = variables_[*number].targets; !targets.empty()) {
        const auto target = targets.find(text_of(*number));
        if (target != targets.end()) {
            return target->second;
        }
    }
    const Type type = variables_[*number].type;
    return type == Type::flag     ? Value(Test::of_flag(*number, variables_))
           : type == Type::number ? Value(Sum::of(*number))
                                  : Text{Text::hole(*number)};
}

void Evaluator::assign(std::string_view name, bool is_global, bool is_new) {
    if (is_global && is_new) {
        Variable& variable =
            variables_[variables_.declare(std::string(name), name, type_of(peek()))];
        variable.is_global = true;
        if (variable.type == Type::text) {
            variable.texts.insert(variable.initial_text = stored_text(variable, peek()));
        } else {
            variable.initial = constant_of(peek(), "as a first value");
        }
        replace_top(1);
        return;
    }
    // A temporary is a variable of the story unless it is short-lived or unused, or ink would keep
    // a copy of it for each thread and choice.
    Frame& frame = state_.frame();
    const bool stays_in_frame = frame.type == Frame::Type::function || is_frame_copied() ||
                                frame.next.note().web == 0 ||
                                std::holds_alternative<Reference>(peek()) ||
                                std::holds_alternative<const Container*>(peek());
    const std::size_t depth = state_.threads.back().size() - 1;
    const std::string own_key = temporary_key(name, frame.next.note().web);
    Reference target = is_new ? Reference{std::string(name), depth} : reference_to(name);
    const bool is_own = target.frame == depth || target.name == own_key;
    if (is_own) {
        target = stays_in_frame ? Reference{std::string(name), depth} : Reference{own_key};
    } else if (target.name.starts_with("temporary ") && is_frame_copied()) {
        throw Obstacle{
            "changes a temporary by reference while a thread or choice has a copy of it"};
    }
    if (target.frame) {
        state_.threads.back().at(*target.frame).temporaries[target.name] = peek();
    } else {
        const std::string_view knot = frame.next.container->knot;
        const std::string_view plain_name =
            std::string_view(target.name).substr(target.name.rfind(' ') + 1);
        store(variables_.declare(target.name, concat(knot, '.', plain_name), type_of(peek())),
              peek());
        if (is_own) {
            frame.temporaries.erase(std::string(name));
        }
        return;
    }
    replace_top(1);
}

std::string Evaluator::stored_text(Variable& variable, const Value& value) {
    if (const auto* text = std::get_if<Text>(&value)) {
        return literal_of(*text);
    }
    const Container& target = target_of(value);
    return variable.targets.emplace("-> " + target.path, &target).first->first;
}

void Evaluator::store(VariableNumber number, const Value& top) {
    Variable& variable = variables_[number];
    const Type type = type_of(top);
    if (type != variable.type && (type == Type::text || variable.type == Type::text)) {
        throw Obstacle{concat("keeps both numbers and texts or divert targets in ", variable.id)};
    }
    if (type != variable.type && !variable.is_mixed) {
        variable.type = Type::number;
        variable.is_mixed = variables_.has_learned = true;
    }
    if (const auto* built = std::get_if<Text>(&top);
        built != nullptr && built->bytes != Text::hole(number) &&
        built->bytes.find(Text::hole(number)) != std::string::npos) {
        throw Obstacle{concat("builds the string ", variable.id, " from itself")};
    }
    Value value = top;
    const std::string text = type == Type::text ? stored_text(variable, value) : "";
    const Sum sum = type != Type::text ? number_of(value) : Sum();
    // The value is no reason to keep a copy of the variable; but what it reads must stay held.
    Sum others = sum;
    others.factors.erase(number);
    state_.stack.back() = others;
    try {
        release(number);
    } catch (const Fork&) {
        state_.stack.back() = std::move(value);
        throw;
    }
    if (type == Type::text) {

        emit({number, Verb::set, text});
    } else if (variable.type == Type::flag) {
        emit({number, Verb::set, sum.constant != 0});
    } else {
        const auto own = sum.factors.find(number);
        store_sum(number,
                  own == sum.factors.end() || own->second == 1 ? sum : Sum::of(copy_of(sum)));
    }
    replace_top(1);
}

void Evaluator::store_sum(VariableNumber variable, Sum sum) {
    constexpr std::int64_t largest_factor = 100;
    if (sum.factors.erase(variable) == 0) {
        const bool is_copy =
            sum.constant == 0 && !sum.factors.empty() && sum.factors.begin()->second == 1;
        emit({variable, Verb::set,
              is_copy ? Effect::Operand(sum.factors.begin()->first) : sum.constant});
        if (is_copy) {
            const VariableNumber source = sum.factors.begin()->first;
            need_count(source, INT32_MAX);
            if (variables_[source].is_mixed && !variables_[variable].is_mixed) {
                variables_[variable].is_mixed = variables_.has_learned = true;
            }
            sum.factors.erase(source);
        }
    } else if (sum.constant != 0) {
        emit({variable, sum.constant > 0 ? Verb::add : Verb::subtract, std::abs(sum.constant)});
    }
    for (const auto& [term, factor] : sum.factors) {
        if (std::abs(factor) > largest_factor) {
            throw Obstacle{concat("multiplies a variable by more than ", largest_factor)};
        }
        need_count(term, INT32_MAX);
        for (std::int64_t time = 0; time < std::abs(factor); ++time) {
            emit({variable, factor > 0 ? Verb::add : Verb::subtract, term});
        }
    }
}

VariableNumber Evaluator::copy_of(const Sum& sum) {
    for (std::size_t spare = 1;; ++spare) {
        const VariableNumber copy =
            variables_.declare(concat("spare ", spare), concat("spare.", spare), Type::number);
        if (sum.factors.contains(copy) ||
            state_.mentions([&](VariableNumber each) { return each == copy; })) {
            continue;
        }
        // An instruction that is run again after a fork asks for the same copy, and keeps its fact.
        const std::string origin = concat("copy ", copy, ' ', State{{}, {sum}}.key());
        if (!state_.facts.contains(origin)) {
            state_.forget_facts_about(copy);
            store_sum(copy, sum);
            Test& fact = state_.facts[origin] = {origin, Test::Shape::name, false, {copy}};
            std::ranges::for_each(sum.factors,
                                  [&](const auto& term) { fact.reads.insert(term.first); });
        }
        return copy;
    }
}

void Evaluator::release(VariableNumber variable) {
    const std::string hole = Text::hole(variable);
    const bool is_text = variables_[variable].type == Type::text;
    // A copy of a count would lose its cap, and a flag or a text cannot be copied.
    const bool is_plain_number =
        variables_[variable].type == Type::number && variables_[variable].cap == 0;
    bool needs_copy = false;
    state_.visit([&](Sum& sum) { needs_copy = needs_copy || sum.factors.contains(variable); },
                 [&](Test& test) {
                     needs_copy = needs_copy || (is_plain_number && test.reads.contains(variable));
                     test = is_plain_number ? test : test.with(variable, [&](const Test& part) {
                         return Test::of(decide(part));
                     });
                 },
                 [&](Text& text) {
                     if (text.bytes.find(hole) == std::string::npos) {
                         return;
                     }
                     if (is_text) {
                         replace_all(text.bytes, hole, text_of(variable));
                     } else {
                         needs_copy = true;
                     }
                 });
    if (needs_copy) {
        const VariableNumber copy = copy_of(Sum::of(variable));
        state_.visit(
            [&](Sum& sum) {
                if (const auto term = sum.factors.extract(variable)) {
                    sum.factors[copy] = term.mapped();
                }
            },
            [&](Test& test) {
                test = test.with(variable, [&](Test comparison) {
                    std::string spaced = concat(' ', comparison.code, ' ');
                    replace_all(spaced, concat(' ', variables_[variable].constant, ' '),
                                concat(' ', variables_[copy].constant, ' '));
                    comparison.code = trimmed(spaced);
                    comparison.reads.erase(variable);
                    comparison.reads.insert(copy);
                    return comparison;
                });
            },
            [&](Text& text) { replace_all(text.bytes, hole, Text::hole(copy)); });
    }
}

void Evaluator::emit(Effect effect) {
    state_.forget_facts_about(effect.variable);
    if (const auto* text = std::get_if<std::string>(&effect.operand);
        text != nullptr && variables_[effect.variable].texts.insert(*text).second) {
        variables_.has_learned = true;
    }
    effects_.push_back(std::move(effect));
}

} // namespace plotproof::ink
