// Turns a breach of a watch into a finding.
#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

Fault::Type type_of(const Watch& watch);

/// Whether the content has anything to watch.
bool has_watches(const Request& request);

/// The edge must be enabled in the state.
void report_breach(Inquiry& inquiry, StateId before, EdgeId breach);

/// The way to the state and on to the next stop, unless silent steps go on and on.
std::optional<Witness> witness_to_next_stop(Inquiry& inquiry, StateId state,
                                            std::optional<std::size_t> turn = {});

} // namespace plotproof::proof
