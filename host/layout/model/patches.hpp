#pragma once

// Vecchia's approximation: a large piece is cut into patches, and each patch is conditioned on the
// sites near it rather than on all. The time then grows in proportion to the finds.

#include <map>
#include <span>
#include <vector>

#include "host/layout/model/covariance.hpp"

namespace sortie::layout {

/// Cuts sites into compact groups of at most `most`, and gives the indices of each.
std::vector<std::vector<int>> patches_of(std::span<const Site> sites, std::size_t most);

/// The sites on which a patch may be conditioned.
class KnownSites {
 public:
  explicit KnownSites(std::span<const Site> sites) : sites_(sites) {}

  void add(std::span<const int> indices);
  /// The `count` known sites nearest to a patch, and the `per_row` nearest in each of its rows.
  [[nodiscard]] std::vector<int> near(std::span<const Site> patch, std::size_t count,
                                      std::size_t per_row) const;

 private:
  std::span<const Site> sites_;
  std::vector<int> all_;
  std::map<int, std::vector<int>> by_row_;
};

template <class Item>
std::vector<Item> picked(const std::vector<Item>& items, std::span<const int> indices) {
  std::vector<Item> some;
  some.reserve(indices.size());
  for (const int index : indices) some.push_back(items[index]);
  return some;
}

}  // namespace sortie::layout
