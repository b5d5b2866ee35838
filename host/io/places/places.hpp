#pragma once

// A list of positions, from a table or from a GIS file's points.

#include <optional>
#include <string>
#include <vector>

#include "host/config/source.hpp"
#include "host/io/geo/crs.hpp"

namespace sortie {

struct PlaceQuery {
  std::vector<std::string> columns{};  // The headings of x and y, if they are not the usual ones.
  std::optional<Crs> crs{};
  /// Each is "COLUMN=VALUE". A row must have one of the values given for each column.
  std::vector<std::string> where{};
};

struct Places {
  std::optional<Crs> crs{};  // If the query, the file or its headings tell.
  std::vector<Vec> positions{};
  std::vector<std::string> origins{};  // Such as "line 7", for each position.
  std::vector<std::string> ids{};      // Likewise; empty where the file has none.
  Vec last_digit = Vec::Zero();  // In degrees, where they were written with minutes or as MGRS.
  bool is_from_columns = false;  // Of x and y, rather than of shapes.
  std::string note{};            // How the file was taken.
  std::vector<std::string> remarks{};  // What was left out.
};

Places read_places(const Source& source, const PlaceQuery& query);

}  // namespace sortie
