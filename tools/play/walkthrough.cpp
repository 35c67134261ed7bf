#include "tools/play/walkthrough.hpp"

#include "engine/json/document.hpp"
#include "engine/support/files.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

using Verb = Step::Verb;

constexpr std::string_view verbs[] = {"seed",   "load",   "release", "update", "advance",
                                      "choose", "answer", "host",    "draw",   "expect"};

/// What is wrong with the step's form, or nothing.
std::string flaw_in(const Step& step, const Walkthrough& earlier) {
    const auto [word, rest] = first_word(step.argument);
    if (step.verb <= Verb::release && !earlier.empty() &&
        (earlier.back().verb > Verb::release || earlier.back().verb == step.verb)) {
        return "comes once, before the other steps";
    }
    switch (step.verb) {
    case Verb::seed: return parse_count(step.argument) ? "" : "needs a whole number";
    case Verb::advance:
        return word.empty() || parse_count(step.argument) ? "" : "takes a number of lines";
    case Verb::update: return "";
    case Verb::choose: return !word.empty() && rest.empty() ? "" : "needs one choice's ID";
    case Verb::host: return rest.empty() ? "needs a variable's ID and a value" : "";
    case Verb::draw:
        return parse_count(rest).value_or(0) > 0 ? ""
                                                 : "needs a node's ID and an arm, counted from 1";
    default: return word.empty() ? "needs something after it" : "";
    }
}

} // namespace

Result<Walkthrough, ReadError> read_walkthrough(const std::string& text) {
    if (auto flaw = flaw_in_lines(text)) {
        return *flaw;
    }
    if (!is_utf8(text)) {
        return ReadError{ReadError::Cause::bad_utf8,
                         "the file is not UTF-8 text; save it as UTF-8"};
    }
    Walkthrough steps;
    std::size_t line = 1;
    for (std::string_view rest = without_bom(text); !rest.empty(); ++line) {
        const auto [word, argument] = first_word(without_comment(take_line(rest), "#"));
        if (word.empty()) {
            continue;
        }
        const auto* const verb = std::ranges::find(verbs, ascii_lowercase(word));
        if (verb == std::end(verbs)) {
            const std::string hint = did_you_mean(word, verbs);
            return ReadError{
                ReadError::Cause::malformed,
                concat("there is no step '", word, "'",
                       hint.empty() ? "; a step begins with one of " + join(verbs, ", ") : hint),
                line};
        }
        Step step{static_cast<Verb>(verb - verbs), std::string(argument), line};
        if (const std::string flaw = flaw_in(step, steps); !flaw.empty()) {
            return ReadError{ReadError::Cause::malformed, concat('`', *verb, "` ", flaw), line};
        }
        steps.push_back(std::move(step));
    }
    if (steps.empty()) {
        return ReadError{ReadError::Cause::truncated, "the walkthrough has no steps"};
    }
    return steps;
}

std::string describe(const Step& step) {
    return concat(verbs[static_cast<int>(step.verb)], step.argument.empty() ? "" : " ",
                  step.argument);
}

std::string write_walkthrough(const Walkthrough& steps) {
    std::string text;
    for (const Step& step : steps) {
        append(text, describe(step), '\n');
    }
    return text;
}

void Recorder::note(std::span<const Event> events) {
    for (const Event& happened : events) {
        if (std::holds_alternative<event::Advanced>(happened)) {
            ++unnoted_lines_;
        } else if (const auto* chose = std::get_if<event::Chose>(&happened)) {
            note({Verb::choose, std::string(chose->choice.str())});
        } else if (const auto* answered = std::get_if<event::Answered>(&happened)) {
            note({Verb::answer, describe(answered->value)});
        } else if (const auto* wrote = std::get_if<event::HostWrote>(&happened)) {
            note_here({Verb::host, concat(wrote->variable.str(), ' ', describe(wrote->value))});
        } else if (const auto* drawn = std::get_if<event::ArmDrawn>(&happened)) {
            steps_.push_back({Verb::draw, concat(drawn->node.str(), ' ', drawn->arm + 1)});
        }
    }
}

void Recorder::note_here(Step step) {
    stop_here();
    note(std::move(step));
}

void Recorder::note(Step step) {
    steps_.push_back(std::move(step));
    unnoted_lines_ = 0;
}

void Recorder::stop_here() {
    if (unnoted_lines_ > 0) {
        note({Verb::advance, concat(unnoted_lines_)});
    }
}

void Recorder::return_to(Mark mark) {
    steps_.resize(mark.steps);
    unnoted_lines_ = mark.unnoted_lines;
}

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    return {word, trimmed(text.substr(word.size()))};
}

Result<NarrativeValue, std::string> parse_value(std::string_view text, NarrativeValueType type) {
    text = trimmed(text);
    if (type == NarrativeValueType::text) {
        const auto quoted = json::Document::parse(std::string(text));
        const bool is_quoted = quoted && quoted->root().type() == json::Type::string;
        return NarrativeValue::text(std::string(is_quoted ? quoted->root().string() : text));
    }
    if (type == NarrativeValueType::integer) {
        if (const auto number =
                parse_whole<std::int32_t>(text.substr(text.starts_with('+') ? 1 : 0))) {
            return NarrativeValue::integer(*number);
        }
        return concat("expected a whole number, not '", text, "'");
    }
    const std::string word = ascii_lowercase(text);
    if (word == "true" || word == "yes" || word == "false" || word == "no") {
        return NarrativeValue::boolean(word == "true" || word == "yes");
    }
    return concat("expected true or false, not '", text, "'");
}

} // namespace plotproof::tools
