#include "tools/output/witness.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/support/failure.hpp"
#include "tools/support/terminal.hpp"

#include <filesystem>

namespace plotproof::tools {
namespace {

using proof::Witness;

void record(Recorder& recorder, const proof::Action& action) {
    using Verb = proof::Action::Verb;
    const auto note = [&](const Event& happened) { recorder.note(std::span(&happened, 1)); };
    const NarrativeValue value = action.value.value_or(NarrativeValue::boolean(false));
    switch (action.verb) {
    case Verb::advance: note(event::Advanced{}); break;
    case Verb::choose: note(event::Chose{action.id}); break;
    case Verb::answer: note(event::Answered{value}); break;
    case Verb::write_host: note(event::HostWrote{action.id, value}); break;
    case Verb::draw: note(event::ArmDrawn{action.id, action.arm}); break;
    case Verb::update: recorder.note_here({Step::Verb::update, action.id}); break;
    }
}

} // namespace

std::string_view turn_note(Witness::Turn turn) {
    return turn == Witness::Turn::loop ? "from here on, again and again" : "the point of no return";
}

Walkthrough walkthrough_of(const Witness& witness, std::size_t* turn_at) {
    Recorder recorder;
    if (!witness.release.empty()) {
        recorder.note({Step::Verb::release, witness.release});
    }
    for (std::size_t index = 0; index < witness.actions.size(); ++index) {
        const std::size_t before = recorder.steps().size();
        record(recorder, witness.actions[index]);
        if (turn_at != nullptr && witness.turn != Witness::Turn::none && index == witness.turn_at) {
            *turn_at = std::max(before + 1, recorder.steps().size()) - 1;
        }
    }
    recorder.stop_here();
    return recorder.steps();
}

std::string brief_witness(const Witness& witness) {
    constexpr std::size_t first = 4;
    constexpr std::size_t last = 10;
    std::size_t turn_at = SIZE_MAX;
    const Walkthrough steps = walkthrough_of(witness, &turn_at);
    std::vector<std::string> lines;
    std::size_t turn_line = SIZE_MAX;
    for (std::size_t index = 0, next = 1; index < steps.size(); index = next++) {
        while (next < steps.size() && index != turn_at && next != turn_at &&
               describe(steps[next]) == describe(steps[index])) {
            ++next;
        }
        turn_line = index == turn_at ? lines.size() : turn_line;
        lines.push_back(concat(describe(steps[index]),
                               next - index > 1 ? concat("  (", next - index, " times)") : "",
                               index == turn_at ? concat("  <- ", turn_note(witness.turn)) : ""));
    }
    std::string text;
    std::size_t skipped = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (index >= first && index + last < lines.size() && index != turn_line &&
            lines.size() > first + last + 2) {
            ++skipped;
            continue;
        }
        append(text,
               skipped > 0 ? concat("    … ", skipped, " more; --witnesses DIR writes them all\n")
                           : "",
               "    ", printable(lines[index]), '\n');
        skipped = 0;
    }
    return concat(text, steps.empty() ? "    start a new game\n" : "", "    => ",
                  witness.is_refused ? "refused: " : "", printable(witness.outcome), '\n');
}

void write_witnesses(const std::string& folder, const validation::Findings& findings) {
    std::map<std::string, int> counts;
    for (const validation::Finding& finding : findings) {
        if (!finding.witness) {
            continue;
        }
        std::size_t turn_at = SIZE_MAX;
        const Walkthrough steps = walkthrough_of(*finding.witness, &turn_at);
        std::string text = concat("# ", printable(finding.message), "\nseed 0\n");
        for (std::size_t index = 0; index < steps.size(); ++index) {
            append(text, describe(steps[index]),
                   index == turn_at ? concat("  # ", turn_note(finding.witness->turn)) : "", '\n');
        }
        if (finding.witness->is_dead_end) {
            text += "expect dead-end\n";
        }
        append(text, "# ", finding.witness->is_refused ? "refused: " : "",
               printable(finding.witness->outcome), '\n');
        std::filesystem::create_directories(folder);
        // One subject can have several findings of a rule about old saves.
        const std::string name = concat(finding.rule, '.', finding.subject.id);
        const int count = ++counts[name];
        or_fail(replace_file(concat(folder, '/', name, count > 1 ? concat('.', count) : "", ".txt"),
                             text));
    }
}

} // namespace plotproof::tools
