#include "host/apps/fit/run_fit.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <list>
#include <map>
#include <ranges>

#include "host/apps/fit/gis_files.hpp"
#include "host/apps/fit/hold_out.hpp"
#include "host/apps/fit/keys.hpp"
#include "host/apps/fit/summary.hpp"
#include "host/backend/cpu.hpp"
#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/base/timer.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"
#include "host/missions/minefield/describe.hpp"
#include "host/report/page.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"

namespace sortie::fitting {
namespace {

constexpr std::array<std::string_view, 8> kFitFiles{
    "fit.json",    "next.csv", "next.geojson", "density.asc", "density.prj", "density.asc.aux.xml",
    "report.html", "run.json"};
constexpr double kMostGridCells = 1e6;
constexpr double kMostDrawnCells = 9e4;

Region searched_ground(const FitOptions& options, const Detections& detections) {
  if (options.searched.empty()) return {};
  return reading(fmt::format("--searched {:.200}", options.searched), [&] {
    Region region = read_region(options.searched, detections.frame);
    const Boundary boundary(region);
    const std::size_t outside = std::ranges::count_if(
        detections.points, [&](const Vec& point) { return !encloses(boundary.outline(), point); });
    if (2 * outside > detections.points.size())
      throw InputError(
          "{} of the {} points lie outside it; give it in the points' coordinates, x first",
          outside, detections.points.size());
    if (outside > 0)
      options.tell(fmt::format(
          "{} of the points lie outside the searched ground. They are fitted all the same.",
          outside));
    return region;
  });
}

/// By default, the searched ground and as much again as a fit can speak for.
Region area_to_map(const FitOptions& options, const Question& question, const Frame& frame) {
  const Window& searched = question.problem().survey.window;
  const double scale = question.problem().scale;
  if (options.area.empty())
    return region_of(searched.padded(
        std::clamp((searched.high - searched.low).maxCoeff() / 2, 4 * scale, 10 * scale)));
  return reading(fmt::format("--area {:.200}", options.area), [&] {
    Region area = read_region(options.area, frame);
    if (overlap_of(area, region_of(searched.padded(500 * scale))).empty())
      throw InputError("it is nowhere near the points; give it in their coordinates, x first");
    return area;
  });
}

/// Of all that the results depend on.
std::string fingerprint_of(const Question& question, const Reports& reports, const Region& area,
                           const Json& settings) {
  boost::crc_32_type crc;
  const auto add = [&](const auto& items) {
    crc.process_bytes(items.data(), items.size() * sizeof items.front());
  };
  add(reports.positions);
  add(Boundary(question.searched()).edges());
  add(Boundary(area).edges());
  add(settings.dump());
  return fmt::format("{:08x}", crc.checksum());
}

void refuse_to_lose_results(const ResultsFolder& folder, const std::string& fingerprint) {
  const Json earlier =
      Json::parse(std::ifstream(folder / "fit.json"), nullptr, /*allow_exceptions=*/false);
  if (earlier.is_object() && earlier.value("fingerprint", Json()) == fingerprint) return;
  for (const std::string_view file : kFitFiles) {
    if (folder.holds(file))
      throw InputError(
          "{}: it holds the {} of other input; give another --out, or --overwrite to replace it",
          folder.path().string(), file);
  }
}

Json describe_rings(const Region& region) {
  Json rings = Json::array();
  const auto add = [&](const Ring& ring) {
    Json& corners = rings.emplace_back();
    for (std::size_t corner = 0; corner <= ring.size(); ++corner)
      corners.push_back(minefield::describe(ring[corner % ring.size()]));
  };
  for (const Polygon& polygon : region) {
    add(polygon.outline);
    std::ranges::for_each(polygon.holes, add);
  }
  return rings;
}

/// What the report draws, on the plane.
Json describe_drawing(const Question& question, const Solution& solution,
                      const std::optional<MineMap>& map, const std::vector<PredictedMine>& places) {
  Json drawing{{"searched", describe_rings(question.searched())},
               {"points", Json::array()},
               {"ellipses", Json::array()},
               {"density", nullptr},
               {"starts", describe_starts(question, solution)}};
  for (std::size_t index = 0; index < question.points().size(); ++index)
    drawing["points"].push_back(
        {{"place", minefield::describe(question.points()[index])},
         {"slot", map ? describe(solution.labels.front()[index]) : Json()}});
  if (!map) return drawing;
  for (const PredictedMine& place : places)
    drawing["ellipses"].push_back(describe(minefield::Label{}, place.mine));
  const Raster raster = map->raster({}, question.problem().scale / 16, kMostDrawnCells);
  Json rows;
  for (std::size_t index = 0; index < raster.counts.size(); ++index)
    rows[index / raster.width].push_back(
        std::isnan(raster.counts[index])
            ? Json()
            : Json(to_digits(raster.counts[index] / (raster.cell * raster.cell), 2)));
  drawing["density"] = {
      {"first_centre", minefield::describe(raster.corner + Vec::Constant(raster.cell / 2))},
      {"cell", raster.cell},
      {"rows", rows}};
  return drawing;
}

/// Earlier files stay until the new ones are all on the disk.
void publish_fit(const ResultsFolder& folder, const std::map<std::string, std::string>& texts,
                 const Json& page) {
  std::list<PendingFile> files;
  for (const auto& [name, text] : texts) files.emplace_back(folder / name).write(text);
  write_page(files.emplace_back(folder / kReportHtml), "fit", page);
  std::ranges::for_each(files, &PendingFile::sync);
  std::vector<std::string_view> outdated;
  std::ranges::copy_if(kFitFiles, std::back_inserter(outdated), [&](std::string_view name) {
    return name != kReportHtml && !texts.contains(std::string(name));
  });
  folder.remove_own(outdated);
  // In reverse, so that a map is never there without the notice that shows it to be ours.
  for (PendingFile& file : std::views::reverse(files)) file.publish();
}

}  // namespace

FitResult run_fit(const Reports& reports, const FitOptions& options) {
  if (std::isnan(options.position_error) || options.position_error < 0 ||
      options.position_error > 1e4)
    throw InputError("--position-error is {}; give metres, from 0 to 10000",
                     options.position_error);
  Settings settings(fit_keys());
  for (const std::string& assignment : options.assignments)
    reading("--set", [&] { settings.assign(assignment); });
  const Timer timer;
  const Detections detections =
      reading(options.source, [&] { return locate(reports, options.position_error); });
  const Frame& frame = detections.frame;
  const std::size_t repeats = reports.positions.size() - detections.points.size();
  options.tell(fmt::format("Fitting {} points, from {}, in {}.", detections.points.size(),
                           reports.note, reports.crs.name()));
  if (repeats > 0)
    options.tell(fmt::format("{} repeated {} merged.", repeats,
                             repeats == 1 ? "report was" : "reports were"));
  const Question question(detections.points, knowledge_of(settings, options.position_error),
                          searched_ground(options, detections));
  const Region area = area_to_map(options, question, frame);

  Json given{{"crs", reports.crs.name()},
             {"position_error", options.position_error},
             {"set", settings.nested()}};
  const std::string fingerprint = fingerprint_of(question, reports, area, given);
  const InstructionSet& isa = instruction_set(options.backend.isa);
  const unsigned threads = options.backend.cpu_threads();
  options.backend.check_name();
  if (options.backend.backend == "cuda" || !options.backend.devices.empty())
    options.tell("A fit runs on the CPU, since one fit cannot fill a GPU.");
  const std::filesystem::path source(options.source);
  const ResultsFolder folder(
      options.folder.empty() ? default_folder(source.stem().string() + "-fit") : options.folder,
      {source, options.searched, options.area});
  if (folder.holds(kCheckpointFile))
    throw InputError("{}: it holds a campaign's results; give another --out",
                     folder.path().string());
  for (const std::string_view file : kFitFiles) folder.check_writable(file);
  if (!options.overwrite) refuse_to_lose_results(folder, fingerprint);

  const auto end_stage = [&] {
    if (options.between_stages) options.between_stages();
  };
  const Solution solution = solve(question, isa.isa);
  Json run{{"version", kVersion},
           {"backend", "cpu"},
           {"hardware", processor_name()},
           {"seconds", timer.seconds()}};
  Json json{{"format", kFormat}, {"model_version", kFitModelVersion},
            {"notice", kNotice}, {"fingerprint", fingerprint},
            {"input", given},    {"merged_reports", repeats}};
  json.update(describe_finding(question, solution, frame));

  end_stage();

  const Timer checking;
  if (solution.has_map() && options.self_check)
    json["self_check"] = hold_out(question, solution, isa.isa, threads);
  run["self_check_seconds"] = checking.seconds();

  end_stage();

  const Timer mapping;
  std::optional<MineMap> map;
  std::vector<PredictedMine> places;
  std::map<std::string, std::string> texts;
  json["expected_remaining"] = json["expected_off_pattern"] = nullptr;
  if (solution.has_map()) {
    places = map.emplace(question, solution, area).places();
    json["expected_off_pattern"] = to_digits(map->expected_off_pattern());
    json["expected_remaining"] =
        to_digits(map->expected_on_pattern() + map->expected_off_pattern());
    const Projection projection{
        .from_plane = [&](const Vec& place) { return frame.to_user(place); },
        .to_plane = [&](const Vec& position) { return frame.to_plane(position); }};
    const double cell = settings["map.cell"].is_null() ? question.problem().scale / 20
                                                       : settings.number("map.cell");
    texts = {{"density.asc", density_asc(map->raster(projection, cell, kMostGridCells))},
             {"density.prj", reports.crs.wkt()},
             {"density.asc.aux.xml", density_notice()}};
  }
  json["points"] = describe_points(reports, detections, solution);
  json["predictions"] = Json::array();
  for (const PredictedMine& place : places)
    json["predictions"].push_back(describe_place(place, frame));
  const Standing standing{.searched = question.problem().surely_searched,
                          .confirmed_beyond = json["self_check"].contains("passed") &&
                                              json["self_check"]["passed"] == true};
  texts["fit.json"] = laid_out(json, 2) + "\n";
  texts["next.csv"] = next_csv(places, frame, standing);
  texts["next.geojson"] = next_geojson(places, frame, standing);
  run["map_seconds"] = mapping.seconds();
  texts["run.json"] = run.dump(2) + "\n";
  end_stage();
  publish_fit(folder, texts,
              {{"fit", json},
               {"source", source.filename().string()},
               {"drawing", describe_drawing(question, solution, map, places)}});
  return {.folder = folder.path(), .found = json};
}

}  // namespace sortie::fitting
