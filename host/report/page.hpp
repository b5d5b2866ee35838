#pragma once

// A page is one file: the sources of page/, plotly.js, and the data that they draw.

#include <filesystem>
#include <string_view>

#include "host/base/json.hpp"
#include "host/results/file.hpp"

namespace sortie {

/// `view` is one of those in page/main.js.
void write_page(File& file, std::string_view view, const Json& data);
void write_page(const std::filesystem::path& path, std::string_view view, const Json& data);

/// Where `--out` puts a page: there if it is an .html file, or else under `name` in that folder.
std::filesystem::path page_path(const std::filesystem::path& out, std::string_view name);

}  // namespace sortie
