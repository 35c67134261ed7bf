// How saves of earlier releases come into this one. A released migration is never changed.
#include "shared.hpp"

namespace saltmere {

extern constinit const Module updates = {
    .id = "updates",
    .migrations = {
        {.id = "0001_new_names",
         .ids = {renamed<LocationId>("docks", quay),
                 renamed<VariableId>("mira.friendship", "mira.affinity"),
                 renamed<NarrativeNodeId>("odile.desk", "odile.menu")}},
        // In 1.0 the permit was only a stage. Without the item, its holders could never sail.
        {.id = "0002_permit_item", .when = completed("permit"), .effects = {give(permit)}},
    },
};

} // namespace saltmere
