// What is wrong although the engine plays on, such as a dead character who speaks. Each watch has
// `breach` edges, which can be taken only where it is breached.
#pragma once

#include "validation/proof/trusted/lowering/vocabulary.hpp"
#include "validation/proof/wording.hpp"

namespace plotproof::proof {

struct Watch {
    enum class Sort : unsigned char {
        absent_speaker,
        unmet_expectation,
        reopened_quest,
        identical_choices,
        unset_placeholder
    };
    Sort sort;
    /// The node or choice to mend.
    model::Ref subject;
    /// The character, the stage that is set, the other choice, or the variable.
    Index other = none;
    std::string_view locale = {};

    auto operator<=>(const Watch&) const = default;
};

/// A watch, and where it is breached.
using Breach = std::pair<Index, FormulaId>;

/// The watches of today's content.
class Watches {
public:
    Watches(System& system, const Vocabulary& words, Budget& budget)
        : system_(system), words_(words), model_(words.model()), budget_(budget) {}

    const Watch& operator[](Index index) const { return watches_[index]; }

    std::vector<Breach> on_entering(Index node);
    /// `known` holds there.
    Breach on_setting(Index stage, model::Ref holder, FormulaId known);
    /// Before `at_stop` is asked.
    void add_words(const Wording& wording);
    /// For the sandbox, the node is none.
    std::vector<Breach> at_stop(Index node);
    /// Once all edges are laid.
    void note_inputs();

private:
    Index number_of(const Watch& watch);
    FormulaId is_visible(Index choice) const;
    void add_twins(const Wording::Twins& twins);
    void add_print(Wording::Print print);

    System& system_;
    const Vocabulary& words_;
    const model::Model& model_;
    Budget& budget_;
    std::vector<Watch> watches_;
    std::map<Watch, Index> numbers_;
    std::map<Index, std::vector<Breach>> at_stops_;
    std::set<std::pair<Index, Index>> pairs_;
    /// For a text variable, the flag that says that it has had an input. That may be empty too.
    std::map<Var, Var> input_flags_;
};

} // namespace plotproof::proof
