#pragma once

#include "engine/json/writer.hpp"
#include "validation/check.hpp"

namespace plotproof::tools {

void write_findings(json::Writer& out, const validation::Findings& findings);
std::string report_as_json(const validation::Report& report);

} // namespace plotproof::tools
