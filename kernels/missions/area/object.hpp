#pragma once

// An object on each lane: its random draws, where it starts, and how it moves.

#include <cstddef>
#include <cstdint>

#include "kernels/missions/area/normal_law.hpp"
#include "kernels/missions/area/scenario.hpp"

namespace sortie::area {

/// The same for all of a work item's objects.
struct Context {
  const Scenario& scenario;
  const std::byte* tables;
  const std::byte* shared_tables;
  Draws draws;                    // Of the first mission.
  const float* errors = nullptr;  // By mission and draw, if they have been drawn beforehand.
};

template <class Word>
SORTIE_INLINE auto choose(const Choices& choices, const std::byte* tables, Word pick, Word keep) {
  const auto index =
      as_signed(Word(narrowed(high_half(full_product(widened(pick), as_unsigned(choices.count))))));
  const auto slot = gather_fields(choices.slots.in(tables), index);
  return select(as_signed(keep) < slot.threshold, slot.own, slot.other);
}

template <LaneTeam Team>
struct Object {
  using Int = Team::Int;
  using Float = Team::Float;

  Int mission;  // Counted from the context's first.
  Int number;   // In its mission.
  Pair<Float> start{0.0F, 0.0F};
  Int particle = 0;
  Team::Mask is_detectable = !no_lanes<Float>();
  Team::Word luck = 0U;       // Decides which pass detects it.
  Team::Word own_trait = 0U;  // Gives Z, which all its passes share.

  SORTIE_INLINE Object(const Context& context, Int mission, Int number)
      : mission(mission), number(number) {
    const Scenario& scenario = context.scenario;
    const Prior& prior = scenario.prior;
    const auto first = draws(context, Purpose::kObjectPlace);
    luck = first.c;
    own_trait = first.d;
    Int piece = 0;
    if (prior.choices.count > 0 || scenario.undetectable > 0) {
      const auto second = draws(context, Purpose::kObjectPiece);
      if (prior.choices.count > 0)
        piece = choose(prior.choices, context.shared_tables, second.a, second.b);
      is_detectable = !scenario.is_undetectable.happens(as_signed(second.c));
    }
    if (prior.kind == Prior::Kind::kParticles) {
      particle = piece;
    } else if (prior.kind == Prior::Kind::kNormal) {
      start = along_sides(prior, normal_of(first.a), normal_of(first.b));
    } else if (prior.kind == Prior::Kind::kCells) {
      start = along_sides(prior, to_float(piece & 0xFFFF) + uniform_of(first.a),
                          to_float(piece >> 16) + uniform_of(first.b));
    } else {
      start = in_triangle(gather_fields(prior.triangles.in(context.shared_tables), piece),
                          uniform_of(first.a), uniform_of(first.b));
    }
  }

  [[nodiscard]] SORTIE_INLINE auto draws(const Context& context, Purpose purpose,
                                         Int step = 0) const {
    return context.draws.block_of_later<kFewestPhiloxRounds>(purpose, mission, step, number);
  }

 private:
  SORTIE_INLINE static Pair<Float> along_sides(const Prior& prior, Float first, Float second) {
    const auto lanes = [](Pair<float> pair) SORTIE_LAMBDA { return Pair<Float>{pair.x, pair.y}; };
    return multiply_add(first, lanes(prior.first_side),
                        multiply_add(second, lanes(prior.second_side), lanes(prior.origin)));
  }

  /// The far half of the sides' parallelogram is folded back.
  SORTIE_INLINE static Pair<Float> in_triangle(const Prior::Triangle<Float>& triangle, Float first,
                                               Float second) {
    const auto is_far = first + second > 1.0F;
    return multiply_add(select(is_far, 1.0F - first, first),
                        Pair<Float>{triangle.first_x, triangle.first_y},
                        multiply_add(select(is_far, 1.0F - second, second),
                                     Pair<Float>{triangle.second_x, triangle.second_y},
                                     Pair<Float>{triangle.x, triangle.y}));
  }
};

/// A straight piece of an object's track.
template <class Float>
struct Tack {
  Pair<Float> place, velocity;  // At the time `since`.
  Float since, until;

  [[nodiscard]] SORTIE_INLINE Pair<Float> place_at(Float time) const {
    return multiply_add(time - since, velocity, place);
  }
};

/// Drift with the current and the wind (Allen and Plourde 1999; Allen 2005).
template <LaneTeam Team>
class LeewayTrack {
 public:
  using Int = Team::Int;
  using Float = Team::Float;
  using Mask = Team::Mask;

  SORTIE_INLINE LeewayTrack(const Context& context, const Object<Team>& object)
      : context_(&context),
        object_(&object),
        tack_{object.start, {0.0F, 0.0F}, -drift().delay, kNever} {
    if (drift().has_leeway) {
      const auto draws = object.draws(context, Purpose::kLeeway);
      downwind_draw_ = quantile_above(uniform_of(draws.a) * drift().downwind_share);
      crosswind_draw_ = normal_of(draws.b);
      is_on_right_ = as_signed(draws.c) < 0;
      next_jibe_ = tack_.since + time_to_jibe(draws.d);
    }
    set_course();
  }

  [[nodiscard]] SORTIE_INLINE const Tack<Float>& tack() const { return tack_; }

  /// Moves each of some lanes on to the tack that holds a time.
  SORTIE_INLINE void advance(Mask lanes, Float time) {
    for (Mask due = lanes && tack_.until <= time; any_lane(due); due = due && tack_.until <= time) {
      const Mask jibes = due && next_jibe_ <= tack_.until;
      tack_.place = select(due, tack_.place_at(only_if(due, tack_.until)), tack_.place);
      tack_.since = select(due, tack_.until, tack_.since);
      spell_ = count_if(spell_, due && !jibes);
      if (any_lane(jibes)) {
        is_on_right_ = is_on_right_ != jibes;
        next_jibe_ =
            next_jibe_ +
            only_if(jibes, time_to_jibe(object_->draws(*context_, Purpose::kJibe, jibes_).a));
        jibes_ = count_if(jibes_, jibes);
      }
      set_course();
    }
  }

 private:
  [[nodiscard]] SORTIE_INLINE const Drift& drift() const { return context_->scenario.drift; }

  /// Objects jibe at a rate of -ln(0.96) an hour.
  SORTIE_INLINE static Float time_to_jibe(Team::Word draw) {
    constexpr float kMeanSeconds = 88187.75F;
    return -kMeanSeconds * math::log(uniform_of(draw));
  }

  SORTIE_INLINE void set_course() {
    const auto spell = gather_fields(drift().spells.in(context_->tables), spell_);
    const auto part = [&](Drift::Leeway leeway, Float draw) SORTIE_LAMBDA {
      const Float e = leeway.sd * draw;
      return 0.01F * multiply_add(multiply_add(e, Float(0.05F), Float(leeway.a)), spell.wind_speed,
                                  multiply_add(e, Float(0.5F), Float(leeway.b)));
    };
    const Pair<Float> downwind{spell.downwind_x, spell.downwind_y};  // It is zero in a calm.
    const Float to_right = select(is_on_right_, part(drift().right, crosswind_draw_),
                                  part(drift().left, crosswind_draw_));
    tack_.velocity = multiply_add(
        part(drift().downwind, downwind_draw_), downwind,
        multiply_add(-to_right, left(downwind), Pair<Float>{spell.current_x, spell.current_y}));
    tack_.until = min(spell.until, next_jibe_);
  }

  const Context* context_;
  const Object<Team>* object_;
  Mask is_on_right_ = no_lanes<Float>();
  Tack<Float> tack_;
  Float downwind_draw_ = 0.0F, crosswind_draw_ = 0.0F;
  Float next_jibe_ = kNever;
  Int jibes_ = 0, spell_ = 0;
};

/// A trajectory from a drift model.
template <LaneTeam Team>
class ParticleTrack {
 public:
  using Int = Team::Int;
  using Float = Team::Float;
  using Mask = Team::Mask;

  SORTIE_INLINE ParticleTrack(const Context& context, const Object<Team>& object)
      : context_(&context),
        first_place_(object.particle * context.scenario.trajectories.time_count),
        step_(context.scenario.trajectories.first_time),
        tack_(tack_of_step()) {}

  [[nodiscard]] SORTIE_INLINE const Tack<Float>& tack() const { return tack_; }

  SORTIE_INLINE void advance(Mask lanes, Float time) {
    for (Mask due = lanes && tack_.until <= time; any_lane(due); due = due && tack_.until <= time) {
      step_ = count_if(step_, due);
      tack_ = tack_of_step();
    }
  }

 private:
  [[nodiscard]] SORTIE_INLINE Tack<Float> tack_of_step() const {
    const Trajectories& all = context_->scenario.trajectories;
    const Pair<float>* places = all.places.in(context_->shared_tables);
    const float* times = all.times.in(context_->shared_tables);
    const Pair<Float> from = gather_fields(places, first_place_ + step_);
    const Pair<Float> to = gather_fields(places + 1, first_place_ + step_);
    const Float since = gather(times, step_);
    const Float until = gather(times + 1, step_);
    const Mask exists = from.x < kNever;
    const float delay = context_->scenario.drift.delay;
    return {select(exists, from, Pair<Float>{Trajectories::kFarAway, Trajectories::kFarAway}),
            select(exists, (1.0F / (until - since)) * (to - from), Pair<Float>{0.0F, 0.0F}),
            since - delay, select(step_ < all.time_count - 2, until - delay, Float(kNever))};
  }

  const Context* context_;
  Int first_place_, step_;
  Tack<Float> tack_;
};

}  // namespace sortie::area
