#include "route.hpp"

namespace lantern {

constexpr auto rin_here = (at("cafe") && daytime && !on("sun")) || (at("park") && on("sun") && during("afternoon"));
constexpr auto can_help_rin = charm >= 30;
constinit const Module rin = route<"rin", "flowers", rin_here, can_help_rin>;

constexpr auto elias_here = (at("library") && daytime && !on("sun")) || (at("bar") && on("thu") && during("evening"));
constexpr auto can_help_elias = wits >= 40;
constinit const Module elias = route<"elias", "novel", elias_here, can_help_elias>;

constexpr auto noor_here = (at("gym") && (during("afternoon") || during("evening")) && !on("wed")) || (at("park") && during("morning"));
constexpr auto can_help_noor = fitness >= 45;
constinit const Module noor = route<"noor", "shake", noor_here, can_help_noor>;

constexpr auto jude_here = (at("bar") && !daytime && !on("mon")) || (at("square") && on("sat") && during("afternoon"));
constexpr auto can_help_jude = charm >= 50;
constinit const Module jude = route<"jude", "vinyl", jude_here, can_help_jude>;

} // namespace lantern
