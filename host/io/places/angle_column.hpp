#pragma once

#include <optional>

#include "host/io/geo/notation.hpp"
#include "host/io/table/sheet.hpp"

namespace sortie {

/// A table's longitudes or latitudes. The hemisphere may be a sign, or a letter in the cell, in the
/// heading or in a column of its own. Minutes and seconds may have columns of their own too.
class AngleColumn {
 public:
  AngleColumn(const Sheet& sheet, Axis axis);

  [[nodiscard]] WrittenAngle read(const CellRow& row) const;

 private:
  [[nodiscard]] bool is_south_or_west(const CellRow& row) const;

  const Sheet& sheet_;
  Axis axis_;
  std::size_t column_;
  bool is_headed_south_or_west_;
  std::optional<std::size_t> letters_, minutes_, seconds_;
};

}  // namespace sortie
