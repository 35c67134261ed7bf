#pragma once

#include "validation/proof/proof.hpp"
#include "validation/proof/questions/counters.hpp"
#include "validation/proof/questions/way_out.hpp"
#include "validation/proof/rehearsal.hpp"
#include "validation/proof/system/lowering.hpp"

namespace plotproof::proof {

Fault::Type type_of(Edge::Act fault);

/// A choice or arm that is never taken, although play comes to it.
struct UnusedWay {
    model::Ref subject;
    Index arm;
    std::string cause;
};

/// All the questions about one system: a new game, or the saves of one release.
class Inquiry {
public:
    /// `known` are the new game's faults, which a release's inquiry does not report again.
    Inquiry(const Request& request, Content content, Budget& budget, std::span<const Fault> known);

    void run();

    std::vector<Fault> faults;
    std::vector<OpenQuestion> open;

    // What is out of reach, once `run` is done.

    /// False only if it is proved that no play enters the node, or takes the choice or arm.
    bool may_enter(Index node) const { return entries_[node].may; }
    bool may_take(model::Ref subject, Index arm) const;
    std::vector<UnusedWay> unused_ways();
    /// Whether a playthrough can be found that takes the choice or arm.
    bool can_take(model::Ref subject, Index arm);

private:
    using Type = Fault::Type;
    struct Reached {
        bool may = false;
        bool surely = false;
    };
    struct Question {
        std::string text;
        std::function<void()> decide;
        std::vector<CellId> suspects = {};
    };

    void ask(std::string text, std::function<void()> decide);
    bool attempt(const std::function<void()>& decide);
    void note_open(std::string text, std::span<const CellId> suspects);
    void report(Fault fault);
    bool is_wanted(Type type, model::Ref subject) const;
    std::string name(model::Ref subject) const;
    Arrival shortened(const Arrival& arrival);
    Witness witness(MomentId end, Witness::Turn turn = Witness::Turn::none,
                    std::size_t turn_after = 0) const;
    std::vector<Target> at_stops(FormulaId condition) const;

    // inquiry_edges.cpp
    void explore();
    void decide_edges();
    bool is_as_hard_as_its_way_in(EdgeId edge) const;
    void decide_edge(EdgeId edge);
    void note_edge(EdgeId edge, bool is_decided);
    void decide_far_overflows();
    void decide_overflow(const Overflow& overflow, bool may_widen);
    void report_fault(EdgeId edge, const Arrival& arrival);
    void report_pump(const Overflow& overflow, const Pump& pump);
    std::string question_about(EdgeId edge) const;

    // inquiry_claims.cpp
    void ask_about_invariants();
    void ask_about_goals();
    void ask_about_quests();
    bool is_reachable(Type otherwise, model::Ref subject, FormulaId condition, std::string problem);
    std::function<FormulaId(SpotId)> at_every_stop(FormulaId condition) const;
    void find_loss(Type type, model::Ref subject, WayOut::Question question, std::string problem);
    bool has_softlock_error() const;

    // inquiry_stuck.cpp
    void ask_about_loops();
    void decide_loop(const std::vector<SpotId>& loop);
    model::Ref blame_loop(MomentId trapped);
    void decide_softlocks();
    bool blame_steps(WayOut& way, bool has_refusals);
    void report_softlock(model::Ref subject, MomentId stuck, std::optional<std::size_t> fatal_move);

    // inquiry_unused.cpp
    void tally();
    std::string why_never(const model::Condition& when, std::span<const EdgeId> edges);

    const Request& request_;
    Content content_;
    const model::Model& model_;
    Budget& budget_;
    std::span<const Fault> known_;
    Lowered lowered_;
    System& system_;
    Workbench bench_;
    Milestones milestones_;

    /// What a question may spend in this round.
    std::function<std::uint64_t()> allowance_;
    std::vector<Question> postponed_;
    std::uint64_t left_for_shortening_;
    std::set<std::pair<Type, model::Ref>> reported_;
    /// Edges whose question stayed open in the last round.
    std::map<EdgeId, std::vector<CellId>> undecided_edges_;
    std::set<EdgeId> settled_overflows_;
    /// Cells, with a direction, that a loop grows without end.
    std::set<std::pair<CellId, int>> pumped_;
    /// Silent loops that are reported as errors.
    std::vector<std::vector<SpotId>> traps_;
    bool has_allowed_trap_ = false;
    std::vector<Reached> entries_;
    std::map<std::pair<model::Ref, Index>, std::vector<EdgeId>> unseen_ways_;
};

} // namespace plotproof::proof
