// Locales' names, and which catalogs serve a player's locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace plotproof::text {

/// "pt-br" and "pt_BR" both give "pt_BR". Empty if ICU knows no such language; qaa to qtz, which
/// are for private use, pass.
std::optional<std::string> canonical_locale(const std::string& name);

/// ICU's name for a locale as a system or gettext spells it: "sr_RS.UTF-8@latin" is "sr_Latn_RS".
std::string icu_name(const std::string& name);

/// Those of the `offered` locales that serve a player's, best first: the nearest, and then more
/// general ones. Another country's is taken only as the nearest, and so is never mixed in.
std::vector<std::string> fallback_order(const std::string& wanted,
                                        std::span<const std::string> offered);

/// The same, but it ends with the source locale, which is the first that is offered. Empty if none
/// is near.
std::vector<std::string> fallback_chain(const std::string& wanted,
                                        std::span<const std::string> offered);

/// The locales that players are known to have, each after its parents: ICU's, also without their
/// script or with gettext's for it, and the offered ones.
std::vector<std::string> likely_locales(std::span<const std::string> offered);

} // namespace plotproof::text
