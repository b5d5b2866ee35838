#pragma once

// Finds the passes of the routes at each lane's object. The work follows the segments that come
// near the object, and not the length of the routes.

#include "kernels/missions/area/watch.hpp"

namespace sortie::area {

/// Four consecutive draws of each lane's mission, which all its objects share.
template <class Int>
SORTIE_INLINE auto error_words(const Context& context, Int mission, Int block) {
  return context.draws.block_of_later<kFewestPhiloxRounds>(Purpose::kNavigation, mission, block);
}

template <class Word>
SORTIE_INLINE auto error_of(const Routes& routes, Word word) {
  using Float = decltype(normal_of(word));
  return routes.error *
         min(max(normal_of(word), Float(-Routes::kMostError)), Float(Routes::kMostError));
}

/// How far to its right a vehicle is.
template <LaneTeam Team>
SORTIE_INLINE Team::Float navigation_error(const Context& context, typename Team::Int mission,
                                           typename Team::Int draw) {
  const Routes& routes = context.scenario.routes;
  if (routes.error == 0) return 0.0F;
  if (context.errors != nullptr) return gather(context.errors, mission * routes.draws + draw);
  const auto words = error_words(context, mission, draw >> 2);
  const auto is_odd = (draw & 1) > 0;
  return error_of(routes, select((draw & 2) > 0, select(is_odd, words.d, words.c),
                                 select(is_odd, words.b, words.a)));
}

/// The navigation errors of consecutive legs. Vectors read four from the table in less time than
/// one gather takes.
template <LaneTeam Team>
class LegErrors {
 public:
  SORTIE_INLINE LegErrors(const Context& context, const Routes::Lanes& lanes, Team::Int mission)
      : mission_(mission), context_(context), lanes_(lanes) {}

  /// Each call must be for the leg after the last, on the lanes that want it.
  SORTIE_INLINE Team::Float of(Team::Int leg) {
    const auto draw = leg * lanes_.draws_apart + lanes_.first_draw;
    if (Team::kHidesLatency || context_.errors == nullptr || lanes_.draws_apart != 1)
      return navigation_error<Team>(context_, mission_, draw);
    if (calls_++ % 4 == 0) {
      const auto first = mission_ * context_.scenario.routes.draws + draw;
      ahead_ = {
          gather_field<0, 4>(context_.errors, first), gather_field<1, 4>(context_.errors, first),
          gather_field<2, 4>(context_.errors, first), gather_field<3, 4>(context_.errors, first)};
    } else {
      ahead_ = {ahead_[1], ahead_[2], ahead_[3], ahead_[3]};
    }
    return ahead_[0];
  }

 private:
  Team::Int mission_;
  std::array<typename Team::Float, 4> ahead_{0.0F, 0.0F, 0.0F, 0.0F};
  const Context& context_;
  const Routes::Lanes& lanes_;
  unsigned calls_ = 0;
};

template <LaneTeam Team>
SORTIE_INLINE void pass_along_lanes(const Context& context, const Object<Team>& object,
                                    Detection<Team>& detection) {
  using Float = Team::Float;
  using Int = Team::Int;
  const Routes& routes = context.scenario.routes;
  const Sensor& sensor = context.scenario.sensor;
  const float reach = sensor.reach + sensor.slack;
  const float farthest = reach + sensor.slack + Routes::kMostError * routes.error;
  const Float factor = terrain_factor(context, object.start);
  for (int index = 0; index < routes.lanes_count; ++index) {
    const Routes::Lanes& lanes = routes.lanes.in(context.tables)[index];
    const Routes::Segment<float>& leg = lanes.first;
    const Pair<Float> offset{object.start.x - leg.x, object.start.y - leg.y};
    const Float along = dot(offset, {leg.east, leg.north});
    const Float across = dot(offset, {lanes.onward.x, lanes.onward.y});
    const auto legs_before = [&](Float place) SORTIE_LAMBDA {
      return truncate(clamped(multiply_add(place, Float(1 / lanes.spacing), Float(1.0F)),
                              to_float(lanes.count)));
    };
    const Int end = only_if(along >= -sensor.slack && along <= leg.length + sensor.slack,
                            legs_before(across + farthest));
    const Float outward = clamped(along * (leg.seconds / leg.length), leg.seconds);
    LegErrors<Team> errors(context, lanes, object.mission);
    for (Int number = legs_before(across - farthest); any_lane(number < end); number = number + 1) {
      const Float aside = multiply_add(to_float(number), Float(-lanes.spacing), across) -
                          errors.of(only_if(number < end, number));
      const Float range = max(aside, -aside);
      const auto sees = number < end && range <= reach;
      if (!any_lane(sees)) continue;
      const Float into_leg = select((number & 1) > 0, leg.seconds - outward, outward);
      detection.add_pass(sees, range, factor,
                         multiply_add(to_float(number), Float(lanes.period), leg.start + into_leg),
                         lanes.vehicle);
    }
  }
}

/// The outermost cells are empty, and stand for all the ground beyond.
template <class Float>
SORTIE_INLINE auto cell_of(const Routes::Grid& grid, Pair<Float> place) {
  const auto cell_at = [&](Float offset, int cells) SORTIE_LAMBDA {
    return truncate(clamped(offset * grid.cells_per_metre, to_float(cells - 1)));
  };
  return cell_at(place.y - grid.corner.y, grid.height) * grid.width +
         cell_at(place.x - grid.corner.x, grid.width);
}

template <LaneTeam Team>
SORTIE_INLINE void pass_by_grid(const Context& context, const Object<Team>& object,
                                Detection<Team>& detection) {
  using Float = Team::Float;
  using Int = Team::Int;
  const Routes& routes = context.scenario.routes;
  const Routes::Grid& grid = routes.grid;
  const Int cell = cell_of(grid, object.start);
  const Int end = gather(grid.firsts.in(context.tables) + 1, cell);
  const Float factor = terrain_factor(context, object.start);
  Watch<Team> watch(context.scenario.sensor, detection);
  for (Int next = gather(grid.firsts.in(context.tables), cell); any_lane(next < end);
       next = next + 1) {
    const Int index = gather(grid.members.in(context.tables), only_if(next < end, next));
    const auto segment = gather_fields(routes.segments.in(context.tables), index);
    const Int tag = float_bits(segment.tag);
    const Pair<Float> heading{segment.east, segment.north};
    const Pair<Float> offset = object.start - Pair<Float>{segment.x, segment.y};
    const Float error = navigation_error<Team>(context, object.mission, tag >> Routes::kDrawShift);
    watch.follow(next < end,
                 {dot(offset, heading), dot(offset, left(heading)) + error, segment.length,
                  (tag & Routes::kBeginsStretch) > 0, (tag & Routes::kEndsStretch) > 0,
                  (tag >> Routes::kVehicleShift) & Routes::kVehicleMask},
                 [&](Float foot) SORTIE_LAMBDA -> Watch<Team>::Moment {
                   return {multiply_add(segment.seconds, foot / segment.length, segment.start),
                           factor};
                 });
  }
}

/// Cuts a vehicle's segments at the object's changes of velocity, and works in their relative
/// motion.
template <LaneTeam Team, class Track>
SORTIE_INLINE void pass_in_motion(const Context& context, const Object<Team>& object, Track track,
                                  int vehicle_number, Detection<Team>& detection) {
  using Float = Team::Float;
  using Int = Team::Int;
  using Mask = Team::Mask;
  constexpr float kLeastSpeed = 1e-9F;  // Gives a direction where the two move as one.
  const Routes& routes = context.scenario.routes;
  const Routes::Vehicle vehicle = routes.vehicles.in(context.tables)[vehicle_number];
  const float farthest = context.scenario.sensor.reach +
                         2 * (Routes::kMostError * routes.error + context.scenario.sensor.slack);
  Watch<Team> watch(context.scenario.sensor, detection);
  Float now = 0.0F;
  for (Int next = vehicle.first_segment; any_lane(next < vehicle.end_segment);) {
    const Mask lanes = next < vehicle.end_segment;
    const Int index = min(next, Int(vehicle.end_segment - 1));
    const auto segment = gather_fields(routes.segments.in(context.tables), index);
    const Int tag = float_bits(segment.tag);
    const Float begin = max(now, segment.start);
    track.advance(lanes, begin);
    const Tack<Float>& tack = track.tack();
    const Float segment_end = max(segment.start + segment.seconds, begin);
    const Mask ends_segment = segment_end <= tack.until;
    now = min(segment_end, tack.until);

    const Pair<Float> heading{segment.east, segment.north};
    const Float speed = segment.length / segment.seconds;
    const Float error = navigation_error<Team>(context, object.mission, tag >> Routes::kDrawShift);
    const Pair<Float> place =
        multiply_add(speed * (begin - segment.start), heading,
                     multiply_add(-error, left(heading), Pair<Float>{segment.x, segment.y}));
    const Pair<Float> offset = tack.place_at(begin) - place;
    const Pair<Float> motion =
        multiply_add(speed, heading, -tack.velocity) + Pair<Float>{kLeastSpeed, 0.0F};
    const Float relative_speed = square_root(dot(motion, motion));
    const Float pace = 1.0F / relative_speed;
    const Approach<Team> piece{dot(offset, motion) * pace,
                               dot(offset, left(motion)) * pace,
                               relative_speed * (now - begin),
                               (tag & Routes::kBeginsStretch) > 0 && begin <= segment.start,
                               (tag & Routes::kEndsStretch) > 0 && ends_segment,
                               vehicle_number};
    watch.follow(lanes, piece, [&](Float foot) SORTIE_LAMBDA -> Watch<Team>::Moment {
      const Float time = multiply_add(foot, pace, begin);
      return {time, terrain_factor(context, tack.place_at(time))};
    });
    next = count_if(next, ends_segment);

    // Segments that end before the two could be within reach again are skipped.
    const Pair<Float> apart{piece.along - piece.length, piece.across};
    const Mask is_far = lanes && dot(apart, apart) > farthest * farthest;
    if (!any_lane(is_far)) continue;
    const Float closing = routes.speed + square_root(dot(tack.velocity, tack.velocity));
    const Float wake = min(now + (square_root(dot(apart, apart)) - farthest) / closing, tack.until);
    const Int moment = truncate(clamped(wake * vehicle.moments_per_second,
                                        to_float(vehicle.end_segment - vehicle.first_segment)));
    next = select(
        is_far,
        max(next, gather(routes.at_moments.in(context.tables) + vehicle.first_moment, moment)),
        next);
  }
}

template <LaneTeam Team>
struct Fate {
  Team::Float miss_chance;  // If it is detectable.
  Team::Float time;         // When it is found, or kNever.
};

template <class Track, LaneTeam Team>
SORTIE_INLINE void pass_moving(const Context& context, const Object<Team>& object,
                               Detection<Team>& detection) {
  Track track(context, object);
  track.advance(!no_lanes<typename Team::Float>(), 0.0F);
  for (int vehicle = 0; vehicle < context.scenario.routes.vehicle_count; ++vehicle)
    pass_in_motion(context, object, track, vehicle, detection);
}

template <LaneTeam Team>
SORTIE_INLINE Fate<Team> search_for(const Context& context, const Object<Team>& object,
                                    typename Detection<Team>::Thresholds thresholds) {
  const Scenario& scenario = context.scenario;
  Detection<Team> detection(context, object, thresholds);
  if (scenario.prior.kind == Prior::Kind::kParticles) {
    pass_moving<ParticleTrack<Team>>(context, object, detection);
  } else if (scenario.drift.moves) {
    pass_moving<LeewayTrack<Team>>(context, object, detection);
  } else if (scenario.routes.grid.width > 0) {
    pass_by_grid(context, object, detection);
  } else {
    pass_along_lanes(context, object, detection);
  }
  return {detection.miss_chance(), detection.time()};
}

}  // namespace sortie::area
