#include "host/apps/api/processors.hpp"
#include "host/apps/fit/run_fit.hpp"
#include "host/base/error.hpp"
#include "sortie/sortie.hpp"

namespace sortie {
namespace {

FitResults fit_reports(const fitting::Reports& reports, const std::string& source,
                       const FitRequest& request) {
  const auto [folder, found] =
      fitting::run_fit(reports, {.source = source,
                                 .folder = request.out,
                                 .searched = request.searched,
                                 .cleared = request.cleared,
                                 .area = request.area,
                                 .position_error = request.position_error,
                                 .assignments = request.set,
                                 .backend = options_for(request.processors),
                                 .self_check = request.self_check,
                                 .overwrite = request.overwrite,
                                 .between_stages = request.between_stages});
  FitResults results{.folder = folder, .verdict = found.at("verdict"), .look_next = {}};
  for (const Json& place : found.at("predictions"))
    results.look_next.push_back(
        {.position = place.at("mean"), .probability = place.at("probability")});
  return results;
}

}  // namespace

FitResults fit(const std::filesystem::path& points, const FitRequest& request) {
  return fit_reports(fitting::read_reports(points, request.columns, request.crs, request.where),
                     points.string(), request);
}

FitResults fit(std::span<const Position> points, const FitRequest& request) {
  if (!request.where.empty()) throw InputError("where: the points have no columns; give a table");
  return fit_reports(fitting::reports_at(points, request.crs), "points", request);
}

}  // namespace sortie
