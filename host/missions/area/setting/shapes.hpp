#pragma once

// The polygons and lines that a scenario names or lists.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/missions/area/setting/plane.hpp"
#include "host/missions/area/setting/points.hpp"

namespace sortie::area {

/// A file's shapes, in its own coordinates.
struct Shapes {
  Geometry geometry;
  std::optional<Crs> crs;

  [[nodiscard]] Polyline positions() const;
};

/// Both throw InputError if there are none. A file without lines gives its points as one.
Shapes polygons_in(const Source& source);
Shapes lines_in(const Source& source);

/// The polygons of a key that names a file or lists their corners. It is empty if the key is null.
Region region_given(const Settings& scenario, const std::string& key, const Plane& plane);
/// The lines of `policy.waypoints`.
std::vector<Polyline> waypoints_given(const Settings& scenario, const Plane& plane);

/// The key's name, with its file if it has one, for a message.
std::string label_of(const Settings& scenario, const std::string& key);
/// It differs between scenarios that differ in a key whose name `counts`, or in the files that they
/// name.
std::string fingerprint_of(const Settings& scenario,
                           const std::function<bool(std::string_view)>& counts);

}  // namespace sortie::area
