#include "validation/proof/questions/evidence.hpp"

#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "engine/support/xxhash.hpp"
#include "validation/proof/proof.hpp"

namespace plotproof::proof {
namespace {

enum class Table : unsigned char { variable, location, edge, claim };

/// A key for each variable, location, edge and claim.
class Keys {
public:
    explicit Keys(const System& system) {
        for (const Variable& variable : system.variables) {
            add(Table::variable, key_of(variable.name));
        }
        for (const Claim& claim : system.claims) {
            add(Table::claim, key_of(system.today().model->named(claim.subject).id) +
                                  static_cast<std::uint64_t>(claim.subject.kind));
        }
        const auto own_key = [&](const Edge& edge) {
            const Index side = system.locations[edge.from].side;
            return mixed(key_of(system.sides[side].model->named(edge.subject).id),
                         std::uint64_t{edge.arm} << 8U | static_cast<unsigned>(edge.act));
        };
        // A location without a node is made after the one that leads to it.
        for (Loc at = 0; at < system.locations.size(); ++at) {
            const Location& location = system.locations[at];
            const auto incoming = system.incoming.successors(at);
            std::uint64_t key = mixed(system.is_today(at) ? none : location.side,
                                      static_cast<unsigned>(location.role));
            if (location.node != none) {
                key = mixed(
                    mixed(key, key_of(system.sides[location.side].model->nodes[location.node].id)),
                    location.caller < at ? of(Table::location)[location.caller] : 0);
            } else if (location.role == Location::Role::silent && !incoming.empty() &&
                       system.edges[incoming[0]].from < at) {
                const Edge& edge = system.edges[incoming[0]];
                key = mixed(of(Table::location)[edge.from], own_key(edge));
            }
            add(Table::location, key);
        }
        for (const Edge& edge : system.edges) {
            add(Table::edge, mixed(of(Table::location)[edge.from], own_key(edge)));
        }
    }

    const std::vector<std::uint64_t>& of(Table table) const {
        return keys_[static_cast<std::size_t>(table)];
    }
    Index find(Table table, std::uint64_t key) const {
        const auto& positions = positions_[static_cast<std::size_t>(table)];
        const auto found = positions.find(key);
        return found != positions.end() ? found->second : none;
    }

private:
    // Keys have 40 bits, to keep the file small. A clash only costs time.
    static std::uint64_t mixed(std::uint64_t first, std::uint64_t second) {
        return ((first * 0x9E3779B97F4A7C15U + second) * 0xBF58476D1CE4E5B9U + 1) >> 24U;
    }
    void add(Table table, std::uint64_t key) {
        std::vector<std::uint64_t>& keys = keys_[static_cast<std::size_t>(table)];
        while (!positions_[static_cast<std::size_t>(table)]
                    .try_emplace(key = mixed(key, 0), keys.size())
                    .second) {
        }
        keys.push_back(key);
    }

    std::array<std::vector<std::uint64_t>, 4> keys_;
    std::array<std::unordered_map<std::uint64_t, Index>, 4> positions_;
};

/// Writes numbers, or reads them. A name is spelled out as its key the first time only.
class Stream {
public:
    Stream(const Keys& keys, std::optional<std::string_view> input) : keys_(keys), input_(input) {}

    bool is_reading() const { return input_.has_value(); }

    template <class T> void number(T& value) {
        if (!input_) {
            append(output, static_cast<std::int64_t>(value), ' ');
            return;
        }
        const std::string_view word = input_->substr(0, input_->find(' '));
        input_->remove_prefix(std::min(input_->size(), word.size() + 1));
        value = static_cast<T>(parse_whole<std::int64_t>(word).value_or(0));
    }
    void name(Table table, Index& index) {
        std::vector<Index>& known = known_[static_cast<std::size_t>(table)];
        auto& numbers = numbers_[static_cast<std::size_t>(table)];
        std::size_t position =
            is_reading() ? 0 : numbers.try_emplace(index, known.size()).first->second;
        number(position);
        if (position >= known.size()) {
            std::uint64_t key = is_reading() || index == none ? 0 : keys_.of(table)[index];
            number(key);
            position = known.size();
            known.push_back(keys_.find(table, key));
        }
        index = known[position];
    }
    template <class T> void list(std::vector<T>& items, auto each) {
        std::size_t size = items.size();
        number(size);
        // A size that is read may be nonsense, so the list grows only while there is input.
        for (std::size_t index = 0; index < size && !(input_ && input_->empty()); ++index) {
            each(input_ ? items.emplace_back() : items[index]);
        }
    }
    void names(Table table, std::vector<Index>& indexes) {
        list(indexes, [&](Index& index) { name(table, index); });
        std::erase(indexes, none);
    }

    std::string output;

private:
    const Keys& keys_;
    std::optional<std::string_view> input_;
    std::array<std::vector<Index>, 4> known_;
    std::array<std::unordered_map<Index, std::size_t>, 4> numbers_;
};

void transfer(Stream& stream, Interval& range) {
    for (Value* end : {&range.low, &range.high}) {
        stream.number(*end);
        *end = Interval().clamp(*end);
    }
}

void transfer(Stream& stream, Diagram& diagram) {
    stream.list(diagram.nodes, [&](Diagram::Node& node) {
        stream.name(Table::variable, node.var);
        stream.list(node.cases, [&](Diagram::Case& each) {
            stream.number(each.last);
            stream.number(each.set);
        });
    });
}

void transfer(Stream& stream, Closure& closure) {
    transfer(stream, closure.diagram);
    stream.list(closure.listed, [&](auto& entry) {
        stream.name(Table::location, entry.first);
        stream.number(entry.second);
    });
    std::erase_if(closure.listed, [](const auto& entry) { return entry.first == none; });
    stream.list(closure.elsewhere, [&](Index& set) { stream.number(set); });
    stream.list(closure.visible, [&](auto& entry) {
        stream.name(Table::variable, entry.first);
        transfer(stream, entry.second);
    });
}

void transfer(Stream& stream, Fact& fact) {
    stream.name(Table::variable, fact.var);
    transfer(stream, fact.range);
}

void transfer(Stream& stream, Strategy::Induction& induction) {
    stream.name(Table::variable, induction.var);
    stream.number(induction.direction);
    stream.number(induction.set);
}

void transfer(Stream& stream, Objective& aim);

template <class T> void transfer(Stream& stream, std::optional<T>& maybe) {
    bool is_there = maybe.has_value();
    stream.number(is_there);
    if (is_there) {
        transfer(stream, maybe ? *maybe : maybe.emplace());
    }
}

void transfer(Stream& stream, Objective& aim) {
    transfer(stream, static_cast<Fact&>(aim));
    transfer(stream, aim.with);
}

void transfer(Stream& stream, Strategy& strategy) {
    transfer(stream, strategy.diagram);
    stream.list(strategy.pulls, [&](Strategy::Pull& pull) {
        stream.name(Table::location, pull.location);
        stream.names(Table::edge, pull.edges);
        std::ranges::sort(pull.edges);
        transfer(stream, pull.errand);
    });
    stream.list(strategy.blocks, [&](Strategy::Block& block) {
        stream.list(block.steps, [&](Index& step) { stream.number(step); });
        std::erase_if(block.steps, [&](Index step) {
            return step >= strategy.pulls.size() || strategy.pulls[step].location == none;
        });
        transfer(stream, block.induction);
    });
    stream.list(strategy.landmarks, [&](Fact& fact) { transfer(stream, fact); });
    std::ranges::sort(strategy.landmarks);
    stream.list(strategy.bounds, [&](Fact& fact) { transfer(stream, fact); });
    stream.number(strategy.context);
    stream.number(strategy.is_rough);
    transfer(stream, strategy.rest);
}

void transfer(Stream& stream, Evidence& evidence) {
    Index position = 0;
    stream.list(evidence.decisions, [&](Traces::Step& step) {
        Index back = position - step.parent;
        stream.number(back);
        step.parent = back >= 1 && back <= position ? position - back : none;
        ++position;
        stream.name(Table::edge, step.edge);
        stream.number(step.value);
    });
    stream.list(evidence.refutations, [&](Refutation& refutation) {
        bool is_patient = refutation.game == Game::patient;
        stream.number(is_patient);
        refutation.game = is_patient ? Game::patient : Game::strict;
        transfer(stream, refutation.unreachable);
        stream.names(Table::edge, refutation.edges);
        stream.names(Table::claim, refutation.claims);
        stream.list(refutation.bounds, [&](Fact& fact) { transfer(stream, fact); });
    });
    stream.list(evidence.way_outs, [&](Evidence::WayOuts& way_outs) {
        stream.number(way_outs.key);
        stream.list(way_outs.lemmas, [&](Lemma& lemma) {
            transfer(stream, lemma.fact);
            transfer(stream, lemma.strategy);
            transfer(stream, lemma.undoing);
        });
        stream.list(way_outs.escapes, [&](Escape& escape) {
            transfer(stream, escape.from_sandbox);
            transfer(stream, escape.from_elsewhere);
            stream.list(escape.hopeful, [&](Closure& closure) { transfer(stream, closure); });
            transfer(stream, escape.fatal);
        });
        stream.list(way_outs.losses, [&](Index& step) { stream.number(step); });
        std::erase_if(way_outs.losses,
                      [&](Index step) { return step >= evidence.decisions.size(); });
    });
}

std::string heading(std::string_view name, std::string_view body) {
    return concat(evidence_mark, " 1 for ", name, ", checksum ", key_of(body));
}

} // namespace

std::uint64_t key_of(std::string_view name) { return XXH3_64bits(name.data(), name.size()) >> 1U; }

std::string write_evidence(const System& system, std::string_view name, Evidence evidence) {
    const Keys keys(system);
    Stream stream(keys, std::nullopt);
    transfer(stream, evidence);
    const std::string_view body = trimmed(stream.output);
    return concat(heading(name, body), '\n', body, '\n');
}

Evidence read_evidence(const System& system, std::string_view name, std::string_view text) {
    Evidence evidence;
    for (std::string_view rest = without_bom(text), before; !rest.empty();) {
        const std::string_view line = trimmed(take_line(rest));
        if (std::exchange(before, line) == heading(name, line)) {
            const Keys keys(system);
            Stream stream(keys, line);
            transfer(stream, evidence);
            break;
        }
    }
    return evidence;
}

} // namespace plotproof::proof
