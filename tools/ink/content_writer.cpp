#include "tools/ink/content_writer.hpp"

#include "engine/json/writer.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/po.hpp"
#include "tools/ink/message.hpp"

#include <algorithm>
#include <span>

namespace plotproof::ink {
namespace {

using Shape = Node::Kind;

std::string scope_of(const Container& container) {
    return container.scope.empty() ? "story" : as_id(container.scope);
}

std::string declaration_of(const Variable& variable) {
    const std::string initial =
        variable.type == Variable::Type::text   ? cpp_string(variable.initial_text)
        : variable.type == Variable::Type::flag ? (variable.initial != 0 ? "true" : "false")
                                                : concat(variable.initial);
    return concat(
        "constexpr Variable ", variable.constant, "{\"", variable.id, "\", ", initial,
        variable.cap > 1 ? concat(", {.min = 0, .max = ", variable.cap, ", .clamped = true}") : "",
        "};\n");
}

class ContentWriter {
public:
    ContentWriter(Graph graph, const std::string& story_id)
        : graph_(std::move(graph)), order_(simplify(graph_)), story_id_(story_id),
          ids_(graph_.nodes.size()), entrances_(count_entrances(graph_)) {
        const std::string header = text::po_header(story_id, "en");
        text::append_entry(catalog_, {.text = header});
    }

    std::vector<tools::NewFile> files() {
        std::map<std::string, std::vector<std::size_t>> knots = name_nodes();
        std::vector<tools::NewFile> files;
        std::vector<std::string> modules = {"variables"};
        for (const auto& [knot, numbers] : knots) {
            modules.push_back("knot_" + knot);
            std::string code =
                concat("#include \"../variables.hpp\"\n\nextern constinit const Module ",
                       modules.back(), " = {\n    .id = \"knot.", knot, "\",\n    .nodes = {\n");
            for (std::size_t at = 0; at < numbers.size(); ++at) {
                following_ = at + 1 < numbers.size() ? numbers[at + 1] : SIZE_MAX;
                code += node_code(numbers[at]);
            }
            files.push_back({concat("content/knots/", knot, ".cpp"), code + "    },\n};\n"});
        }
        std::string header = "#pragma once\n\n#include <plotproof/authoring.hpp>\n\nusing "
                             "namespace plotproof::authoring;\n\n";
        std::string story = concat(
            "#include \"variables.hpp\"\n\nextern const Module\n    ",
            join(std::span(modules).subspan(1), ",\n    "),
            ";\n\nconstinit const Module variables = {.id = \"variables\", .variables = {\n");
        for (VariableNumber number = 0; number < graph_.variables.all().size(); ++number) {
            if (const Variable& variable = graph_.variables[number]; !dropped_.contains(number)) {
                header += declaration_of(variable);
                append(story, "    ", variable.constant, ",\n");
            }
        }
        append(story, "}};\n\nextern constinit const Story story = {.id = \"", story_id_,
               "\", .start = \"", ids_[0], "\", .modules = {\n    &", join(modules, ",\n    &"),
               ",\n}};\n");
        files.insert(files.end(), {{"content/variables.hpp", header},
                                   {"content/story.cpp", story},
                                   {"content/text/en.po", catalog_},
                                   {"content/cues.json", cues_json()}});
        return files;
    }

private:
    /// A passage that only leads on to one node becomes that node's effects.
    bool is_prelude(std::size_t number) const {
        const Node& node = graph_.nodes[number];
        const std::size_t next = node.kind == Shape::passage ? node.ways.front().to : 0;
        return next != 0 && next != number && entrances_[next] == 1 &&
               graph_.nodes[next].kind != Shape::ending &&
               graph_.nodes[next].kind != Shape::passage;
    }

    std::map<std::string, std::vector<std::size_t>> name_nodes() {
        std::map<std::string, std::vector<std::size_t>> knots;
        Names names;
        for (const std::size_t number : order_) {
            const Node& node = graph_.nodes[number];
            if (is_prelude(number)) {
                preludes_[node.ways.front().to] = number;
            } else if (node.kind != Shape::ending) {
                const std::string scope = scope_of(*node.place);
                ids_[number] =
                    names.unique(node.kind == Shape::menu ? scope + ".menu" : scope, ".");
                knots[scope.substr(0, scope.find('.'))].push_back(number);
            }
        }
        for (const auto& [number, prelude] : preludes_) {
            ids_[prelude] = ids_[number];
        }
        return knots;
    }

    std::string target(std::size_t number) const {
        if (graph_.nodes[number].kind == Shape::ending) {
            return ".to = end_story";
        }
        const bool follows = following_ != SIZE_MAX && ids_[number] == ids_[following_];
        return follows ? ".to = following" : concat(".to = \"", ids_[number], '"');
    }

    static std::string effects_code(const std::vector<Effect>& effects) {
        std::vector<std::string_view> parts(effects.size());
        std::ranges::transform(effects, parts.begin(), &Effect::cpp);
        return effects.empty() ? "" : concat(".effects = {", join(parts, ", "), "}, ");
    }

    std::string cues_code(const std::vector<std::string>& tags) {
        std::vector<std::string_view> parts;
        for (const std::string& tag : tags) {
            std::string& cue = cues_[tag];
            parts.push_back(cue = cue.empty() ? cue_names_.unique(as_id(tag)) : cue);
        }
        return tags.empty() ? "" : concat(".cues = {\"", join(parts, "\", \""), "\"}, ");
    }

    std::string cues_json() const {
        std::string json;
        json::Writer out(json);
        out.object([&] {
            for (const auto& [tag, cue] : cues_) {
                out.on_new_line().key(cue).string(tag);
            }
        });
        return json + '\n';
    }

    /// Copies of one text in one scope share a key, so that it is translated once.
    std::string key_code(std::string_view field, const std::string& key, const Container& place,
                         const std::string& message) {
        const auto [shared, is_new] =
            keys_.try_emplace(concat(field, ' ', place.scope, ' ', message), key);
        if (is_new) {
            text::append_entry(catalog_, {.id = key, .text = message});
        }
        return is_new ? "" : concat('.', field, " = \"", shared->second, "\", ");
    }

    std::string choice_code(const Way& way) {
        std::string& original = choice_ids_[way.choice];
        original = original.empty() ? choice_names_.unique(as_id(way.choice->name())) : original;
        const std::string id = copy_names_.unique(original, ".copy");
        std::string code = concat(".id = \"", id, "\", ");
        code += key_code("label", "choice." + id, *way.choice,
                         as_message(way.label, graph_.variables, false));
        if (way.is_once) {
            dropped_.insert(way.mark.value_or(SIZE_MAX));
        }
        return code + cues_code(way.tags);
    }

    std::string node_code(std::size_t number) {
        const Node& node = graph_.nodes[number];
        std::string code = concat("        {.id = \"", ids_[number], "\", ");
        if (const std::string line = as_message(node.line, graph_.variables, true); !line.empty()) {
            code += key_code("line", concat("dialogue.", ids_[number], ".line"), *node.place, line);
        } else if (node.kind <= Shape::line || (node.kind == Shape::menu && !node.ways.empty())) {
            code += ".line = silent, ";
        }
        code += cues_code(node.tags);
        const auto prelude = preludes_.find(number);
        if (prelude != preludes_.end() || node.kind == Shape::passage) {
            code += effects_code(graph_.nodes[prelude != preludes_.end() ? prelude->second : number]
                                     .ways.front()
                                     .effects);
        }
        if (node.kind <= Shape::line) {
            return concat(code, target(node.ways.front().to), "},\n");
        }
        if (node.ways.empty()) {
            return code +
                   ".branch = {{.when = never, .to = end_story}}}, // ink runs out of content.\n";
        }
        append(code,
               node.kind == Shape::menu     ? ".choices"
               : node.kind == Shape::branch ? ".branch"
                                            : ".random",
               " = {\n");
        for (const Way& way : node.ways) {
            append(code, "            {", node.kind == Shape::menu ? choice_code(way) : "",
                   way.when.known() != true ? concat(".when = ", way.when.cpp(), ", ") : "",
                   way.is_once ? ".once = true, " : "", effects_code(way.effects), target(way.to),
                   "},\n");
        }
        return code + "        }},\n";
    }

    Graph graph_;
    std::vector<std::size_t> order_;
    std::string story_id_;
    std::vector<std::string> ids_;
    std::vector<std::size_t> entrances_;
    std::map<std::size_t, std::size_t> preludes_;
    std::size_t following_ = SIZE_MAX;
    std::string catalog_;
    std::map<std::string, std::string> keys_;
    std::map<std::string, std::string> cues_;
    std::map<const Container*, std::string> choice_ids_;
    std::set<VariableNumber> dropped_;
    Names cue_names_;
    Names choice_names_;
    Names copy_names_;
};

} // namespace

std::vector<tools::NewFile> write_content(Graph graph, const std::string& story_id) {
    return ContentWriter(std::move(graph), story_id).files();
}

} // namespace plotproof::ink
