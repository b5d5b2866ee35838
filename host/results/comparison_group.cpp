#include "host/results/comparison_group.hpp"

#include <algorithm>
#include <bit>

#include "host/results/case_evidence.hpp"

namespace sortie {

std::size_t stage_of(const Study& study, std::uint64_t mission) {
  return std::bit_width(mission / stage_end(study, 0));
}

std::uint64_t stage_end(const Study& study, std::size_t stage) {
  if (study.is_sampled())
    return (study.stop() ? study.round_of(0, Round::Aim::kResults).units : kMostPoints) << stage;
  if (study.stop()) return study.stop()->min_missions << stage;
  // Each stage takes memory. Checkpoints of format 1 depend on these numbers.
  constexpr std::size_t kFewCases = 100;
  constexpr std::uint64_t kFirstOfFew = 128;
  constexpr std::uint64_t kFirstOfMany = 8192;
  return (study.design().cases() <= kFewCases ? kFirstOfFew : kFirstOfMany) << stage;
}

void CaseSums::add(std::size_t stage, Sums sums) {
  stages.resize(std::max(stages.size(), stage + 1));
  if (stages[stage].tally.missions == 0) {
    stages[stage] = std::move(sums);
  } else {
    stages[stage].merge(sums);
  }
}

void CaseSums::test_stop(const Study& study, std::size_t index, std::size_t stage,
                         Estimator& estimator) {
  if (stopped || !study.stop()) return;
  const StopRule& rule = study.stop().value();
  const Sums so_far = total(stage + 1);
  const CaseEvidence evidence(study, study.case_at(index).scenario, so_far, estimator);
  stopped = rule.passes(evidence.on(*rule.metric));
  if (stopped) stages.resize(stage + 1);
}

Sums CaseSums::total(std::size_t count) const {
  Sums sums;
  for (std::size_t stage = 0; stage < std::min(count, stages.size()); ++stage)
    sums.merge(stages[stage]);
  return sums;
}

void CaseSums::write(ByteWriter& bytes) const {
  bytes.flag(stopped);
  bytes.number(stages.size());
  for (const Sums& stage : stages) stage.write(bytes);
}

CaseSums CaseSums::read(ByteReader& bytes) {
  CaseSums sums{.stages = {}, .stopped = bytes.flag()};
  sums.stages.resize(bytes.size());
  for (Sums& stage : sums.stages) stage = Sums::read(bytes);
  return sums;
}

bool GroupSums::has_ended_round(const Study& study) const {
  return frontier >= round(study).units || std::ranges::all_of(cases, &CaseSums::stopped);
}

bool GroupSums::finished(const Study& study) const {
  return (!study.questions().solve || (solving && solving->solution)) && has_ended_round(study);
}

std::string GroupSums::pack() const {
  ByteWriter bytes;
  bytes.number(frontier);
  for (const CaseSums& each : cases) each.write(bytes);
  if (solving) solving->write(bytes);
  return bytes.take();
}

GroupSums GroupSums::unpack(std::string_view bytes, const ComparisonGroup& group) {
  GroupSums sums{.cases = std::vector<CaseSums>(group.size())};
  if (bytes.empty()) return sums;
  ByteReader reader(bytes);
  sums.frontier = reader.number();
  for (CaseSums& each : sums.cases) each = CaseSums::read(reader);
  if (!reader.at_end()) sums.solving = Solving::read(reader);
  return sums;
}

}  // namespace sortie
