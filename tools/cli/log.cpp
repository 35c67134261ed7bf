#include "tools/cli/log.hpp"

#include "tools/support/terminal.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

namespace plotproof::tools {

Log::Log(std::ostream& stream)
    : logger_(std::make_shared<spdlog::logger>(
          "plotproof", std::make_shared<spdlog::sinks::ostream_sink_mt>(stream, true))) {
    set_level(Level::normal);
}

void Log::set_level(Level level) {
    static constexpr spdlog::level::level_enum levels[] = {spdlog::level::err, spdlog::level::info,
                                                           spdlog::level::debug};
    logger_->set_level(levels[static_cast<int>(level)]);
    logger_->set_pattern(level == Level::verbose ? "%T.%e %n: %l: %v" : "%n: %l: %v");
}

void Log::error(std::string_view message) const { logger_->error(printable_lines(message)); }
void Log::warn(std::string_view message) const { logger_->warn(printable_lines(message)); }
void Log::info(std::string_view message) const { logger_->info(printable_lines(message)); }
void Log::detail(std::string_view message) const { logger_->debug(printable_lines(message)); }

} // namespace plotproof::tools
