// Saltmere: you step off the last ferry in a harbour whose lighthouse has gone dark.
#include "story.hpp"

#include "shared.hpp"

namespace saltmere {

extern const Module town, mira, quayside, harbor_office, drowned_bell, headland, endings, updates;

constinit const Story story = {
    .id = "saltmere",
    .start = "arrival",
    .location = quay,
    .periods = {"morning", "afternoon", "evening"},
    .weekdays = {"workday", "market", "restday"},
    .modules = {&town, &mira, &quayside, &harbor_office, &drowned_bell, &headland, &endings,
                &updates},
};

} // namespace saltmere
