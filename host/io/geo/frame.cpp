#include "host/io/geo/frame.hpp"

#include "host/base/error.hpp"

namespace sortie {

Frame::Frame(Crs crs, const Vec& origin, double farthest_km)
    : crs_(crs), origin_(origin), farthest_km_(farthest_km) {
  if (!crs.on_earth()) return;
  const Vec degrees = crs.to_wgs84(origin);
  tangent_.emplace(degrees.y(), degrees.x());
}

Frame Frame::in(const Crs& other) const {
  if (!tangent_ || other == crs_) return *this;
  Frame frame = *this;
  frame.crs_ = other;
  frame.origin_ = other.from_wgs84({tangent_->LongitudeOrigin(), tangent_->LatitudeOrigin()});
  return frame;
}

Vec Frame::to_plane(const Vec& position) const {
  constexpr double kDropAtAKilometre = 0.08;  // In metres below the plane. It grows as the square.
  if (!tangent_) return (position - origin_) * crs_.metres_per_unit();
  const Vec degrees = crs_.to_wgs84(position);
  Vec place;
  double height = 0;
  tangent_->Forward(degrees.y(), degrees.x(), 0, place.x(), place.y(), height);
  if (height < -kDropAtAKilometre * farthest_km_ * farthest_km_)
    throw InputError(
        "({}, {}) is over {} km from the other points; mend it, or check which coordinate is "
        "which",
        position.x(), position.y(), farthest_km_);
  return place;
}

Vec Frame::to_user(const Vec& place) const {
  if (!tangent_) return place / crs_.metres_per_unit() + origin_;
  Vec degrees;
  double height = 0;
  tangent_->Reverse(place.x(), place.y(), -place.squaredNorm() / (2 * tangent_->EquatorialRadius()),
                    degrees.y(), degrees.x(), height);
  const bool counts_to_360 = crs_.in_degrees() && origin_.x() > 180;
  const Vec position = crs_.from_wgs84(degrees);
  return counts_to_360 ? crs_.unwrapped(position, origin_) : position;
}

Vec Frame::to_map(const Vec& place) const { return crs_.unwrapped(to_user(place), origin_); }

Matrix<2> Frame::units_per_metre() const {
  if (!tangent_) return Matrix<2>::Identity() / crs_.metres_per_unit();
  Matrix<2> slope;
  for (const int axis : {0, 1}) slope.col(axis) = to_map(Vec::Unit(axis)) - to_map(Vec::Zero());
  return slope;
}

}  // namespace sortie
