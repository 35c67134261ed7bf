// Turns a state with no way out into a finding: which step to blame, and a short witness.
#pragma once

#include "validation/proof/questions/inquiry.hpp"
#include "validation/proof/search/way_out.hpp"

namespace plotproof::proof {

/// The position on a way of the decision after which all is lost.
struct Turn {
    std::size_t position;
    /// False if it is not known that there was still a way out before it.
    bool is_sure = true;
};

/// Reports the silent loop that the state is caught in, and returns its subject.
model::Ref report_loop(Inquiry& inquiry, StateId trapped);
/// The edges that a silent loop with this subject passes.
std::vector<EdgeId> edges_of_loop(const System& system, model::Ref subject);
/// Whether the engine gives up on the silent run that the state lies in, although no draw decides
/// it.
bool runs_away(Inquiry& inquiry, StateId state);

/// Reports a softlock. `fatal` is the position of the point of no return in the way to the state;
/// with none, play never had a way out.
void report_softlock(Inquiry& inquiry, StateId stuck, std::optional<Turn> fatal);
/// Reports that play never had a way out.
void report_no_ending(Inquiry& inquiry, Witness witness);
/// Whether a softlock that this edge passes, or for none the start, needs no new finding.
bool is_softlock_reported(const Inquiry& inquiry, EdgeId edge);
/// Reports a lost goal or a stuck quest.
void report_broken_promise(Inquiry& inquiry, model::Ref subject, StateId lost,
                           std::optional<Turn> fatal);

/// Whether the state is one that must have a way out.
bool is_asked_about(const Inquiry& inquiry, const WayOut& question, Cursor& cursor);
/// A state that is lost and asked about too, with a shorter way there.
StateId shortened(Inquiry& inquiry, const WayOut& question, const Loss& loss);
/// The position of the last decision on the way to the lost state that was made with a way out
/// still open, exits aside. It adds the closures that it finds to `hopeful`, one of which must
/// leave the state out. Where it cannot tell, it says so, unless it `must_be_sure`.
std::optional<Turn> point_of_no_return(Inquiry& inquiry, const WayOut& question, StateId lost,
                                       std::vector<Closure>& hopeful, bool must_be_sure);

} // namespace plotproof::proof
