// ink's compiled JSON: a tree of containers that hold instructions for a stack machine.
#pragma once

#include "engine/json/document.hpp"

#include <deque>
#include <map>
#include <optional>
#include <set>

namespace plotproof::ink {

struct Container;

/// What is known of a place before anything is run.
struct Note {
    /// Its turn in an order of the whole script in which the branches of a conditional or sequence
    /// come before the place where they meet.
    std::size_t rank = 0;
    /// False if no way on from here can come to a `->->` of the tunnel that it is in.
    bool may_return = false;
    /// If it names a temporary: the same number as every place that can share a value with it.
    std::size_t web = 0;
    /// The temporaries that may be used before they are next declared, each with its web.
    std::vector<std::pair<std::string_view, std::size_t>> live = {};
};

/// Where an instruction stands.
struct Place {
    const Container* container = nullptr;
    std::size_t index = 0;

    bool holds(std::string_view command) const;
    /// Whether its frame may go on to the next instruction, at once or after a call.
    bool falls_through() const;
    const Note& note() const;
};

enum class ChoiceFlag : unsigned char {
    has_condition = 1,
    has_start = 2,
    has_brackets = 4,
    is_fallback = 8,
    is_once_only = 16
};

struct Instruction {
    const json::Value* json = nullptr;
    /// Set if the instruction is itself a container.
    const Container* child = nullptr;

    bool is(std::string_view command) const;
    std::optional<std::string_view> text_member(std::string_view key) const;
    bool has(std::string_view key) const { return json->find(key) != nullptr; }
    /// Of a choice point.
    bool has_flag(ChoiceFlag flag) const;
};

struct Container {
    std::size_t number = 0;
    Place parent;
    /// False if only a divert can enter it.
    bool is_inline = false;
    bool counts_only_its_start = false;
    /// Whether anything reads how often it was visited.
    bool is_counted = false;
    std::string path;
    /// The knot, stitch and label that the writer would call it by.
    std::string scope;
    /// Empty before the first knot, even under a label.
    std::string_view knot;
    /// If it is what a choice leads to: which of its scope's choices that is, from 1.
    std::size_t choice_number = 0;
    std::vector<Instruction> instructions;
    std::map<std::string_view, const Container*> named;
    /// For each instruction, and for the end.
    std::vector<Note> notes;

    /// The scope, and for a choice its number too.
    std::string name() const;
};

/// What cannot be imported, each as "INK_PATH: CAUSE".
using Obstacles = std::set<std::string>;

/// Ends one way through the story at something that cannot be imported.
struct Obstacle {
    std::string cause;
};

std::string describe(Place place, std::string_view cause);

class Script {
public:
    /// Throws Failure unless the text is a compiled story. It is ready once `survey` has run.
    Script(std::string text, const std::string& file);

    const std::deque<Container>& containers() const { return containers_; }
    std::deque<Container>& containers() { return containers_; }
    /// How many places there are.
    std::size_t size() const { return size_; }
    const Container& root() const { return containers_.front(); }
    /// A path that starts with a dot is relative. Throws Obstacle if it leads nowhere.
    Place find(std::string_view path, const Container& from) const;
    const Container& find_container(std::string_view path, const Container& from) const;

private:
    const Container& read(const json::Value& json, Place parent, std::string_view name);
    void rank(const Container& container);

    json::Document document_;
    std::deque<Container> containers_;
    std::size_t size_ = 0;
    std::map<std::string, std::size_t> choices_in_scope_;
};

} // namespace plotproof::ink
