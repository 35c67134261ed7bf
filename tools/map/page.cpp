#include "tools/map/page.hpp"

#include "engine/json/writer.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "tools/map/embedded.hpp"
#include "tools/map/graphviz.hpp"
#include "tools/output/witness.hpp"
#include "validation/text/needs.hpp"

#include <algorithm>

namespace plotproof::tools {
namespace {

using model::Index;
using model::none;
using model::Ref;

/// Writes what map.js shows. A box is named by its position, and none by null.
class DataWriter {
public:
    DataWriter(const model::Model& model, const Chart& chart, std::string& text)
        : model_(model), chart_(chart), needs_(model), out_(text) {}

    void write(const Marks& marks) {
        out_.object([&] {
            out_.key("story").string(model_.story.id);
            out_.key("summary").string(marks.summary);
            out_.key("boxes").array([&] {
                for (Index box = 0; box < chart_.boxes.size(); ++box) {
                    write_box(chart_.boxes[box], marks.is_unreachable[box]);
                }
            });
            write_sheets();
            write_state();
            out_.key("findings").array(marks.findings, [&](const auto& each) {
                write_finding(each);
            });
            if (marks.comparison != nullptr) {
                out_.key("release").string(marks.release);
                out_.key("changes").array(marks.comparison->changes,
                                          [&](const auto& each) { write_change(each); });
            }
        });
    }

private:
    Index find_box(Kind kind, std::string_view id) const {
        if (kind == Kind::key) {
            const std::uint32_t need = needs_.find(id);
            return need != NameIndex::absent ? chart_.box_of(needs_.all()[need].definition) : none;
        }
        const Index index =
            kind == Kind::node || kind == Kind::choice ? model_.find(kind, id) : none;
        return index != none ? chart_.box_of({kind, index}) : none;
    }

    void write_place(Index box) { out_.key("box").raw(box != none ? concat(box) : "null"); }

    void write_box(const Box& box, bool is_unreachable) {
        out_.object([&] {
            out_.key("kind").id(box.arm != none ? "arm" : name_of(box.definition.kind));
            out_.key("id").id(model_.named(box.definition).id);
            out_.key("rows").array(box.rows, [&](const Box::Row& row) {
                out_.strings(std::array<std::string_view, 2>{row.style, row.text});
            });
            out_.key("next").array(box.arrows,
                                   [&](const Box::Arrow& arrow) { out_.integer(arrow.to); });
            if (is_unreachable) {
                out_.key("unreachable").boolean(true);
            }
        });
    }

    void write_sheets() {
        auto sheet = chart_.sheets.begin();
        out_.key("sheets").array(lay_out(chart_), [&](const Layout& layout) {
            out_.object([&] {
                out_.key("title").string(sheet++->title);
                out_.key("width").integer(layout.width);
                out_.key("height").integer(layout.height);
                out_.key("arrows").strings(layout.arrows);
                out_.key("frames").array(layout.frames, [&](const Layout::Frame& frame) {
                    out_.raw(concat('[', frame.box, ',', frame.is_link ? 1 : 0, ',', frame.x, ',',
                                    frame.y, ',', frame.width, ',', frame.height, ']'));
                });
            });
        });
    }

    void write_state() {
        struct Users {
            std::vector<Index> readers;
            std::vector<Index> writers;
        };
        std::map<Ref, Users> users;
        for (const Kind kind : {Kind::variable, Kind::item, Kind::quest}) {
            for (Index index = 0; index < model_.count(kind); ++index) {
                users.try_emplace({kind, index});
            }
        }
        for (Index box = 0; box < chart_.boxes.size(); ++box) {
            const auto note = [box](std::vector<Index>& boxes) {
                if (boxes.empty() || boxes.back() != box) {
                    boxes.push_back(box);
                }
            };
            std::ranges::for_each(chart_.boxes[box].reads,
                                  [&](Ref used) { note(users[used].readers); });
            std::ranges::for_each(chart_.boxes[box].writes,
                                  [&](Ref used) { note(users[used].writers); });
        }
        const auto number = [&](Index box) { out_.integer(box); };
        out_.key("state").array(users, [&](const auto& entry) {
            out_.object([&] {
                out_.key("name").id(
                    concat(name_of(entry.first.kind), ' ', model_.named(entry.first).id));
                out_.key("readers").array(entry.second.readers, number);
                out_.key("writers").array(entry.second.writers, number);
            });
        });
    }

    Index box_of_step(const Step& step) const {
        const auto [id, rest] = first_word(step.argument);
        if (step.verb == Step::Verb::choose) {
            return find_box(Kind::choice, id);
        }
        const Index node = step.verb == Step::Verb::draw ? find_box(Kind::node, id) : none;
        const std::size_t arm = parse_count(rest).value_or(0) - 1;
        return node != none && arm < chart_.boxes[node].arrows.size()
                   ? chart_.boxes[node].arrows[arm].to
                   : node;
    }

    void write_finding(const validation::Finding& finding) {
        out_.object([&] {
            out_.key("rule").id(finding.rule);
            out_.key("severity").id(name_of(finding.severity));
            out_.key("message").string(finding.message);
            out_.key("help").string(finding.help);
            out_.key("place").string(
                concat(finding.subject.place.file, ':', finding.subject.place.line));
            write_place(find_box(finding.subject.kind, finding.subject.id));
            if (finding.witness) {
                std::size_t turn_at = SIZE_MAX;
                std::size_t position = 0;
                out_.key("outcome").string(finding.witness->outcome);
                out_.key("witness").array(
                    walkthrough_of(*finding.witness, &turn_at), [&](const Step& step) {
                        out_.object([&] {
                            out_.key("step").string(describe(step));
                            out_.key("note").id(
                                position++ == turn_at ? turn_note(finding.witness->turn) : "");
                            write_place(box_of_step(step));
                        });
                    });
            }
        });
    }

    void write_change(const validation::Comparison::RatedChange& change) {
        out_.object([&] {
            out_.key("how").id(name_of(change.how));
            out_.key("name").string(concat(name_of(change.kind), ' ', change.id));
            out_.key("impact").id(name_of(change.impact));
            out_.key("fields").array(
                change.fields, [&](const FieldChange& field) { out_.string(describe(field)); });
            write_place(change.how != Change::How::removed ? find_box(change.kind, change.id)
                                                           : none);
        });
    }

    const model::Model& model_;
    const Chart& chart_;
    validation::Needs needs_;
    json::Writer out_;
};

} // namespace

std::string chart_as_page(const model::Model& model, const Chart& chart, const Marks& marks) {
    std::string data;
    DataWriter(model, chart, data).write(marks);
    std::string page = concat(map_file("map/map.html"), "<style>\n", map_file("map/map.css"),
                              "</style>\n<script id=\"data\" type=\"application/json\">");
    for (const char c : data) {
        // With no "<" in it, nothing can end the element early.
        if (c == '<') {
            page += "\\u003c";
        } else {
            page += c;
        }
    }
    return concat(page, "</script>\n<script>\n", map_file("map/map.js"), "</script>\n");
}

} // namespace plotproof::tools
