#include "validation/common/parallel.hpp"

#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

namespace plotproof::validation {

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::exception_ptr> failures(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                job(index);
            } catch (...) {
                failures[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        try {
            while (helpers.size() + 1 <
                   std::min<std::size_t>(count, std::thread::hardware_concurrency())) {
                helpers.emplace_back(work);
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
            // There is no room for another thread, so those that run do its share.
        }
        work();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace plotproof::validation
