#include "engine/support/reserve.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace plotproof {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
        // Only a hint, so a refusal does not matter.
        madvise(memory, bytes - bytes % huge_page, MADV_HUGEPAGE);
    }
#endif
}

} // namespace plotproof
