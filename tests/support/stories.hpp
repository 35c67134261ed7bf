// For stories written inside tests.
#pragma once

#include "engine/link/linked_story.hpp"
#include "tests/support/catch.hpp"
#include "validation/check.hpp"

#include <plotproof/authoring.hpp>

namespace plotproof::tests {

// Not a using-directive: the engine has ID types of the same names.
using authoring::advance_time, authoring::advance_to, authoring::give, authoring::move_to,
    authoring::set_stage;
using authoring::always, authoring::never, authoring::day, authoring::silent;
using authoring::at, authoring::at_stage, authoring::chosen, authoring::completed, authoring::count;
using authoring::Constant, authoring::cue;
using authoring::during, authoring::failed, authoring::has, authoring::on, authoring::started,
    authoring::visited;
using authoring::Effects, authoring::effects_of, authoring::only_if;
using authoring::following, authoring::end_conversation, authoring::end_story,
    authoring::return_to_caller;
using authoring::Module;
using authoring::Story;
using authoring::take, authoring::dropped, authoring::redirected, authoring::renamed;
using authoring::Variable;

/// A story of one module that starts at the node "start".
template <const Module& M>
constinit const Story scene = {.id = "test", .start = "start", .modules = {&M}};
/// A story of one module that starts in the sandbox.
template <const Module& M> constinit const Story sandbox = {.id = "test", .modules = {&M}};

/// The story must have no defects.
std::shared_ptr<const LinkedStory> linked(const Story& story);
/// The findings of the structure rules alone.
validation::Findings structure_findings(const Story& story);
/// Each finding as "RULE SUBJECT", sorted.
Strings outline(const validation::Findings& findings);

} // namespace plotproof::tests
