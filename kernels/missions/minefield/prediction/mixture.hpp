#pragma once

// Where the rows begin outside the window, the points say little about how many columns are hidden.
// The map then averages over fits that differ in that, and each ellipse covers its slot in all.

#include <cstdint>

#include "kernels/missions/minefield/likelihood/likelihood.hpp"
#include "kernels/missions/minefield/model/fit_pool.hpp"
#include "kernels/missions/minefield/prediction/forecast.hpp"

namespace sortie::minefield {

/// The even rows begin from 6 columns later to 8 earlier, and the odd rows within one of them.
inline constexpr int kLeastLead = -6;
inline constexpr int kMostLead = 8;
inline constexpr int kComponents = 3 * (kMostLead - kLeastLead + 1);
inline constexpr int kOwnComponent = -3 * kLeastLead + 1;  // The fit itself.

SORTIE_INLINE Lead lead_of(int component) {
  const int even = kLeastLead + component / 3;
  return {.even = even, .odd = even + component % 3 - 1};
}

struct Mixture {
  SORTIE_INLINE Mixture(Arena& arena, const Capacity& capacity)
      : fits(arena, kComponents, capacity.points),
        information(arena.take<Information>(kComponents)),
        weights(arena.take<double>(kComponents)) {}

  FitPool fits;  // All have the rows of the fit itself.
  Information* information;
  double* weights;  // They add up to 1.
};

/// Gives a fit a component's columns. False if that leaves no admitted pattern.
SORTIE_OUTLINED bool begin_component(const FitSettings& settings, Fit& fit, int component) {
  add_columns(fit, lead_of(component), settings.max_columns);
  const Occupied slots = occupied(fit);
  fit.pattern.columns = max(settings.min_columns, max(slots.columns, fit.pattern.far_end));
  return slots.mines >= kLeastMines && admits(settings, fit.pattern);
}

/// Solves the components for which `is_wanted(component)`. The others are no fit.
template <class Number, LaneTeam Team, class IsWanted>
SORTIE_INLINE void fit_components(const Team& team, const Survey& survey,
                                  const FitSettings& settings, const Fit& fit, const Drafts& drafts,
                                  const Mixture& mixture, double last_step,
                                  const IsWanted& is_wanted) {
  in_batches(
      team, kComponents,
      [&](int number, int component) SORTIE_LAMBDA {
        const bool wanted = is_wanted(component);
        mixture.fits[component].log_likelihood = kNoFit;
        return wanted &&
               begin_component(settings, drafts.begin(number, fit, survey).fit, component);
      },
      [&](DraftSet set, int first) SORTIE_LAMBDA {
        set = solve_patterns<Number>(team, drafts, set, last_step);
        with_likelihoods<Number>(team, drafts, set,
                                 [&](Draft& draft, const Likelihoods& terms) SORTIE_LAMBDA {
                                   draft.fit.log_likelihood = terms.of_all_rows;
                                   mixture.fits.store(first + draft.number, draft.fit);
                                   mixture.information[first + draft.number] = draft.information;
                                 });
      });
}

SORTIE_INLINE double top_likelihood(const Mixture& mixture) {
  double top = kNoFit;
  for (int k = 0; k < kComponents; ++k) top = max(top, mixture.fits[k].log_likelihood);
  return top;
}

/// Weighs each component by its likelihood; or, unless `mixed`, gives the fit itself all the
/// weight. All weights are 0 if not even that can be solved.
template <LaneTeam Team>
SORTIE_OUTLINED void weigh_components(const Team& team, const Survey& survey,
                                      const FitSettings& settings, const Fit& fit, bool mixed,
                                      const Drafts& drafts, const Mixture& mixture) {
  constexpr double kNegligible = 6.9;  // ln 1000: components so much less likely get no weight.
  constexpr double kRoughError = 2;    // The most that a rough solution is expected to lose.
  // Most components are far too unlikely, and single precision shows which.
  fit_components<float>(team, survey, settings, fit, drafts, mixture, kRoughStep,
                        [&](int) SORTIE_LAMBDA { return mixed; });
  const double least = top_likelihood(mixture) - kNegligible - kRoughError;
  fit_components<double>(
      team, survey, settings, fit, drafts, mixture, kFineStep, [&](int k) SORTIE_LAMBDA {
        return k == kOwnComponent ||
               (mixture.fits[k].exists() && mixture.fits[k].log_likelihood > least);
      });
  team.once([&]() SORTIE_LAMBDA {
    const double top = top_likelihood(mixture);
    double total = 0;
    for (int k = 0; k < kComponents; ++k) {
      const double deficit = top - mixture.fits[k].log_likelihood;
      mixture.weights[k] =
          mixture.fits[k].exists() && deficit < kNegligible ? math::exp(-deficit) : 0;
      total += mixture.weights[k];
    }
    for (int k = 0; k < kComponents && total > 0; ++k) mixture.weights[k] /= total;
  });
}

/// For each slot, the Gaussian with the mean and covariance of the mixture. Slots are numbered as
/// in the fit itself, so those that only some components have lie in negative columns.
class BlendedEllipses {
 public:
  SORTIE_INLINE BlendedEllipses(Arena& arena, const Capacity& capacity)
      : slots_(arena.take<Blend>(std::int64_t{capacity.rows()} * (capacity.columns() + kEarlier))),
        rows_(capacity.rows()),
        columns_(capacity.columns() + kEarlier) {}

  template <LaneTeam Team>
  SORTIE_INLINE void clear(const Team& team) const {
    team.for_each_index(rows_ * columns_, [&](int slot) SORTIE_LAMBDA {
      slots_[slot] = {.mine = {.mean = Vec::Zero(), .covariance = Matrix<2>::Zero()}, .weight = 0};
    });
  }

  template <LaneTeam Team>
  SORTIE_INLINE void add(const Team& team, const Forecast& forecast, Lead lead,
                         double weight) const {
    team.for_each_index(forecast.size(), [&](int slot) SORTIE_LAMBDA {
      const int row = forecast.row_of(slot);
      Blend* blend = find(row, forecast.column_of(slot) - lead.of_row(row));
      if (blend == nullptr || !forecast.slots[slot].is_open()) return;
      const Gaussian& mine = forecast.slots[slot].mine;
      blend->weight += weight;
      const double share = weight / blend->weight;
      const Vec gap = mine.mean - blend->mine.mean;
      const Matrix<2> scatter = gap * gap.transpose();
      blend->mine.mean += share * gap;
      blend->mine.covariance =
          (1 - share) * (blend->mine.covariance + share * scatter) + share * mine.covariance;
    });
  }

  /// Null unless the slot is open in some component.
  [[nodiscard]] SORTIE_INLINE const Gaussian* ellipse(int row, int column) const {
    const Blend* blend = find(row, column);
    return blend != nullptr && blend->weight > 0 ? &blend->mine : nullptr;
  }

 private:
  static constexpr int kEarlier = kMostLead + 1;

  struct Blend {
    Gaussian mine;
    double weight;
  };

  [[nodiscard]] SORTIE_INLINE Blend* find(int row, int column) const {
    const int i = row + kSpareRows;
    const int j = column + kEarlier;
    return i >= 0 && i < rows_ && j >= 0 && j < columns_ ? &slots_[i * columns_ + j] : nullptr;
  }

  Blend* slots_;
  int rows_, columns_;
};

}  // namespace sortie::minefield
