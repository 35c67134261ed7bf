// Conditions, effects and migrations as text, close to how authors write them. Manifests store
// this text and fingerprints cover it, so it must never change: see docs/fingerprints.md.
#pragma once

#include "engine/model/model.hpp"

namespace plotproof::model {

inline constexpr std::string_view relation_signs[] = {"==", "!=", "<", "<=", ">", ">="};
/// In the order of Condition::Test, from `visited` on.
inline constexpr std::string_view test_words[] = {
    "visited", "chosen", "at", "during", "on", "at_stage", "started", "completed", "failed"};
/// In the order of Effect::Action.
inline constexpr std::string_view action_words[] = {
    "set",       "set",     "set",          "add",        "subtract", "give",   "take",
    "set_stage", "move_to", "advance_time", "advance_to", "set",      "only_if"};
/// In the order of Target::Way.
inline constexpr std::string_view way_words[] = {"", "", "<end_conversation>", "<return_to_caller>",
                                                 "<end_story>"};
/// In the order of IdChange::Fate.
inline constexpr std::string_view fate_words[] = {"renamed", "dropped", "redirected"};
/// In the order of Kind, for the kinds that saves hold.
inline constexpr std::string_view id_type_names[] = {
    "NarrativeNodeId", "ChoiceId", "VariableId", "CharacterId", "LocationId",
    "ItemId",          "QuestId",  "StageId",    "PeriodId",    "WeekdayId"};

/// Whether a variable with this ID would read as a number or a constant, and so is written var(ID).
bool is_reserved_word(std::string_view id);

std::string notation(const Model& model, const Condition& condition);
std::string notation(const Model& model, const Effect& effect);
std::string_view notation(const Model& model, Target target);
/// A cue: its ID, and any values in brackets.
std::string notation(std::string_view cue, std::span<const NarrativeValue> values);
/// `quote` surrounds the IDs; with a double quote the result is C++.
std::string notation(const IdChange& change, std::string_view quote = "");

} // namespace plotproof::model
