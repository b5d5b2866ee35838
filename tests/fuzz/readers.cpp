#include "tests/fuzz/readers.hpp"

#include <cstdint>
#include <cstdlib>
#include <map>

#include "host/apps/fit/detections.hpp"
#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"
#include "host/io/geo/layer.hpp"
#include "host/io/raster/raster.hpp"
#include "host/results/checkpoint.hpp"

namespace sortie::testing {
namespace {

void feed_study(std::string_view bytes) {
  const Study study(parse_json(bytes));
  const Json resolved = study.resolved();
  if (Study(resolved).resolved() != resolved)
    throw std::logic_error("it does not resolve to itself");
  // Planning would read any files that it names.
  for (const Key& key : study.kind().keys) {
    if (key.domain.names_a_file && study.case_at(0).scenario[key.name].is_string()) return;
  }
  [[maybe_unused]] const Plan plan = study.plan_for(0);
}

void feed_table(std::string_view bytes) {
  fitting::locate(fitting::reports_in(Source::holding(std::string(bytes))), 0);
}

void feed_geojson(std::string_view bytes) {
  const std::optional<Layer> layer =
      layer_with(Shape::kPolygons, Source::holding(std::string(bytes)));
  if (!layer) {
    feed_table(bytes);
    return;
  }
  [[maybe_unused]] const Boundary boundary(
      fitting::read_region(std::string(bytes), Frame(Crs(), Vec::Zero())));
}

void feed_raster(std::string_view bytes) {
  const Raster raster = read_raster(Source::holding(std::string(bytes)));
  if (std::ssize(raster.values) != std::int64_t{raster.width} * raster.height)
    throw std::logic_error("its size is wrong");
}

void feed_units(std::string_view bytes) {
  const Json value = parse_typed_value(bytes);
  unit_typed_in(value);
  for (const char* unit : {"m", "s", "m/s", "deg"}) {
    try {
      in_unit(value, unit, "key");
    } catch (const InputError&) {
      continue;
    }
  }
}

/// What follows the first line, since no mutation would pass the checksum in that.
void feed_checkpoint(std::string_view bytes) {
  const Checkpoint checkpoint = Checkpoint::unpack(bytes.substr(bytes.find('\n') + 1));
  const std::vector<ComparisonGroup> groups = form_groups(checkpoint.identity.open().design());
  try {
    for (std::size_t group = 0; group < groups.size(); ++group)
      GroupSums::unpack(checkpoint.groups[group], groups[group]);
  } catch (const std::out_of_range&) {
    return;
  }
}

}  // namespace

void feed_reader(std::string_view reader, std::string_view bytes) {
  static const std::map<std::string_view, void (*)(std::string_view)> readers{
      {"study", feed_study},   {"table", feed_table}, {"geojson", feed_geojson},
      {"raster", feed_raster}, {"units", feed_units}, {"checkpoint", feed_checkpoint}};
  try {
    readers.at(reader)(bytes);
  } catch (const InputError&) {
    return;
  }
}

}  // namespace sortie::testing

/// For libFuzzer, with the reader's name in the environment.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const reader = std::getenv("SORTIE_READER");
  sortie::testing::feed_reader(reader == nullptr ? "study" : reader,
                               {reinterpret_cast<const char*>(data), size});
  return 0;
}
