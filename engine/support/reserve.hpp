#pragma once

#include <cstddef>

namespace plotproof {

void prefer_huge_pages(void* memory, std::size_t bytes);

/// For a container that is about to be filled. Page faults are a third of the time that a large
/// story takes to link or read, and huge pages avoid most of them.
template <class Container> void reserve_large(Container& container, std::size_t size) {
    container.reserve(size);
    prefer_huge_pages(container.data(), size * sizeof(typename Container::value_type));
}

} // namespace plotproof
