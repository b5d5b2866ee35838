#include "host/io/geo/crs.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <map>
#include <mutex>

#include "host/base/error.hpp"
#include "host/io/gdal/library.hpp"

namespace sortie {
namespace {

gdal::Handle reference_of(const std::string& definition) {
  gdal::Handle reference(GDAL(OSRNewSpatialReference)(nullptr), GDAL(OSRRelease));
  // GDAL would take a path for the name of a file to read.
  const bool is_path = definition.find_first_of("[+:") == std::string::npos
                           ? definition.find_first_of("./") != std::string::npos
                           : definition.starts_with('/');
  if (is_path || GDAL(OSRSetFromUserInput)(reference.get(), definition.c_str()) != OGRERR_NONE)
    throw InputError(
        "{:.60} is not a known system; give an EPSG code such as EPSG:27700, or the text of a .prj",
        definition);
  GDAL(OSRDemoteTo2D)(reference.get(), nullptr);
  GDAL(OSRSetAxisMappingStrategy)(reference.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return reference;
}

std::string wkt_of(OGRSpatialReferenceH reference) {
  char* text = nullptr;
  GDAL(OSRExportToWktEx)(reference, &text, gdal::Words({"FORMAT=WKT2_2019"}).get());
  const gdal::Handle owner(text, GDAL(VSIFree));
  return text == nullptr ? "" : text;
}

/// A .prj has no code, so it is looked up by its parameters.
std::string code_of(OGRSpatialReferenceH reference) {
  const auto own_code = [](OGRSpatialReferenceH each) -> std::string {
    const char* authority = GDAL(OSRGetAuthorityName)(each, nullptr);
    return authority == nullptr
               ? ""
               : fmt::format("{}:{}", authority, GDAL(OSRGetAuthorityCode)(each, nullptr));
  };
  std::string code = own_code(reference);
  if (!code.empty()) return code;
  constexpr int kSure = 90;  // PROJ's confidence where only the names differ.
  int count = 0;
  int* confidences = nullptr;
  OGRSpatialReferenceH* matches = GDAL(OSRFindMatches)(reference, nullptr, &count, &confidences);
  if (count > 0 && confidences[0] >= kSure) code = own_code(matches[0]);
  GDAL(OSRFreeSRSArray)(matches);
  GDAL(VSIFree)(confidences);
  return code;
}

}  // namespace

struct Crs::System {
  gdal::Handle reference;
  gdal::Handle to_wgs84{}, from_wgs84{};  // Null for WGS84 itself.
  bool in_degrees = false;
  std::string name{};

  /// GDAL's objects serve one thread at a time.
  static inline std::recursive_mutex mutex;

  explicit System(gdal::Handle own) : reference(std::move(own)) {
    in_degrees = GDAL(OSRIsGeographic)(reference.get()) != 0;
    const gdal::Handle wgs84 = reference_of("EPSG:4326");
    if (is_same_as(wgs84)) {
      name = "EPSG:4326";
      return;
    }
    const auto transformation = [](const gdal::Handle& from, const gdal::Handle& to) {
      return gdal::Handle(GDAL(OCTNewCoordinateTransformation)(from.get(), to.get()),
                          GDAL(OCTDestroyCoordinateTransformation));
    };
    to_wgs84 = transformation(reference, wgs84);
    from_wgs84 = transformation(wgs84, reference);
    if (!to_wgs84 || !from_wgs84 || GDAL(OSRIsGeocentric)(reference.get()) != 0)
      throw InputError("{:.60} is no system for a map of the Earth; give one that is",
                       GDAL(OSRGetName)(reference.get()));
  }

  [[nodiscard]] bool is_same_as(const gdal::Handle& other) const {
    gdal::Words loosely({"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                         "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"});
    return GDAL(OSRIsSameEx)(reference.get(), other.get(), loosely.get()) != 0;
  }

  static std::optional<Vec> apply(const gdal::Handle& transformation, Vec position) {
    if (!transformation) return position;
    const std::scoped_lock lock(mutex);
    const gdal::Session quiet;
    if (GDAL(OCTTransform)(transformation.get(), 1, &position.x(), &position.y(), nullptr) == 0 ||
        !position.allFinite())
      return std::nullopt;
    return position;
  }
};

Crs Crs::wgs84() {
  static const Crs crs = named("EPSG:4326");
  return crs;
}

Crs Crs::named(const std::string& definition) {
  // They are never freed, since GDAL may be shut down first when the program ends.
  static auto& known = *new std::map<std::string, System>;
  std::string text = boost::trim_copy(boost::erase_first_copy(definition, "\xEF\xBB\xBF"));
  if (!text.empty() && boost::all(text, boost::is_digit())) text.insert(0, "EPSG:");

  const std::scoped_lock lock(System::mutex);
  const gdal::Session quiet;
  if (!known.contains(text)) {
    gdal::Handle reference = reference_of(text);
    if (GDAL(OSRIsLocal)(reference.get()) != 0)
      return Crs(GDAL(OSRGetLinearUnits)(reference.get(), nullptr));
    known.try_emplace(text, std::move(reference));
  }
  System& system = known.at(text);
  Crs crs(GDAL(OSRGetLinearUnits)(system.reference.get(), nullptr));
  crs.system_ = &system;
  return crs;
}

std::optional<Crs> Crs::declared_by(void* reference) {
  // A GeoPackage must name some system, and has two that mean none.
  if (reference == nullptr || boost::istarts_with(GDAL(OSRGetName)(reference), "Undefined"))
    return std::nullopt;
  return named(wkt_of(reference));
}

bool Crs::in_degrees() const { return on_earth() && system_->in_degrees; }

double Crs::units_per(const Crs& other) const {
  const double ratio = other.unit_ / unit_;
  return std::abs(ratio - 1) < 1e-5 ? 1 : ratio;
}

std::string Crs::name() const {
  if (!on_earth()) {
    if (unit_ == 1) return "planar metres";
    return units_per(Crs(0.3048)) == 1 ? "planar feet"
                                       : fmt::format("planar units of {:g} m", unit_);
  }
  const std::scoped_lock lock(System::mutex);
  const gdal::Session quiet;
  std::string& name = system_->name;
  if (name.empty()) name = code_of(system_->reference.get());
  if (name.empty()) name = GDAL(OSRGetName)(system_->reference.get());
  return name;
}

std::string Crs::wkt() const {
  if (!on_earth())
    return fmt::format(R"(LOCAL_CS["{}",UNIT["{}",{}]])", name(), unit_ == 1 ? "metre" : "unit",
                       unit_);
  const std::scoped_lock lock(System::mutex);
  return wkt_of(system_->reference.get());
}

bool Crs::operator==(const Crs& other) const {
  if (system_ == other.system_) return unit_ == other.unit_;
  const std::scoped_lock lock(System::mutex);
  return on_earth() && other.on_earth() &&
         (system_->is_same_as(other.system_->reference) ||
          (name() == other.name() && name().starts_with("EPSG:")));
}

bool Crs::is_meant_for(const Vec& degrees) const {
  constexpr double kSlackDegrees = 6;  // Whole countries are mapped in one UTM zone.
  const std::scoped_lock lock(System::mutex);
  Vec low;
  Vec high;
  if (GDAL(OSRGetAreaOfUse)(system_->reference.get(), &low.x(), &low.y(), &high.x(), &high.y(),
                            nullptr) == 0 ||
      low.x() < -180)
    return true;
  if (high.x() < low.x()) high.x() += 360;
  const Vec away = degrees - (low + high) / 2;
  const Vec reach =
      (high - low) / 2 + kSlackDegrees * Vec(1 / std::cos(degrees.y() * math::kDegree), 1);
  return std::abs(std::remainder(away.x(), 360)) <= reach.x() && std::abs(away.y()) <= reach.y();
}

Vec Crs::to_wgs84(const Vec& position) const {
  const std::optional<Vec> degrees = System::apply(system_->to_wgs84, position);
  // No map is wider than the equator, but some projections would wrap round it.
  constexpr double kFarthestMetres = 7e7;
  if (!degrees || !could_be_degrees(*degrees) || position.norm() * unit_ > kFarthestMetres)
    throw InputError(
        "({}, {}) is no position in {}; check the system, and which coordinate is which",
        position.x(), position.y(), name());
  return *degrees;
}

Vec Crs::from_wgs84(const Vec& degrees) const {
  const std::optional<Vec> position = System::apply(system_->from_wgs84, degrees);
  if (!position)
    throw InputError("longitude {}, latitude {} is outside {}; check which coordinate is which",
                     degrees.x(), degrees.y(), name());
  return *position;
}

Vec Crs::unwrapped(const Vec& position, const Vec& other) const {
  constexpr double kHalfTheEquator = 2e7;  // In metres.
  const double gap = position.x() - other.x();
  if (!on_earth() || std::abs(gap) < (in_degrees() ? 180 : kHalfTheEquator / unit_))
    return position;
  const double latitude = to_wgs84(position).y();
  const double width =
      in_degrees() ? 360 : from_wgs84({180, latitude}).x() - from_wgs84({-180, latitude}).x();
  return {position.x() - std::copysign(width, gap), position.y()};
}

bool could_be_degrees(const Vec& position) {
  // A map that spans the date line runs on past it.
  return position.x() >= -190 && position.x() <= 360 && std::abs(position.y()) <= 90;
}

bool look_like_degrees(std::span<const Vec> positions) {
  if (positions.empty()) return true;
  const auto are_most_near = [&](const Vec& one) {
    const auto is_near = [&](const Vec& other) {
      return std::hypot(std::remainder(other.x() - one.x(), 360), other.y() - one.y()) < 0.5;
    };
    return could_be_degrees(one) &&
           2 * std::ranges::count_if(positions, is_near) > std::ssize(positions);
  };
  // Either of them may be a slip of the pen.
  return are_most_near(positions.front()) || are_most_near(positions.back());
}

std::optional<Crs> agreed_crs(const std::optional<Crs>& of_file, const std::optional<Crs>& given) {
  if (of_file && given && of_file->on_earth() && of_file != given)
    throw InputError("it says that it is in {}, and {} was given; leave that out", of_file->name(),
                     given->name());
  return given ? given : of_file;
}

}  // namespace sortie
