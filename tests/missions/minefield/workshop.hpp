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
                              {.columns = fit.pattern.columns}, memory_.fit.workspaces,
                              memory_.forecast);
  }

  template <class Work>
  void with_workspace(const Work& work) {
    memory_.fit.workspaces.for_each_task(
        SoloTeam(), 1, [&](int, minefield::FitWorkspace& scratch) { work(scratch); });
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
