#include "tools/player/screen.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::tools {

namespace {

using Ink = Style::Ink;

std::string cues_of(const auto& happened) {
    std::vector<std::string> cues;
    cues.reserve(happened.cues.size());
    for (std::size_t index = 0; index < happened.cues.size(); ++index) {
        cues.push_back(model::notation(happened.cues[index], happened.cue_values[index]));
    }
    return join(cues, ", ");
}

} // namespace

std::string Screen::happenings(std::span<const Event> events) const {
    std::string out;
    for (const Event& happened : events) {
        const std::string aside = match(
            happened, [](const event::NodeEntered& e) { return cues_of(e); },
            [](const event::ChoiceTaken& e) { return cues_of(e); },
            [](const event::ItemChanged& e) {
                return concat(e.item.str(), ": ", e.before, " → ", e.after);
            },
            [](const event::StageReached& e) { return concat("quest: ", e.stage.str()); },
            [](const event::VariableChanged& e) {
                return concat(e.variable.str(), ": ", describe(e.before), " → ", describe(e.after));
            },
            [](const auto&) { return std::string(); });
        if (!aside.empty()) {
            append(out, style(Ink::faint, concat("  [", aside, ']')), '\n');
        }
    }
    return out;
}

std::string Screen::line(const View& view) const {
    const auto key = view.line();
    if (!key) {
        return "";
    }
    const auto speaker = view.speaker();
    return concat(speaker ? style(Ink::cyan, text(speaker->name, view) + ':') + ' ' : "",
                  printable_lines(text(*key, view)), '\n');
}

std::string Screen::decision(const View& view) const {
    if (view.stop() == Stop::ended) {
        return style(Ink::bold, "The end.") + '\n';
    }
    if (const auto asked = view.input()) {
        const IntegerRange range = asked->range();
        const std::string wanted[] = {"true or false", concat(range.min, " to ", range.max),
                                      "any text"};
        return style(Ink::faint, concat("  ", asked->id().str(), "? (",
                                        wanted[static_cast<int>(asked->value_type())], ')')) +
               '\n';
    }
    std::string out =
        view.stop() == Stop::sandbox ? concat('\n', style(Ink::bold, setting(view)), '\n') : "";
    std::size_t number = 0;
    for (const Offer& offer : view.choices()) {
        const std::string label = text(offer.label, view);
        append(out,
               offer.is_enabled
                   ? concat("  ", style(Ink::yellow, concat(++number, '.')), ' ', printable(label))
                   : style(Ink::faint,
                           concat("  -  ", label,
                                  offer.days_left > 0
                                      ? concat(" (in ",
                                               counted(static_cast<std::size_t>(offer.days_left),
                                                       "day"),
                                               ")")
                                      : " (unavailable)")),
               '\n');
    }
    return number == 0 && view.stop() != Stop::line ? out + "There is nothing to choose.\n" : out;
}

std::string Screen::state(const View& view) const {
    std::string out = concat("Play is ", whereabouts(view), ". ", setting(view), '\n');
    for (const auto& [id, value] : view.variables().values) {
        append(out, "  ", id.str(), " = ", describe(value), '\n');
    }
    for (const Holding& holding : view.inventory()) {
        append(out, "  count(", holding.item.str(), ") = ", holding.count, '\n');
    }
    for (const JournalEntry& entry : view.journal()) {
        append(out, "  ", text(entry.name, view), " [", entry.stage.str(),
               "]: ", text(entry.journal, view), '\n');
    }
    return printable_lines(out);
}

std::string Screen::setting(const View& view) const {
    const Time time = view.time();
    std::vector<std::string> parts;
    if (const auto place = view.location()) {
        parts.push_back(text(place->name, view));
    }
    parts.push_back(concat("Day ", time.day));
    if (time.weekday) {
        parts.push_back(text(model::default_key(Kind::weekday, time.weekday->str()), view));
    }
    if (time.period) {
        parts.push_back(text(model::default_key(Kind::period, time.period->str()), view));
    }
    return join(parts, " · ");
}

} // namespace plotproof::tools
