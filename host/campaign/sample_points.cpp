#include "host/campaign/sample_points.hpp"

#include <ranges>

#include "host/results/case_evidence.hpp"
#include "host/results/record_rows.hpp"

namespace sortie {
namespace {

class PointFlight {
 public:
  PointFlight(const Study& study, const Task& task, Worker& worker, const ShouldStop& should_stop)
      : study_(study), task_(task), worker_(worker), should_stop_(should_stop) {}

  Outcome fly() && {
    for (const Missions& points : task_.parts) {
      PartOutcome& part = outcome_.parts.emplace_back();
      part.sums.resize(task_.cases.size());
      if (task_.records) part.records.resize(task_.cases.size());
      for (const MissionRange& range : points) {
        for (std::uint64_t point = range.first; point < range.end(); ++point)
          fly_point(point, part);
      }
    }
    return std::move(outcome_);
  }

 private:
  void fly_point(std::uint64_t point, PartOutcome& part) {
    std::vector<Json> matrices = study_.inputs_at(task_.round, point);
    for (Json& changes : matrices) changes.update(study_.changes_in(task_.round));
    const std::uint64_t each = task_.round.missions_each;
    const std::uint64_t first = point * each;
    const std::uint64_t half = matrices.size() > 1 ? each / 2 : each;
    Job job{.seed = task_.round.seed,
            .cases = {},
            .parts = {{{.first = first, .count = half}}},
            .is_paired = task_.baseline.has_value(),
            .kept_rows = task_.records ? each : 0,
            .should_stop = should_stop_};
    if (half < each) job.parts.push_back({{.first = first + half, .count = each - half}});

    const std::vector<std::size_t> flown = task_.flown_cases();
    std::vector<Plan> plans;
    std::vector<MetricRanges> ranges;
    for (const std::size_t index : flown) {
      plans.push_back(study_.plan_for(index, matrices.front()));
      ranges.push_back(study_.kind().ranges_in(study_.case_at(index, matrices.front()).scenario));
    }
    JobResult result = fly_plans(job, plans, flown);
    for (std::size_t place = 0; place < task_.cases.size(); ++place) {
      const std::size_t in_job = flown.size() - task_.cases.size() + place;
      JobResult::Case& own = result.cases[in_job];
      std::vector<PointMean> halves;
      if (matrices.size() > 1) {
        add_halves(own, halves);
        fly_matrices(job, task_.cases[place], std::span(matrices).subspan(1), halves);
        own.parts.front().tally.curves.clear();
        own.parts.back().tally.curves.clear();
        own.parts.front().merge(own.parts.back());
      }
      Sums& sums = own.parts.front();
      mark_as_point(study_.kind(), ranges[in_job], point, sums);
      if (!halves.empty()) sums.sampled.value().halves[point] = std::move(halves);
      part.sums[place].merge(sums);
      if (task_.records)
        part.records[place] += record_rows(study_.kind(), task_.cases[place], first, own.rows);
    }
  }

  /// On the same missions as the point's own, so that noise hides less of each input's effect.
  void fly_matrices(const Job& of_point, std::size_t index, std::span<const Json> matrices,
                    std::vector<PointMean>& halves) {
    Job job = of_point;
    job.is_paired = false;
    job.kept_rows = 0;
    for (const auto some : matrices | std::views::chunk(kLargestGroup)) {
      std::vector<Plan> plans;
      for (const Json& changes : some) plans.push_back(study_.plan_for(index, changes));
      for (const JobResult::Case& each :
           fly_plans(job, plans, std::vector(plans.size(), index)).cases)
        add_halves(each, halves);
    }
  }

  void add_halves(const JobResult::Case& flown, std::vector<PointMean>& halves) const {
    const std::size_t column = study_.questions().sensitivity_metric->column;
    for (const Sums& half : flown.parts)
      halves.push_back(PointMean::of(half.tally.metrics[column]));
  }

  JobResult fly_plans(Job job, const std::vector<Plan>& plans,
                      const std::vector<std::size_t>& indices) {
    for (const auto [plan, index] : std::views::zip(plans, indices))
      job.cases.push_back({.plan = &plan, .index = index});
    JobResult result = worker_.fly(job);
    result.stopwatch.report(&outcome_.stopwatch);
    return result;
  }

  const Study& study_;
  const Task& task_;
  Worker& worker_;
  const ShouldStop& should_stop_;
  Outcome outcome_;
};

}  // namespace

Outcome fly_sample_points(const Study& study, const Task& task, Worker& worker,
                          const ShouldStop& should_stop) {
  return PointFlight(study, task, worker, should_stop).fly();
}

}  // namespace sortie
