#include "engine/save/load.hpp"

#include "engine/play/session.hpp"
#include "engine/save/save_file.hpp"
#include "engine/save/upgrade.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::save {
namespace {

using Cause = ReadError::Cause;
using Id = SaveFile::Id;
using model::Index;
using model::none;
using Phase = play::Position::Phase;

std::vector<std::string_view> texts_of(const std::vector<Id>& ids) {
    std::vector<std::string_view> texts;
    texts.reserve(ids.size());
    for (const Id& id : ids) {
        texts.push_back(id.text);
    }
    return texts;
}

/// Starts from a new game's state, so that whatever the save does not hold has its default.
class Loader {
public:
    Loader(const LinkedStory& story, const SaveFile& save)
        : model_(story.model()), save_(save),
          is_same_content_(save.fingerprint == story.fingerprint().hex()),
          upgrade_(model_, texts_of(save.migrations)), state_(model_, save.generator) {}

    Result<play::State, ReadError> load() {
        check_origin();
        place_position();
        place_bearings();
        place_variables();
        place_items_and_quests();
        place_marks(Kind::node, save_.visited, state_.visited);
        place_marks(Kind::choice, save_.chosen, state_.chosen);
        place_cooldowns();
        if (!error_) {
            apply_migrations();
            check_ranges();
        }
        if (error_) {
            return *error_;
        }
        return std::move(state_);
    }

private:
    void check_origin() {
        if (save_.story.text != model_.story.id) {
            fail(Cause::other_story, save_.story,
                 concat("this is a save of the story '", save_.story.text, "', not of '",
                        model_.story.id, "'"));
        }
        for (const Id& had : save_.migrations) {
            if (model_.find(Kind::migration, had.text) == none) {
                fail(Cause::newer_release, had,
                     concat("this save is from a newer release: it has had the migration '",
                            had.text, "', which this one lacks"));
            }
        }
        if (is_same_content_ && !upgrade_.pending().empty()) {
            missing(Kind::migration, upgrade_.pending().front());
        }
    }

    void place_position() {
        // A save in the sandbox arrives again, in case an interaction has become automatic.
        state_.position = {save_.phase == Phase::ended ? Phase::ended : Phase::arriving};
        if (save_.phase != Phase::waiting) {
            return;
        }
        const auto landed = upgrade_.land_position(texts_of(save_.calls), save_.node.text);
        if (!landed) {
            const auto [why, depth] = landed.error();
            const Id& id = depth < save_.calls.size() ? save_.calls[depth] : save_.node;
            if (why == LostPosition::Why::makes_no_call) {
                fail(Cause::inconsistent, id,
                     concat("node '", id.text, "' is saved as a caller, but makes no call"));
            } else if (land(Kind::node, id).how == Landing::How::dropped) {
                fail(Cause::unknown_id, id,
                     concat("the save stands in node '", id.text,
                            "', which was dropped and not redirected"));
            }
            return;
        }
        const bool is_stop = model_.nodes[landed->node].is_stop();
        if (is_same_content_ && !is_stop) {
            fail(Cause::inconsistent, save_.node,
                 concat("node '", save_.node.text, "' is no stop"));
        }
        state_.calls = landed->callers;
        state_.position = {landed->is_redirected ? Phase::entering
                           : is_stop             ? Phase::waiting
                                                 : Phase::leaving,
                           landed->node};
    }

    void place_bearings() {
        const auto place = [&](Kind kind, const Id& id, Index& slot) {
            if (id.text.empty()) {
                if (is_same_content_ && slot != none) {
                    fail(Cause::missing_field, id, concat("the save has no ", name_of(kind)));
                }
            } else if (const Landing landing = land(kind, id); landing.is_found()) {
                slot = landing.index;
            }
        };
        place(Kind::location, save_.location, state_.location);
        place(Kind::period, save_.period, state_.period);
        place(Kind::weekday, save_.weekday, state_.weekday);
        state_.day = save_.day;
    }

    /// Calls store(index, id, value) for each saved value that is kept. Returns which were given.
    std::vector<bool> place_values(Kind kind, const auto& values, auto store) {
        std::vector<bool> is_given(model_.count(kind));
        for (const auto& [id, value] : values) {
            const Landing landing = land(kind, id);
            if (!landing.is_found()) {
                continue;
            }
            if (is_given[landing.index]) {
                fail(Cause::inconsistent, id,
                     concat("after its migrations the save has two values for ", name_of(kind),
                            " '", model_.id(kind, landing.index), "'"));
            }
            is_given[landing.index] = true;
            store(landing.index, id, value);
        }
        return is_given;
    }

    void require_all(Kind kind, const std::vector<bool>& is_given) {
        for (Index index = 0; is_same_content_ && index < is_given.size(); ++index) {
            if (!is_given[index]) {
                missing(kind, index);
            }
        }
    }

    void place_variables() {
        const auto store = [&](Index index, const Id& id, const NarrativeValue& value) {
            const auto admitted = model_.variable_definition(index).admits(value);
            // Ranges are checked after the migrations' effects, which may mend them.
            if (!admitted && !std::holds_alternative<ValueOutOfRange>(admitted.error())) {
                const bool is_mistyped = std::holds_alternative<TypeMismatch>(admitted.error());
                fail(is_mistyped ? Cause::wrong_type : Cause::too_large, id,
                     describe(admitted.error()));
                return;
            }
            state_.variables[index] = state_.encode(value);
        };
        require_all(Kind::variable, place_values(Kind::variable, save_.variables, store));
    }

    void place_items_and_quests() {
        require_all(Kind::item, place_values(Kind::item, save_.items,
                                             [&](Index index, const Id&, std::int32_t count) {
                                                 state_.items[index] = count;
                                             }));
        place_values(Kind::quest, save_.quests, [&](Index quest, const Id& id, const Id& stage_id) {
            const Landing stage = land(Kind::stage, stage_id);
            if (stage.is_found() && model_.stages[stage.index].quest != quest) {
                fail(Cause::inconsistent, id,
                     concat("'", stage_id.text, "' is no stage of quest '", id.text, "'"));
            }
            state_.stages[quest] = stage.index;
        });
    }

    void place_marks(Kind kind, const std::vector<Id>& ids, std::vector<bool>& marks) {
        for (const Id& id : ids) {
            // The marks of IDs that other content had are dropped.
            const Landing landing =
                is_same_content_ ? land(kind, id) : upgrade_.land(kind, id.text);
            if (landing.is_found()) {
                marks[landing.index] = true;
            }
        }
    }

    // One that a patch has shortened or removed is cut to fit.
    void place_cooldowns() {
        for (const auto& [id, days] : save_.cooldowns) {
            const Landing landing =
                is_same_content_ ? land(Kind::choice, id) : upgrade_.land(Kind::choice, id.text);
            const std::int32_t most =
                landing.is_found() ? model_.choices[landing.index].cooldown : 0;
            if (is_same_content_ && days > most) {
                fail(Cause::out_of_range, id,
                     concat("the save has ", counted(static_cast<std::size_t>(days), "day"),
                            " of cooldown for choice '", id.text, "', which has ", most));
            } else if (most > 0) {
                state_.days_left[landing.index] = std::min(days, most);
            }
        }
    }

    void apply_migrations() {
        play::Journal journal;
        play::ForcedDraws draws;
        play::Stepper stepper(model_, state_, journal, draws);
        for (const Index index : upgrade_.pending()) {
            const model::Migration& migration = model_.migrations[index];
            if (state_.holds(model_, migration.when) &&
                !stepper.apply(migration.effects, {Kind::migration, index})) {
                fail(Cause::migration_failed, {}, stepper.fault().message);
            }
        }
    }

    void check_ranges() {
        for (Index index = 0; index < model_.variables.size(); ++index) {
            const model::Variable& variable = model_.variables[index];
            if (variable.type == NarrativeValueType::integer &&
                !variable.range.contains(state_.variables[index])) {
                fail(Cause::out_of_range, {},
                     describe(ValueOutOfRange{*VariableId::create(variable.id),
                                              state_.variables[index], variable.range}));
            }
        }
        for (Index index = 0; index < model_.items.size(); ++index) {
            if (const model::Item& item = model_.items[index]; state_.items[index] > item.limit) {
                fail(Cause::out_of_range, {},
                     concat("the save holds ", state_.items[index], " of item '", item.id,
                            "'; its limit is ", item.limit));
            }
        }
    }

    Landing land(Kind kind, const Id& id) {
        const Landing landing = upgrade_.land(kind, id.text);
        if (landing.how == Landing::How::unknown) {
            fail(Cause::unknown_id, id,
                 concat("the save names the unknown ", name_of(kind), " '", id.text, "'",
                        is_same_content_
                            ? ""
                            : "; it is from a newer release, or a migration is missing"));
        }
        return landing;
    }

    void missing(Kind kind, Index index) {
        fail(Cause::missing_field, {},
             concat("the save lacks ", name_of(kind), " '", model_.id(kind, index), "'"));
    }

    void fail(Cause cause, const Id& where, std::string message) {
        if (!error_) {
            error_ = ReadError{cause, std::move(message), where.line};
        }
    }

    const model::Model& model_;
    const SaveFile& save_;
    bool is_same_content_;
    Upgrade upgrade_;
    play::State state_;
    std::optional<ReadError> error_;
};

} // namespace

Result<play::State, ReadError> load_state(const LinkedStory& story, std::string text) {
    const auto save = read_save(std::move(text));
    if (!save) {
        return save.error();
    }
    return Loader(story, *save).load();
}

} // namespace plotproof::save
