#include "tools/ink/script.hpp"

#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"

#include "tools/support/failure.hpp"

namespace plotproof::ink {
namespace {

using json::Type;

json::Document parse(std::string text, const std::string& file) {
    constexpr std::size_t deepest = 1000;
    constexpr std::string_view advice =
        "; give the JSON that `inklecate STORY.ink` or inkjs writes";
    if (ascii_lowercase(file).ends_with(".ink")) {
        throw tools::Failure(concat(file, " is an ink source", advice));
    }
    auto document = json::Document::parse(std::move(text), deepest);
    if (!document) {
        ReadError error = document.error();
        error.file = file;
        throw tools::Failure(concat(describe(error), advice));
    }
    const json::Value* version = document->root().find("inkVersion");
    const json::Value* root = document->root().find("root");
    if (version == nullptr || version->type() != Type::integer || root == nullptr ||
        root->type() != Type::array) {
        throw tools::Failure(concat(file, " is no compiled ink story", advice));
    }
    if (version->integer() != 21) {
        throw tools::Failure(concat(file, " has ink format ", version->integer(),
                                    ", and only 21 can be read; compile it with ink 1.1 or 1.2"));
    }
    return std::move(*document);
}

/// Whether it is a branch of a conditional or sequence, or the start of a choice's text.
bool is_branch(std::string_view name, const Container& parent) {
    return parent.is_inline &&
           (name == "b" || name == "s" || (name.starts_with('s') && parse_count(name.substr(1))));
}

/// The compiler's own names. One that a writer can give has no dash or dollar sign.
bool is_generated(std::string_view name, const Container& parent) {
    return name.empty() || name.find_first_of("-$ ") != std::string_view::npos ||
           is_branch(name, parent);
}

} // namespace

bool Place::holds(std::string_view command) const {
    return index < container->instructions.size() && container->instructions[index].is(command);
}

bool Place::falls_through() const {
    const Instruction& instruction = container->instructions[index];
    const auto path = instruction.text_member("->");
    // A choice's start text is printed by a divert to `s`, which comes back.
    return path ? instruction.has("c") || path->ends_with(".s") ||
                      (index > 0 && Place{container, index - 1}.holds("thread"))
                : !(holds("end") || holds("done") || holds("->->") || holds("~ret"));
}

const Note& Place::note() const {
    return container->notes[std::min(index, container->instructions.size())];
}

bool Instruction::is(std::string_view command) const {
    return json->type() == Type::string && json->string() == command;
}

std::optional<std::string_view> Instruction::text_member(std::string_view key) const {
    const json::Value* member = json->find(key);
    return member != nullptr && member->type() == Type::string ? std::optional(member->string())
                                                               : std::nullopt;
}

bool Instruction::has_flag(ChoiceFlag flag) const {
    const json::Value* flags = json->find("flg");
    return flags != nullptr && flags->type() == Type::integer &&
           (static_cast<std::uint64_t>(flags->integer()) & static_cast<unsigned>(flag)) != 0;
}

std::string Container::name() const {
    return concat(scope.empty() ? "story" : scope,
                  choice_number > 0 ? concat(".choice_", choice_number) : "");
}

std::string describe(Place place, std::string_view cause) {
    return concat(place.container->path, place.container->path.empty() ? "" : ".", place.index,
                  ": ", cause);
}

Script::Script(std::string text, const std::string& file)
    : document_(parse(std::move(text), file)) {
    read(*document_.root().find("root"), {}, "");
    rank(root());
}

void Script::rank(const Container& container) {
    const auto rank_named = [&](bool branches) {
        for (const auto& [name, child] : container.named) {
            if (!child->is_inline && is_branch(name, container) == branches) {
                rank(*child);
            }
        }
    };
    std::vector<Note>& notes = containers_[container.number].notes;
    rank_named(true);
    for (const Instruction& instruction : container.instructions) {
        notes.push_back({size_++});
        if (instruction.child != nullptr) {
            rank(*instruction.child);
        }
    }
    notes.push_back({size_++});
    rank_named(false);
}

const Container& Script::read(const json::Value& json, Place parent, std::string_view name) {
    Container& container = containers_.emplace_back();
    container.number = containers_.size() - 1;
    container.parent = parent;
    container.is_inline = name.empty() && parent.container != nullptr;
    for (const json::Value& element : json) {
        container.instructions.push_back({&element});
    }
    // The last element is null, or holds the name, the flags and the named containers.
    const json::Value* extras = nullptr;
    if (!container.instructions.empty()) {
        extras = container.instructions.back().json;
        container.instructions.pop_back();
        const json::Value* flags = extras->find("#f");
        const json::Value* own_name = extras->find("#n");
        container.counts_only_its_start = flags != nullptr && flags->type() == Type::integer &&
                                          (static_cast<std::uint64_t>(flags->integer()) & 4U) != 0;
        name = own_name != nullptr && own_name->type() == Type::string ? own_name->string() : name;
    }
    if (const Container* outer = parent.container) {
        container.path = concat(outer->path, outer->path.empty() ? "" : ".",
                                name.empty() ? concat(parent.index) : std::string(name));
        container.scope = is_generated(name, *outer)
                              ? outer->scope
                              : concat(outer->scope, outer->scope.empty() ? "" : ".", name);
        container.knot = outer == &root() && !container.is_inline ? name : outer->knot;
        container.choice_number = name.starts_with("c-") ? ++choices_in_scope_[container.scope] : 0;
        if (!containers_[outer->number].named.emplace(name, &container).second &&
            !container.is_inline) {
            throw tools::Failure(concat("the compiled story has two parts named ", container.path));
        }
    }
    for (std::size_t index = 0; index < container.instructions.size(); ++index) {
        if (Instruction& each = container.instructions[index]; each.json->type() == Type::array) {
            each.child = &read(*each.json, {&container, index}, "");
        }
    }
    if (extras != nullptr && extras->type() == Type::object) {
        for (const json::Value& member : *extras) {
            if (member.type() == Type::array) {
                read(member, {&container, 0}, member.key());
            }
        }
    }
    return container;
}

Place Script::find(std::string_view path, const Container& from) const {
    const auto lost = [whole = path] {
        return Obstacle{concat("leads to ", whole, ", which does not exist")};
    };
    // The first step up, from an instruction, is to its container.
    const bool is_relative = path.starts_with(".^");
    const Container* at = is_relative ? &from : &root();
    path.remove_prefix(is_relative ? std::min<std::size_t>(3, path.size()) : 0);
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (const auto index = parse_count(step)) {
            if (path.empty() && *index <= at->instructions.size()) {
                return {at, *index};
            }
            at = *index < at->instructions.size() ? at->instructions[*index].child : nullptr;
        } else {
            const auto named = at->named.find(step);
            at = step == "^"                ? at->parent.container
                 : named != at->named.end() ? named->second
                                            : nullptr;
        }
        if (at == nullptr) {
            throw lost();
        }
    }
    return {at, 0};
}

const Container& Script::find_container(std::string_view path, const Container& from) const {
    return *find(concat(path, ".0"), from).container;
}

} // namespace plotproof::ink
