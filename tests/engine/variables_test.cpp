#include "tests/support/catch.hpp"

#include <plotproof/variables.hpp>

namespace plotproof::tests {
namespace {

using Cause = ReadError::Cause;

VariableId id(std::string_view text) { return *VariableId::create(text); }

NarrativeVariableSchema schema() {
    return *NarrativeVariableSchema::create(
        {{id("story.met_mira"), NarrativeValue::boolean(false)},
         {id("mira.affinity"), NarrativeValue::integer(0), {-3, 3}},
         {id("player.name"), NarrativeValue::text("")}});
}

TEST_CASE("IDs are validated") {
    using Flaw = InvalidId::Flaw;
    CHECK(ItemId::create("a.b_2.9")->str() == "a.b_2.9");
    CHECK(ItemId::create(std::string(200, 'a')));
    CHECK(ItemId::create(std::string(201, 'a')).error().flaw == Flaw::too_long);
    CHECK(ItemId::create("").error().flaw == Flaw::empty);
    for (const char* text : {".a", "a.", "a..b"}) {
        CHECK(ItemId::create(text).error().flaw == Flaw::empty_segment);
    }
    for (const char* text : {"A", "a b", "a-b", "é"}) {
        CHECK(ItemId::create(text).error().flaw == Flaw::bad_character);
    }
    static_assert(!std::is_convertible_v<ItemId, QuestId> &&
                  !std::is_constructible_v<ItemId, std::string>);
}

TEST_CASE("a value is stored with its kind") {
    CHECK(NarrativeValue::integer(7).to_json() == R"({"kind":"integer","value":7})");
    CHECK(NarrativeValue::boolean(true).to_json() == R"({"kind":"boolean","value":true})");
    for (const auto& value :
         {NarrativeValue::integer(-2147483647 - 1), NarrativeValue::boolean(false),
          NarrativeValue::text(std::string("é\"\n\0x", 6))}) {
        CHECK(*NarrativeValue::from_json(value.to_json()) == value);
    }
}

TEST_CASE("a value that does not fit its kind is refused") {
    const auto cause = [](const char* json) {
        return NarrativeValue::from_json(json).error().cause;
    };
    CHECK(cause(R"({"kind":"integer","value":"seven"})") == Cause::wrong_type);
    CHECK(cause(R"({"kind":"integer","value":1.5})") == Cause::wrong_type);
    CHECK(cause(R"({"kind":"integer","value":2147483648})") == Cause::out_of_range);
    CHECK(cause(R"({"kind":"null","value":null})") == Cause::wrong_type);
    CHECK(cause(R"({"kind":"text"})") == Cause::missing_field);
}

TEST_CASE("a schema refuses two definitions of one variable") {
    const auto result = NarrativeVariableSchema::create(
        {{id("a"), NarrativeValue::integer(0)}, {id("a"), NarrativeValue::boolean(true)}});
    CHECK(std::get<DuplicateDefinition>(result.error()).id == id("a"));
}

TEST_CASE("reads and writes are checked") {
    auto variables = NarrativeVariables::from_defaults(schema());
    const VariableId affinity = id("mira.affinity");
    CHECK(variables.set(schema(), affinity, NarrativeValue::integer(2)));

    const auto mismatch = std::get<TypeMismatch>(
        variables.set(schema(), affinity, NarrativeValue::boolean(true)).error());
    CHECK(mismatch.expected == NarrativeValueType::integer);
    CHECK(mismatch.actual == NarrativeValueType::boolean);
    CHECK(describe(variables.set(schema(), affinity, NarrativeValue::integer(4)).error()) ==
          "variable 'mira.affinity' cannot be 4; its range is -3..3");
    CHECK(std::holds_alternative<InvalidText>(
        variables.set(schema(), id("player.name"), NarrativeValue::text("\xFF")).error()));

    CHECK(*variables.integer(affinity) == 2);
    CHECK_FALSE(*variables.boolean(id("story.met_mira")));
    CHECK(variables.text(id("player.name"))->empty());
    CHECK(std::holds_alternative<TypeMismatch>(variables.boolean(affinity).error()));
    CHECK(std::holds_alternative<UnknownVariable>(variables.integer(id("nothing")).error()));
}

TEST_CASE("a snapshot is validated in both directions") {
    const auto variables = NarrativeVariables::from_defaults(schema());
    auto snapshot = *NarrativeVariablesSnapshot::from_json(variables.snapshot().to_json());
    CHECK(*NarrativeVariables::from_snapshot(schema(), snapshot) == variables);
    const auto error = [&] {
        return NarrativeVariables::from_snapshot(schema(), snapshot).error();
    };

    SECTION("an unknown ID") {
        snapshot.values.emplace(id("debug.weather"), NarrativeValue::boolean(true));
        CHECK(std::holds_alternative<UnknownVariable>(error()));
    }
    SECTION("a missing value") {
        snapshot.values.erase(id("mira.affinity"));
        CHECK(std::holds_alternative<MissingSavedValue>(error()));
    }
    SECTION("another type") {
        snapshot.values.at(id("mira.affinity")) = NarrativeValue::text("3");
        CHECK(std::holds_alternative<TypeMismatch>(error()));
    }
    SECTION("an unknown field") {
        CHECK(NarrativeVariablesSnapshot::from_json(R"({"values":{},"extra":1})").error().cause ==
              Cause::unknown_field);
    }
}

} // namespace
} // namespace plotproof::tests
