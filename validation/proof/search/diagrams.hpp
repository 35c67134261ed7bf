#pragma once

#include "validation/proof/budget.hpp"

#include <bdd.h>

#include <map>
#include <mutex>

namespace plotproof::proof {

inline bool is_empty(const bdd& set) { return set.id() == 0; }
inline bool is_full(const bdd& set) { return set.id() == 1; }
inline bool same(const bdd& one, const bdd& other) { return one.id() == other.id(); }

/// A session of BuDDy, which has global state: one at a time, and no `bdd` may outlive it.
/// Bit N of a state is variable 2N; variable 2N + 1 is the same bit on the other side of a step.
class Diagrams {
public:
    Diagrams(Budget& budget, std::size_t cells, std::size_t edges);
    Diagrams(const Diagrams&) = delete;
    Diagrams& operator=(const Diagrams&) = delete;
    ~Diagrams();

    int bits() const { return bits_; }
    /// Turns the other side's variables of these bits into the state's own.
    bddPair* renaming(int first_bit, int bits);
    /// Charges one operation on the set, and the nodes made since the last charge.
    void charge(const bdd& set);

private:
    std::unique_lock<std::mutex> turn_;
    Budget& budget_;
    int bits_;
    std::map<std::pair<int, int>, bddPair*> renamings_;
    long produced_ = 0;
    std::uint64_t charges_ = 0;
};

} // namespace plotproof::proof
