#include "host/study/solver.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/base/rounding.hpp"
#include "kernels/core/special.hpp"

namespace sortie {
namespace {

using Step = std::variant<Attempt, Solution>;
using enum Solution::Status;

constexpr std::uint64_t kFewestMissions = 256;
constexpr std::size_t kMostTrials = 100;
/// A trial is sized for a margin of this many times what decides it: 3.3 standard errors, where 2
/// are needed. Nine in ten are then decided.
constexpr double kMarginWanted = 1.7;

bool fails(const Judgement& each) { return each.verdict == Verdict::kNotMet || each.is_blocked; }
bool is_not_met(const Judgement& each) { return each.verdict == Verdict::kNotMet; }
bool is_met(const Judgement& each) { return each.verdict == Verdict::kMet; }

class ThresholdSearch {
 public:
  ThresholdSearch(const Solve& solve, std::uint64_t missions, const std::vector<Trial>& trials)
      : solve_(solve),
        most_missions_(solve.most_missions(missions)),
        confirming_missions_(std::min(missions, most_missions_)),
        trials_(trials) {}

  Step next() && {
    for (const double end : {solve_.low, solve_.high}) {
      if (latest_at(end) == nullptr) return Attempt{end, std::min(kFewestMissions, most_missions_)};
    }
    const Trial& low = *latest_at(solve_.low);
    const Trial& high = *latest_at(solve_.high);
    for (const Trial* end : {&low, &high}) {
      const bool is_decided = std::ranges::all_of(end->judgements, is_met) ||
                              std::ranges::any_of(end->judgements, fails);
      if (!is_decided && end->missions < most_missions_)
        return Attempt{end->value, std::min(4 * end->missions, most_missions_)};
    }
    if (!take_ends(low, high) && !take_ends(high, low)) return without_a_threshold(low, high);
    for (const Trial& trial : trials_) narrow_by(trial);
    return trials_.back().is_confirmation ? after_confirmation() : narrowing();
  }

 private:
  /// Of the search itself.
  [[nodiscard]] const Trial* latest_at(double value) const {
    const auto found = std::ranges::find_last_if(trials_, [&](const Trial& trial) {
      return trial.value == value && !trial.is_confirmation;
    });
    return found.empty() ? nullptr : &found.front();
  }

  /// The requirements that are sought are those met at the `safe` end alone. Others may fail there,
  /// and yet hold at the threshold.
  bool take_ends(const Trial& unsafe, const Trial& safe) {
    sought_.clear();
    for (std::size_t index = 0; index < safe.judgements.size(); ++index) {
      if (fails(unsafe.judgements[index]) && !is_met(safe.judgements[index])) return false;
      if (!is_met(unsafe.judgements[index]) && is_met(safe.judgements[index]))
        sought_.push_back(index);
    }
    unsafe_ = &unsafe;
    safe_ = &safe;
    safe_end_ = safe.value;
    towards_safety_ = safe.value > unsafe.value ? 1 : -1;
    return !sought_.empty();
  }

  [[nodiscard]] static Solution without_a_threshold(const Trial& low, const Trial& high) {
    const auto all_met = [](const Trial& end) {
      return std::ranges::all_of(end.judgements, is_met);
    };
    const auto any_fails = [](const Trial& end) {
      return std::ranges::any_of(end.judgements, is_not_met);
    };
    const auto least_margin = [](const Trial& end) {
      return std::ranges::min(end.judgements | std::views::transform([](const Judgement& each) {
                                return std::isnan(each.margin) ? -HUGE_VAL : each.margin;
                              }));
    };
    const bool is_safe_above = least_margin(high) >= least_margin(low);
    if (all_met(low) && all_met(high))
      return {.status = kAlwaysMet,
              .value = (is_safe_above ? low : high).value,
              .is_safe_above = is_safe_above};
    return {.status = any_fails(low) && any_fails(high) ? kNeverMet : kUndecided,
            .value = (is_safe_above ? high : low).value,
            .is_safe_above = is_safe_above};
  }

  [[nodiscard]] auto sought_in(const Trial& trial) const {
    return sought_ | std::views::transform([&trial](std::size_t index) -> const Judgement& {
             return trial.judgements[index];
           });
  }
  /// How far a value lies from the bracket's unsafe end, towards its safe one.
  [[nodiscard]] double place_of(double value) const {
    return (value - unsafe_->value) * towards_safety_;
  }
  [[nodiscard]] double width() const { return place_of(safe_->value); }
  [[nodiscard]] bool is_inside(double value) const {
    return place_of(value) > 0 && place_of(value) < width();
  }

  void narrow_by(const Trial& trial) {
    if (trial.is_confirmation || !is_inside(trial.value)) return;
    if (std::ranges::all_of(sought_in(trial), is_met)) safe_ = &trial;
    if (std::ranges::any_of(sought_in(trial), fails)) unsafe_ = &trial;
  }

  /// What the trials in the bracket say of the threshold.
  struct Guess {
    double place = 0;
    double slope = 0;  // Of the margin. It is 0 where the trials do not tell.
    double noise = 0;  // The margin that one mission would need.
  };

  /// The line through the bracket's ends is shifted to fit all the trials in it.
  [[nodiscard]] Guess guess_for(std::size_t requirement) const {
    const auto margin_in = [&](const Trial& trial) { return trial.judgements[requirement].margin; };
    Guess guess{.slope = (margin_in(*safe_) - margin_in(*unsafe_)) / width()};
    if (!(guess.slope > 0)) return {.place = width() / 2};
    double missions = 0;
    for (const Trial& trial : trials_) {
      const double place = place_of(trial.value);
      if (trial.is_confirmation || place < 0 || place > width() || std::isnan(margin_in(trial)))
        continue;
      const auto count = static_cast<double>(trial.missions);
      guess.place += count * (place - margin_in(trial) / guess.slope);
      if (const double needed = trial.judgements[requirement].margin_needed; std::isfinite(needed))
        guess.noise += count * needed * std::sqrt(count);
      missions += count;
    }
    guess.place = std::clamp(guess.place / missions, 0.0, width());
    guess.noise /= missions;
    return guess;
  }

  /// Of the requirement that is met last.
  [[nodiscard]] Guess best_guess() const {
    std::optional<Guess> last;
    for (const std::size_t requirement : sought_) {
      if (is_met(unsafe_->judgements[requirement])) continue;
      if (const Guess guess = guess_for(requirement); !last || guess.place > last->place)
        last = guess;
    }
    return last.value();
  }

  /// The tolerance, in the key's unit. Near zero, it is of a tenth of the range instead.
  [[nodiscard]] double tolerance_at(double value) const {
    const double range = solve_.high - solve_.low;
    const bool spans_zero = solve_.low <= 0 && solve_.high >= 0;
    return solve_.tolerance * std::clamp(std::abs(value), spans_zero ? range / 10 : 0, 5 * range);
  }

  /// It is rounded to no more digits than the tolerance calls for.
  [[nodiscard]] double value_at(double place) const {
    double value = unsafe_->value + place * towards_safety_;
    if (solve_.is_whole()) value = std::round(value);
    int digits = 1;
    while (digits < 17 && std::abs(to_digits(value, digits) - value) > tolerance_at(value) / 32)
      ++digits;
    return std::clamp(to_digits(value, digits), solve_.low, solve_.high);
  }

  /// Enough to decide a trial this far from the threshold, and more than any that failed to.
  [[nodiscard]] std::uint64_t missions_for(const Guess& guess, double distance) const {
    double missions =
        guess.slope > 0 ? math::square(kMarginWanted * guess.noise / guess.slope / distance) : 0;
    for (const Trial& trial : trials_) {
      if (is_inside(trial.value) && std::abs(place_of(trial.value) - guess.place) > distance / 2)
        missions = std::max(missions, 2 * static_cast<double>(trial.missions));
    }
    return static_cast<std::uint64_t>(
        std::min(std::max(double{kFewestMissions}, missions), static_cast<double>(most_missions_)));
  }

  [[nodiscard]] bool was_tried_in_vain(double value) const {
    const Trial* trial = latest_at(value);
    return trial != nullptr && trial->missions >= most_missions_;
  }

  /// Each trial lies half way from the threshold to the farther end of the bracket.
  [[nodiscard]] Step narrowing() const {
    constexpr double kLeastGain = 1.25;  // A trial must bring its end this many times nearer.
    const Guess guess = best_guess();
    const double decidable = guess.slope > 0 ? kMarginWanted * guess.noise / guess.slope /
                                                   std::sqrt(static_cast<double>(most_missions_))
                                             : 0;
    const double nearest = std::max(tolerance_at(value_at(guess.place)) / 2, decidable);
    const double below = guess.place;
    const double above = width() - guess.place;
    if (solve_.is_whole() && nearest < 1) return narrowing_by_ones(guess);

    const auto undecided = std::ranges::count_if(trials_, [&](const Trial& trial) {
      return is_inside(trial.value) && trial.missions >= most_missions_;
    });
    const bool may_go_on = trials_.size() < kMostTrials && undecided < 3;
    // The confirmation makes the last approach from the safe side.
    const bool narrows_above = above > 3 * nearest;
    const bool narrows_below = below > kLeastGain * nearest;
    if (may_go_on && (narrows_above || narrows_below)) {
      const bool is_above = narrows_above && (above > below || !narrows_below);
      const double distance = std::max((is_above ? above : below) / 2, nearest);
      const double value = value_at(guess.place + (is_above ? distance : -distance));
      if (is_inside(value)) return Attempt{value, missions_for(guess, distance)};
    }
    return confirmation(guess,
                        value_at(may_go_on ? std::min(guess.place + nearest, width()) : width()));
  }

  [[nodiscard]] Step narrowing_by_ones(const Guess& guess) const {
    const double middle = std::round((guess.place + width() / 2) / 2);
    for (int offset = 0; offset < width() && trials_.size() < kMostTrials; ++offset) {
      for (const double place : {middle + offset, middle - offset}) {
        const double value = unsafe_->value + place * towards_safety_;
        if (!is_inside(value) || was_tried_in_vain(value)) continue;
        const Trial* earlier = latest_at(value);
        return Attempt{value, std::min(earlier == nullptr ? kFewestMissions : 4 * earlier->missions,
                                       most_missions_)};
      }
    }
    return confirmation(guess, safe_->value);
  }

  [[nodiscard]] Attempt confirmation(const Guess& guess, double value) const {
    std::uint64_t missions = missions_for(guess, std::max(place_of(value) - guess.place, 1e-300));
    // Where the value has been tried, its own margin tells more than any line does.
    if (value == safe_->value) {
      double factor = 0;
      for (const Judgement& each : sought_in(*safe_))
        factor = std::max(factor, math::square(kMarginWanted * each.margin_needed / each.margin));
      missions = static_cast<std::uint64_t>(std::min(
          static_cast<double>(most_missions_), factor * static_cast<double>(safe_->missions)));
    }
    return {value, std::max(missions, confirming_missions_), true};
  }

  /// One that fails is flown again, on the same missions, ever further on the safe side. They are
  /// tests in a fixed order, so together they have the error of one.
  [[nodiscard]] Step after_confirmation() const {
    const Trial& last = trials_.back();
    const Guess guess = best_guess();
    const double tolerance = tolerance_at(last.value);
    const bool is_bracketed = std::ranges::any_of(sought_in(*unsafe_), fails);
    Solution solution{
        .status = kFound,
        .value = last.value,
        .failing = is_bracketed ? std::optional(unsafe_->value) : std::nullopt,
        .is_safe_above = towards_safety_ > 0,
        .is_within_tolerance = is_bracketed && (place_of(last.value) - guess.place <= tolerance ||
                                                (solve_.is_whole() && place_of(last.value) == 1))};
    if (std::ranges::all_of(last.judgements, is_met)) return solution;
    if (std::ranges::all_of(sought_in(last), is_met) || last.value == safe_end_) {
      solution.status = std::ranges::any_of(last.judgements, is_not_met) ? kNeverMet : kUndecided;
      return solution;
    }
    const auto failures = std::ranges::count(trials_, true, &Trial::is_confirmation);
    const double first_distance = place_of(trials_[trials_.size() - failures].value) - guess.place;
    const double step = std::max(first_distance / 2, tolerance / 4);
    const double further =
        std::max(std::ldexp(step, static_cast<int>(failures) - 1), solve_.is_whole() ? 1.0 : 0.0);
    return Attempt{value_at(place_of(last.value) + further), last.missions, true};
  }

  const Solve& solve_;
  std::uint64_t most_missions_, confirming_missions_;
  const std::vector<Trial>& trials_;

  std::vector<std::size_t> sought_;                  // Indices of requirements.
  const Trial *unsafe_ = nullptr, *safe_ = nullptr;  // The bracket.
  double safe_end_ = 0, towards_safety_ = 1;
};

}  // namespace

std::variant<Attempt, Solution> next_step(const Solve& solve, std::uint64_t missions,
                                          const std::vector<Trial>& trials) {
  return ThresholdSearch(solve, missions, trials).next();
}

}  // namespace sortie
