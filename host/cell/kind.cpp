#include "host/mission/kind.hpp"

#include <algorithm>

#include "host/cell/rule.hpp"
#include "host/cell/trace.hpp"
#include "host/risk/belief.hpp"
#include "host/risk/fixed_plans.hpp"

namespace sortie {
namespace cell {

namespace {

bool is_walds(const Settings& scenario) { return scenario["rule"] == "sprt"; }

Plan prepare(const Settings& scenario) {
  const double accuracy = scenario.number("accuracy");
  const double prior = scenario.number("prior");
  const Test test = test_of(scenario);
  const int max_looks = scenario.whole("max_looks");
  const auto looks = [&](double from, double to) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(
        looks_to_reach(from, to, logit(accuracy)), -max_looks - 1, max_looks + 1));
  };
  return {.kernel = Kernel{.has_object = Chance(prior),
                           .wrong_look = Chance(1 - accuracy),
                           .lower_barrier = -looks(-logit(prior), -test.looking.lower),
                           .upper_barrier = looks(logit(prior), test.looking.upper),
                           .present_from = 1 - looks(-logit(prior), -test.present_above),
                           .max_looks = max_looks,
                           .cost = scenario.number("cost")}};
}

}  // namespace
}  // namespace cell

template <>
const MissionKind& kind_of<cell::Kernel>() {
  using enum cell::Metric;
  static const MissionKind kind{
      .name = "cell",
      .help =
          "One cell, looked at with a fixed accuracy and cost until no look pays (Wang et al., "
          "section VI).",
      .keys =
          {
              {"accuracy", 0.8, number_above(0.5, 1), "", "β: the chance that a look is right"},
              {"cost", 0.05, number_from(0, 1e9), "errors",
               "The cost of a look, where a wrong answer costs 1"},
              {"prior", 0.5, number_from(0, 1), "",
               "The chance of an object, and the first belief"},
              {"rule", "risk", one_of({"risk", "optimal", "sprt"}), "",
               "The paper's rule, the optimal sequential test, or Wald's test"},
              {"miss_rate", 0.05, number_above(0, kMostWaldRate), "",
               "With `sprt`: the chance of a miss that it aims at", cell::is_walds},
              {"false_alarm_rate", 0.05, number_above(0, kMostWaldRate), "",
               "Likewise, of a false alarm", cell::is_walds},
              {"lookahead", 32, whole_number(1, kLongestLookahead), "looks",
               "The most looks that the paper's rule plans for"},
              {"max_looks", 1'000'000, whole_number(1, 1'000'000), "looks",
               "The cap on a mission's looks"},
          },
      .metrics =
          {
              {kLooks, "looks", Scale::kAmount, "looks", "Looks taken", Censoring::kCapped},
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
      .prepare = cell::prepare,
      .trace = cell::trace,
      .illustrate = [](const Settings& scenario) {
        return Json{{"risk", cell::is_walds(scenario) ? Json() : cell::describe_risk(scenario)}};
      }};
  return kind;
}

}  // namespace sortie
