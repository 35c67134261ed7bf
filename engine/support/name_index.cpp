#include "engine/support/name_index.hpp"

#include "engine/support/xxhash.hpp"

#include <algorithm>
#include <bit>

namespace plotproof {
namespace {

std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(XXH3_64bits(name.data(), name.size()));
}

constexpr std::size_t chunk_bytes = 8;

std::uint64_t chunk_at(std::string_view name, std::size_t offset) {
    std::uint64_t chunk = 0;
    for (std::size_t i = offset; i < offset + chunk_bytes; ++i) {
        chunk = chunk << 8U | (i < name.size() ? static_cast<unsigned char>(name[i]) : 0U);
    }
    return chunk;
}

} // namespace

NameIndex::NameIndex(std::vector<std::string_view> names)
    : names_(std::move(names)), slots_(std::bit_ceil(names_.size() * 3 / 2 + 1)) {
    // Hashing first lets the processor wait for many slots at once.
    std::vector<std::uint32_t> hashes(names_.size());
    std::transform(names_.begin(), names_.end(), hashes.begin(), hash_of);
    for (std::uint32_t position = 0; position < names_.size(); ++position) {
        const std::uint32_t hash = hashes[position];
        Slot& slot = slots_[slot_for(names_[position], hash)];
        if (slot.position == absent) {
            slot = {hash, position};
        } else {
            has_repeats_ = true;
        }
    }
}

std::uint32_t NameIndex::find(std::string_view name) const {
    return slots_[slot_for(name, hash_of(name))].position;
}

std::size_t NameIndex::slot_for(std::string_view name, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].position != absent &&
           (slots_[at].hash != hash || names_[slots_[at].position] != name)) {
        at = (at + 1) & mask;
    }
    return at;
}

// IDs share long prefixes, so they are compared eight bytes at a time, as integers.
std::vector<std::uint32_t> bytewise_order(std::span<const std::string_view> names) {
    struct Entry {
        std::uint64_t chunk;
        std::uint32_t position;
    };
    struct Run {
        std::span<Entry> entries;
        std::size_t offset;
    };
    std::vector<Entry> entries(names.size());
    for (std::uint32_t position = 0; position < names.size(); ++position) {
        entries[position].position = position;
    }
    const auto by_chunk = [](const Entry& a, const Entry& b) { return a.chunk < b.chunk; };
    std::vector<Run> runs = {{entries, 0}};
    while (!runs.empty()) {
        const auto [run, offset] = runs.back();
        runs.pop_back();
        for (Entry& entry : run) {
            entry.chunk = chunk_at(names[entry.position], offset);
        }
        if (!std::is_sorted(run.begin(), run.end(), by_chunk)) {
            std::stable_sort(run.begin(), run.end(), by_chunk);
        }
        for (std::size_t begin = 0, end = 0; begin < run.size(); begin = end) {
            while (end < run.size() && run[end].chunk == run[begin].chunk) {
                ++end;
            }
            const bool goes_on = (run[begin].chunk & 0xFFU) != 0;
            if (end - begin > 1 && goes_on) {
                runs.push_back({run.subspan(begin, end - begin), offset + chunk_bytes});
            }
        }
    }
    std::vector<std::uint32_t> order(names.size());
    std::transform(entries.begin(), entries.end(), order.begin(),
                   [](const Entry& entry) { return entry.position; });
    return order;
}

} // namespace plotproof
