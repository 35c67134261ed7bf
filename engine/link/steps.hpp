// The steps of `link`, in the order they run.
#pragma once

#include "engine/link/draft.hpp"
#include "engine/link/linked.hpp"

namespace plotproof::model {

/// Sorts and indexes the tables, and gives menus their choices and quests their stages.
void arrange(Model& model);
void check_ids(Linked& linked);
void resolve(Linked& linked, std::span<const std::string_view> references);
void check_constants(Linked& linked, std::span<const Draft::ConstantUse> uses);
void check_values(Linked& linked);
void check_flow(Linked& linked, bool has_start);
void check_migrations(Linked& linked);

} // namespace plotproof::model
