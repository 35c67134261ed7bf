#include "engine/play/session.hpp"
#include "engine/save/load.hpp"
#include "engine/save/save_file.hpp"
#include "engine/support/files.hpp"
#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof {
namespace {

using Cause = Refusal::Cause;
using model::Index;
using model::none;
using play::Session;
using play::Stepper;

/// Runs the first step and the silent ones after it, or none of them.
Playthrough::Outcome carry_out(Session& session, Event command, auto first_step) {
    const Session::Mark mark{session.state, session.journal.size()};
    Stepper stepper = session.stepper();
    const bool is_done = first_step(stepper) && stepper.run_to_stop();
    session.draws = {};
    if (!is_done) {
        session.return_to(mark);
        return stepper.fault();
    }
    // A host write stays at its stop, unless it set off an automatic interaction.
    const bool has_left = !std::holds_alternative<event::HostWrote>(command) ||
                          session.journal.size() > mark.journal_size + 1;
    session.events.clear();
    session.events.push_back(std::move(command));
    session.tell(mark.journal_size);
    if (has_left) {
        session.remember(mark);
    }
    return std::span<const Event>(session.events);
}

Refusal refuse(Session& session, Cause cause, std::string message) {
    session.draws = {};
    return {cause, std::move(message)};
}

Refusal wrong_command(Session& session, Stop stop, std::string_view command) {
    static constexpr std::string_view waits[] = {
        "a line waits to be advanced", "a menu waits for a choice", "an input waits for an answer",
        "the sandbox waits for a choice", "the story has ended"};
    return refuse(session, Cause::wrong_command,
                  concat("cannot ", command, ": ", waits[static_cast<int>(stop)]));
}

/// A short menu is at hand in the cache, while a large story's index is not.
Index find_choice(const Session& session, std::string_view id) {
    constexpr std::size_t short_menu = 8;
    const std::span<const Index> menu = session.state.menu(session.model());
    for (const Index index : menu.first(std::min(menu.size(), short_menu))) {
        if (session.model().choices[index].id == id) {
            return index;
        }
    }
    return session.model().find(Kind::choice, id);
}

std::vector<ForcedDraw> take_draws(std::span<const Event>& trace) {
    std::vector<ForcedDraw> draws;
    for (; !trace.empty() && trace.front().index() > Event(event::RolledBack{}).index();
         trace = trace.subspan(1)) {
        if (const auto* drawn = std::get_if<event::ArmDrawn>(&trace.front())) {
            draws.push_back({std::string(drawn->node.str()), drawn->arm});
        }
    }
    return draws;
}

} // namespace

Playthrough::Playthrough(std::unique_ptr<Session> session) : session_(std::move(session)) {
    session_->tell(0);
    session_->journal.clear();
    session_->draws = {};
}
Playthrough::Playthrough(const Playthrough& other)
    : session_(std::make_unique<Session>(*other.session_)) {}
Playthrough::Playthrough(Playthrough&& other) noexcept = default;
Playthrough::~Playthrough() = default;

Playthrough& Playthrough::operator=(Playthrough other) noexcept {
    session_.swap(other.session_);
    return *this;
}

Result<Playthrough, Refusal> Playthrough::start(const Registry& registry, std::uint64_t seed,
                                                std::span<const ForcedDraw> draws) {
    const auto& story = LinkedStory::inside(registry);
    auto session = std::make_unique<Session>(Session{story, {story->model(), seed}});
    session->draws.assign(story->model(), draws);
    if (Stepper stepper = session->stepper(); !stepper.run_to_stop()) {
        return stepper.fault();
    }
    return Playthrough(std::move(session));
}

Result<Playthrough, Refusal> Playthrough::replay(const Registry& registry, std::uint64_t seed,
                                                 std::span<const Event> trace) {
    auto game = start(registry, seed, take_draws(trace));
    if (!game) {
        return game;
    }
    game->set_history_limit(trace.size());
    while (!trace.empty()) {
        const Event& command = trace.front();
        trace = trace.subspan(1);
        game->force_draws(take_draws(trace));
        const Outcome outcome = match(
            command, [&](const event::Chose& chose) { return game->choose(chose.choice); },
            [&](const event::Answered& answered) { return game->answer(answered.value); },
            [&](const event::HostWrote& wrote) {
                return game->write_host(wrote.variable, wrote.value);
            },
            [&](const event::RolledBack& rolled) { return game->roll_back(rolled.stops); },
            [&](const auto& /*advanced*/) { return game->advance(); });
        if (!outcome) {
            return outcome.error();
        }
    }
    game->set_history_limit(usual_history);
    return game;
}

Result<Playthrough, ReadError> Playthrough::load(const Registry& registry, std::string save,
                                                 std::span<const ForcedDraw> draws) {
    const auto& story = LinkedStory::inside(registry);
    auto state = save::load_state(*story, std::move(save));
    if (!state) {
        return state.error();
    }
    auto session = std::make_unique<Session>(Session{story, std::move(*state)});
    session->draws.assign(story->model(), draws);
    if (Stepper stepper = session->stepper(); !stepper.run_to_stop()) {
        return ReadError{ReadError::Cause::migration_failed,
                         "the save cannot go on in this release: " + stepper.fault().message};
    }
    return Playthrough(std::move(session));
}

Result<Playthrough, ReadError> Playthrough::load_file(const Registry& registry,
                                                      const std::string& path) {
    return parse_file(
        path, [&](std::string text) { return load(registry, std::move(text)); },
        save::max_save_bytes);
}

std::span<const Event> Playthrough::events() const { return session_->events; }

Playthrough::Outcome Playthrough::advance() {
    if (const Stop stop = view().stop(); stop != Stop::line) {
        return wrong_command(*session_, stop, "advance");
    }
    return carry_out(*session_, event::Advanced{},
                     [](Stepper& stepper) { return stepper.advance(); });
}

Playthrough::Outcome Playthrough::choose(IdView<Kind::choice> choice) {
    if (const Stop stop = view().stop(); stop != Stop::menu && stop != Stop::sandbox) {
        return wrong_command(*session_, stop, "choose");
    }
    const model::Model& model = session_->model();
    const Index index = find_choice(*session_, choice.str());
    if (index == none) {
        return refuse(*session_, Cause::unknown_id,
                      concat("there is no choice '", choice.str(), "'"));
    }
    const bool is_here = model.choices[index].node == session_->state.position.node;
    if (!is_here || !session_->state.is_available(model, index)) {
        return refuse(*session_, Cause::unavailable,
                      concat("choice '", choice.str(),
                             is_here ? "' is not available" : "' is not in this menu"));
    }
    return carry_out(*session_, event::Chose{model.choices[index].id},
                     [&](Stepper& stepper) { return stepper.choose(index); });
}

Playthrough::Outcome Playthrough::answer(const NarrativeValue& value) {
    const auto asked = view().input();
    if (!asked) {
        return wrong_command(*session_, view().stop(), "answer");
    }
    if (const auto admitted = asked->admits(value); !admitted) {
        return refuse(*session_, Cause::invalid_value, describe(admitted.error()));
    }
    const std::int32_t held = session_->state.encode(value);
    return carry_out(*session_, event::Answered{value},
                     [&](Stepper& stepper) { return stepper.answer(held); });
}

Playthrough::Outcome Playthrough::write_host(IdView<Kind::variable> variable,
                                             const NarrativeValue& value) {
    const model::Model& model = session_->model();
    const Index index = model.find(Kind::variable, variable.str());
    if (view().stop() == Stop::ended) {
        return wrong_command(*session_, Stop::ended, "write a variable");
    }
    if (index == none) {
        return refuse(*session_, Cause::unknown_id,
                      concat("there is no variable '", variable.str(), "'"));
    }
    if (!model.variables[index].host) {
        return refuse(*session_, Cause::not_a_host_variable,
                      concat("variable '", variable.str(), "' is not a `host` variable"));
    }
    if (const auto admitted = model.variable_definition(index).admits(value); !admitted) {
        return refuse(*session_, Cause::invalid_value, describe(admitted.error()));
    }
    const std::int32_t held = session_->state.encode(value);
    return carry_out(*session_, event::HostWrote{model.variables[index].id, value},
                     [&](Stepper& stepper) {
                         stepper.write_host(index, held);
                         return true;
                     });
}

Playthrough::Outcome Playthrough::roll_back(std::size_t stops) {
    Session& session = *session_;
    if (stops == 0 || stops > session.history) {
        return refuse(session, Cause::wrong_command,
                      concat("cannot roll back ", counted(stops, "stop"), ": the history holds ",
                             session.history));
    }
    session.return_to(session.marks[session.marks.size() - stops]);
    session.marks.resize(session.marks.size() - stops);
    session.history -= stops;
    session.draws = {};
    session.events = {event::RolledBack{stops}};
    return events();
}

std::size_t Playthrough::history() const { return session_->history; }

void Playthrough::set_history_limit(std::size_t stops) {
    session_->history_limit = stops;
    session_->history = std::min(session_->history, stops);
}

void Playthrough::force_draws(std::span<const ForcedDraw> draws) {
    session_->draws.assign(session_->model(), draws);
}

std::string Playthrough::save() const {
    return save::write_save(*session_->story, session_->state);
}

Result<void, std::string> Playthrough::save_file(const std::string& path) const {
    return replace_file(path, save());
}

} // namespace plotproof
