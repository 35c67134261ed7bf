#include "validation/proof/questions/target.hpp"

#include <map>

namespace plotproof::proof {

bool meets(const System& system, const Target& target, Value value,
           const std::function<Value(CellId)>& read) {
    if (!system.formulas.holds(target.before, read) ||
        (target.edge != none && !system.is_enabled(target.edge, read))) {
        return false;
    }
    if (target.after == Formulas::truth) {
        return true;
    }
    std::map<CellId, Value> written;
    const auto read_after = [&](CellId cell) {
        return written.contains(cell) ? written[cell] : read(cell);
    };
    system.apply(target.edge, value, read_after,
                 [&](CellId cell, Value result) { written[cell] = result; });
    return system.formulas.holds(target.after, read_after);
}

std::optional<Arrival> arrival_at(const System& system, const Moments& moments, MomentId moment,
                                  const Target& target) {
    Value value = 0;
    if (target.edge != none && system.edges[target.edge].takes_value()) {
        const Assignment& input = system.edges[target.edge].assignments.front();
        value = input.bounds.clamp(moments.reader(moment)(input.cell));
    }
    return meets(system, target, value, moments.reader(moment))
               ? std::optional(Arrival{moment, target, value})
               : std::nullopt;
}

} // namespace plotproof::proof
