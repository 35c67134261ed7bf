// Everything a story's source needs. Content is constant data, and compiling it is most of the
// wait for a verdict, so these headers include only <initializer_list> and check only types.
// Spelling and references are checked when the story is linked, all mistakes at once.
#pragma once

#include <plotproof/authoring/conditions.hpp>
#include <plotproof/authoring/definitions.hpp>
#include <plotproof/authoring/effects.hpp>
#include <plotproof/authoring/ids.hpp>
#include <plotproof/authoring/variables.hpp>
