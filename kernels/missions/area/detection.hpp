#pragma once

// What an object's passes add up to: the chance that all of them miss, and a draw of which one
// first detects it. Pass i detects where √ρ·Z + √(1-ρ)·E_i < Φ⁻¹(p_i).

#include "kernels/core/members.hpp"
#include "kernels/missions/area/object.hpp"

namespace sortie::area {

/// The chance that one pass at this range, which is within reach, misses.
template <class Float>
SORTIE_INLINE Float miss_at(const Context& context, Float range) {
  const Sensor& sensor = context.scenario.sensor;
  if (sensor.cube_area > 0)
    return exp_of_minus(sensor.cube_area / max(range * range, Float(sensor.cube_area / 100)));
  const Sensor::CurveRow* rows = sensor.curve.in(context.tables);
  Float miss = multiply_add(range, Float(rows[0].slope), Float(rows[0].miss));
  for (int row = 1; row < sensor.curve_rows; ++row) {
    const Float beyond = range - rows[row].range;
    miss = select(beyond > 0.0F,
                  multiply_add(beyond, Float(rows[row].slope), Float(rows[row].miss)), miss);
  }
  return clamped(miss, 1.0F);
}

template <class Float>
SORTIE_INLINE Float terrain_factor(const Context& context, Pair<Float> place) {
  const Terrain& terrain = context.scenario.terrain;
  if (terrain.width == 0) return 1.0F;
  const Pair<Float> offset{place.x - terrain.corner.x, place.y - terrain.corner.y};
  const Float x = dot(offset, {terrain.to_column.x, terrain.to_column.y});
  const Float y = dot(offset, {terrain.to_row.x, terrain.to_row.y});
  const auto is_inside =
      x >= 0.0F && x < to_float(terrain.width) && y >= 0.0F && y < to_float(terrain.height);
  const auto cell =
      truncate(only_if(is_inside, y)) * terrain.width + truncate(only_if(is_inside, x));
  return select(is_inside, gather(terrain.factors.in(context.shared_tables), cell), Float(1.0F));
}

template <LaneTeam Team>
class Detection {
 public:
  using Int = Team::Int;
  using Float = Team::Float;
  using Mask = Team::Mask;
  using Thresholds = MemberArray<Team, float, Float>;

  SORTIE_INLINE Detection(const Context& context, const Object<Team>& object, Thresholds thresholds)
      : context_(context),
        object_(object),
        thresholds_(thresholds),
        correlation_(context.scenario.sensor.correlation),
        luck_(uniform_of(object.luck)) {
    if (context.scenario.keeps_passes())
      shared_ = square_root(correlation_) * normal_of(object.own_trait);
  }

  /// Takes in a pass on some lanes. Each vehicle's passes must come together, in their order.
  SORTIE_INLINE void add_pass(Mask lanes, Float range, Float factor, Float time, Int vehicle) {
    Float miss = miss_at(context_, range);
    if (context_.scenario.terrain.width > 0)
      miss = max(multiply_add(factor, miss, 1.0F - factor), Float(0.0F));
    miss = select(lanes, miss, Float(1.0F));
    if (correlation_ == 1) {
      missed_ = min(missed_, miss);
      time_ = select(miss < luck_, min(time_, time), time_);
      return;
    }
    missed_ = missed_ * miss;
    if (correlation_ > 0) miss = given_trait(miss);
    if (context_.scenario.routes.vehicle_count > 1) draw_again_for(lanes, vehicle);
    // One draw serves for all of a vehicle's passes: the first to take this product below it
    // detects.
    unseen_ = unseen_ * miss;
    time_ = select(lanes && unseen_ < luck_, min(time_, time), time_);
  }

  /// kNever if it is not found.
  [[nodiscard]] SORTIE_INLINE Float time() const {
    return select(object_.is_detectable, time_, Float(kNever));
  }

  /// If it is detectable at all.
  [[nodiscard]] SORTIE_INLINE Float miss_chance() const {
    const Mask is_joint = passes_ > 1 && is_uncertain_;
    return any_lane(is_joint) ? select(is_joint, integral_over_trait(is_joint), missed_) : missed_;
  }

 private:
  SORTIE_INLINE void draw_again_for(Mask lanes, Int vehicle) {
    const Mask is_new = lanes && !(vehicle == vehicle_);
    if (!any_lane(is_new)) return;
    luck_ = select(is_new, uniform_of(object_.draws(context_, Purpose::kPasses, vehicle).a), luck_);
    unseen_ = select(is_new, Float(1.0F), unseen_);
    vehicle_ = select(is_new, vehicle, vehicle_);
  }

  /// Keeps the pass's threshold Φ⁻¹(p), and returns its chance of a miss given Z.
  SORTIE_INLINE Float given_trait(Float miss) {
    constexpr float kLeastMiss = 1e-37F;
    is_uncertain_ = is_uncertain_ && miss > kLeastMiss;
    const Mask counts = miss > kLeastMiss && miss < 1.0F;
    if (!any_lane(counts)) return miss;
    const Float threshold = quantile_above(select(counts, miss, Float(0.5F)));
    const Mask is_kept = counts && passes_ < Scenario::kMostCorrelatedPasses;
    for (int place = 0; any_lane(is_kept && place <= passes_); ++place) {
      if (const Mask here = is_kept && passes_ == place; any_lane(here))
        thresholds_.put(place, select(here, threshold, Float(thresholds_[place])));
    }
    passes_ = count_if(passes_, is_kept);
    highest_ = select(is_kept, max(highest_, threshold), highest_);
    return select(counts, chance_above((threshold - shared_) / square_root(1 - correlation_)),
                  miss);
  }

  /// ∫ φ(z) Π Φ((√ρ·z - Φ⁻¹(p_i)) / √(1-ρ)) dz, by the trapezoid rule. The integrand is smooth, so
  /// steps about as wide as its narrowest feature leave an error under 1e-5.
  [[nodiscard]] SORTIE_INLINE Float integral_over_trait(Mask lanes) const {
    constexpr float kWidthsPerStep = 1.2F;
    constexpr float kTailSds = 5.5F;
    constexpr float kFarthest = 13;
    constexpr float kNegligible = 1e-7F;
    constexpr float kFineStep = 0.02F;  // Below this, a sum of φ alone is its integral.
    const float shared = square_root(correlation_);
    const float own = square_root(1 - correlation_);
    const Float step =
        kWidthsPerStep / square_root(multiply_add(to_float(passes_),
                                                  Float(correlation_ / (own * own)), Float(1.0F)));
    // Lower down, the surest pass alone makes the integrand negligible.
    const Float first =
        max(min((highest_ - kTailSds * own) / shared, shared * highest_ - kTailSds * own),
            Float(-kTailSds));
    const Float weight = step * 0.39894228F;  // With 1/√2π.
    Float total = 0.0F;
    for (int node = 0; any_lane(lanes); ++node) {
      const Float z = multiply_add(step, Float(to_float(node)), first);
      Float term = weight * exp_of_minus(0.5F * z * z);
      for (int place = 0; any_lane(lanes && place < passes_); ++place) {
        const Mask has_pass = place < passes_;
        const Float margin =
            multiply_add(z, Float(-shared), only_if(has_pass, Float(thresholds_[place]))) *
            (1 / own);
        term = select(has_pass, term * chance_above(margin), term);
      }
      const Mask only_phi_is_left = step < kFineStep && shared * z > highest_ + kTailSds * own;
      if (any_lane(only_phi_is_left))
        term = select(only_phi_is_left, chance_above(z - 0.5F * step), term);
      total = total + only_if(lanes, term);
      lanes = lanes && !only_phi_is_left && term >= kNegligible * total && z < kFarthest;
    }
    return min(total, Float(1.0F));
  }

  const Context& context_;
  const Object<Team>& object_;
  Thresholds thresholds_;
  float correlation_;
  Mask is_uncertain_ = !no_lanes<Float>();  // No pass was sure to detect.
  Float missed_ = 1.0F;  // As if the passes were independent; or the least, where ρ is 1.
  Float time_ = kNever;
  // Of the latest vehicle.
  Int vehicle_ = 0;
  Float luck_, unseen_ = 1.0F;
  // Where ρ is between 0 and 1.
  Float shared_ = 0.0F;  // √ρ·Z
  Int passes_ = 0;
  Float highest_ = -20.0F;  // Of their thresholds.
};

}  // namespace sortie::area
