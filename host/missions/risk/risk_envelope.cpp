#include "host/missions/risk/risk_envelope.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "host/missions/risk/belief.hpp"

namespace sortie {
namespace {

RiskLine unnamed_line(const FixedPlans& plans, double cost, int looks, int needed) {
  // A miss is a false alarm with the two answers swapped, which avoids taking b from 1.
  return {.plan = "",
          .if_absent = plans.false_alarm(looks, needed) + looks * cost,
          .if_present = plans.false_alarm(looks, looks - needed + 1) + looks * cost};
}

class FixedSampleEnvelope final : public RiskEnvelope {
 public:
  FixedSampleEnvelope(double accuracy, double cost, int lookahead)
      : plans_(Rates::wrong_by(1 - accuracy), lookahead),
        cost_(cost),
        lookahead_(lookahead),
        lower_(std::min(plans_.lower_thresholds({cost}).front(), 0.5)) {}

  [[nodiscard]] double lower_threshold() const override { return lower_; }

 private:
  [[nodiscard]] RiskLine best_line_with_looks(double prior) const override {
    std::tuple best{std::numeric_limits<double>::max(), 0, 0};
    for (int looks = 1; looks <= lookahead_; ++looks) {
      for (int needed = 1; needed <= looks; ++needed)
        best =
            std::min(best, {unnamed_line(plans_, cost_, looks, needed).at(prior), looks, needed});
    }
    return line_of_plan(plans_, cost_, std::get<1>(best), std::get<2>(best));
  }

  FixedPlans plans_;
  double cost_;
  int lookahead_;
  double lower_;
};

/// The optimal test looks until positive looks lead or trail by some margin: a gambler's ruin.
class OptimalEnvelope final : public RiskEnvelope {
 public:
  OptimalEnvelope(double accuracy, double cost)
      : evidence_(logit(accuracy)), drift_(2 * accuracy - 1), cost_(cost) {
    // At π_L, one negative look ends the test. The best margin the other way gives π_L itself.
    for (std::int64_t lead = 1; static_cast<double>(lead - 2) * evidence_ < 2 * kSaturationNats;
         ++lead) {
      const RiskLine line = line_for(1, lead);
      const double crossing = line.if_absent / (line.if_absent + (1 - line.if_present));
      if (line.if_present >= 1 || crossing >= lower_) break;
      lower_ = crossing;
    }
  }

  [[nodiscard]] double lower_threshold() const override { return lower_; }

 private:
  [[nodiscard]] RiskLine best_line_with_looks(double prior) const override {
    const double bound = -logit(lower_);
    const std::int64_t trail =
        std::max<std::int64_t>(looks_to_reach(-logit(prior), bound, evidence_), 1);
    const std::int64_t lead =
        std::max<std::int64_t>(looks_to_reach(logit(prior), bound, evidence_), 1);
    RiskLine line = line_for(trail, lead);
    line.plan = fmt::format("look until positives lead by {} or trail by {}", lead, trail);
    return line;
  }

  [[nodiscard]] RiskLine line_for(std::int64_t trail, std::int64_t lead) const {
    return {.plan = "",
            .if_absent = risk_of_walk(static_cast<double>(trail), static_cast<double>(lead)),
            .if_present = risk_of_walk(static_cast<double>(lead), static_cast<double>(trail))};
  }

  /// Of a walk that ends `right` net looks towards the truth, or `wrong` away from it.
  [[nodiscard]] double risk_of_walk(double right, double wrong) const {
    const auto odds = [&](double looks) { return math::exp(-looks * evidence_); };
    const double error = odds(wrong) * (1 - odds(right)) / (1 - odds(right + wrong));
    const double expected_looks = (right - (right + wrong) * error) / drift_;  // Wald's identity.
    return error + cost_ * expected_looks;
  }

  double evidence_, drift_, cost_;
  double lower_ = 0.5;
};

}  // namespace

RiskLine line_of_plan(const FixedPlans& plans, double cost, int looks, int needed) {
  RiskLine line = unnamed_line(plans, cost, looks, needed);
  line.plan =
      fmt::format("look {} time{}; present on {} or more", looks, looks == 1 ? "" : "s", needed);
  return line;
}

RiskLine RiskEnvelope::best_line(double prior) const {
  if (prior <= lower_threshold())
    return {.plan = "say absent at once", .if_absent = 0, .if_present = 1};
  if (prior >= 1 - lower_threshold())
    return {.plan = "say present at once", .if_absent = 1, .if_present = 0};
  return best_line_with_looks(prior);
}

std::unique_ptr<RiskEnvelope> fixed_sample_envelope(double accuracy, double cost, int lookahead) {
  return std::make_unique<FixedSampleEnvelope>(accuracy, cost, lookahead);
}

std::unique_ptr<RiskEnvelope> optimal_envelope(double accuracy, double cost) {
  return std::make_unique<OptimalEnvelope>(accuracy, cost);
}

std::int64_t looks_to_reach(double from, double to, double evidence) {
  constexpr double kRounding = 1e-9;
  return static_cast<std::int64_t>(std::ceil((to - from) / evidence - kRounding));
}

}  // namespace sortie
