#pragma once

#include <memory>

#include "host/missions/area/routes/tabulate.hpp"

namespace sortie::area {

/// Whether its routes come from `optimized` or from a user's own planner.
bool is_planned(const Settings& scenario);

/// A scenario with its routes.
struct Search {
  /// Throws InputError where no route can be drawn.
  explicit Search(const Settings& scenario);
  /// The same, shared with whoever else has asked for it lately.
  static std::shared_ptr<const Search> of(const Settings& scenario);

  [[nodiscard]] double seconds() const;   // Of the longest route.
  [[nodiscard]] double distance() const;  // Of all.

  Setting setting;
  Lines lines;
  double success_bound = kAbsent;
};

}  // namespace sortie::area
