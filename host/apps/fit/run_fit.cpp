#include "host/apps/fit/run_fit.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <list>
#include <map>

#include "host/apps/fit/drawing.hpp"
#include "host/apps/fit/findings.hpp"
#include "host/apps/fit/gis_files.hpp"
#include "host/apps/fit/keys.hpp"
#include "host/apps/fit/self_check.hpp"
#include "host/apps/fit/summary.hpp"
#include "host/backend/cpu.hpp"
#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/base/timer.hpp"
#include "host/base/version.hpp"
#include "host/config/json_text.hpp"
#include "host/report/page.hpp"
#include "host/results/folder.hpp"
#include "host/results/json_layout.hpp"

namespace sortie::fitting {
namespace {

constexpr std::array<std::string_view, 12> kFitFiles{
    "fit.json",     "next.csv",    "next.geojson", "next.gpx",    "next.kml",
    "rows.geojson", "density.tif", "density.asc",  "density.prj", "density.asc.aux.xml",
    "report.html",  "run.json"};
constexpr double kMostDrawnCells = 9e4;

/// GeoJSON text is too long to quote.
std::string option_named(const char* option, const std::string& value) {
  return value.starts_with('{') ? option : fmt::format("{} {:.200}", option, value);
}

void check_is_near(const Region& region, const Window& near_the_points) {
  if (overlap_of(region, region_of(near_the_points)).empty())
    throw InputError("it is nowhere near the points; give it in their coordinates, x first");
}

Region searched_ground(const FitOptions& options, const Detections& detections) {
  if (options.searched.empty()) return {};
  return reading(option_named("--searched", options.searched), [&] {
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

Region cleared_ground(const FitOptions& options, const Detections& detections) {
  if (options.cleared.empty()) return {};
  return reading(option_named("--cleared", options.cleared), [&] {
    Region region = read_region(options.cleared, detections.frame);
    Window finds = Window::at(detections.points.front());
    for (const Vec& point : detections.points) finds.take_in(point);
    check_is_near(region, finds.padded(10 * (finds.high - finds.low).norm()));
    return region;
  });
}

void name_remote_finds(const FitOptions& options, const Reports& reports,
                       const Detections& detections, const layout::Survey& survey) {
  for (std::size_t report = 0; report < reports.origins.size(); ++report) {
    if (survey.is_remote(static_cast<int>(detections.of_reports[report])))
      options.tell(fmt::format(
          "The point of {}{} is far from all others. Check it for a slip.", reports.origins[report],
          reports.ids[report].empty() ? "" : fmt::format(" ({})", reports.ids[report])));
  }
}

/// By default, the searched ground and as much again as a fit can speak for.
Region area_to_map(const FitOptions& options, const layout::Survey& survey, const Frame& frame) {
  const Window& searched = survey.searched.box();
  const double scale = survey.scale;
  if (options.area.empty())
    return region_of(searched.padded(
        std::clamp((searched.high - searched.low).maxCoeff() / 2, 4 * scale, 10 * scale)));
  return reading(option_named("--area", options.area), [&] {
    Region area = read_region(options.area, frame);
    check_is_near(area, searched.padded(500 * scale));
    return area;
  });
}

/// Of all that the results depend on.
std::string fingerprint_of(const layout::Survey& survey, const Reports& reports, const Region& area,
                           const Json& settings) {
  boost::crc_32_type crc;
  const auto add = [&](const auto& items) {
    crc.process_bytes(items.data(), items.size() * sizeof items.front());
  };
  add(reports.positions);
  add(survey.searched.boundary().edges());
  add(survey.cleared.boundary().edges());
  add(Boundary(area).edges());
  add(settings.dump() + std::to_string(kFitModelVersion));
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

/// Earlier files stay until the new ones are all on the disk.
void publish_fit(const ResultsFolder& folder, const NamedFiles& texts, Json run, const Json& page) {
  std::list<PendingFile> files;
  for (const auto& [name, text] : texts) {
    files.emplace_back(folder / name).write(text);
    run["files"][name] = checksum_of(text);
  }
  write_page(files.emplace_back(folder / kReportHtml), "fit", page);
  // It comes first, so that no file is ever there without the list that shows it to be ours.
  files.emplace_front(folder / kRunJson).write(run.dump(2) + "\n");
  std::ranges::for_each(files, &PendingFile::sync);
  folder.remove_own(kFitFiles);
  std::ranges::for_each(files, &PendingFile::publish);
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
  const Detections detections = reading(options.source, [&] {
    return locate(reports, options.position_error, stated_rounding(settings));
  });
  const Frame& frame = detections.frame;
  const std::size_t repeats = reports.positions.size() - detections.points.size();
  options.tell(fmt::format("Fitting {} points, from {}, in {}.", detections.points.size(),
                           reports.note, frame.crs().name()));
  std::ranges::for_each(reports.remarks, options.tell);
  if (repeats > 0)
    options.tell(
        fmt::format("{} too near another to tell apart, and merged with it.",
                    repeats == 1 ? "1 report was" : fmt::format("{} reports were", repeats)));
  const layout::Survey survey(detections.points, knowledge_of(settings, detections.position_error),
                              searched_ground(options, detections),
                              cleared_ground(options, detections));
  name_remote_finds(options, reports, detections, survey);
  const Region area = area_to_map(options, survey, frame);

  Json given{{"crs", frame.crs().name()},
             {"position_error", options.position_error},
             {"set", settings.nested()}};
  const std::string fingerprint = fingerprint_of(survey, reports, area, given);
  const InstructionSet& isa = instruction_set(options.backend.isa);
  const unsigned threads = options.backend.cpu_threads();
  options.backend.check_name();
  if (options.backend.backend == "cuda" || !options.backend.devices.empty())
    options.tell("A fit runs on the CPU, since one fit cannot fill a GPU.");
  const std::filesystem::path source = Source{options.source, {}}.file();
  const ResultsFolder folder(
      options.folder.empty() ? default_folder(source.stem().string() + "-fit") : options.folder,
      {source, options.searched, options.cleared, options.area});
  if (folder.holds(kCheckpointFile))
    throw InputError("{}: it holds a campaign's results; give another --out",
                     folder.path().string());
  for (const std::string_view file : kFitFiles) folder.check_writable(file);
  if (!options.overwrite) refuse_to_lose_results(folder, fingerprint);

  const auto end_stage = [&] {
    if (options.between_stages) options.between_stages();
  };
  const layout::Layout layout = find_layout(survey, isa.isa);
  Json run{{"version", kVersion},
           {"backend", "cpu"},
           {"hardware", processor_name()},
           {"seconds", timer.seconds()}};
  Json json{{"format", kFormat},
            {"model_version", kFitModelVersion},
            {"notice", kNotice},
            {"fingerprint", fingerprint},
            {"input", given},
            {"site", describe_site(frame)},
            {"merged_reports", repeats},
            {"rounding", to_digits(detections.rounding, 3)}};
  json.update(describe_layout(survey, layout, frame));

  end_stage();

  const Timer checking;
  if (layout.has_rows() && options.self_check)
    json["self_check"] = self_check(survey, isa.isa, threads);
  run["self_check_seconds"] = checking.seconds();

  end_stage();

  const Timer mapping;
  json["expected_remaining"] = json["expected_off_pattern"] = nullptr;
  std::vector<layout::Place> places;
  std::optional<layout::Raster> drawn;
  NamedFiles texts;
  if (layout.has_rows()) {
    const layout::MineMap map(survey, layout, area);
    places = map.places();
    texts = density_files(map, frame, settings.number_or("map.cell", survey.scale / 20));
    texts.merge(row_files(layout.best(), detections));
    drawn = raster_of(map, projection_of(frame), survey.scale / 16, kMostDrawnCells);
    json["expected_remaining"] = to_digits(drawn->total, 3);
    json["expected_off_pattern"] = to_digits(drawn->total_off_slots, 3);
  }
  const Standing standing{.searched = survey.searched,
                          .confirmed_beyond = json["self_check"].contains("passed") &&
                                              json["self_check"]["passed"] == true};
  json["points"] = describe_points(reports, detections, layout);
  json["predictions"] = Json::array();
  for (const layout::Place& place : places)
    json["predictions"].push_back(describe_place(place, frame, standing.of(place)));
  json["findings"] = findings_of(json, survey.searched_is_given);
  texts["fit.json"] = laid_out(json, 2) + "\n";
  texts.merge(next_files(places, detections, standing));
  run["map_seconds"] = mapping.seconds();
  end_stage();
  publish_fit(folder, texts, run,
              {{"fit", json},
               {"source", source.filename().string()},
               {"drawing", describe_drawing(survey, layout, places, drawn, detections)}});
  return {.folder = folder.path(), .found = json};
}

}  // namespace sortie::fitting
