// A story as boxes and arrows, for writers.
#pragma once

#include "engine/model/model.hpp"
#include "engine/text/catalog.hpp"

namespace plotproof::tools {

/// A node, a choice, or an arm of a node.
struct Box {
    struct Row {
        /// The page's class for it: id, speaker, text, guard, effect or exit.
        std::string_view style;
        std::string text;
    };
    struct Arrow {
        model::Index to;
        bool is_call = false;
    };

    model::Ref definition;
    model::Index arm = model::none;
    std::vector<Row> rows = {};
    std::vector<Arrow> arrows = {};
    /// Variables, items and quests.
    std::vector<model::Ref> reads = {};
    std::vector<model::Ref> writes = {};
};

/// A conversation, or a part of a long one.
struct Sheet {
    std::string title;
    std::vector<model::Index> boxes;
};

struct Chart {
    /// Where the catalog has no text for a key, the key is shown.
    Chart(const model::Model& model, const text::Catalog& source);

    /// The box of a node or choice; none for other kinds.
    model::Index box_of(model::Ref definition) const;

    /// Nodes, then choices, both in the model's order; then arms.
    std::vector<Box> boxes;
    std::vector<Sheet> sheets;
    model::Index first_choice;
};

/// Gives each box to one sheet. None is so large that laying it out, or reading it, takes long.
std::vector<Sheet> divide_into_sheets(const model::Model& model, const Chart& chart);

} // namespace plotproof::tools
