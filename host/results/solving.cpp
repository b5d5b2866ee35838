#include "host/results/solving.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "host/results/case_evidence.hpp"

namespace sortie {
namespace {

/// A confirmation flies the study's own missions, and every other trial has a seed of its own.
Round round_for(const Study& study, const Attempt& attempt, std::size_t trial) {
  Round round = study.round_of(
      attempt.missions, attempt.is_confirmation ? Round::Aim::kConfirmation : Round::Aim::kSearch);
  round.solved_value = attempt.value;
  if (attempt.is_confirmation) return round;
  const PhiloxKey key(study.seed());
  const auto words = Draws(key, trial).block(Purpose::kTrialSeed, 0, 0U);
  round.seed = std::uint64_t{words.a} << 32 | words.b;
  return round;
}

}  // namespace

Solving Solving::begin(const Study& study) {
  const auto first = next_step(study.questions().solve.value(), study.missions(), {});
  return {.trials = {}, .round = round_for(study, std::get<Attempt>(first), 0), .solution = {}};
}

bool Solving::move_on(const Study& study, std::size_t case_index, const Sums& sums,
                      bool wants_records) {
  Estimator estimator;
  const CaseEvidence evidence(study, study.case_at(case_index, study.changes_in(round)).scenario,
                              sums, estimator);
  const bool is_confirmation = round.aim == Round::Aim::kConfirmation;
  Trial& trial =
      trials.emplace_back(Attempt{round.solved_value, round.missions(), is_confirmation});
  for (const Requirement& each : study.requirements())
    trial.judgements.push_back(
        each.judge(evidence.on(*each.metric), std::min(evidence.tail_for(each), kSolvingTail)));

  const auto step = next_step(study.questions().solve.value(), study.missions(), trials);
  if (const auto* attempt = std::get_if<Attempt>(&step)) {
    round = round_for(study, *attempt, trials.size());
    return true;
  }
  solution = std::get<Solution>(step);
  // Its results have more missions than it took to decide the ends.
  if (!is_confirmation)
    round = study.round_of(std::max(study.missions(), 2 * trial.missions), Round::Aim::kResults);
  round.aim = Round::Aim::kResults;
  round.solved_value = solution->value;
  // A confirmation may fail, so it flies without these.
  return !is_confirmation || wants_records || study.questions().sensitivity_metric != nullptr;
}

Interval Solving::threshold(const Solve& solve) const {
  const Solution& found = solution.value();
  const double towards_safety = found.is_safe_above ? 1 : -1;
  // The first whole number that will do lies past the one that fails.
  const double unsafe =
      found.failing.value_or(-towards_safety * HUGE_VAL) + (solve.is_whole() ? towards_safety : 0);
  return {.low = std::min(unsafe, found.value), .high = std::max(unsafe, found.value)};
}

Json Solving::describe(const Study& study) const {
  constexpr std::array kStatuses{"found", "always met", "never met", "undecided"};
  if (!solution) return nullptr;
  const Solve& solve = study.questions().solve.value();
  const auto number = [&](double value) {
    if (!std::isfinite(value)) return Json();
    return solve.is_whole() ? Json(std::llround(value)) : Json(value);
  };
  const bool is_found = solution->status == Solution::Status::kFound;
  const auto [low, high] = threshold(solve);
  Json json{{"key", solve.key->name},
            {"status", kStatuses.at(static_cast<std::size_t>(solution->status))},
            {"value", is_found ? number(solution->value) : Json()},
            {"ci95", is_found ? Json::array({number(low), number(high)}) : Json()},
            {"safe_side", solution->is_safe_above ? "above" : "below"},
            {"within_tolerance", is_found && solution->is_within_tolerance},
            {"flown_at", number(solution->value)},
            {"missions",
             std::ranges::fold_left(trials, std::uint64_t{0}, [](auto sum, const Trial& trial) {
               return sum + trial.missions;
             })}};
  for (const Trial& trial : trials) {
    Json estimates;
    for (const Judgement& each : trial.judgements)
      estimates.push_back(std::isnan(each.value) ? Json() : Json(each.value));
    const Verdict worst = std::ranges::max(trial.judgements, {}, &Judgement::verdict).verdict;
    json["trials"].push_back({{"value", number(trial.value)},
                              {"missions", trial.missions},
                              {"estimates", estimates},
                              {"verdict", kVerdictNames.at(static_cast<std::size_t>(worst))}});
  }
  return json;
}

void Solving::write(ByteWriter& bytes) const {
  bytes.number(trials.size());
  for (const Trial& trial : trials) {
    bytes.real(trial.value);
    bytes.number(trial.missions);
    bytes.flag(trial.is_confirmation);
    bytes.number(trial.judgements.size());
    for (const Judgement& each : trial.judgements) {
      bytes.number(std::to_underlying(each.verdict));
      bytes.flag(each.is_blocked);
      for (const double figure : {each.value, each.margin, each.margin_needed}) bytes.real(figure);
    }
  }
  round.write(bytes);
  if (!solution) return;
  bytes.number(std::to_underlying(solution->status));
  bytes.real(solution->value);
  bytes.real(solution->failing.value_or(NAN));
  bytes.flag(solution->is_safe_above);
  bytes.flag(solution->is_within_tolerance);
}

Solving Solving::read(ByteReader& bytes) {
  Solving solving;
  solving.trials.resize(bytes.size());
  for (Trial& trial : solving.trials) {
    trial = {{.value = bytes.real(), .missions = bytes.number(), .is_confirmation = bytes.flag()},
             std::vector<Judgement>(bytes.size())};
    for (Judgement& each : trial.judgements)
      each = {.verdict = static_cast<Verdict>(bytes.number()),
              .is_blocked = bytes.flag(),
              .value = bytes.real(),
              .margin = bytes.real(),
              .margin_needed = bytes.real()};
  }
  solving.round = Round::read(bytes);
  if (bytes.at_end()) return solving;
  Solution& solution =
      solving.solution.emplace(Solution{.status = static_cast<Solution::Status>(bytes.number()),
                                        .value = bytes.real(),
                                        .failing = bytes.real(),
                                        .is_safe_above = bytes.flag(),
                                        .is_within_tolerance = bytes.flag()});
  if (std::isnan(solution.failing.value())) solution.failing.reset();
  return solving;
}

}  // namespace sortie
