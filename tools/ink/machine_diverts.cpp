// Diverts, calls and returns.
#include "tools/ink/machine.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

bool encloses(const Container* outer, const Container* inner) {
    while (inner != nullptr && inner != outer) {
        inner = inner->parent.container;
    }
    return inner != nullptr;
}

} // namespace

Machine::Step Machine::divert(const Instruction& object, std::string_view kind,
                              std::string_view path) {
    if (object.has("c")) {
        const bool is_taken = evaluator_.decide(evaluator_.truth_of(evaluator_.peek()));
        evaluator_.replace_top(1);
        if (!is_taken) {
            advance();
            return {};
        }
    }
    const Container* given = nullptr;
    if (object.has("var")) {
        given = &Evaluator::target_of(evaluator_.read(evaluator_.reference_to(path)));
        state_.frame().temporaries.erase("$r");
    }
    const Place target =
        given != nullptr ? Place{given, 0} : script_.find(path, *state_.frame().next.container);
    if (kind != "->") {
        // As with a divert, a target that was a value counts no container around it.
        given != nullptr ? count(*given) : count_entry(state_.frame().next, target);
        return call(target, kind == "f()" ? Frame::Type::function : Frame::Type::tunnel);
    }
    given != nullptr ? jump_into(*given) : jump(target);
    const bool is_plain =
        state_.frame().temporaries.contains("$r") || target.holds("nop") || path == "$r";
    return is_plain ? std::nullopt : Step(Pause::junction);
}

void Machine::jump(Place to) {
    count_entry(state_.frame().next, to);
    move_to(to);
}

void Machine::move_to(Place to) {
    // What can no longer be used would keep equal states apart.
    Frame& frame = state_.frame();
    const Note& note = to.note();
    const auto is_reference = [](const Value& each) {
        return std::holds_alternative<Reference>(each);
    };
    const auto is_live = [&](const auto& temporary) {
        return std::ranges::any_of(note.live,
                                   [&](const auto& live) { return live.first == temporary.first; });
    };
    const bool may_be_referred_to = std::ranges::any_of(state_.stack, is_reference) ||
                                    std::ranges::any_of(frame.temporaries, [&](const auto& each) {
                                        return is_reference(each.second) && is_live(each);
                                    });
    if (!may_be_referred_to && !frame.temporaries.contains("$r") &&
        frame.type != Frame::Type::function) {
        std::erase_if(frame.temporaries, std::not_fn(is_live));
        if (frame.next.container->knot != to.container->knot && !note.may_return &&
            note.live.empty()) {
            if (const Container* tunnel = state_.threads.back().front().shared_tunnel) {
                throw Unshareable{tunnel};
            }
            state_.threads.back() = {Frame()};
        }
    }
    state_.frame().next = to;
}

void Machine::count_entry(Place from, Place to) {
    bool is_at_start = true;
    for (Place at = to; at.container != nullptr && (at.container->counts_only_its_start ||
                                                    !encloses(at.container, from.container));
         at = at.container->parent) {
        is_at_start = is_at_start && at.index == 0;
        if (is_at_start || !at.container->counts_only_its_start) {
            count(*at.container);
        }
        is_at_start = is_at_start && at.container->is_inline;
    }
}

void Machine::count(const Container& container) {
    if (container.is_counted) {
        state_.uncounted.push_back(&container);
    }
}

void Machine::jump_into(const Container& container) {
    count(container);
    move_to({&container, 0});
}

Machine::Step Machine::call(Place target, Frame::Type type) {
    Thread& thread = state_.threads.back();
    const Place here = thread.back().next;
    if (std::any_of(thread.begin(), thread.end() - 1, [&](const Frame& caller) {
            return caller.next.container == here.container && caller.next.index == here.index + 1;
        })) {
        throw Obstacle{"uses recursion, or a tunnel that is entered again before it returns"};
    }

    advance();
    thread.push_back({.next = target, .type = type, .is_new = type == Frame::Type::tunnel});
    if (type == Frame::Type::function) {
        thread.back().blanks.emplace();
        thread.back().buffers = state_.buffers.size();
    }
    return type == Frame::Type::tunnel ? Pause::tunnel_entered : Pause::junction;
}

Machine::Step Machine::return_from_function() {
    const Frame& frame = state_.frame();
    if (frame.type != Frame::Type::function) {
        throw Obstacle{"returns outside a function"};
    }

    const bool was_ended = state_.buffers.front().is_ended;
    if (!frame.blanks) {
        state_.buffers.back().trim();
    }
    state_.threads.back().pop_back();
    return was_ended && !state_.buffers.front().is_ended ? Pause::line_rejoined : Pause::junction;
}

Machine::Step Machine::leave_shared_tunnel(const Container& tunnel) {
    // Each caller has made sure that no glue follows its call.
    if (state_.buffers.front().is_ended) {
        return Pause::line_complete;
    }
    if (!state_.is_between_lines() || state_.stack.size() > 1 ||
        !std::holds_alternative<Void>(evaluator_.peek())) {
        throw Unshareable{&tunnel};
    }
    return Pause::tunnel_left;
}

Machine::Step Machine::return_from_tunnel() {
    if (const Container* tunnel = state_.frame().shared_tunnel) {
        return leave_shared_tunnel(*tunnel);
    }
    const Value onward = evaluator_.peek();
    evaluator_.replace_top(1);
    if (state_.frame().type != Frame::Type::tunnel) {
        // An error in ink, which ends the story as running out of content does.
        state_.offers.clear();
        state_.phase = State::Phase::out_of_content;
        return {};
    }
    state_.threads.back().pop_back();
    if (const auto* target = std::get_if<const Container*>(&onward)) {
        jump_into(**target);
    }
    return Pause::junction;
}

} // namespace plotproof::ink
