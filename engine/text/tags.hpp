// The markup of game engines: HTML's, Pango's and Unity's <tags>, and BBCode's [tags].
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plotproof::text {

/// <name>, </name>, <name/>, [name=value] or [name key="value"].
struct Tag {
    enum class Form : unsigned char { opening, closing, self_closing };
    std::string_view whole;
    /// With the opening bracket, and without a slash.
    std::string name;
    Form form;
    /// What follows the name.
    std::string_view attributes;
};

std::vector<Tag> tags_in(std::string_view text);

struct Attribute {
    /// In lower case. For [name=value], the tag's.
    std::string name;
    /// With its quotes.
    std::string_view value;
};

std::vector<Attribute> attributes_of(const Tag& tag);

} // namespace plotproof::text
