// Each rule is defined in the file of its name.
#pragma once

#include "validation/rule.hpp"

namespace plotproof::validation::rules {

extern const Rule invalid_id;
extern const Rule duplicate_id;
extern const Rule unknown_reference;
extern const Rule type_mismatch;
extern const Rule invalid_value;
extern const Rule missing_exit;
extern const Rule conflicting_exits;
extern const Rule recursive_call;
extern const Rule stray_return;
extern const Rule missing_start;
extern const Rule invalid_migration;
extern const Rule unlisted_module;
extern const Rule unreachable_node;
extern const Rule never_written;
extern const Rule unused_definition;
extern const Rule unused_allowance;
extern const Rule broken_walkthrough;
extern const Rule dead_end;
extern const Rule endless_loop;
extern const Rule softlock;
extern const Rule out_of_range;
extern const Rule missing_item;
extern const Rule broken_invariant;
extern const Rule unreachable_goal;
extern const Rule lost_goal;
extern const Rule uncompletable_quest;
extern const Rule stuck_quest;
extern const Rule never_available;
extern const Rule dead_arm;
extern const Rule proof_incomplete;
extern const Rule breaks_saves;
extern const Rule stranded_save;
extern const Rule closed_to_old_saves;
extern const Rule missing_text;
extern const Rule invalid_message;
extern const Rule unknown_placeholder;
extern const Rule placeholder_mismatch;
extern const Rule markup_mismatch;
extern const Rule duplicate_text;
extern const Rule missing_plural;
extern const Rule missing_case;
extern const Rule stale_translation;
extern const Rule unused_text;

} // namespace plotproof::validation::rules
