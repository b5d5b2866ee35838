#include "host/campaign/replay.hpp"

#include <cmath>
#include <list>
#include <map>
#include <vector>

#include "host/backend/cpu.hpp"
#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/io/geo/layer_files.hpp"
#include "host/io/raster/raster.hpp"
#include "host/report/page.hpp"
#include "host/report/report_data.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"
#include "host/results/own_files.hpp"

namespace sortie {
namespace {

Json metrics_of(const Study& study, const Plan& plan, std::uint64_t mission) {
  const std::vector<double> row =
      cpu_worker(instruction_set(""))->rows_of(plan, study.seed(), {.first = mission, .count = 1});
  Json metrics;
  for (const MetricInfo& metric : study.kind().metrics) {
    metrics[metric.name] = std::isnan(row[metric.column]) ? Json() : Json(row[metric.column]);
  }
  return metrics;
}

/// Files for a GIS and, where the world has a place on Earth, for a globe and a GPS.
std::map<std::string, std::string> track_files(Layer tracks, const std::string& stem,
                                               const std::string& description) {
  const Crs crs = tracks.crs.value_or(Crs());
  tracks.headings = {"name", "desc"};
  for (int vehicle = 0; Feature& feature : tracks.features) {
    feature.values = {fmt::format("Vehicle {}", ++vehicle), description};
    Polyline& line = feature.geometry.lines.front();
    line.erase(std::ranges::unique(line).begin(), line.end());
    if (line.size() == 1) line.push_back(line.front());
    for (Vec& point : line) point = crs.on_earth() ? crs.to_wgs84(point) : point;
  }
  if (!crs.on_earth()) return {{stem + ".geojson", as_geojson(tracks, description)}};
  tracks.crs = Crs::wgs84();
  return {{stem + ".geojson", as_geojson(tracks, description)},
          {stem + ".gpx", as_gpx(tracks)},
          {stem + ".kml", as_kml(tracks)}};
}

std::size_t case_called(const Study& study, const std::string& text) {
  const std::size_t cases = study.design().cases();
  const Json number = parse_typed_value(text);
  if (number.is_number_unsigned() && number < cases) return number;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < cases; ++index) {
    if (names.emplace_back(study.case_at(index).name) == text) return index;
  }
  const std::string advice =
      fmt::format("give an index from 0 to {}, or a name such as \"{}\"", cases - 1, names.back());
  throw InputError("--case is {}; {}", text,
                   number.is_number() ? advice : suggestion_for(text, names, advice));
}

/// The round that a case's results are of.
Round round_flown(const Study& study, const Checkpoint& checkpoint, std::size_t case_index) {
  if (!study.questions().solve) return study.only_round();
  const auto solving = GroupSums::unpack(checkpoint.groups.at(case_index), {case_index}).solving;
  if (!solving || !solving->solution)
    throw InputError("case {} has no solution yet; finish the run, or merge its shards",
                     case_index);
  return solving->round;
}

}  // namespace

Replay replay_mission(const std::filesystem::path& folder, const std::string& which_case,
                      std::uint64_t mission, const Planners& planners) {
  const Checkpoint checkpoint = read_results(folder);
  const Identity& identity = checkpoint.identity;
  Study study = identity.open();
  study.attach(planners);
  if (identity.model_version != study.kind().model_version) {
    throw InputError(
        "{}: its model_version is {}, and this Sortie would fly other missions; use the version "
        "that wrote it",
        folder.string(), identity.model_version);
  }
  const std::size_t case_index = case_called(study, which_case);
  const Round round = round_flown(study, checkpoint, case_index);
  if (mission >= round.missions())
    throw InputError("--mission is {}; give a number from 0 to {}", mission, round.missions() - 1);

  const Json changes = study.changes_for(round, mission);
  const Case each = study.case_at(case_index, changes);
  Replay replay{.metrics = metrics_of(study, study.plan_for(case_index, changes), mission),
                .page = folder / fmt::format("replay-{}-{}.html", case_index, mission)};
  check_replaceable(replay.page);
  Json record{{"format", kFormat},        {"model_version", identity.model_version},
              {"files", Json::object()},  {"kind", study.kind().name},
              {"study", study.name()},    {"seed", study.seed()},
              {"case", case_index},       {"name", each.name},
              {"mission", mission},       {"scenario", each.scenario.nested()},
              {"metrics", replay.metrics}};
  record["trace"] =
      study.kind().trace == nullptr
          ? Json::object()
          : study.kind().trace(
                {.scenario = each.scenario, .seed = study.seed(), .mission = mission});
  std::list<PendingFile> files;
  const auto add_file = [&](const std::string& name, const std::string& text) {
    files.emplace_back(folder / name).write(text);
    record["files"][name] = checksum_of(text);
    return folder / name;
  };
  if (study.kind().unfound_map != nullptr) {
    const std::string name = replay.page.stem().string() + ".tif";
    replay.unfound_map =
        add_file(name, raster_files(study.kind().unfound_map(each.scenario), name, {}).at(name));
  }
  if (study.kind().tracks != nullptr) {
    for (const auto& [name, text] :
         track_files(study.kind().tracks(each.scenario, record["trace"]), replay.page.stem(),
                     fmt::format("Case {}, mission {}", case_index, mission))) {
      replay.tracks.push_back(add_file(name, text));
    }
  }
  files.emplace_front(std::filesystem::path(replay.page).replace_extension(".json"))
      .write(laid_out(record, 3) + "\n");
  std::ranges::for_each(files, &PendingFile::publish);

  record["seed"] = std::to_string(study.seed());  // A page's numbers hold only 53 bits.
  record["about"] = describe_metrics(study.kind().metrics);
  write_page(replay.page, "replay", record);
  return replay;
}

}  // namespace sortie
