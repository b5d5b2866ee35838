#pragma once

// One mission's truth and beliefs, as a view of its workspace. Cells get their first values a tile
// at a time, when the vehicle first needs them, so a short mission does not pay for a large world.

#include <cstddef>
#include <cstdint>

#include "kernels/search/params.hpp"

namespace sortie::search {

/// A cell's mark: three flags, over its search entropy in whole units, over whether it is open.
namespace mark {
inline constexpr std::int32_t kOpen = 1;
inline constexpr std::int32_t kDoubt = (1 << 29) - 1;  // The entropy and kOpen.
inline constexpr std::int32_t kStandsWrong = 1 << 29;
inline constexpr std::int32_t kLookedAt = 1 << 30;
inline constexpr std::int32_t kObject = kLowestDraw;

template <class Int>
SORTIE_INLINE auto has_object(Int word) {
  return word < 0;
}

template <class Float, class Mask>
SORTIE_INLINE auto doubt(Float entropy, Mask open) {
  return count_if(truncate(entropy) << 1, open);
}
}  // namespace mark

/// A cell's class word: its class belief, over two flags.
namespace class_word {
inline constexpr std::int32_t kBelief = -kLeastEvidence;
inline constexpr std::int32_t kIsF = 1;
inline constexpr std::int32_t kStandsWrong = 2;
}  // namespace class_word

/// What a real mission also keeps of a cell.
namespace site {
inline constexpr std::int32_t kInside = 1;             // The domain.
inline constexpr std::int32_t kListed = 2;             // As a find of a guided search.
inline constexpr std::int32_t kVisible = kLowestDraw;  // It holds an object that can be detected.

template <class Int>
SORTIE_INLINE auto is_inside(Int word) {
  return (word & kInside) > 0;
}
template <class Int>
SORTIE_INLINE auto is_visible(Int word) {
  return word < 0;
}
}  // namespace site

/// A tile's summary. A look sets both "may" flags, and a search that finds nothing clears one.
namespace tile {
inline constexpr std::int32_t kStarted = 1;
inline constexpr std::int32_t kMayBeOpen = 2;
inline constexpr std::int32_t kMayBeUnsettled = 4;
inline constexpr std::int32_t kLookedAt = kStarted | kMayBeOpen | kMayBeUnsettled;
}  // namespace tile

/// What a mission only reports. It lies in the workspace, which spares a GPU's registers.
struct Ledger {
  double distance = 0;
  std::int64_t search_steps = 0, classify_steps = 0, observations = 0;
  int found = 0;  // How many more objects are believed present than at the start.
  int distance_samples = 0;
  // Wrong standing decisions.
  int misses = 0, false_alarms = 0, peak_misses = 0, peak_false_alarms = 0;
  int f_given_g = 0, g_given_f = 0;
};

template <class Team>
class World {
 public:
  using Int = Team::Int;

  SORTIE_INLINE World(const Team& team, const WorldParams& params, const Flight& flight,
                      int vehicle = 0)
      : team_(team),
        params_(params),
        draws_(*flight.key, flight.first_mission, vehicle),
        queue_(params.layout.queues + vehicle * params.layout.queue_words),
        words_(reinterpret_cast<std::int32_t*>(flight.workspace)) {}

  [[nodiscard]] SORTIE_INLINE LogOdds* belief(int x, int y) const {
    return words_ + (y * params_.layout.pitch + x);
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* marks(int x, int y) const {
    return belief(x, y) + params_.layout.marks;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* classes(int x, int y) const {
    return belief(x, y) + params_.layout.classes;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* sites(int x, int y) const {
    return belief(x, y) + params_.layout.sites;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t& summary(int tile_x, int tile_y) const {
    return words_[params_.layout.tiles + tile_y * params_.tiles.width + tile_x];
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* queue_size() const {
    return words_ + params_.layout.queue_size;
  }
  [[nodiscard]] SORTIE_INLINE std::uint64_t* queue() const {
    return reinterpret_cast<std::uint64_t*>(words_ + queue_);
  }

  [[nodiscard]] SORTIE_INLINE Ledger& ledger() const {
    return *array<Ledger>(params_.layout.ledger);
  }
  template <class T>
  [[nodiscard]] SORTIE_INLINE T* array(int first_word) const {
    return reinterpret_cast<T*>(words_ + first_word);
  }

  [[nodiscard]] SORTIE_INLINE const Draws& draws() const { return draws_; }
  [[nodiscard]] SORTIE_INLINE auto strip_draws(Purpose purpose, std::int64_t step,
                                               const Strip<Team>& strip) const {
    return EightDraws(draws_.block(purpose, step, as_unsigned(cell_id(strip.column, strip.y))));
  }

  [[nodiscard]] SORTIE_INLINE Box tile_box(int tile_x, int tile_y) const {
    return params_.extent.clip({.left = tile_x * kTileSide,
                                .bottom = tile_y * kTileSide,
                                .right = (tile_x + 1) * kTileSide,
                                .top = (tile_y + 1) * kTileSide});
  }

  [[nodiscard]] SORTIE_INLINE Int first_class_word(Int draw) const {
    return params_.class_prior | only_if(params_.is_f.happens(draw), Int(class_word::kIsF));
  }

  /// Forgets the last mission. `flags` says what a tile still at its priors may hold.
  SORTIE_INLINE void reset(std::int32_t flags) const {
    team_.once([&]() SORTIE_LAMBDA { ledger() = {}; });
    team_.for_each_index(params_.tiles.cells(),
                         [&](int index) SORTIE_LAMBDA { summary(index, 0) = flags; });
  }

  /// Starts the tiles under `box`, and adds `flags` to their summaries.
  SORTIE_INLINE void touch(Box box, std::int32_t flags) const {
    for (int tile_y = box.bottom / kTileSide; tile_y * kTileSide < box.top; ++tile_y) {
      for (int tile_x = box.left / kTileSide; tile_x * kTileSide < box.right; ++tile_x) {
        std::int32_t& known = summary(tile_x, tile_y);
        if ((known & flags) == flags) continue;
        if ((known & tile::kStarted) == 0) start(tile_box(tile_x, tile_y));
        team_.once([&]() SORTIE_LAMBDA { known |= flags; });
      }
    }
  }

 private:
  SORTIE_TEAM_FN void start(Box box) const {
    team_.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      const auto objects = strip_draws(Purpose::kObjects, 0, strip);
      const auto kinds = strip_draws(Purpose::kClasses, 0, strip);
      strip.for_each_row([&](int row) SORTIE_LAMBDA {
        const int y = strip.y + row;
        strip.store(belief(strip.x, y), params_.prior);
        strip.store(marks(strip.x, y),
                    Int(params_.prior_doubt) |
                        only_if(params_.has_object.happens(objects[row]), Int(mark::kObject)));
        strip.store(classes(strip.x, y), first_class_word(kinds[row]));
        if (params_.layout.has_fine_entropy())
          strip.store(belief(strip.x, y) + params_.layout.fine_entropy, params_.prior_fine_entropy);
      });
    });
  }

  const Team& team_;
  const WorldParams& params_;
  Draws draws_;
  int queue_;
  std::int32_t* words_;
};

}  // namespace sortie::search
