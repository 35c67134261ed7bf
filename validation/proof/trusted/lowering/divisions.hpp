// Terms cannot divide. So each quotient and remainder that a story uses gets a variable, which
// every edge that changes the dividend brings up to date.
#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/system.hpp"

namespace plotproof::proof {

class Divisions {
public:
    explicit Divisions(System& system) : system_(system) {}

    /// Both truncate, and the divisor is positive.
    Term quotient(const Term& dividend, Value divisor);
    Term remainder(const Term& dividend, Value divisor);

    void mark_dividends(std::vector<bool>& is_read) const;
    /// Once all edges are laid.
    void add_upkeep(Budget& budget);

private:
    struct Division {
        /// A residue is the remainder of rounding down, so it is never negative and turns like a
        /// wheel.
        enum class Part : unsigned char { quotient, residue, remainder };
        Part part;
        Term dividend;
        Value divisor;
        /// One variable; a quotient beyond 32 bits has a second for its upper part.
        Term result = {};
    };
    using Assignments = std::vector<Assignment>;

    Term find_or_add(Division division);
    Value initial(const Term& term) const;
    Var add_variable(const Division& division, Interval domain, Value initial);
    Term add_quotient(const Division& division, bool is_scratch);
    void divide(const Division& division, const Term& quotient, Assignments& out);
    const Assignments& working_out(std::size_t index);
    void keep_up(const Assignment& change, bool is_slow, Assignments& out);

    System& system_;
    /// Each after those that its dividend uses.
    std::vector<Division> divisions_;
    std::map<std::size_t, Assignments> workings_;
};

} // namespace plotproof::proof
