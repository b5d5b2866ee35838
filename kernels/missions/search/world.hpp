#pragma once

// One mission's truth and beliefs, as a view of its workspace. Cells get their first values a tile
// at a time, when the vehicle first needs them, so a short mission does not pay for a large world.

#include <cassert>
#include <cstddef>
#include <cstdint>

#include "kernels/core/fixed_sum.hpp"
#include "kernels/core/strip_draws.hpp"
#include "kernels/missions/search/params.hpp"

namespace sortie::search {

/// A cell's flags word. Its top three bits are flags. The rest are its search entropy in whole
/// units, whose last bit says whether the cell is open.
namespace cell_flags {
inline constexpr std::int32_t kOpen = 1;
inline constexpr std::int32_t kEntropyBits = (1 << 29) - 1;  // The entropy and kOpen.
inline constexpr std::int32_t kStandsWrong = 1 << 29;
inline constexpr std::int32_t kLookedAt = 1 << 30;
inline constexpr std::int32_t kObject = kLowestDraw;

template <class Int>
SORTIE_INLINE auto has_object(Int word) {
  return word < 0;
}

template <class Float, class Mask>
SORTIE_INLINE auto entropy_bits(Float entropy, Mask open) {
  const auto whole = truncate(entropy);
  return select(open, whole | kOpen, (whole + 1) & ~kOpen);  // The nearest odd or even number.
}

/// What `entropy_bits` is off by, in fine units.
template <class Float, class Mask>
SORTIE_INLINE auto fine_entropy_bits(Float entropy, Mask open) {
  return truncate((entropy - to_float(entropy_bits(entropy, open))) * kFineUnits);
}
}  // namespace cell_flags

/// A cell's class word: its class belief, over two flags.
namespace class_word {
inline constexpr std::int32_t kBelief = -kLeastEvidence;
inline constexpr std::int32_t kIsF = 1;
inline constexpr std::int32_t kStandsWrong = 2;
}  // namespace class_word

/// What a general search also keeps of a cell.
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
struct Counters {
  double distance = 0;
  std::int64_t search_steps = 0, classify_steps = 0, observations = 0;
  int found = 0;  // How many more objects are believed present than at the start.
  /// The objects that were believed present at the start, and have been looked at.
  int presumed = 0;
  int distance_samples = 0;
  // Wrong standing decisions.
  int misses = 0, false_alarms = 0, peak_misses = 0, peak_false_alarms = 0;
  int f_given_g = 0, g_given_f = 0;
};

template <LaneTeam Team>
class World {
 public:
  using Int = Team::Int;

  SORTIE_INLINE World(const Team& team, const WorldParams& params, const WorkItem& item,
                      int vehicle = 0)
      : team_(team),
        params_(params),
        draws_(*item.key, item.first_mission, vehicle),
        queue_(params.layout.queues + kClassDrawsAtOnce + vehicle * params.layout.queue_words),
        words_(reinterpret_cast<std::int32_t*>(item.workspace)) {}

  [[nodiscard]] SORTIE_INLINE LogOdds* belief(int x, int y) const {
    assert(params_.extent.box().contains(x, y));
    return words_ + (y * params_.layout.pitch + x);
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* flags(int x, int y) const {
    return belief(x, y) + params_.layout.flags;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* classes(int x, int y) const {
    return belief(x, y) + params_.layout.classes;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* sites(int x, int y) const {
    return belief(x, y) + params_.layout.sites;
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t& summary(int tile_x, int tile_y) const {
    assert(tile_x >= 0 && tile_y >= 0 &&
           tile_y * params_.tiles.width + tile_x < params_.tiles.cells());
    return words_[params_.layout.tiles + tile_y * params_.tiles.width + tile_x];
  }
  [[nodiscard]] SORTIE_INLINE std::int32_t* queue_size() const {
    return words_ + params_.layout.queue_size;
  }
  [[nodiscard]] SORTIE_INLINE std::uint64_t* queue() const {
    return reinterpret_cast<std::uint64_t*>(words_ + queue_);
  }

  [[nodiscard]] SORTIE_INLINE Counters& counters() const {
    return *array<Counters>(params_.layout.counters);
  }
  template <class T>
  [[nodiscard]] SORTIE_INLINE T* array(int first_word) const {
    return reinterpret_cast<T*>(words_ + first_word);
  }

  [[nodiscard]] SORTIE_INLINE const Draws& draws() const { return draws_; }
  /// What lays a strip's truth.
  [[nodiscard]] SORTIE_INLINE auto truth_draws(Purpose purpose, const Strip<Team>& strip) const {
    return strip_draws(draws_, purpose, 0, strip);
  }

  /// The draw of a vehicle's `number`th look at a class. They must be taken in order.
  [[nodiscard]] SORTIE_INLINE std::int32_t class_draw(std::int64_t number) const {
    constexpr int kBlocks = kClassDrawsAtOnce / 4;
    std::int32_t* const draws = words_ + (queue_ - kClassDrawsAtOnce);
    const auto index = static_cast<int>(number & (kClassDrawsAtOnce - 1));
    if (index == 0) {
      team_.for_each_strip(
          {.right = kBlocks, .top = 1}, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
            const auto [a, b, c, d] =
                draws_.block(Purpose::kClassifyLook, number, as_unsigned(strip.column));
            team_.store(draws + strip.x, as_signed(a));
            team_.store(draws + strip.x + kBlocks, as_signed(b));
            team_.store(draws + strip.x + 2 * kBlocks, as_signed(c));
            team_.store(draws + strip.x + 3 * kBlocks, as_signed(d));
          });
    }
    return draws[index];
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
    team_.once([&]() SORTIE_LAMBDA { counters() = {}; });
    team_.for_each_index(params_.tiles.cells(),
                         [&](int index) SORTIE_LAMBDA { summary(index, 0) = flags; });
  }

  /// Starts the tiles under `box`, and adds `tile_flags` to their summaries.
  SORTIE_INLINE void touch(Box box, std::int32_t tile_flags) const {
    const Box tiles = tiles_under(box);
    const std::int32_t* low = &summary(0, tiles.bottom);
    const std::int32_t* high = &summary(0, tiles.top - 1);
    const std::int32_t at_corners =
        low[tiles.left] & low[tiles.right - 1] & high[tiles.left] & high[tiles.right - 1];
    if (tiles.width() > 2 || tiles.height() > 2 || (at_corners & tile_flags) != tile_flags)
      touch_each(box, tile_flags);
  }

 private:
  SORTIE_TEAM_FN void touch_each(Box box, std::int32_t tile_flags) const {
    for (int tile_y = box.bottom / kTileSide; tile_y * kTileSide < box.top; ++tile_y) {
      for (int tile_x = box.left / kTileSide; tile_x * kTileSide < box.right; ++tile_x) {
        std::int32_t& known = summary(tile_x, tile_y);
        if ((known & tile_flags) == tile_flags) continue;
        if ((known & tile::kStarted) == 0) start(tile_box(tile_x, tile_y));
        team_.once([&]() SORTIE_LAMBDA { known |= tile_flags; });
      }
    }
  }

  SORTIE_TEAM_FN void start(Box box) const {
    team_.for_each_strip(box, [&](const Strip<Team>& strip) SORTIE_LAMBDA {
      const auto objects = truth_draws(Purpose::kObjects, strip);
      const auto kinds = truth_draws(Purpose::kClasses, strip);
      strip.for_each_row([&](int row) SORTIE_LAMBDA {
        const int y = strip.y + row;
        strip.store(belief(strip.x, y), params_.prior);
        strip.store(flags(strip.x, y), Int(params_.prior_entropy_bits) |
                                           only_if(params_.has_object.happens(objects[row]),
                                                   Int(cell_flags::kObject)));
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
