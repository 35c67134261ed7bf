#include "validation/proof/questions/scheduler.hpp"

#include "validation/proof/questions/rehearsal.hpp"
#include "validation/proof/questions/ways_out.hpp"

namespace plotproof::proof {
namespace {

std::string evidence_name(const History& history) {
    return history.name + (history.is_watched ? ", watched" : "");
}

/// Takes the forced edges, up to the next decision or until it has arrived.
void run_on(Player& player, const std::function<bool()>& has_arrived = [] { return false; }) {
    for (EdgeId edge = none; !has_arrived() && !player.is_running_away() &&
                             (edge = player.cursor().forced()) != none;) {
        player.take({edge});
    }
}

void play_walkthrough(Inquiry& inquiry, const std::vector<Action>& actions) {
    Player& player = inquiry.searches.player;
    player.load(Archive::start);
    for (const Action& action : actions) {
        std::optional<Move> move;
        run_on(player, [&] {
            move = move_for(inquiry.lowered, player.location(), action);
            // Nothing reads a host variable that has no edge.
            return move || (action.verb == Action::Verb::write_host &&
                            inquiry.system.locations[player.location()].is_stop());
        });
        if (move && player.cursor().is_enabled(move->edge)) {
            player.take(*move);
        }
    }
    run_on(player);
}

/// Plays the last run's decisions. Returns the state after each one that others branch from, or
/// that a loss names.
std::vector<StateId> play_kept(Inquiry& inquiry, const Evidence& kept) {
    Player& player = inquiry.searches.player;
    std::vector<bool> is_needed(kept.decisions.size());
    for (Index step = 0; step < kept.decisions.size(); ++step) {
        if (const Index parent = kept.decisions[step].parent;
            parent != none && parent + 1 != step) {
            is_needed[parent] = true;
        }
    }
    std::vector<bool> is_loss(kept.decisions.size());
    for (const Evidence::WayOuts& each : kept.way_outs) {
        for (const Index step : each.losses) {
            is_needed[step] = is_loss[step] = true;
        }
    }
    std::vector<StateId> branches(kept.decisions.size(), Archive::start);
    std::vector<StateId> ends = branches;
    inquiry.budget.attempt(inquiry.budget.remaining() / 8, [&] {
        for (Index step = 0; step < kept.decisions.size(); ++step) {
            const auto [parent, edge, value] = kept.decisions[step];
            if (parent == none || parent + 1 != step || is_loss[parent]) {
                run_on(player);
                player.load(parent != none ? branches[parent] : Archive::start);
            }
            if (edge != none) {
                offer(inquiry.context, player, {edge, value}, [] { return false; });
            }
            branches[step] = is_needed[step] ? player.cursor().save() : Archive::start;
            if (is_loss[step]) {
                run_on(player);
                ends[step] = player.cursor().save();
            }
        }
        run_on(player);
    });
    return ends;
}

Evidence gather_evidence(Inquiry& inquiry, std::vector<StateId> states,
                         std::vector<Evidence::WayOuts> way_outs) {
    const Archive& archive = inquiry.searches.archive;
    for (const Evidence::WayOuts& each : way_outs) {
        states.insert(states.end(), each.losses.begin(), each.losses.end());
    }
    std::vector<Index> positions;
    const std::vector<Traces::Step> tree = archive.tree(states, positions);
    // For each step, the last decision up to it.
    std::vector<Index> numbers;
    Evidence evidence{{}, std::move(inquiry.refutations), std::move(way_outs)};
    for (const auto [parent, edge, value] : tree) {
        numbers.push_back(parent != none ? numbers[parent] : none);
        if (is_decision(inquiry.system, edge)) {
            evidence.decisions.push_back(
                {std::exchange(numbers.back(), evidence.decisions.size()), edge, value});
        }
    }
    for (Evidence::WayOuts& each : evidence.way_outs) {
        for (Index& loss : each.losses) {
            loss = archive[loss].step != none ? numbers[positions[archive[loss].step]] : none;
        }
    }
    return evidence;
}

class Scheduler {
public:
    Scheduler(Inquiry& inquiry, ReachQuestions& reach, WayOutQuestions& ways)
        : inquiry_(inquiry), budget_(inquiry.budget), tuning_(inquiry.request.tuning),
          reach_(reach), ways_(ways) {}

    void run() {
        // The shallowest faults come first, with the shortest witnesses.
        search_plainly(2 * tuning_.first_allowance);
        if (!reach_.is_done()) {
            reach_.refute_cheaply();
        }
        while (budget_.remaining() > budget_.total() / 200 + 10 &&
               !(reach_.is_done() && ways_.is_done())) {
            std::size_t next = 0;
            std::optional<Ticks> least;
            for (std::size_t engine = 0; engine < clocks_.size(); ++engine) {
                if (has_work(static_cast<Engine>(engine)) && (!least || clocks_[engine] < *least)) {
                    least = clocks_[next = engine];
                }
            }
            const Ticks before = budget_.spent();
            const std::size_t progress = this->progress();
            budget_.attempt(budget_.remaining(), [&] { work(static_cast<Engine>(next)); });
            budget_.attempt(budget_.remaining(), [&] { budget_.spend(50); });
            // A search that had nothing to do has saved up no time.
            for (Ticks& clock : clocks_) {
                clock = std::max(clock, least.value_or(0));
            }
            clocks_[next] += charge(static_cast<Engine>(next), budget_.spent() - before,
                                    this->progress() != progress);
        }
    }

private:
    enum class Engine : unsigned char { play, backward, ways_out, plain, leads };

    bool has_work(Engine engine) const {
        switch (engine) {
        case Engine::play: return tuning_.uses_play && !reach_.is_done();
        case Engine::leads: return tuning_.uses_play && !inquiry_.searches.player.leads.empty();
        case Engine::backward: return !reach_.is_done();
        case Engine::ways_out: return !ways_.is_done();
        default: return next_game().has_value();
        }
    }

    std::size_t progress() const {
        return inquiry_.searches.player.novelties() + inquiry_.admissions;
    }

    // Plain search is all or nothing. So it waits its turn at first, then has a tenth of the budget
    // at once, and later most of the second half. With many variables it is unlikely to finish.
    Ticks charge_plain(Ticks spent) {
        spent_plainly_ += spent;
        const Ticks tenth = budget_.total() / 10;
        const bool is_due =
            budget_.spent() > 5 * tenth || (budget_.spent() > 2 * tenth && spent_plainly_ < tenth);
        return inquiry_.system.variables.size() > tuning_.most_variables ? 24 * spent
               : is_due                                                  ? spent / 16
                                                                         : 6 * spent;
    }

    // Work that pays is cheap.
    Ticks charge(Engine engine, Ticks spent, bool has_paid) {
        if (engine == Engine::plain) {
            return charge_plain(spent);
        }
        Ticks& idle = idle_[static_cast<std::size_t>(engine)];
        idle = has_paid ? idle / 4 : idle + spent;
        if (has_paid) {
            return spent - std::min(spent - spent / 8, 4 * tuning_.first_allowance);
        }
        // Play and backward search answer the same questions, so the one that lags gives way.
        const Ticks rival = idle_[static_cast<std::size_t>(engine == Engine::play ? Engine::backward
                                                                                  : Engine::play)];
        return engine > Engine::backward
                   ? spent
                   : spent * std::clamp<Ticks>(idle / (rival + tuning_.first_allowance), 1, 6);
    }

    void work(Engine engine) {
        switch (engine) {
        case Engine::play: reach_.play(); break;
        case Engine::leads: inquiry_.searches.explorer.follow_lead(); break;
        case Engine::backward: reach_.search(); break;
        case Engine::ways_out: ways_.search(); break;
        default: search_plainly(std::max(tuning_.first_allowance, budget_.spent() / 200));
        }
    }

    std::optional<Game> next_game() const {
        if (tuning_.most_states > 0 && !is_plain_over_[0] &&
            (!reach_.is_done() || ways_.waits_for(Game::strict))) {
            return Game::strict;
        }
        return tuning_.most_states > 0 && !is_plain_over_[1] && ways_.waits_for(Game::patient)
                   ? std::optional(Game::patient)
                   : std::nullopt;
    }

    void search_plainly(Ticks allowance) {
        const std::optional<Game> game = next_game();
        if (!game) {
            return;
        }
        if (!plain_ || plain_->graph()->game != *game) {
            plain_.emplace(inquiry_.context, inquiry_.searches.player, *game);
        }
        PlainSearch& plain = *plain_;
        const std::size_t before = progress();
        bool is_whole = false;
        const bool is_over = budget_.attempt(allowance, [&] { is_whole = plain.run(); });
        if (is_whole) {
            budget_.attempt(budget_.remaining(), [&] {
                inquiry_.require([&] { return checker::admit(inquiry_.verified, plain.graph()); });
                reach_.update("plain search");
                ways_.answer_from(plain);
            });
        } else if (progress() != before) {
            reach_.update("plain search");
        }
        if (is_over) {
            is_plain_over_[static_cast<std::size_t>(*game)] = true;
            // The patient game has all the states of the strict one.
            is_plain_over_[1] = is_plain_over_[1] || !is_whole;
            inquiry_.verified.graph.reset();
            plain_.reset();
        }
    }

    Inquiry& inquiry_;
    Budget& budget_;
    const Tuning& tuning_;
    ReachQuestions& reach_;
    WayOutQuestions& ways_;
    std::array<Ticks, 5> clocks_ = {};
    /// What each has lately spent in vain.
    std::array<Ticks, 5> idle_ = {};
    Ticks spent_plainly_ = 0;
    std::optional<PlainSearch> plain_;
    std::array<bool, 2> is_plain_over_ = {};
};

} // namespace

Answers answer_all(Inquiry& inquiry, const std::set<Way>& ways) {
    Budget& budget = inquiry.budget;
    const Request& request = inquiry.request;
    ReachQuestions reach(inquiry, ways);
    budget.attempt(budget.remaining() / 4, [&] {
        for (const std::vector<Action>& actions : inquiry.is_about_old_saves()
                                                      ? decltype(request.walkthroughs)()
                                                      : request.walkthroughs) {
            play_walkthrough(inquiry, actions);
        }
    });
    reach.update("a walkthrough");
    Evidence kept = read_evidence(inquiry.system, evidence_name(inquiry.history),
                                  request.evidence.value_or(""));
    const bool has_kept = !kept.way_outs.empty() || !kept.decisions.empty();
    const Ticks before_kept = budget.spent();
    const std::vector<StateId> kept_states = play_kept(inquiry, kept);
    budget.attempt(budget.remaining() / 8, [&] {
        for (Refutation& refutation : kept.refutations) {
            if (checker::admit(inquiry.verified, refutation)) {
                inquiry.refutations.push_back(std::move(refutation));
            }
        }
    });
    // Evidence that no longer fits must not leave the searches with less.
    budget.refund_since(before_kept);
    reach.update(has_kept ? "the last run's evidence" : "play");
    budget.attempt(budget.remaining() / 4, [&] {
        Rankings rankings = rank_automatics(inquiry.context);
        inquiry.require([&] { return checker::admit(inquiry.verified, rankings.all); });
        inquiry.searches.rankings = std::move(rankings);
    });
    WayOutQuestions ways_out(inquiry, std::move(kept.way_outs), kept_states);
    Scheduler(inquiry, reach, ways_out).run();
    reach.finish();
    ways_out.finish();
    Answers answers{reach.dead_ways(), {}, {}};
    std::ranges::copy_if(ways, std::inserter(answers.taken_ways, answers.taken_ways.end()),
                         [&](const Way& way) { return reach.is_taken(way); });
    if (request.evidence && (has_kept || budget.spent() >= request.tuning.worth_keeping)) {
        answers.evidence =
            write_evidence(inquiry.system, evidence_name(inquiry.history),
                           gather_evidence(inquiry, reach.evidence(), ways_out.take_evidence()));
    }
    return answers;
}

} // namespace plotproof::proof
