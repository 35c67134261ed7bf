#include "engine/save/save_file.hpp"

#include "engine/json/values.hpp"
#include "engine/support/strings.hpp"

#include <plotproof/playthrough.hpp>

#include <algorithm>
#include <charconv>

namespace plotproof::save {
namespace {

using Cause = ReadError::Cause;
using json::Value;
using model::Index;
using model::none;

/// In the order of Position::Phase.
constexpr std::string_view stop_words[] = {"node", "sandbox", "ended"};
constexpr int generator_digits = 16;
constexpr int hexadecimal = 16;

std::string generator_text(std::uint64_t generator) {
    char digits[generator_digits];
    const std::string text(digits,
                           std::to_chars(digits, std::end(digits), generator, hexadecimal).ptr);
    return std::string(generator_digits - text.size(), '0') + text;
}

void write_marks(json::Writer& out, std::span<const std::string_view> ids,
                 const std::vector<bool>& marks) {
    out.array([&] {
        for (std::size_t index = 0; index < ids.size(); ++index) {
            if (marks[index]) {
                out.id(ids[index]);
            }
        }
    });
}

void write_world(json::Writer& out, const model::Model& model, const play::State& state) {
    out.on_new_line().key("variables").object([&] {
        out.key("values").object([&] {
            for (Index index = 0; index < model.variables.size(); ++index) {
                json::write_tagged(out.key(model.variables[index].id),
                                   state.value_of(model, index));
            }
        });
    });
    out.on_new_line().key("items").object([&] {
        for (Index index = 0; index < model.items.size(); ++index) {
            out.key(model.items[index].id).integer(state.items[index]);
        }
    });
    out.on_new_line().key("quests").object([&] {
        for (Index index = 0; index < model.quests.size(); ++index) {
            if (state.stages[index] != none) {
                out.key(model.quests[index].id).id(model.stages[state.stages[index]].id);
            }
        }
    });
}

void write_cooldowns(json::Writer& out, const model::Model& model, const play::State& state) {
    const auto is_running = [&](Index choice) { return state.days_left[choice] > 0; };
    if (std::any_of(model.cooling.begin(), model.cooling.end(), is_running)) {
        out.on_new_line().key("cooldowns").object([&] {
            for (const Index choice : model.cooling) {
                if (is_running(choice)) {
                    out.key(model.choices[choice].id).integer(state.days_left[choice]);
                }
            }
        });
    }
}

struct SaveReader {
    json::Decoder in;
    const Value& root;

    const Value& field(std::string_view name) { return in.member(root, name); }
    SaveFile::Id id(const Value& value) { return {in.id(value), value.line()}; }
    SaveFile::Id id_or_null(std::string_view name) {
        const Value& value = field(name);
        return value.type() == json::Type::null ? SaveFile::Id{} : id(value);
    }
    std::vector<SaveFile::Id> ids(std::string_view name) {
        std::vector<SaveFile::Id> read;
        for (const Value& each : in.array(field(name))) {
            read.push_back(id(each));
        }
        return read;
    }
    auto by_id(const Value& map, auto read_value) {
        SaveFile::ById<decltype(read_value(map))> read;
        for (const Value& member : in.map(map)) {
            read.emplace_back(SaveFile::Id{in.key_id(member), member.line()}, read_value(member));
        }
        return read;
    }

    void check_format() {
        if (root.find("format") == nullptr || root.find("definitions") != nullptr) {
            in.fail(root, Cause::malformed, "this is not a Plotproof save");
        }
        if (const int format = in.integer(field("format"), 1); format > Playthrough::save_format) {
            in.fail(field("format"), Cause::newer_format,
                    concat("this save has format ", format,
                           ", from a newer engine; this one reads format ",
                           Playthrough::save_format));
        }
        in.object(root, {"format", "story", "fingerprint", "stop", "node", "calls", "location",
                         "day", "period", "weekday", "random", "variables", "items", "quests",
                         "visited", "chosen", "cooldowns", "migrations"});
    }

    void read_position(SaveFile& save) {
        const auto* const stop =
            std::find(std::begin(stop_words), std::end(stop_words), in.string(field("stop")));
        save.node = id_or_null("node");
        save.calls = ids("calls");
        if (stop == std::end(stop_words)) {
            in.fail(field("stop"), Cause::malformed, R"(the stop is "node", "sandbox" or "ended")");
            return;
        }
        save.phase = static_cast<play::Position::Phase>(stop - stop_words);
        const bool is_at_node = save.phase == play::Position::Phase::waiting;
        if (is_at_node == save.node.text.empty() || (!is_at_node && !save.calls.empty())) {
            in.fail(field("stop"), Cause::inconsistent,
                    "a save has a node, and may have calls, exactly when its stop is \"node\"");
        }
    }

    std::uint64_t generator() {
        const std::string_view text = in.string(field("random"));
        std::uint64_t value = 0;
        if (text.size() != generator_digits ||
            std::from_chars(text.data(), text.data() + text.size(), value, hexadecimal).ptr !=
                text.data() + text.size()) {
            in.fail(field("random"), Cause::malformed, "\"random\" is 16 hexadecimal digits");
        }
        return value;
    }
};

} // namespace

std::string write_save(const LinkedStory& story, const play::State& state) {
    const model::Model& model = story.model();
    std::string text;
    json::Writer out(text);
    const auto id_or_null = [&](Kind kind, Index index) {
        out.key(name_of(kind));
        index != none ? out.id(model.id(kind, index)) : out.null();
    };
    out.object([&] {
        out.key("format").integer(Playthrough::save_format);
        out.key("story").id(model.story.id);
        out.key("fingerprint").id(story.fingerprint().hex());
        out.on_new_line().key("stop").id(stop_words[static_cast<int>(state.position.phase)]);
        id_or_null(Kind::node, state.position.node);
        out.key("calls").array(state.calls, [&](Index caller) { out.id(model.nodes[caller].id); });
        id_or_null(Kind::location, state.location);
        out.key("day").integer(state.day);
        id_or_null(Kind::period, state.period);
        id_or_null(Kind::weekday, state.weekday);
        out.key("random").id(generator_text(state.generator));
        write_world(out, model, state);
        write_marks(out.on_new_line().key("visited"), model.ids(Kind::node), state.visited);
        write_marks(out.on_new_line().key("chosen"), model.ids(Kind::choice), state.chosen);
        write_cooldowns(out, model, state);
        out.on_new_line().key("migrations").strings(model.ids(Kind::migration));
    });
    text += '\n';
    return text;
}

Result<SaveFile, ReadError> read_save(std::string text) {
    if (text.size() > max_save_bytes) {
        return ReadError{Cause::too_large,
                         concat("is larger than the limit of ", max_save_bytes >> 20U, " MiB")};
    }
    const auto document = json::Document::parse(std::move(text));
    if (!document) {
        return document.error();
    }
    SaveReader reader{{}, document->root()};
    json::Decoder& in = reader.in;
    reader.check_format();
    SaveFile save;
    save.storage = document->storage();
    save.story = reader.id(reader.field("story"));
    save.fingerprint = in.string(reader.field("fingerprint"));
    if (save.fingerprint.size() != Fingerprint::digits ||
        save.fingerprint.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
        in.fail(reader.field("fingerprint"), Cause::malformed,
                "\"fingerprint\" is 32 hexadecimal digits");
    }
    reader.read_position(save);
    save.location = reader.id_or_null("location");
    save.day = in.integer(reader.field("day"), 1);
    save.period = reader.id_or_null("period");
    save.weekday = reader.id_or_null("weekday");
    save.generator = reader.generator();
    save.variables = reader.by_id(json::snapshot_values(in, reader.field("variables")),
                                  [&](const Value& value) { return json::read_tagged(in, value); });
    save.items = reader.by_id(reader.field("items"),
                              [&](const Value& value) { return in.integer(value, 0); });
    save.quests =
        reader.by_id(reader.field("quests"), [&](const Value& value) { return reader.id(value); });
    save.visited = reader.ids("visited");
    save.chosen = reader.ids("chosen");
    if (const Value* cooldowns = reader.root.find("cooldowns")) {
        save.cooldowns =
            reader.by_id(*cooldowns, [&](const Value& value) { return in.integer(value, 1); });
    }
    save.migrations = reader.ids("migrations");
    return in.finish(std::move(save));
}

} // namespace plotproof::save
