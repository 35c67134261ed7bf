#pragma once

#include <iosfwd>
#include <memory>
#include <string_view>

namespace spdlog {
class logger; // NOLINT(readability-identifier-naming)
}

namespace plotproof::tools {

/// Messages for standard error. This is all that includes spdlog, which is slow to compile.
class Log {
public:
    enum class Level : unsigned char { quiet, normal, verbose };

    explicit Log(std::ostream& stream);

    void set_level(Level level);
    void error(std::string_view message) const;
    void warn(std::string_view message) const;
    void info(std::string_view message) const;
    /// Shown under --verbose.
    void detail(std::string_view message) const;

private:
    std::shared_ptr<spdlog::logger> logger_;
};

} // namespace plotproof::tools
