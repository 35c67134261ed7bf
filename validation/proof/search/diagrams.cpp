#include "validation/proof/search/diagrams.hpp"

#include <stdexcept>
#include <string>

// BuDDy 2.4 can collect garbage while the top of this stack is claimed but not yet written.
extern "C" int* bddrefstack;

namespace plotproof::proof {
namespace {

// With their caches, these take about 800 MiB.
constexpr int most_nodes = 20'000'000;
constexpr int nodes_per_cache_entry = 8;
constexpr std::size_t most_bits = 4096;

std::mutex only_session;
Diagrams* current = nullptr;

// BuDDy's own handlers print to standard output and exit. These unwind through it instead, at
// points where its tables are whole.
void on_error(int code) {
    if (code == BDD_NODENUM || code == BDD_MEMORY) {
        throw Undecided();
    }
    throw std::logic_error(std::string("BuDDy: ") + bdd_errstring(code));
}

void on_collection(int is_before, bddGbcStat* /*statistics*/) {
    if (is_before == 0) {
        current->charge(bddfalse);
    }
}

} // namespace

Diagrams::Diagrams(Budget& budget, std::size_t cells, std::size_t edges)
    : turn_(only_session), budget_(budget),
      bits_(static_cast<int>(std::min(32 * cells, most_bits))) {
    const int nodes = 8 * bits_ + static_cast<int>(std::min<std::size_t>(100 * edges, 300'000));
    current = this;
    bdd_init(nodes, nodes / nodes_per_cache_entry);
    bdd_error_hook(on_error);
    bdd_gbc_hook(on_collection);
    bdd_setvarnum(2 * bits_);
    std::fill_n(bddrefstack, 4 * bits_ + 4, 0);
    bdd_setcacheratio(nodes_per_cache_entry);
    bdd_setmaxnodenum(most_nodes);
    bdd_setmaxincrease(most_nodes / 4);
    bdd_setminfreenodes(60);
}

Diagrams::~Diagrams() { bdd_done(); }

bddPair* Diagrams::renaming(int first_bit, int bits) {
    bddPair*& pair = renamings_[{first_bit, bits}];
    if (pair == nullptr) {
        pair = bdd_newpair();
        for (int bit = first_bit; bit < first_bit + bits; ++bit) {
            bdd_setpair(pair, 2 * bit + 1, 2 * bit);
        }
    }
    return pair;
}

void Diagrams::charge(const bdd& set) {
    // An operation may walk a large set and make nothing, so sizes are sampled too.
    constexpr std::uint64_t sampling = 16;
    bddStat statistics;
    bdd_stats(&statistics);
    const auto made = static_cast<std::uint64_t>(statistics.produced - produced_);
    produced_ = statistics.produced;
    budget_.spend(2 + made +
                  (++charges_ % sampling == 0
                       ? sampling / 2 * static_cast<std::uint64_t>(bdd_nodecount(set))
                       : 0));
}

} // namespace plotproof::proof
