#include "shared.hpp"

using namespace lantern;

extern constinit const Story story = {
    .id = "lantern",
    .start = "intro.1",
    .location = "flat",
    .periods = {"morning", "afternoon", "evening", "night"},
    .weekdays = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"},
    .modules = {&town, &home, &jobs, &shop, &events, &rin, &elias, &noor, &jude, &endings},
};
