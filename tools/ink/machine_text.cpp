// Lines, strings, glue and tags.
#include "engine/support/strings.hpp"
#include "tools/ink/machine.hpp"

#include <utility>

namespace plotproof::ink {

Machine::Step Machine::print(const Text& text) {
    Buffer& buffer = state_.buffers.back();
    const bool is_line = state_.buffers.size() == 1;
    const bool is_visible = text.bytes.find_first_not_of(" \t\n") != std::string::npos;
    if (is_visible && is_line && buffer.is_ended) {
        return Pause::line_complete;
    }
    advance();
    if (text.bytes == "\n") {
        const bool ends =
            !buffer.is_ended && !buffer.is_glued && !buffer.stays_glued && !state_.frame().blanks;
        if (ends && is_line && buffer.is_blank() && buffer.tags.empty()) {
            buffer = Buffer();
            return {};
        }
        buffer.is_ended = buffer.is_ended || ends;
        return ends && is_line ? Step(Pause::line_ended) : std::nullopt;
    }
    // A string that a function builds is not yet its output.
    const auto is_waiting = [&](const Frame& frame) {
        return frame.blanks && frame.buffers == state_.buffers.size();
    };
    if (is_visible) {
        buffer.text.bytes += buffer.is_ended ? "\n" : "";
        buffer.is_ended = buffer.is_glued = false;
        for (Frame& frame : state_.threads.back()) {
            buffer.text.bytes +=
                is_waiting(frame) ? std::exchange(frame.blanks, {}).value_or("") : "";
        }
        buffer.text.bytes += text.bytes;
    } else if (!buffer.is_ended && !(is_line && buffer.text.bytes.empty())) {
        // Blanks at the start of a line never show.
        std::optional<std::string>& blanks = state_.frame().blanks;
        (blanks && is_waiting(state_.frame()) ? *blanks : buffer.text.bytes) += text.bytes;
    }
    return {};
}

Machine::Step Machine::run_text_command(std::string_view command) {
    std::vector<Buffer>& buffers = state_.buffers;
    Step pause;
    if (command == "out" && !state_.stack.empty() &&
        !std::holds_alternative<Void>(evaluator_.peek())) {
        if (const auto* text = std::get_if<Text>(&evaluator_.peek());
            text != nullptr && text->bytes.find('\n') != std::string::npos) {
            throw Obstacle{"prints a string that has several lines"};
        }
        pause = print(evaluator_.printed(evaluator_.peek()));
        evaluator_.replace_top(pause == Pause::line_complete ? 0 : 1);
        return pause;
    }
    if (command == "out") {
        evaluator_.replace_top(state_.stack.empty() ? 0 : 1);
    } else if (command == "<>") {
        pause = buffers.size() == 1 && buffers.back().is_ended ? Step(Pause::line_rejoined)
                                                               : std::nullopt;
        buffers.back().glue();
    } else if (command == "str") {
        buffers.emplace_back();
        state_.frame().is_evaluating = false;
    } else if (command == "#") {
        if (buffers.size() == 1 && buffers.back().is_ended) {
            return Pause::line_complete;
        }
        buffers.back().stays_glued = buffers.back().stays_glued || buffers.back().is_glued;
        buffers.emplace_back();
    } else if (command == "/str" && buffers.size() > 1) {
        state_.stack.emplace_back(buffers.back().text);
        buffers.pop_back();
        state_.frame().is_evaluating = true;
    } else if (command == "/#" && buffers.size() > 1) {
        const std::string tag(trimmed(evaluator_.literal_of(buffers.back().text)));
        buffers.pop_back();
        if (!tag.empty()) {
            (buffers.size() == 1 ? buffers.back().tags : state_.choice_tags).push_back(tag);
        }
    } else {
        throw Obstacle{concat("has the instruction ", command, ", which cannot be imported")};
    }
    advance();
    return pause;
}

} // namespace plotproof::ink
