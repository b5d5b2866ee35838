#include "host/campaign/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "host/backend/allowance.hpp"
#include "host/base/error.hpp"
#include "host/campaign/publish.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

/// Adds up shards one at a time, so that its memory does not grow with their number.
class Merger {
 public:
  explicit Merger(const Identity& first, fs::path folder)
      : identity_(first),
        first_folder_(std::move(folder)),
        study_(first.open()),
        groups_(form_groups(study_.design())),
        sums_(groups_.size()) {
    identity_.study = study_.resolved();
  }

  [[nodiscard]] const Study& study() const { return study_; }

  void add(const Checkpoint& shard, const fs::path& folder) {
    reading(folder.string(), [&] { admit(shard.identity, folder); });
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const bool is_solved = study_.questions().solve.has_value();
      if (is_solved && !shard.identity.shard.solves(group)) continue;
      GroupSums total = GroupSums::unpack(sums_[group], groups_[group]);
      const GroupSums part = GroupSums::unpack(shard.groups[group], groups_[group]);
      if (!part.finished(study_)) {
        throw InputError(
            "{}: shard {} is not finished, which leaves a gap in case {} from mission {}; run it "
            "again",
            folder.string(), shard.identity.shard.text(), groups_[group].front(), part.frontier);
      }
      for (std::size_t place = 0; place < part.cases.size(); ++place) {
        const std::vector<Sums>& stages = part.cases[place].stages;
        for (std::size_t stage = 0; stage < stages.size(); ++stage)
          total.cases[place].add(stage, stages[stage]);
      }
      total.solving = part.solving;
      sums_[group] = total.pack();
    }
  }

  /// Each case stops at the first count that passes.
  Checkpoint finish() {
    check_for_gaps();
    Estimator estimator;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      GroupSums total = GroupSums::unpack(sums_[group], groups_[group]);
      total.frontier = total.round(study_).units;
      for (std::size_t place = 0; place < total.cases.size(); ++place) {
        for (std::size_t stage = 0; stage_end(study_, stage) <= total.frontier; ++stage)
          total.cases[place].test_stop(study_, groups_[group][place], stage, estimator);
      }
      sums_[group] = total.pack();
    }
    identity_.shard = {};
    return {.identity = identity_, .groups = std::move(sums_)};
  }

 private:
  void admit(const Identity& other, const fs::path& folder) {
    const auto stranger = [&](const std::string& what) {
      return InputError("it is no shard of the campaign in {}: {}; give the shards of one study",
                        first_folder_.string(), what);
    };
    if (const auto difference = difference_between(other, identity_)) throw stranger(*difference);
    if (other.shard.count != identity_.shard.count)
      throw stranger(
          fmt::format("it is one of {}, not {}", other.shard.count, identity_.shard.count));
    if (const Json& missions = other.study.at("missions"); missions != study_.missions()) {
      throw InputError(
          "its missions is {}, and that of {} is {}; extend the smaller with --missions",
          missions.dump(), first_folder_.string(), study_.missions());
    }
    if (other.records != identity_.records)
      throw stranger("only one of them was flown with --records");
    if (const auto [earlier, is_new] = seen_.try_emplace(other.shard.index, folder); !is_new) {
      throw InputError("it overlaps {}, since both are shard {}; give each shard once",
                       earlier->second.string(), other.shard.text());
    }
  }

  void check_for_gaps() const {
    constexpr std::size_t kMostNamed = 20;
    std::vector<std::string> missing;
    for (Shard shard{.count = identity_.shard.count}; shard.index < shard.count; ++shard.index) {
      if (!seen_.contains(shard.index)) missing.push_back(shard.text());
    }
    if (missing.empty()) return;
    if (missing.size() > kMostNamed) {
      missing[kMostNamed - 1] = fmt::format("and {} more", missing.size() - kMostNamed + 1);
      missing.resize(kMostNamed);
    }
    throw InputError("there is a gap: no folder holds shard {}; give the folders of all {} shards",
                     fmt::join(missing, ", "), identity_.shard.count);
  }

  Identity identity_;
  fs::path first_folder_;
  Study study_;
  std::vector<ComparisonGroup> groups_;
  PackedGroups sums_;
  std::map<std::uint64_t, fs::path> seen_;
};

}  // namespace

Json merge_shards(const std::vector<fs::path>& folders, const fs::path& out, bool overwrite) {
  std::optional<Merger> merger;
  Publication publication{.keeps_run = true, .threads = own_share().cores};
  for (const fs::path& folder : folders) {
    const Checkpoint shard = read_results(folder);
    std::error_code absent;
    if (fs::equivalent(folder, out, absent))
      throw InputError("--out is {}, which is one of the shards; give another", out.string());
    if (!merger) merger.emplace(shard.identity, folder);
    merger->add(shard, folder);
    if (!shard.identity.records) continue;
    reading((folder / kMissionsCsv).string(), [&] {
      check_records(record_counts(merger->study(), shard.groups),
                    {.files = {folder / kMissionsCsv}});
    });
    publication.records.files.push_back(folder / kMissionsCsv);
  }
  const Checkpoint merged = merger.value().finish();

  const ResultsFolder folder(out, publication.records.files);
  folder.check_campaign_files(merger->study(), merged.identity.records);
  // What the folder holds may be replaced only by more of the same.
  if (!overwrite &&
      folder.starting_point(merged.identity).identity.records != merged.identity.records) {
    throw InputError(
        "{}: it holds records, and the shards have none; give another --out, or --overwrite",
        out.string());
  }
  publication.run = overwrite ? Json() : read_run(out);
  publication.before_replacing = [&] {
    const CheckpointWriter written(folder / kCheckpointFile, merged);
    if (overwrite) folder.remove_own(std::array{kRunJson, kMissionsCsv, kSamplesCsv});
  };
  return publish_results(folder, merger->study(), merged, publication);
}

}  // namespace sortie
