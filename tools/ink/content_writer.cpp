#include "tools/ink/content_writer.hpp"

#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"
#include "tools/ink/message.hpp"
#include "tools/ink/naming.hpp"
#include "tools/ink/prose.hpp"
#include "tools/ink/simplify.hpp"
#include "tools/support/terminal.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using Shape = Node::Kind;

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

/// The start of a message, to know a definition by.
std::string comment_on(std::string_view message) {
    constexpr std::size_t longest = 60;
    // Compilers warn of a change of writing direction that is not closed.
    for (const char* opening : {"\u202A\u202C", "\u202B\u202C", "\u202D\u202C", "\u202E\u202C",
                                "\u2066\u2069", "\u2067\u2069", "\u2068\u2069"}) {
        message = message.substr(0, message.find(opening, 0, 3));
    }
    // The brackets keep a last backslash from joining the next line.
    return message.empty() ? ""
                           : concat(" // «", tools::printable(shortened(message, longest)), "»");
}

std::string module_name(const std::string& knot) { return "knot_" + knot; }

class ContentWriter {
public:
    ContentWriter(const Graph& graph, const Naming& naming, const std::string& story_id)
        : graph_(graph), naming_(naming), story_id_(story_id), prose_(story_id) {}

    std::vector<tools::NewFile> files() {
        std::vector<tools::NewFile> files = knot_files();
        std::vector<std::string> modules;
        modules.reserve(naming_.knots.size());
        for (const auto& knot : naming_.knots) {
            modules.push_back(module_name(knot.first));
        }
        std::string header = "#pragma once\n\n#include <plotproof/authoring.hpp>\n\nusing "
                             "namespace plotproof::authoring;\n\n";
        std::string story = concat(
            "#include \"variables.hpp\"\n\nextern const Module\n    ", join(modules, ",\n    "),
            ";\n\nconstinit const Module variables = {.id = \"variables\", .variables = {\n");
        for (VariableNumber number = 0; number < graph_.variables.all().size(); ++number) {
            if (const Variable& variable = graph_.variables.all()[number];
                variable.is_global || used_.contains(number)) {
                header += declaration_of(variable);
                append(story, "    ", variable.constant, ",\n");
            }
        }
        append(story, "}};\n\nextern constinit const Story story = {.id = \"", story_id_,
               "\", .start = \"", naming_.nodes[graph_.entries.front()],
               "\", .modules = {\n    &variables,\n    &", join(modules, ",\n    &"), ",\n}};\n");
        files.insert(files.end(), {{"content/variables.hpp", header},
                                   {"content/story.cpp", story},
                                   {"content/text/en.po", prose_.catalog()},
                                   {"content/cues.json", prose_.cues_json()}});
        return files;
    }

private:
    /// A file for each knot, unless there are so many that starting the compiler would be most of a
    /// build. Then neighbours by name share one.
    std::vector<tools::NewFile> knot_files() {
        constexpr std::size_t many_knots = 100;
        const std::size_t full = naming_.knots.size() > many_knots ? 300 : 1;
        std::vector<tools::NewFile> files;
        std::size_t nodes = full;
        for (const auto& [knot, numbers] : naming_.knots) {
            if (nodes >= full) {
                files.push_back(
                    {concat("content/knots/", knot, ".cpp"), "#include \"../variables.hpp\"\n"});
                nodes = 0;
            }
            nodes += numbers.size();
            std::string& code = files.back().content;
            append(code, "\nextern constinit const Module ", module_name(knot),
                   " = {\n    .id = \"knot.", knot, "\",\n    .nodes = {\n");
            for (std::size_t at = 0; at < numbers.size(); ++at) {
                following_ = at + 1 < numbers.size() ? naming_.nodes[numbers[at + 1]] : "";
                code += node_code(numbers[at]);
            }
            code += "    },\n};\n";
        }
        return files;
    }

    std::string target_code(const Way& way) const {
        const Shape kind = graph_.nodes[way.to].kind;
        const std::string& id = naming_.nodes[way.to];
        return concat(".to = ", kind == Shape::ending     ? "end_story"
                                : kind == Shape::way_back ? "return_to_caller"
                                : id == following_        ? "following"
                                                          : in_quotes(id));
    }

    std::string variable_code(VariableNumber variable) {
        used_.insert(variable);
        return graph_.variables.all()[variable].constant;
    }

    std::string effects_code(const std::vector<Effect>& effects) {
        static constexpr std::string_view verbs[] = {"set", "add", "subtract"};
        const Overloaded spell{[](bool truth) { return concat(truth ? "true" : "false"); },
                               [](std::int64_t number) { return concat(number); },
                               [](const std::string& text) { return cpp_string(text); },
                               [&](VariableNumber variable) { return variable_code(variable); }};
        std::vector<std::string> parts(effects.size());
        std::ranges::transform(effects, parts.begin(), [&](const Effect& effect) {
            return concat(verbs[static_cast<int>(effect.verb)], '(', variable_code(effect.variable),
                          ", ", std::visit(spell, effect.operand), ')');
        });
        return effects.empty() ? "" : concat(".effects = {", join(parts, ", "), "}, ");
    }

    std::string cues_code(const std::vector<std::string>& tags) {
        std::vector<std::string> cues(tags.size());
        std::ranges::transform(tags, cues.begin(),
                               [&](const std::string& tag) { return prose_.cue_for(tag); });
        return tags.empty() ? "" : concat(".cues = {\"", join(cues, "\", \""), "\"}, ");
    }

    std::string message_of(const Text& text, bool is_line) {
        text.split([](const std::string&) {}, [&](VariableNumber hole) { used_.insert(hole); });
        return as_message(text, graph_.variables, is_line);
    }

    std::string way_code(const Way& way) {
        std::string code = "            {";
        std::string label;
        if (way.choice != nullptr) {
            const std::string& id = naming_.choices.at(&way);
            label = message_of(way.label, false);
            const auto key = prose_.add(Kind::choice, id, *way.choice, label);
            append(code, ".id = \"", id, "\", ", key ? concat(".label = \"", *key, "\", ") : "",
                   cues_code(way.tags));
        }
        used_.insert(way.when.reads.begin(), way.when.reads.end());
        return concat(code,
                      way.when.known() != true ? concat(".when = ", way.when.cpp(), ", ") : "",
                      way.is_once_only ? ".once = true, " : "", effects_code(way.effects),
                      target_code(way), "},", comment_on(label), '\n');
    }

    std::string node_code(std::size_t number) {
        const Node& node = graph_.nodes[number];
        const std::string& id = naming_.nodes[number];
        std::string code = concat("        {.id = \"", id, "\", ");
        const std::string line = message_of(node.line, true);
        if (!line.empty()) {
            const auto key = prose_.add(Kind::node, id, *node.place, line);
            code += key ? concat(".line = \"", *key, "\", ") : "";
        } else if (node.kind <= Shape::call || (node.kind == Shape::menu && !node.ways.empty())) {
            code += ".line = silent, ";
        }
        code += cues_code(node.tags);
        if (const auto prelude = naming_.preludes.find(number); prelude != naming_.preludes.end()) {
            code += effects_code(graph_.nodes[prelude->second].ways.front().effects);
        } else if (node.kind == Shape::passage) {
            code += effects_code(node.ways.front().effects);
        }
        if (node.kind == Shape::call) {
            append(code, ".call = \"", naming_.nodes[node.ways.front().to], "\", ");
        }
        if (node.kind <= Shape::call) {
            return concat(code, target_code(node.ways.back()), "},", comment_on(line), '\n');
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
            code += way_code(way);
        }
        return code + "        }},\n";
    }

    const Graph& graph_;
    const Naming& naming_;
    std::string story_id_;
    Prose prose_;
    std::string following_;
    std::set<VariableNumber> used_;
};

} // namespace

std::vector<tools::NewFile> write_content(Graph graph, const std::string& story_id) {
    simplify(graph);
    const Naming naming(graph);
    use_choice_history(graph, naming);
    return ContentWriter(graph, naming, story_id).files();
}

} // namespace plotproof::ink
