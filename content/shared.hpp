// What more than one module of Saltmere uses. Each variable is also listed by exactly one module.
#pragma once

#include <plotproof/authoring.hpp>

namespace saltmere {

using namespace plotproof::authoring;

constexpr Variable met_mira{"story.met_mira", false};
constexpr Variable affinity{"mira.affinity", 0, {.min = -3, .max = 3, .clamped = true}};
constexpr Variable mira_agreed{"mira.agreed_to_sail", false};

constexpr LocationId quay = "quay";
constexpr LocationId office = "office";
constexpr LocationId tavern = "tavern";
constexpr LocationId lighthouse = "lighthouse";

constexpr ItemId coin = "coin";
constexpr ItemId fish = "fish";
constexpr ItemId oil = "oil";
constexpr ItemId lens = "lens";
constexpr ItemId sketchbook = "sketchbook";
constexpr ItemId permit = "permit";

constexpr auto daylight = !during("evening");
constexpr auto lamp_is_lit = completed("lamp");

} // namespace saltmere
