#pragma once

#include "validation/proof/questions/evidence.hpp"
#include "validation/proof/questions/history.hpp"
#include "validation/proof/search/searches.hpp"
#include "validation/proof/trusted/checker/checker.hpp"
#include "validation/proof/trusted/lowering/lowering.hpp"

#include <set>

namespace plotproof::proof {

/// What the questions about one system share: a new game, or old saves. It refers to itself, so
/// it stays put.
class Inquiry {
public:
    /// `known` are the new game's faults, which are not asked of old saves again.
    Inquiry(const Request& asked, History about, std::span<const Fault> known, Budget& allowed);

    const Request& request;
    const History history;
    Budget& budget;
    Lowered lowered;
    const System& system;
    const model::Model& model;
    const Topology topology;
    checker::Knowledge verified;
    const Context context;
    Searches searches;
    const bool has_patient_game = std::ranges::any_of(
        system.promises, [](const auto& each) { return each.second.game == Game::patient; });

    std::vector<Fault> faults;
    std::vector<OpenQuestion> open;
    std::vector<Refutation> refutations;
    /// How many certificates the checker has admitted, and refused.
    std::size_t admissions = 0;
    std::size_t refusals = 0;

    bool is_about_old_saves() const { return history.versions.size() > 1; }
    Weight weight(Fault::Type type, model::Ref subject) const;
    /// By this inquiry, or for the new game.
    bool is_reported(Fault::Type type, model::Ref subject) const {
        return reported_.contains({type, subject});
    }
    std::vector<model::Ref> reported(Fault::Type type) const;
    /// Its kind and ID.
    std::string name(model::Ref subject) const;

    /// Has a fresh certificate checked, whatever the present attempt has left. Throws Undecided
    /// unless it holds.
    void require(const std::function<bool()>& check);
    /// The same, for one that is kept for the next run. It may serve the patient game too.
    void refute(Refutation refutation);

    /// A state that is wanted too, with a shorter way there.
    StateId shortened(StateId state, const std::function<bool(Cursor&)>& is_wanted);
    /// The way to the state, as the engine plays it. Throws Undecided if the engine cannot.
    Witness witness(StateId end, std::optional<std::size_t> turn = {}) const;
    void report(Fault fault);
    /// Tells --verbose how a question was decided.
    void log(const std::function<std::string()>& question, std::string_view answer,
             std::string_view method, Ticks cost) const;
    /// Names the variables that have many values, the largest first.
    std::vector<std::string> large_numbers(std::vector<Var> vars) const;

private:
    std::set<std::pair<Fault::Type, model::Ref>> known_;
    std::set<std::pair<Fault::Type, model::Ref>> reported_;
    Ticks left_for_shortening_;
};

Fault::Type type_of(const Edge& fault);

inline bool is_about_watches(Fault::Type type) {
    return type >= Fault::Type::absent_speaker && type <= Fault::Type::endless_gain;
}

} // namespace plotproof::proof
