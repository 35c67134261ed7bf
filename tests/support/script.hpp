// A story that can be made and edited while a test runs. Conditions, effects and targets are in
// the manifest's notation.
#pragma once

#include "engine/link/linked_story.hpp"

#include <functional>

namespace plotproof::tests {

struct Script {
    using Texts = std::vector<std::string>;

    /// A choice, an interaction, an arm, or a node's plain `to`.
    struct Way {
        std::string id = {};
        std::string when = "always";
        Texts effects = {};
        std::string to = "<end_conversation>";
        bool once = false;
        bool automatic = false;
        int weight = 1;
        int cooldown = 0;
    };
    struct Node {
        enum class Exit : unsigned char { jump, menu, branch, random, input, call };
        std::string id;
        Exit exit = Exit::jump;
        std::vector<Way> ways = {};
        bool has_line = true;
        Texts effects = {};
        /// The input's variable, or the callee.
        std::string operand = {};
        std::string speaker = {};
        std::string expects = "always";
    };
    struct Variable {
        std::string id;
        NarrativeValueType type = NarrativeValueType::boolean;
        int initial = 0;
        IntegerRange range = {0, 1};
        bool clamped = false;
        bool host = false;
    };
    struct Item {
        std::string id;
        int initial = 0;
        int limit = 1;
        bool clamped = false;
    };
    struct Quest {
        std::string id;
        std::vector<std::pair<std::string, Outcome>> stages;
        bool repeatable = false;
    };
    /// An invariant, a goal, or when a character is present.
    struct Claim {
        std::string id;
        std::string condition;
        std::string open_while = "never";
    };
    struct Migration {
        std::string id;
        Texts ids = {};
        std::string when = "always";
        Texts effects = {};
    };

    std::string start;
    std::string location;
    Texts locations;
    Texts periods;
    Texts weekdays;
    std::vector<Variable> variables;
    std::vector<Item> items;
    std::vector<Quest> quests;
    std::vector<Way> interactions;
    std::vector<Node> nodes;
    std::vector<Claim> characters;
    std::vector<Claim> invariants;
    std::vector<Claim> goals;
    std::vector<Migration> migrations;

    /// Null if the story has defects.
    std::shared_ptr<const LinkedStory> link() const;
    /// Changes an ID wherever it stands, except among the migrations' `ids`.
    void rename(const std::string& old_id, const std::string& new_id);
};

} // namespace plotproof::tests
