#pragma once

// Cuts the distance between a vehicle and an object into passes. A pass opens when the object comes
// within reach, or when the distance has fallen by more than the sensor's half-width from its
// greatest since the last pass. It closes when the object leaves reach, or the distance has risen
// by as much from its least. Only distances count, so it does not matter how finely a line is
// digitised.

#include "kernels/missions/area/detection.hpp"

namespace sortie::area {

/// A straight piece of a vehicle's motion, relative to an object.
template <LaneTeam Team>
struct Approach {
  Team::Float along, across;  // Where the object is, from the piece's start.
  Team::Float length;
  Team::Mask begins_stretch, ends_stretch;
  Team::Int vehicle;
};

template <LaneTeam Team>
class Watch {
 public:
  using Float = Team::Float;
  using Mask = Team::Mask;

  /// The time of a closest approach, and the terrain's factor there.
  struct Moment {
    Float time, factor;
  };

  SORTIE_INLINE Watch(const Sensor& sensor, Detection<Team>& detection)
      : sensor_(sensor), detection_(detection), reach_(sensor.reach + sensor.slack) {}

  /// `moment_at(distance along the piece)` gives a Moment.
  template <class MomentAt>
  SORTIE_INLINE void follow(Mask lanes, const Approach<Team>& piece, const MomentAt& moment_at) {
    const Float across_squared = piece.across * piece.across;
    const auto squared_from = [&](Float along) SORTIE_LAMBDA {
      return multiply_add(piece.along - along, piece.along - along, across_squared);
    };
    // A navigation error can move the vehicle between one piece and the next.
    recede(lanes, squared_from(0.0F));

    const Float foot = min(max(piece.along, Float(0.0F)), piece.length);
    const Float least = square_root(squared_from(foot));
    const Float opening = least + sensor_.half_width;
    const Mask is_nearer =
        lanes && least <= reach_ &&
        ((is_open_ && least < nearest_) || (!is_open_ && opening * opening < greatest_squared_));
    if (any_lane(is_nearer)) {
      const auto [time, factor] = moment_at(foot);
      is_open_ = is_open_ || is_nearer;
      nearest_ = select(is_nearer, least, nearest_);
      time_ =
          select(is_nearer,
                 sensor_.sideways ? select(is_at_an_end(piece), Float(kNever), time) : time, time_);
      factor_ = select(is_nearer, factor, factor_);
      vehicle_ = select(is_nearer, piece.vehicle, vehicle_);
    }
    recede(lanes, select(piece.ends_stretch, Float(kNever), squared_from(piece.length)));
  }

 private:
  /// A sideways sensor does not see what is nearest at an end of its leg.
  [[nodiscard]] SORTIE_INLINE Mask is_at_an_end(const Approach<Team>& piece) const {
    return (piece.begins_stretch && piece.along < -sensor_.slack) ||
           (piece.ends_stretch && piece.along > piece.length + sensor_.slack);
  }

  /// Takes in a distance that the vehicle may have drawn away to.
  SORTIE_INLINE void recede(Mask lanes, Float squared) {
    const Float limit = min(nearest_ + sensor_.half_width, Float(reach_));
    const Mask closes = lanes && is_open_ && squared > limit * limit;
    if (const Mask sees = closes && time_ < kNever; any_lane(sees))
      detection_.add_pass(sees, nearest_, factor_, time_, vehicle_);
    is_open_ = is_open_ && !closes;
    const Float greatest = select(squared > reach_ * reach_, Float(kNever),
                                  max(only_if(!closes, greatest_squared_), squared));
    greatest_squared_ = select(lanes && !is_open_, greatest, greatest_squared_);
  }

  const Sensor& sensor_;
  Detection<Team>& detection_;
  float reach_;
  // Of the open pass. Its time is kNever if the sensor was blind at its closest approach.
  Mask is_open_ = no_lanes<Float>();
  Float nearest_ = 0.0F, time_ = kNever, factor_ = 1.0F;
  Team::Int vehicle_ = 0;
  Float greatest_squared_ = kNever;  // Since the last pass.
};

}  // namespace sortie::area
