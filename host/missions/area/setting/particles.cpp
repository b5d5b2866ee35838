#include "host/missions/area/setting/particles.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include "host/base/error.hpp"
#include "host/config/units.hpp"
#include "host/io/gdal/open_file.hpp"

namespace sortie::area {
namespace {

constexpr std::size_t kMostPositions = 20'000'000;

bool has_place(const Vec& place) { return !std::isnan(place.x() + place.y()); }

struct Variable {
  std::vector<std::size_t> sizes;
  std::vector<std::string> dimensions;
  std::vector<double> values;  // NaN where the file has none.
  std::string unit;
};

Variable read_variable(const gdal::OpenFile& file, const char* name) {
  const std::unique_ptr<GDALGroupHS, void (*)(GDALGroupH)> root(
      GDAL(GDALDatasetGetRootGroup)(file.get()), GDAL(GDALGroupRelease));
  const std::unique_ptr<GDALMDArrayHS, void (*)(GDALMDArrayH)> array(
      GDAL(GDALGroupOpenMDArray)(root.get(), name, nullptr), GDAL(GDALMDArrayRelease));
  if (!array)
    throw InputError(
        "it has no variable {}; give trajectories with lon, lat and time, as OpenDrift writes them",
        name);
  if (const auto count = GDAL(GDALMDArrayGetTotalElementsCount)(array.get());
      count > kMostPositions)
    throw InputError("it has {} positions, and the limit is {}; write fewer particles or times",
                     count, kMostPositions);

  Variable variable{
      .sizes = {},
      .dimensions = {},
      .values = std::vector<double>(GDAL(GDALMDArrayGetTotalElementsCount)(array.get())),
      .unit = GDAL(GDALMDArrayGetUnit)(array.get())};
  std::size_t rank = 0;
  GDALDimensionH* const dimensions = GDAL(GDALMDArrayGetDimensions)(array.get(), &rank);
  for (GDALDimensionH dimension : std::span(dimensions, rank)) {
    variable.sizes.push_back(GDAL(GDALDimensionGetSize)(dimension));
    variable.dimensions.emplace_back(GDAL(GDALDimensionGetName)(dimension));
  }
  GDAL(GDALReleaseDimensions)(dimensions, rank);
  if (variable.values.empty()) throw InputError("its {} is empty; run the drift model again", name);

  const std::unique_ptr<GDALExtendedDataTypeHS, void (*)(GDALExtendedDataTypeH)> type(
      GDAL(GDALExtendedDataTypeCreate)(GDT_Float64), GDAL(GDALExtendedDataTypeRelease));
  const std::vector<GUInt64> origin(rank, 0);
  GDAL(GDALMDArrayRead)(array.get(), origin.data(), variable.sizes.data(), nullptr, nullptr,
                        type.get(), variable.values.data(), nullptr, 0);
  file.check();
  int has_nodata = 0;
  const double nodata = GDAL(GDALMDArrayGetNoDataValueAsDouble)(array.get(), &has_nodata);
  if (has_nodata != 0) std::ranges::replace(variable.values, nodata, NAN);
  return variable;
}

std::vector<double> seconds_of(const Variable& time) {
  const std::optional<Unit> unit = unit_named(time.unit.substr(0, time.unit.find(' ')));
  if (!unit || unit->dimension != Dimension::kTime)
    throw InputError(
        R"(its time is in "{:.60}"; give it a unit such as "seconds since 1970-01-01")", time.unit);
  std::vector<double> seconds;
  for (const double value : time.values) {
    seconds.push_back((value - time.values.front()) * static_cast<double>(unit->size));
    if (seconds.size() > 1 && !(seconds.back() > seconds[seconds.size() - 2]))
      throw InputError("its times do not rise; give a run that goes forwards in time");
  }
  if (seconds.size() < 2)
    throw InputError("it has one time; give a run that lasts as long as the search");
  return seconds;
}

/// A particle goes straight through a gap, and stays at its last position.
void fill_gaps(std::span<Vec> track, std::span<const double> times) {
  std::size_t known = std::ranges::find_if(track, has_place) - track.begin();
  for (std::size_t next = known + 1; next <= track.size(); ++next) {
    if (next < track.size() && !has_place(track[next])) continue;
    for (std::size_t gap = known + 1; gap < next; ++gap) {
      track[gap] = track[known];
      if (next < track.size())
        track[gap] += (times[gap] - times[known]) / (times[next] - times[known]) *
                      (track[next] - track[known]);
    }
    known = next;
  }
}

}  // namespace

Particles Particles::read(const Source& source) {
  const gdal::OpenFile file(source, gdal::Content::kArrays);
  const Variable lon = read_variable(file, "lon");
  const Variable lat = read_variable(file, "lat");
  const Variable time = read_variable(file, "time");
  if (lon.sizes.size() != 2 || lat.dimensions != lon.dimensions || time.sizes.size() != 1 ||
      !std::ranges::contains(lon.dimensions, time.dimensions[0]))
    throw InputError(
        "its lon and lat are not both by trajectory and time; give trajectories, as OpenDrift "
        "writes them");

  Particles particles{.times = seconds_of(time), .places = {}};
  const std::size_t times = particles.times.size();
  const std::size_t count = lon.values.size() / times;
  const bool is_by_time = lon.dimensions[0] == time.dimensions[0];
  for (std::size_t particle = 0; particle < count; ++particle) {
    Polyline track;
    for (std::size_t step = 0; step < times; ++step) {
      const std::size_t index = is_by_time ? step * count + particle : particle * times + step;
      const Vec degrees(lon.values[index], lat.values[index]);
      track.push_back(has_place(degrees) && could_be_degrees(degrees) ? degrees : Vec(NAN, NAN));
    }
    if (std::ranges::any_of(track, has_place)) particles.places.append_range(track);
  }
  if (particles.places.empty())
    throw InputError("no particle has a position; run the drift model again");
  return particles;
}

const Vec& Particles::first_place() const { return *std::ranges::find_if(places, has_place); }

void Particles::move_to(const Plane& plane) {
  auto known = places | std::views::filter(has_place);
  std::ranges::copy(plane.places_of(Polyline(std::from_range, known), Crs::wgs84()), known.begin());
  for (const auto track : places | std::views::chunk(times.size())) fill_gaps(track, times);
}

int Particles::step_at(double seconds) const {
  const auto later = std::ranges::upper_bound(times, seconds) - times.begin();
  return static_cast<int>(std::clamp<std::ptrdiff_t>(later - 1, 0, std::ssize(times) - 2));
}

Polyline Particles::places_at(double seconds) const {
  const int step = step_at(seconds);
  const double share = std::min((seconds - times[step]) / (times[step + 1] - times[step]), 1.0);
  Polyline now;
  Polyline firsts;
  for (const auto track : places | std::views::chunk(times.size())) {
    if (has_place(track[step])) {
      now.emplace_back(track[step] + share * (track[step + 1] - track[step]));
    } else {
      firsts.push_back(*std::ranges::find_if(track, has_place));
    }
  }
  return now.empty() ? firsts : now;
}

}  // namespace sortie::area
