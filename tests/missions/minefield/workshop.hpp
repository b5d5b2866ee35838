#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/minefield/mission.hpp"
#include "tests/missions/minefield/expected_count.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {

/// The workspace of a scenario, in which to run the parts of its mission one at a time. What a
/// function returns points into it, and lasts until the next call of that function.
class Workshop {
 public:
  explicit Workshop(std::string_view scenario)
      : kernel_(study_of("minefield", scenario, 1).plan_for(0).kernel.get<minefield::Kernel>()),
        workspace_(kernel_.workspace_bytes),
        arena_(workspace_.data()),
        memory_(arena_, kernel_) {}

  [[nodiscard]] const minefield::FitSettings& settings() const { return kernel_.capacity.settings; }
  [[nodiscard]] const minefield::MissionMemory& memory() const { return memory_; }

  const minefield::Field& lay(std::uint64_t mission) {
    const Draws draws(key_, mission);
    lay_field(SoloTeam(), kernel_.scenario, minefield::Values(kernel_.scenario, draws), draws,
              memory_.field);
    return *memory_.field.field;
  }

  [[nodiscard]] std::optional<minefield::Fit> fit(const minefield::Survey& survey) const {
    const SoloTeam team;
    minefield::FitProgress progress{};
    minefield::Fitter<SoloTeam> fitter(team, survey, settings(), memory_.fit, progress);
    while (!fitter.advance()) {
    }
    return fitter.best() == nullptr ? std::nullopt : std::optional(*fitter.best());
  }

  [[nodiscard]] minefield::Forecast predict(
      const minefield::Survey& survey, const minefield::Fit& fit,
      const minefield::Information* information = nullptr) const {
    return minefield::predict(SoloTeam(), survey, fit, information,
                              {.columns = fit.pattern.columns}, memory_.fit.drafts,
                              memory_.forecast);
  }

  [[nodiscard]] const minefield::Drafts& drafts() const { return memory_.fit.drafts; }

  /// Makes the first draft, laid out and ready for work in either precision.
  // NOLINTNEXTLINE(readability-make-member-function-const): it writes to the workspace.
  minefield::Draft& draft(const minefield::Survey& survey, const minefield::Fit& fit) {
    if (survey.count > 0) drafts().rough.build(SoloTeam(), survey);
    lay_out(SoloTeam(), drafts(), draft_alone(SoloTeam(), drafts(), fit, survey));
    return drafts()[0];
  }
  static constexpr minefield::DraftSet kFirst = 1;

  template <class Number>
  [[nodiscard]] minefield::RowResults<Number> row_terms() const {
    return minefield::row_terms<Number>(SoloTeam(), drafts(), kFirst);
  }

 private:
  PhiloxKey key_{1};
  minefield::Kernel kernel_;
  std::vector<std::byte> workspace_;
  Arena arena_;
  minefield::MissionMemory memory_;
};

inline double expected_in(const minefield::Survey& survey,
                          std::span<const minefield::Prediction> slots, const Region& region) {
  return expected_count(slots, region, region_of(survey.window), survey.detection_probability);
}

/// Without the spare rows.
inline std::span<const minefield::Prediction> own_slots(const minefield::Forecast& forecast) {
  return {&forecast.at(0, 0), &forecast.at(forecast.rows, 0)};
}

}  // namespace sortie::testing
