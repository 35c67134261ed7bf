#include "tools/sources/module_outline.hpp"

#include "tools/sources/cpp_tokens.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

class Outliner {
public:
    explicit Outliner(std::string_view source) : tokens_(source), counted_to_(source.data()) {}

    ModuleOutline run() {
        for (advance(); !token_.empty();) {
            if (take("Module")) {
                read_definitions();
            } else if (take("auto")) {
                read_deduced_definition();
            } else if (take("run_gate")) {
                outline_.runs_gate = true;
            } else if (take("{") || take(",")) {
                read_listing();
            } else {
                is_template_ =
                    token_ == "template" || (is_template_ && token_ != ";" && token_ != "}");
                is_constinit_ = token_ == "constinit" || (is_constinit_ && token_ != ";");
                advance();
            }
        }
        return std::move(outline_);
    }

private:
    void advance() { token_ = tokens_.next(); }

    bool take(std::string_view wanted) {
        const bool is_there = token_ == wanted;
        if (is_there) {
            advance();
        }
        return is_there;
    }

    /// The last word of a name that may be qualified; empty if there is none.
    std::string_view take_name() {
        std::string_view name;
        while (take("const") || take("constinit") || take("constexpr")) {
        }
        do {
            while (take(":")) {
            }
            if (CppTokens::is_word(token_)) {
                name = token_;
                advance();
            }
        } while (token_ == ":");
        return name;
    }

    /// Places must be asked for in order.
    int line_of(std::string_view token) {
        line_ += static_cast<int>(std::count(counted_to_, token.data(), '\n'));
        counted_to_ = token.data();
        return line_;
    }

    void read_listing() {
        if (take("&")) {
            if (const std::string_view name = take_name(); token_ == "," || token_ == "}") {
                ++outline_.listings[std::string(name)];
            }
        }
    }

    /// `a = {…}, b{…}, c = Module{…}`
    void read_definitions() {
        do {
            const std::string_view name = take_name();
            if (name.empty() || is_template_) {
                return;
            }
            if (take("=") && token_ != "{" && take_name() != "Module") {
                read_use_of_pattern(name);
                return;
            }
            read_initializer(name);
        } while (take(","));
    }

    /// `rin = romance<"rin">`
    void read_use_of_pattern(std::string_view name) {
        if (take("<")) {
            const int first_line = line_of(name);
            for (; token_ != ";" && !token_.empty(); advance()) {
            }
            outline_.definitions.push_back({std::string(name), "", first_line, line_of(token_)});
        }
    }

    void read_deduced_definition() {
        if (const std::string_view name = take_name();
            !name.empty() && take("=") && take_name() == "Module") {
            read_initializer(name);
        }
    }

    void read_initializer(std::string_view name) {
        // A game may have another class called Module.
        if (!take("{") || !(take(".") ? take("id") : is_constinit_ && token_.starts_with('"'))) {
            return;
        }
        ModuleOutline::Definition definition{std::string(name), "", line_of(name), 0};
        take("=");
        int depth = take("{") ? 2 : 1;
        if (const std::string_view literal = token_; literal.starts_with('"')) {
            advance();
            if (token_ == "," || token_ == "}") {
                definition.id = literal.substr(1, literal.size() - 2);
            }
        }
        for (; depth > 0 && !token_.empty(); advance()) {
            depth += token_ == "{" ? 1 : token_ == "}" ? -1 : 0;
        }
        definition.last_line = line_of(token_);
        outline_.definitions.push_back(std::move(definition));
    }

    CppTokens tokens_;
    std::string_view token_;
    bool is_constinit_ = false;
    bool is_template_ = false;
    const char* counted_to_;
    int line_ = 1;
    ModuleOutline outline_;
};

} // namespace

ModuleOutline outline_modules(std::string_view source) { return Outliner(source).run(); }

} // namespace plotproof::tools
