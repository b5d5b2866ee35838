#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/base/json.hpp"

namespace sortie {

/// Parses JSON that a person wrote: comments are allowed, and a repeated key is an error.
Json parse_json(std::string_view text);

/// A value typed on the command line: a number, other JSON, or else plain text.
Json parse_typed_value(std::string_view text);

/// A value, cut short enough to quote in a message.
std::string quoted_briefly(const Json& value);

/// Each text in a value, at any depth, after its dotted path.
std::vector<std::pair<std::string, std::string>> texts_in(const Json& value);

std::string read_text_file(const std::filesystem::path& path,
                           std::size_t largest_bytes = std::size_t{16} << 20);

}  // namespace sortie
