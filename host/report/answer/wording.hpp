#pragma once

// Figures, keys and cases in plain words, and in the units that the study used.

#include <map>
#include <string>
#include <vector>

#include "host/report/answer/digest.hpp"

namespace sortie {

struct ShownUnit {
  std::string name;  // Empty for a plain number, or a count.
  double size = 1;   // In the unit of the results files.

  /// To four digits, with its unit. `rounding` is 1 for up, -1 for down, and 0 for the nearest.
  [[nodiscard]] std::string text(double value, int rounding = 0) const;
  /// As "6.0% (5.0 to 7.1%)", with the digits that the interval warrants.
  [[nodiscard]] std::string text(const Reading& reading) const;
  [[nodiscard]] std::string title(const std::string& phrase) const;
};

class Wording {
 public:
  explicit Wording(const Findings& findings);

  /// For values up to about `typical`.
  [[nodiscard]] ShownUnit unit_of(const MetricInfo& metric, double typical) const;
  /// For the statistic at this place, in all cases.
  [[nodiscard]] const ShownUnit& unit_at(std::size_t place) const { return units_[place]; }
  [[nodiscard]] ShownUnit unit_of(const std::string& key) const;

  /// A metric or a key, as in "chance of missing something".
  [[nodiscard]] std::string phrase(const std::string& name) const;
  [[nodiscard]] std::string phrase(const Statistic& statistic) const;
  /// "the chance of missing something is 6.0% (5.0 to 7.1%)".
  [[nodiscard]] std::string finding(std::size_t index, std::size_t place) const;
  /// "at most 8%".
  [[nodiscard]] std::string limit(const Requirement& requirement) const;
  /// "2 vehicles", or "sweep width 90 m".
  [[nodiscard]] std::string setting(const std::string& key, const Json& value,
                                    int rounding = 0) const;
  /// "sharp, 2 vehicles". It leaves out the factors that `counts` is false for.
  [[nodiscard]] std::string label(std::size_t index,
                                  const std::function<bool(std::size_t factor)>& counts = {}) const;

 private:
  [[nodiscard]] ShownUnit unit_for(const std::string& name, const std::string& own,
                                   double typical) const;

  const Findings& findings_;
  const Study& study_;
  std::vector<ShownUnit> units_;
};

/// "a, b and c".
std::string listed(const std::vector<std::string>& items);
std::string capitalized(std::string text);

}  // namespace sortie
