// What can be wrong with content before it runs. Definition constructors, the registry's refusal
// and the gate's structure rules all report these.
#pragma once

#include <plotproof/id.hpp>

#include <vector>

namespace plotproof {

struct SourcePlace {
    /// As the compiler was given it.
    const char* file = "";
    int line = 0;
};

/// The definition to mend.
struct Subject {
    Kind kind;
    std::string id;
    SourcePlace place;
};

struct MisspelledId {
    Kind kind;
    InvalidId id;
};
struct DuplicateId {};
struct DuplicateChoiceId {
    std::string node_id;
    std::string choice_id;
};
struct UnknownReference {
    Kind kind;
    std::string id;
    /// The defined IDs that are spelled most alike, the likeliest first.
    std::vector<std::string> nearest;
};
struct MistypedVariable {
    std::string id;
    NarrativeValueType defined;
    NarrativeValueType used;
};
struct InvalidValue {
    std::string what;
};
struct MissingExit {
    enum class Why : unsigned char { no_target, arm_without_target, nothing_follows };
    Why why;
};
struct EmptyChoiceSet {
    std::string node_id;
};
struct ConflictingExits {
    std::string_view first;
    std::string_view second;
};
struct RecursiveCall {
    std::string callee;
};
struct StrayReturn {};
struct MissingStart {};
struct InvalidMigration {
    enum class Why : unsigned char { still_defined, leads_nowhere, changed_twice };
    Why why;
    Kind kind;
    std::string old_id;
    /// For leads_nowhere: the last ID of the chain, and the defined IDs spelled most like it.
    std::string end = {};
    std::vector<std::string> nearest = {};
};

struct Defect {
    using Cause =
        std::variant<MisspelledId, DuplicateId, DuplicateChoiceId, UnknownReference,
                     MistypedVariable, InvalidValue, MissingExit, EmptyChoiceSet, ConflictingExits,
                     RecursiveCall, StrayReturn, MissingStart, InvalidMigration>;
    struct Related {
        SourcePlace place;
        std::string note;
    };

    Subject subject;
    Cause cause;
    std::vector<Related> related = {};
};

/// One sentence, without the place.
std::string describe(const Defect& defect);

} // namespace plotproof
