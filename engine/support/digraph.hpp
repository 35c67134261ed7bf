// Directed graphs over dense indexes. Nothing here recurses, so a chain may be of any length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace plotproof {

class Digraph {
public:
    using Vertex = std::uint32_t;
    struct Edge {
        Vertex from;
        Vertex to;
    };

    Digraph() : starts_(1) {}
    Digraph(std::size_t vertices, std::span<const Edge> edges);

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const Vertex> successors(Vertex vertex) const {
        return std::span(targets_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

    Digraph reversed() const;
    std::vector<bool> reachable_from(std::vector<Vertex> roots) const;
    /// Each vertex's strongly connected component. No edge leads to a higher-numbered one.
    std::vector<Vertex> components() const;

private:
    std::vector<Vertex> starts_;
    std::vector<Vertex> targets_;
};

} // namespace plotproof
