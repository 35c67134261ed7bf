#include "engine/json/document.hpp"
#include "engine/support/digraph.hpp"
#include "engine/support/name_index.hpp"
#include "engine/support/speller.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/dice.hpp"

#include <algorithm>
#include <numeric>

namespace plotproof::tests {
namespace {

using Cause = ReadError::Cause;

TEST_CASE("JSON is read strictly") {
    const auto cause = [](std::string text) {
        return json::Document::parse(std::move(text)).error().cause;
    };
    CHECK(cause(R"({"a":1,"a":2})") == Cause::duplicate_key);
    CHECK(
        cause(
            R"({"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"j":1,"k":1,"l":1,"m":1,"a":1})") ==
        Cause::duplicate_key);
    CHECK(cause(std::string(100000, '[')) == Cause::too_deep);
    CHECK(cause("\"\xC3\x28\"") == Cause::bad_utf8);
    CHECK(cause(R"("\udc00")") == Cause::bad_utf8);
    CHECK(cause(R"("\ud800x")") == Cause::bad_utf8);
    CHECK(cause(std::string("{}\0junk", 7)) == Cause::malformed);
    CHECK(cause("{} junk") == Cause::malformed);
}

TEST_CASE("JSON that is cut off anywhere reads as truncated") {
    const std::string whole =
        R"({"a":[true,null,-12.5e3,"é\n\u00e9\ud83d\ude00"],"b":{"c":false}})";
    REQUIRE(json::Document::parse(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CAPTURE(size);
        CHECK(json::Document::parse(whole.substr(0, size)).error().cause == Cause::truncated);
    }
}

TEST_CASE("JSON errors give the line, whatever escapes came before") {
    CHECK(json::Document::parse("[\"a\\n\\n\",\n1,\n?]").error().line == 3);
}

TEST_CASE("names are ordered bytewise and found again") {
    Dice dice(1);
    Strings texts(3000);
    for (std::string& text : texts) {
        text.resize(dice.below(20));
        std::ranges::generate(text,
                              [&] { return dice.percent(85) ? 'a' : "._\xE9"[dice.below(3)]; });
    }
    const std::vector<std::string_view> names(texts.begin(), texts.end());
    std::vector<std::uint32_t> expected(names.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::ranges::stable_sort(expected, {}, [&](std::uint32_t i) { return names[i]; });
    CHECK(bytewise_order(names) == expected);

    const NameIndex index(names);
    CHECK(std::ranges::all_of(names, [&](std::string_view name) {
        return index.find(name) == std::ranges::find(names, name) - names.begin();
    }));
    CHECK(index.find("b") == NameIndex::absent);
}

TEST_CASE("the nearest spelling is found") {
    constexpr std::string_view names[] = {"harbor.gate", "harbor.gates", "mira.greeting", "inn"};
    const auto wrong = GENERATE(as<std::string>(), "habror.gate", "harbor_gate", "Harbor.Gate",
                                "arbor.gate", "harbour.gat");
    CHECK(did_you_mean(wrong, names) == "; did you mean 'harbor.gate'?");
    CHECK(did_you_mean("mira.greet", names) == "; did you mean 'mira.greeting'?");
    CHECK(did_you_mean("sea", names).empty());
}

TEST_CASE("components join exactly the vertices that reach each other") {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        constexpr Digraph::Vertex size = 9;
        std::vector<Digraph::Edge> edges(dice.below(20));
        for (auto& edge : edges) {
            edge = {static_cast<Digraph::Vertex>(dice.below(size)),
                    static_cast<Digraph::Vertex>(dice.below(size))};
        }
        const Digraph graph(size, edges);
        const auto component = graph.components();
        bool agrees = true;
        for (Digraph::Vertex a = 0; a < size * size; ++a) {
            const bool there = graph.reachable_from({a / size})[a % size];
            const bool back = graph.reversed().reachable_from({a / size})[a % size];
            agrees = agrees && (component[a / size] == component[a % size]) == (there && back) &&
                     (!there || component[a / size] >= component[a % size]);
        }
        REQUIRE(agrees);
    }
}

} // namespace
} // namespace plotproof::tests
