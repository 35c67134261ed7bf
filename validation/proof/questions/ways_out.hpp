// The questions of the form AG(p -> EF goal): silent loops, softlocks, lost goals and stuck quests.
//
// A fault that is reported as an error counts as a way out of a softlock, so that one cause gives
// one finding. Goals and quests wait in the same way while a softlock is an error. So softening a
// finding can reveal others, but never hides one.
#pragma once

#include "validation/proof/questions/inquiry.hpp"
#include "validation/proof/search/plain_search.hpp"
#include "validation/proof/search/way_out.hpp"

namespace plotproof::proof {

class WayOutQuestions {
public:
    WayOutQuestions(Inquiry& inquiry, std::vector<Evidence::WayOuts> kept,
                    const std::vector<StateId>& kept_states);

    bool is_done() const;
    bool waits_for(Game game) const;
    /// Gives the next question a try.
    void search();
    /// Answers those of the graph's game. The checker must have admitted it.
    void answer_from(PlainSearch& graph);
    /// Lists the questions that are still open, and takes back findings that wait for an error.
    void finish();

    /// Each loss is named by a state, which the caller turns into a step.
    std::vector<Evidence::WayOuts> take_evidence();

private:
    struct Question {
        Fault::Type type;
        model::Ref subject;
        WayOut way_out;
        bool is_decided = false;
        WayOutProgress progress = {};
        std::vector<Closure> hopeful = {};
        std::shared_ptr<Lemmas> lemmas = {};
        /// Still to be looked at, mostly from the last run; and for the next run.
        Evidence::WayOuts kept = {};
        Evidence::WayOuts found = {};
        Ticks cost = 0;
    };

    void ask(Fault::Type type, model::Ref subject, WayOut way_out);
    Question* find(Fault::Type type);
    std::string text(const Question& question) const;
    Weight weight(const Question& question) const;
    bool is_waiting(const Question& question) const;
    bool has_softlock_error() const;
    bool has_softened_cause() const;
    void decide(Question& question, std::string_view method);
    void renew_lemmas(Question& question);
    void note_lemma(Question& question, const Lemma& lemma);
    void note_loop(model::Ref subject);
    bool find_runaway(Question& question, std::span<const StateId> states);
    void patrol();
    void absolve_moves();
    void bound_dates(Ticks allowance);
    bool use_kept(Question& question);
    void search(Question& question, Ticks allowance);
    bool accept(Question& question, Escape escape);
    void note_fatal_step(Question& question, StateId state);
    void note_loss(Question& question, Loss loss);
    void note_softlock(Question& question, Loss loss);
    void answer_from(PlainSearch& graph, Question& question);
    checker::IsReported is_reported() const;

    Inquiry& inquiry_;
    const System& system_;
    Searches& searches_;
    std::deque<Question> questions_;
    std::size_t next_ = 0;
    Var next_date_ = 0;
    /// Tries that have decided nothing pay for patrols.
    Ticks spent_on_tries_ = 0;
    Ticks spent_on_patrols_ = 0;
    std::uint64_t patrols_ = 0;
    /// For goals and quests, by their game and context.
    std::map<std::pair<Game, FormulaId>, std::shared_ptr<Lemmas>> shared_lemmas_;
    /// What was spent when the present try began.
    Ticks began_ = 0;
    std::size_t runaways_tested_ = 0;
    /// Whether a silent run that the engine gives up on is not an error. Ways out may lead through
    /// it.
    bool has_excused_runaway_ = false;
    /// What may still be spent on finding more softlocks, once one is an error.
    Ticks left_for_more_softlocks_;
};

} // namespace plotproof::proof
