#include "tools/ink/machine.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using json::Type;
using Phase = State::Phase;

} // namespace

Machine::Pause Machine::run() {
    for (;;) {
        const Step pause = !state_.uncounted.empty()        ? count_next_visit()
                           : state_.phase == Phase::running ? step()
                                                            : stop();
        if (const Buffer& line = state_.buffers.front(); line.is_blank() || line.is_ended) {
            // An instruction that waits for its line to be taken has not used its facts yet.
            if (pause != Pause::line_complete) {
                state_.facts.clear();
            }
        }
        if (pause) {
            return *pause;
        }
    }
}

Machine::Step Machine::count_next_visit() {
    evaluator_.count_visit(*state_.uncounted.back());
    state_.uncounted.pop_back();
    return {};
}

Machine::Step Machine::step() {
    Frame& frame = state_.frame();
    const Place place = frame.next;
    if (frame.is_new) {
        evaluator_.clear_temporaries();
        frame.is_new = false;
    }
    if (place.index >= place.container->instructions.size()) {
        return leave_container();
    }
    const auto [json, child] = place.container->instructions[place.index];
    if (child != nullptr) {
        jump_into(*child);
        return {};
    }
    if (json->type() == Type::object) {
        return run_object(place.container->instructions[place.index]);
    }
    if (json->type() == Type::string && !json->string().starts_with('^') &&
        json->string() != "\n") {
        return run_command(json->string());
    }
    Value literal;
    if (json->type() == Type::string) {
        literal = Text{std::string(json->string().substr(json->string() == "\n" ? 0 : 1))};
        if (json->string().find_first_of(std::string_view("\0\1", 2)) != std::string_view::npos) {
            throw Obstacle{"has the control character U+0000 or U+0001 in its text"};
        }
    } else if (json->type() == Type::integer || json->type() == Type::boolean) {
        literal = json->type() == Type::integer ? Value(Sum().plus({json->integer()}))
                                                : Test::of(json->boolean());
    } else {
        throw Obstacle{"uses floats"};
    }
    if (!frame.is_evaluating) {
        return print(evaluator_.printed(literal));
    }
    state_.stack.push_back(literal);
    advance();
    return {};
}

Machine::Step Machine::leave_container() {
    Frame& frame = state_.frame();
    if (const Container& container = *frame.next.container; container.is_inline) {
        frame.next = {container.parent.container, container.parent.index + 1};
    } else if (frame.type == Frame::Type::function) {
        const Step pause = return_from_function();
        if (state_.frame().is_evaluating) {
            state_.stack.emplace_back();
        }
        return pause;
    } else if (state_.threads.size() > 1) {
        state_.threads.pop_back();
        return Pause::junction;
    } else {
        state_.phase = Phase::out_of_content;
    }
    return {};
}

void Machine::begin_sequence() {
    const Place place = state_.frame().next;
    const auto& instructions = place.container->instructions;
    const Place kind{place.container, place.index + 2};
    const bool is_cycle = kind.holds("%");
    if (kind.holds("seq")) {
        state_.stack.emplace_back(Sum());
    } else if ((is_cycle || kind.holds("MIN")) &&
               instructions[place.index + 1].json->type() == Type::integer) {
        const std::int64_t turn = evaluator_.next_turn(
            *place.container, instructions[place.index + 1].json->integer(), is_cycle);
        state_.stack.emplace_back(Sum{turn});
    } else {
        throw Obstacle{"has a sequence of an unknown kind"};
    }
}

Machine::Step Machine::run_command(std::string_view command) {
    Frame& frame = state_.frame();
    if (command == "~ret") {
        return return_from_function();
    }
    if (command == "->->") {
        return return_from_tunnel();
    }
    if (command == "done" && state_.threads.size() > 1) {
        state_.threads.pop_back();
        return Pause::junction;
    }
    if (command == "done" || command == "end") {
        state_.phase = command == "done" ? Phase::done : Phase::ended;
        state_.offers.resize(command == "done" ? state_.offers.size() : 0);
        return {};
    }
    if (command == "ev" || command == "/ev") {
        frame.is_evaluating = command == "ev";
    } else if (command == "du" || command == "pop" || command == "void") {
        evaluator_.replace_top(command == "pop" ? 1 : 0,
                               command == "du"     ? std::optional(evaluator_.peek())
                               : command == "void" ? std::optional(Value())
                                                   : std::nullopt);
    } else if (command == "thread") {
        constexpr std::size_t deepest = 32;
        if (state_.threads.size() > deepest) {
            throw Obstacle{"uses recursion through threads"};
        }
        state_.threads.push_back(Thread(state_.threads.back()));
        state_.threads.end()[-2].back().next.index += 2;
    } else if (command == "visit") {
        begin_sequence();
    } else if (command == "seq") {
        evaluator_.replace_top(2, Sum{evaluator_.next_shuffled(
                                      *frame.next.container,
                                      evaluator_.constant_of(evaluator_.peek(), "as a length"))});
    } else if (command == "rnd") {
        const std::int64_t low = evaluator_.constant_of(evaluator_.peek(1), "as a limit of RANDOM");
        const std::int64_t high = evaluator_.constant_of(evaluator_.peek(), "as a limit of RANDOM");
        evaluator_.replace_top(2, Sum{low + static_cast<std::int64_t>(evaluator_.draw(
                                                static_cast<std::size_t>(high - low + 1)))});
        state_.draw.reset();
    } else if (command == "readc") {
        evaluator_.replace_top(1, evaluator_.visits(Evaluator::target_of(evaluator_.peek())));
    } else if (command == "choiceCnt") {
        if (!evaluator_.count_offers()) {
            return Pause::junction;
        }
    } else if (command != "nop" && !evaluator_.apply(command)) {
        return run_text_command(command);
    }
    advance();
    // The branches of a conditional or a sequence meet here.
    return command == "nop" ? Step(Pause::junction) : std::nullopt;
}

Machine::Step Machine::run_object(const Instruction& object) {
    const Container& here = *state_.frame().next.container;
    for (const std::string_view kind : {"->", "f()", "->t->"}) {
        if (const auto path = object.text_member(kind)) {
            return divert(object, kind, *path);
        }
    }
    if (const auto target_path = object.text_member("*")) {
        offer(object, *target_path);
        advance();
        return Pause::junction;
    }
    if (const auto name = object.text_member("VAR?")) {
        state_.stack.push_back(evaluator_.read(evaluator_.reference_to(*name)));
    } else if (const auto passed = object.text_member("^var")) {
        state_.stack.emplace_back(evaluator_.reference_to(*passed));
    } else if (const auto counted = object.text_member("CNT?")) {
        state_.stack.push_back(evaluator_.visits(script_.find_container(*counted, here)));
    } else if (const auto target = object.text_member("^->")) {
        state_.stack.emplace_back(&script_.find_container(*target, here));
    } else if (const auto global = object.text_member("VAR=")) {
        evaluator_.assign(*global, true, !object.has("re"));
    } else if (const auto temporary = object.text_member("temp=")) {
        evaluator_.assign(*temporary, false, !object.has("re"));
    } else {
        throw Obstacle{"has an instruction that cannot be imported"};
    }
    advance();
    return {};
}

} // namespace plotproof::ink
