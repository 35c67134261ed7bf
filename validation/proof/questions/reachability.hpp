// The questions of the form EF p: whether play can meet a fault, take a choice or an arm, break an
// invariant, reach a goal or complete a quest. Play answers yes, and value sets or backward search
// answer no. Of the edges that lie behind each other, only the first is worked on.
#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

/// A choice, or one arm of a node.
using Way = std::pair<model::Ref, Index>;

class ReachQuestions {
public:
    /// For old saves, `ways` are those that a new game cannot take; the others are not asked.
    ReachQuestions(Inquiry& inquiry, const std::set<Way>& ways);

    bool is_done() const { return open_.empty(); }
    /// Each does one small piece of work.
    void play();
    void search();
    /// Rules out what value sets can, and then each fault that a short search can.
    void refute_cheaply();
    /// Takes note of all that `method` has decided since the last call, and reports faults.
    void update(std::string_view method);
    /// Has the traces checked, and lists the questions that are still open.
    void finish();

    /// The ways that are proved never to be taken, each with its edges.
    std::map<Way, std::vector<EdgeId>> dead_ways() const;
    bool is_taken(const Way& way) const;
    /// The states whose traces show that something can be reached.
    const std::vector<StateId>& evidence() const { return evidence_; }

private:
    struct Question {
        Fault::Type type;
        /// The arm is none where it asks whether the node can be entered.
        Way way;
        Weight weight;
        /// Any of these edges will do. A claim has none.
        std::vector<EdgeId> edges = {};
        Index claim = none;
        Ticks cost = 0;
        /// What decided it, if that was a search for it alone.
        std::string_view method = {};
    };
    /// An edge to take, or a claim's condition to meet.
    struct Task {
        Pursuit pursuit;
        Index claim;
        /// A question that waits for it.
        Index question;
        /// For each tactic.
        std::array<Precision, 3> precisions = {};
        unsigned searches = 0;
    };

    void ask(Fault::Type type, Way way, std::vector<EdgeId> edges, Index claim = none);
    void ask_about_nodes();
    std::string text(const Question& question) const;
    StateId trace(const Question& question) const;
    bool is_refuted(const Question& question) const;
    bool settle(Question& question, std::string_view method);
    void report(const Question& question, StateId trace);
    void refute_by_value_sets(Game game);
    bool is_sought_as_one(const Question& question) const;
    void keep_least_tried(std::vector<EdgeId>& edges) const;
    void plan_tasks();
    std::vector<EdgeId> frontier(const Question& question, std::unordered_map<Loc, Index>& walked,
                                 Index walker) const;
    bool is_open(const Task& task) const;
    Task* next_task(std::size_t& position);
    void search(Task& task);

    Inquiry& inquiry_;
    const System& system_;
    Player& player_;
    std::vector<Question> questions_;
    std::vector<Index> open_;
    /// By edge, or by the number of edges plus the claim.
    std::map<Index, Task> tasks_;
    std::vector<Task*> agenda_;
    std::size_t next_to_play_ = 0;
    std::size_t next_to_search_ = 0;
    bool has_asked_about_nodes_ = false;
    bool has_new_dead_edges_ = false;
    std::vector<StateId> evidence_;
    /// For each claim that is met, the state in which it is.
    std::vector<std::pair<StateId, Index>> sightings_;
    std::set<Way> taken_ways_;
};

} // namespace plotproof::proof
