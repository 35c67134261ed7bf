#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/system/vocabulary.hpp"

namespace plotproof::proof {

/// What lowering one release's content works with.
struct Site {
    System& system;
    const Vocabulary& words;
    Budget& budget;
    bool is_old;
    /// Whether a fault of this kind and subject is reported as an error.
    std::function<bool(Edge::Act, model::Ref)> is_error;

    SpotId add_spot(Spot spot);
    void add_fault(SpotId from, FormulaId when, Edge::Act act, model::Ref subject,
                   bool is_fallback = false);
};

/// Lays one way through the graph: an edge, and further spots wherever an effect can fault.
class Track {
public:
    Track(Site& site, Edge first) : site_(site), edge_(std::move(first)) {}

    /// Sets a history mark, unless the cell is none.
    Track& mark(CellId cell);
    Track& assign(Assignment assignment);
    Track& apply(const model::Effects& effects, model::Ref holder);
    /// Where `when` holds, lays what detour(track) adds, and goes on from there.
    Track& detour(FormulaId when, const std::function<void(Track&)>& detour);
    /// Where `when` holds, play goes no further.
    Track& refuse(FormulaId when);
    void end_at(SpotId to);

private:
    SpotId fork();
    void apply(const model::Effect& effect, model::Ref holder);
    void change(Assignment assignment, bool is_clamped, Edge::Act below, model::Ref holder);
    void keep_age(const model::Effect& effect, Value constant);
    void refuse_negative(model::Number amount, model::Ref holder);
    void pass_time(const model::Effect& effect, model::Ref holder);
    void turn_days(Assignment days);

    Site& site_;
    Edge edge_;
};

} // namespace plotproof::proof
