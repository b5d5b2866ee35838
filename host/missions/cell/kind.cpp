#include "host/missions/cell/kind.hpp"

#include <algorithm>

#include "host/missions/cell/rule.hpp"
#include "host/missions/cell/trace.hpp"
#include "host/missions/risk/belief.hpp"
#include "kernels/missions/cell/kernel.hpp"

namespace sortie {
namespace cell {

namespace {

Kernel kernel_for(const Settings& scenario) {
  const double accuracy = scenario.number("accuracy");
  const double prior = scenario.number("prior");
  const Test test = test_of(scenario);
  const int max_looks = scenario.whole("max_looks");
  const auto looks = [&](double from, double to) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(
        looks_to_reach(from, to, logit(accuracy)), -max_looks - 1, max_looks + 1));
  };
  return {.has_object = Chance(prior),
          .wrong_look = Chance(1 - accuracy),
          .lower_barrier = -looks(-logit(prior), -test.looking.lower),
          .upper_barrier = looks(logit(prior), test.looking.upper),
          .present_from = 1 - looks(-logit(prior), -test.present_above),
          .max_looks = max_looks,
          .cost = scenario.number("cost")};
}

Plan prepare(const Settings& scenario) { return {.kernel = kernel_for(scenario)}; }

void narrow_ranges(const Settings& scenario, MetricRanges& ranges) {
  const Kernel kernel = kernel_for(scenario);
  const int nearest =
      std::clamp(std::min(-kernel.lower_barrier, kernel.upper_barrier), 0, kernel.max_looks);
  const int farthest = std::max(-kernel.lower_barrier, kernel.upper_barrier);
  // Only a walk with room to turn back can go on without end.
  const bool can_turn_back = nearest > 0 && farthest > 1;
  const double most_looks = can_turn_back ? kernel.max_looks : nearest;
  const double most_errors = nearest > 0 && scenario.number("accuracy") == 1 ? 0 : 1;
  ranges.set(Metric::kLooks, nearest, most_looks);
  ranges.set(Metric::kRisk, kernel.cost * nearest, most_errors + kernel.cost * most_looks);
}

}  // namespace
}  // namespace cell

const MissionKind& cell_kind() {
  using enum cell::Metric;
  static const StoppingKeys stopping("");
  static const MissionKind kind{
      .name = "cell",
      .help =
          "One cell, looked at with a fixed accuracy and cost until no look pays (Wang et al., "
          "section VI).",
      .model_version = 1,
      .keys =
          {
              {"accuracy", 0.8, number_above(0.5, 1), "", "β: the chance that a look is right"},
              {"cost", 0.05, number_from(0, 1e9), "errors",
               "The cost of a look, where a wrong answer costs 1"},
              {"prior", 0.5, number_from(0, 1), "",
               "The chance of an object, and the first belief"},
              stopping.rule,
              stopping.miss_rate,
              stopping.false_alarm_rate,
              stopping.lookahead,
              {"max_looks", 1'000'000, whole_number(1, 1'000'000), "looks",
               "The cap on a mission's looks"},
          },
      .metrics =
          {
              {kLooks, "looks", Scale::kAmount, "looks", "Looks taken", Censoring::kCutShort},
              {kError, "error", Scale::kYesNo, "", "1 where the answer was wrong"},
              {kMiss, "miss", Scale::kYesNo, "", "`error`, in missions with an object"},
              {kFalseAlarm, "false_alarm", Scale::kYesNo, "", "`error`, in missions without one"},
              {kRisk, "risk", Scale::kAmount, "errors", "`error` + `cost` × `looks`",
               Censoring::kCutShort},
              {kCompleted, "completed", Scale::kYesNo, "",
               "1 unless `max_looks` cut the mission short", Censoring::kNone, Worse::kLower},
          },
      .curves = {},
      .headline = {{"risk"}, {"error"}, {"looks"}},
      .narrow_ranges = cell::narrow_ranges,
      .prepare = cell::prepare,
      .trace = cell::trace,
      .illustrate =
          [](const Settings& scenario) {
            return Json{{"risk", StoppingRule(scenario, "").is_walds()
                                     ? Json()
                                     : cell::describe_risk(scenario)}};
          },
      .phrases = {{"risk", "risk (errors, and the cost of the looks)"},
                  {"error", "chance of a wrong answer"},
                  {"miss", "chance of missing an object"},
                  {"false_alarm", "chance of a false alarm"},
                  {"cost", "cost of a look"}},
      .leaves_out = {
          "Each look errs independently of the last, with an accuracy that is known exactly.",
          "There is no travel, and no other cell competes for the looks."}};
  return kind;
}

}  // namespace sortie
