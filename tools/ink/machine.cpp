#include "tools/ink/machine.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using json::Type;
using Phase = State::Phase;

std::optional<std::string_view> text_member(const json::Value& object, std::string_view key) {
    const json::Value* member = object.find(key);
    return member != nullptr && member->type() == Type::string ? std::optional(member->string())
                                                               : std::nullopt;
}

bool is_command(Place place, std::string_view command) {
    const auto& instructions = place.container->instructions;
    return place.index < instructions.size() &&
           instructions[place.index].json->type() == Type::string &&
           instructions[place.index].json->string() == command;
}

bool holds(const Container* outer, const Container* inner) {
    while (inner != nullptr && inner != outer) {
        inner = inner->parent.container;
    }
    return inner != nullptr;
}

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
    if (place.index >= place.container->instructions.size()) {
        return leave_container();
    }
    const auto [json, child] = place.container->instructions[place.index];
    if (child != nullptr) {
        jump_into(*child);
        return {};
    }
    if (json->type() == Type::object) {
        return run_object(*json);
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
    } else {
        state_.phase = Phase::out_of_content;
    }
    return {};
}

void Machine::jump(Place to) {
    Frame& frame = state_.frame();
    count_entry(frame.next, to);
    if (frame.next.container->knot != to.container->knot) {
        // They are out of scope, and would keep equal states apart.
        frame.temporaries.clear();
    }
    frame.next = to;
}

void Machine::count_entry(Place from, Place to) {
    bool is_at_start = true;
    for (Place at = to; at.container != nullptr && (at.container->counts_only_its_start ||
                                                    !holds(at.container, from.container));
         at = at.container->parent) {
        is_at_start = is_at_start && at.index == 0;
        if (at.container->is_counted && (is_at_start || !at.container->counts_only_its_start)) {
            state_.uncounted.push_back(at.container);
        }
        is_at_start = is_at_start && at.container->is_inline;
    }
}

void Machine::jump_into(const Container& container) {
    if (container.is_counted) {
        state_.uncounted.push_back(&container);
    }
    state_.frame().next = {&container, 0};
}

Machine::Step Machine::call(Place target, Frame::Type type) {
    Thread& thread = state_.threads.back();
    const Place here = thread.back().next;
    if (std::any_of(thread.begin(), thread.end() - 1, [&](const Frame& caller) {
            return caller.next.container == here.container && caller.next.index == here.index + 1;
        })) {
        throw Obstacle{"uses recursion, or a tunnel that is entered again before it returns"};
    }
    count_entry(here, target);
    advance();
    thread.push_back({target, type});
    if (type == Frame::Type::function) {
        thread.back().blank_from = state_.buffers.back().text.bytes.size();
        thread.back().buffers = state_.buffers.size();
    }
    return Pause::junction;
}

Machine::Step Machine::return_from_function() {
    const Frame& frame = state_.frame();
    if (frame.type != Frame::Type::function) {
        throw Obstacle{"returns outside a function"};
    }
    Buffer& buffer = state_.buffers.back();
    const bool was_ended = state_.buffers.front().is_ended;
    if (frame.blank_from) {
        buffer.text.bytes.resize(std::min(buffer.text.bytes.size(), *frame.blank_from));
    } else {
        buffer.trim();
    }
    state_.threads.back().pop_back();
    return was_ended && !state_.buffers.front().is_ended ? Pause::line_rejoined : Pause::junction;
}

Machine::Step Machine::return_from_tunnel() {
    const Value onward = evaluator_.peek();
    evaluator_.replace_top(1);
    if (state_.frame().type != Frame::Type::tunnel) {
        // An error in ink, which ends the story as running out of content does.
        state_.offers.clear();
        state_.phase = Phase::out_of_content;
        return {};
    }
    state_.threads.back().pop_back();
    if (const auto* target = std::get_if<const Container*>(&onward)) {
        jump_into(**target);
    }
    return Pause::junction;
}

void Machine::begin_sequence() {
    const Place place = state_.frame().next;
    const auto& instructions = place.container->instructions;
    const bool is_cycle = is_command({place.container, place.index + 2}, "%");
    if (is_command({place.container, place.index + 2}, "seq")) {
        state_.stack.emplace_back(Sum());
    } else if ((is_cycle || is_command({place.container, place.index + 2}, "MIN")) &&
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
    } else if (command == "choiceCnt") {
        state_.stack.emplace_back(Sum{std::ranges::count_if(
            state_.offers, [&](const Offer& each) { return evaluator_.decide(each.when); })});
    } else if (command != "nop" && !evaluator_.apply(command)) {
        return run_text_command(command);
    }
    advance();
    // The branches of a conditional or a sequence meet here.
    return command == "nop" ? Step(Pause::junction) : std::nullopt;
}

Machine::Step Machine::run_object(const json::Value& object) {
    const Container& here = *state_.frame().next.container;
    for (const std::string_view kind : {"->", "f()", "->t->"}) {
        const auto path = text_member(object, kind);
        if (!path) {
            continue;
        }
        if (object.find("c") != nullptr) {
            const bool is_taken = evaluator_.decide(evaluator_.truth_of(evaluator_.peek()));
            evaluator_.replace_top(1);
            if (!is_taken) {
                advance();
                return {};
            }
        }
        const Container* given = nullptr;
        if (object.find("var") != nullptr) {
            const Value value = evaluator_.read(evaluator_.reference_to(*path));
            if (!std::holds_alternative<const Container*>(value)) {
                throw Obstacle{"diverts to a variable that is no parameter"};
            }
            given = std::get<const Container*>(value);
            state_.frame().temporaries.erase("$r");
        }
        const Place target = given != nullptr ? Place{given, 0} : script_.find(*path, here);
        if (kind != "->") {
            return call(target, kind == "f()" ? Frame::Type::function : Frame::Type::tunnel);
        }
        given != nullptr ? jump_into(*given) : jump(target);
        const bool is_plain =
            state_.frame().temporaries.contains("$r") || is_command(target, "nop") || *path == "$r";
        return is_plain ? std::nullopt : Step(Pause::junction);
    }
    if (const auto target_path = text_member(object, "*")) {
        offer(object, *target_path);
    } else if (const auto name = text_member(object, "VAR?")) {
        state_.stack.push_back(evaluator_.read(evaluator_.reference_to(*name)));
    } else if (const auto passed = text_member(object, "^var")) {
        state_.stack.emplace_back(evaluator_.reference_to(*passed));
    } else if (const auto counted = text_member(object, "CNT?")) {
        state_.stack.push_back(evaluator_.visits(script_.find_container(*counted, here)));
    } else if (const auto target = text_member(object, "^->")) {
        state_.stack.emplace_back(&script_.find_container(*target, here));
    } else if (const auto global = text_member(object, "VAR=")) {
        evaluator_.assign(*global, true, object.find("re") == nullptr);
    } else if (const auto temporary = text_member(object, "temp=")) {
        evaluator_.assign(*temporary, false, object.find("re") == nullptr);
    } else {
        throw Obstacle{"has an instruction that cannot be imported"};
    }
    advance();
    return {};
}

} // namespace plotproof::ink
