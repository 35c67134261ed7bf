#include "engine/adapters/common/plain_values.hpp"

namespace plotproof::adapters {
namespace {

constexpr std::string_view stop_names[] = {"line", "menu", "input", "sandbox", "ended"};
constexpr std::string_view outcome_names[] = {"none", "completed", "failed"};
constexpr std::string_view event_names[] = {
    "advanced",         "chose",        "answered",      "host_wrote", "rolled_back",
    "node_entered",     "choice_taken", "arm_drawn",     "called",     "returned",
    "variable_changed", "item_changed", "stage_reached", "moved",      "time_passed",
    "sandbox_entered",  "story_ended"};
static_assert(std::size(event_names) == std::variant_size_v<Event>);

/// A text that a Sink may take as an `id`.
struct Lasting {
    std::string_view text;
};

struct Cues {
    std::span<const std::string_view> ids;
    CueValues values;
};

class Writer {
public:
    explicit Writer(Sink& out, const View* view = nullptr, const Voice* voice = nullptr)
        : out_(out), view_(view), voice_(voice) {}

    /// Names and values, in turn.
    void record(const auto&... members) const {
        out_.begin_record();
        put_members(members...);
        out_.end();
    }

    void put(bool value) const { out_.boolean(value); }
    void put(std::int32_t value) const { out_.integer(value); }
    void put(std::size_t value) const { out_.integer(static_cast<std::int64_t>(value)); }
    void put(std::string_view text) const { out_.text(text); }
    void put(Lasting id) const { out_.id(id.text); }
    template <Kind K> void put(IdView<K> id) const { out_.id(id.str()); }
    template <Kind K> void put(const StableId<K>& id) const { out_.text(id.str()); }
    void put(Outcome outcome) const { out_.id(outcome_names[static_cast<int>(outcome)]); }
    void put(KeyView key) const { out_.text(voice_->say(key.str(), *view_)); }
    template <class T> void put(const std::optional<T>& value) const {
        value ? put(*value) : out_.null();
    }
    template <class T> void put(const std::vector<T>& list) const { put(std::span(list)); }
    template <class T> void put(std::span<const T> list) const {
        out_.begin_list(list.size());
        for (const T& element : list) {
            put(element);
        }
        out_.end();
    }
    void put(const NarrativeValue& value) const {
        if (const auto text = value.as_text()) {
            out_.text(*text);
        } else if (const auto number = value.as_integer()) {
            out_.integer(*number);
        } else {
            out_.boolean(value.as_boolean() == true);
        }
    }
    void put(const Cues& cues) const {
        out_.begin_list(cues.ids.size());
        for (std::size_t index = 0; index < cues.ids.size(); ++index) {
            record("id", Lasting{cues.ids[index]}, "values", cues.values[index]);
        }
        out_.end();
    }

    void put(const Time& time) const {
        record("day", time.day, "period", time.period, "weekday", time.weekday);
    }
    void put(const Speaker& who) const { record("id", who.character, "name", who.name); }
    void put(const Place& place) const { record("id", place.location, "name", place.name); }
    void put(const Holding& held) const {
        record("id", held.item, "name", held.name, "count", held.count);
    }
    void put(const JournalEntry& entry) const {
        record("id", entry.quest, "name", entry.name, "stage", entry.stage, "text", entry.journal,
               "outcome", entry.outcome);
    }
    void put(const Offer& offer) const {
        record("id", offer.choice, "label", offer.label, "enabled", offer.is_enabled, "days_left",
               offer.days_left, "cues", Cues{offer.cues, offer.cue_values});
    }
    void put(const View& view) const {
        record("stop", Lasting{stop_names[static_cast<int>(view.stop())]}, "node", view.node(),
               "speaker", view.speaker(), "line", view.line(), "cues",
               Cues{view.cues(), view.cue_values()}, "choices", view.choices(), "input",
               view.input(), "location", view.location(), "time", view.time());
    }

    void put(const NarrativeVariableDefinition& variable) const {
        const auto if_integer = [&](std::int32_t edge) {
            return variable.value_type() == NarrativeValueType::integer ? std::optional(edge)
                                                                        : std::nullopt;
        };
        record("id", variable.id(), "type", Lasting{name_of(variable.value_type())}, "default",
               variable.default_value(), "min", if_integer(variable.range().min), "max",
               if_integer(variable.range().max));
    }
    void put(const ChoiceDefinition& choice) const {
        record("id", choice.id(), "label_key", choice.label_key());
    }
    void put(const DialogueNodeDefinition& node) const {
        record("id", node.id(), "speaker", node.speaker(), "line_key", node.line_key(), "choices",
               node.choices().value_or(std::span<const ChoiceDefinition>()));
    }
    void put(const CharacterDefinition& who) const {
        record("id", who.id, "name_key", who.name_key);
    }
    void put(const LocationDefinition& place) const {
        record("id", place.id, "name_key", place.name_key);
    }
    void put(const ItemDefinition& item) const {
        record("id", item.id, "name_key", item.name_key, "initial", item.initial, "limit",
               item.limit, "clamped", item.clamped);
    }
    void put(const StageDefinition& stage) const {
        record("id", stage.id, "journal_key", stage.journal_key, "outcome", stage.outcome);
    }
    void put(const QuestDefinition& quest) const {
        record("id", quest.id, "name_key", quest.name_key, "stages", quest.stages);
    }

    void put(const Event& event) const {
        out_.begin_record();
        put_members("type", Lasting{event_names[event.index()]});
        std::visit([this](const auto& each) { put_fields(each); }, event);
        out_.end();
    }

private:
    void put_members() const {}
    void put_members(std::string_view name, const auto& value, const auto&... rest) const {
        out_.key(name);
        put(value);
        put_members(rest...);
    }

    void put_fields(const event::Chose& it) const { put_members("choice", it.choice); }
    void put_fields(const event::Answered& it) const { put_members("value", it.value); }
    void put_fields(const event::HostWrote& it) const {
        put_members("variable", it.variable, "value", it.value);
    }
    void put_fields(const event::RolledBack& it) const { put_members("stops", it.stops); }
    void put_fields(const event::NodeEntered& it) const {
        put_members("node", it.node, "cues", Cues{it.cues, it.cue_values});
    }
    void put_fields(const event::ChoiceTaken& it) const {
        put_members("choice", it.choice, "cues", Cues{it.cues, it.cue_values});
    }
    void put_fields(const event::ArmDrawn& it) const {
        put_members("node", it.node, "arm", it.arm);
    }
    void put_fields(const event::Called& it) const { put_members("caller", it.caller); }
    void put_fields(const event::Returned& it) const { put_members("caller", it.caller); }
    void put_fields(const event::VariableChanged& it) const {
        put_members("variable", it.variable, "before", it.before, "after", it.after);
    }
    void put_fields(const event::ItemChanged& it) const {
        put_members("item", it.item, "before", it.before, "after", it.after);
    }
    void put_fields(const event::StageReached& it) const {
        put_members("quest", it.quest, "stage", it.stage, "outcome", it.outcome);
    }
    void put_fields(const event::Moved& it) const { put_members("location", it.location); }
    void put_fields(const event::TimePassed& it) const { put_members("time", it.now); }
    template <class Empty>
        requires std::is_empty_v<Empty>
    void put_fields(const Empty& /*event*/) const {}

    Sink& out_;
    const View* view_;
    const Voice* voice_;
};

} // namespace

void put_part(Sink& out, Part part, const Playthrough& game, const Voice& voice) {
    const View view = game.view();
    const Writer writer(out, &view, &voice);
    switch (part) {
    case Part::view: return writer.put(view);
    case Part::inventory: return writer.put(view.inventory());
    case Part::journal: return writer.put(view.journal());
    case Part::events: return writer.put(game.events());
    case Part::variables: break;
    }
    const NarrativeVariablesSnapshot variables = view.variables();
    out.begin_list(variables.values.size());
    for (const auto& [id, value] : variables.values) {
        writer.record("id", id, "value", value);
    }
    out.end();
}

void put_event(Sink& out, const Event& event) { Writer(out).put(event); }

void put_values(Sink& out, std::span<const NarrativeValue> values) { Writer(out).put(values); }

void put_locales(Sink& out, const CompiledText& text) { Writer(out).put(text.locales()); }

void put_fact(Sink& out, const Registry& registry, const View& view, std::string_view kind,
              std::string_view id) {
    const Writer writer(out);
    if (kind == name_of(Kind::variable)) {
        writer.put(view.variable(id));
    } else if (kind == name_of(Kind::constant)) {
        writer.put(view.constant(id));
    } else if (kind == name_of(Kind::item)) {
        writer.put(view.count(id));
    } else if (kind == name_of(Kind::node) && registry.place_of(Kind::node, id)) {
        writer.put(view.has_visited(id));
    } else if (kind == name_of(Kind::choice) && registry.place_of(Kind::choice, id)) {
        writer.put(view.has_chosen(id));
    } else {
        out.null();
    }
}

void put_story(Sink& out, const Registry& registry) {
    out.begin_record();
    out.key("id");
    out.text(registry.story_id());
    out.key("fingerprint");
    out.text(registry.fingerprint());
    for (int number = 0; number <= static_cast<int>(Kind::constant); ++number) {
        out.key(name_of(static_cast<Kind>(number)));
        Writer(out).put(registry.ids(static_cast<Kind>(number)));
    }
    out.end();
}

void put_definition(Sink& out, const Registry& registry, std::string_view kind,
                    std::string_view id) {
    const Writer writer(out);
    if (kind == name_of(Kind::node)) {
        writer.put(registry.node(id));
    } else if (kind == name_of(Kind::choice)) {
        writer.put(registry.choice(id));
    } else if (kind == name_of(Kind::character)) {
        writer.put(registry.character(id));
    } else if (kind == name_of(Kind::location)) {
        writer.put(registry.location(id));
    } else if (kind == name_of(Kind::item)) {
        writer.put(registry.item(id));
    } else if (kind == name_of(Kind::quest)) {
        writer.put(registry.quest(id));
    } else if (kind == name_of(Kind::variable) && registry.place_of(Kind::variable, id)) {
        writer.put(registry.variable_schema().definitions().find(*VariableId::create(id))->second);
    } else {
        out.null();
    }
}

std::string_view cause_of(const Refusal& refusal) {
    constexpr std::string_view names[] = {"wrong_command",       "unknown_id",    "unavailable",
                                          "not_a_host_variable", "invalid_value", "out_of_range",
                                          "missing_item",        "dead_end",      "endless_loop"};
    static_assert(std::size(names) == static_cast<int>(Refusal::Cause::endless_loop) + 1);
    return names[static_cast<int>(refusal.cause)];
}

std::string_view cause_of(const ReadError& error) {
    constexpr std::string_view names[] = {
        "unreadable",   "too_large",       "too_deep",      "bad_utf8",      "truncated",
        "malformed",    "duplicate_key",   "unknown_field", "missing_field", "wrong_type",
        "out_of_range", "unknown_id",      "newer_format",  "newer_release", "other_story",
        "inconsistent", "migration_failed"};
    static_assert(std::size(names) == static_cast<int>(ReadError::Cause::migration_failed) + 1);
    return names[static_cast<int>(error.cause)];
}

std::string describe_all(std::span<const Defect> defects) {
    std::string out;
    for (const Defect& defect : defects) {
        out.append(out.empty() ? "" : "\n").append(describe(defect));
    }
    return out;
}

} // namespace plotproof::adapters
