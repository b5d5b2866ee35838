#pragma once

// The constants that decide a verdict or a probability, in the order of docs/methods/fit.md.
//
// They were chosen on simulated fields and on the three development plots that the manual names,
// and its figures come from other fields and plots. Lengths are in steps, where a step is the
// distance from one mine of a row to the next, and scores are in nats.

#include <array>

namespace sortie::layout::tuning {

// 1. Clutter.

/// The density of clutter at a find comes from the distance to this nearest neighbour.
inline constexpr int kClutterRank = 6;
/// Without a searched region, the finds' hull is padded by this share of their typical distance.
inline constexpr double kHullPadding = 0.25;
/// A find with no other within so many typical distances is left out of that hull.
inline constexpr double kRemote = 40;

// 2. Positions.

/// The distances over which a smooth displacement, and the curvature of a road, are correlated.
inline constexpr double kWarpReach = 30;
inline constexpr double kCurveReach = 40;

/// The variance of each kind of displacement is one of six multiples of the placement variance.
/// Half of the prior is on the first, which is none.
using Levels = std::array<double, 6>;
inline constexpr Levels kFamilyCurves{0, 1e-4, 2e-3, 0.04, 0.4, 3};
inline constexpr Levels kRowStepErrors{0, 0.1, 0.4, 1.5, 6, 50};  // 50 is for irregular intervals.
inline constexpr Levels kRowTurns{0, 1e-4, 1e-3, 1e-2, 0.1, 1};
inline constexpr Levels kSheetWarps{0, 1e-3, 4e-3, 0.015, 0.06, 0.25};
inline constexpr Levels kSheetRowOffsets{0, 0.3, 1, 3, 10, 40};

/// With a larger error of a step, a long interval does not mean an empty slot.
inline constexpr double kIrregularStep = 0.2;

/// The inverse-gamma prior of the placement variance: a usual error, and how firmly it is held.
inline constexpr double kUsualPlacement = 0.03;
inline constexpr double kPlacementShape = 0.5;

// 3. Score.

struct Beta {
  double hits, misses;

  /// After so many more hits and misses.
  [[nodiscard]] constexpr double mean(double more_hits = 0, double more_misses = 0) const {
    return (hits + more_hits) / (hits + more_hits + misses + more_misses);
  }
};
/// The prior of the share of searched slots that hold a find.
inline constexpr Beta kFoundShare{4, 1};
/// The prior number of rows for each find. It falls once there are many finds, since those give
/// chance more rows to choose from.
inline constexpr double kStartsPerFind = 0.1;
inline constexpr double kMostStarts = 4;
/// A step has a log-uniform prior over lengths that differ by this factor.
inline constexpr double kStepRange = 20;
/// A lattice's rows are seldom its diagonals, so a direction pays this times the log of its step.
inline constexpr double kLongStepCost = 15;
/// The path along a piece's rows is at most this multiple of its trend's.
inline constexpr double kLongestPath = 1.3;
/// What a row gets back for going on round a bend: about the cost of a start and two empty ends.
inline constexpr double kBend = 7;
/// The error of a step in a regular block is at most this.
inline constexpr double kMostBlockStepError = 0.12;
/// A blind fit takes its noise, p and λ at their best values, where other pieces pay for not
/// knowing theirs. This much is taken off its score.
inline constexpr double kBlockCharge = 20;
/// A block of most of the finds keeps a verdict that it has earned by this margin on its own scale.
inline constexpr double kBlockMargin = 3;

/// A block with the values that the user gave stands if it has this share of the best score.
inline constexpr double kToldShare = 0.75;

/// The least score of a piece, and the least total for each verdict.
inline constexpr double kNewPiece = 3;
inline constexpr double kAmbiguous = 5;
inline constexpr double kPattern = 10;
/// Rows are seldom found once the position error passes this share of the finds' typical distance.
inline constexpr double kCoarseError = 0.2;

// 4. Map.

/// Explanations are weighted by exp(score / kTempering), since scores overstate how sure we are.
inline constexpr double kTempering = 15;
/// A piece that scores kNewPiece is as likely chance as not. Its odds grow by e with each of these.
inline constexpr double kScorePerOdds = 2;
/// Every predicted standard deviation is multiplied by one of these, since real rows stray from any
/// model. A lattice needs less, since its rows hold each other in place.
inline constexpr double kFamilyWidening = 1.3;
inline constexpr double kLatticeWidening = 1.15;
/// The share of their own mines that the ellipses then held: of simulated rows, and of real sheets.
inline constexpr double kHeld = 0.96;
inline constexpr double kHeldBySheets = 0.88;

/// The prior of the chance that a search finds a mine, whose mean is 0.95.
inline constexpr Beta kDetection{19, 1};
/// The prior chance that every slot of a piece holds a mine, and the highest share if not.
inline constexpr double kFullRows = 0.5;
inline constexpr double kFullSheet = 0.05;
inline constexpr double kHighestShare = 0.96;
/// The prior chance, at each slot, of a break in a row of any one length, as for a lane or a rock.
inline constexpr double kBreak = 0.002;
/// A lattice whose rows fill less of their common extent has a ragged outline. Its slots are then
/// judged by the searched slots around them, with weights that fall by e in kLocalReach.
inline constexpr double kRaggedFill = 0.9;
inline constexpr double kLocalReach = 1.5;

/// Half of all patterns have ended or changed after their life, in steps. One that has lasted long
/// is likely to last longer, so each slot so far adds to a row's life, and each row to a lattice's.
inline constexpr double kRowLife = 33;
inline constexpr double kLifePerSlot = 2;
inline constexpr double kLatticeLife = 25;  // At most.
/// The prior odds against all of a piece's rows ending at once, rather than each by itself.
inline constexpr double kEndTogether = 30;
/// Where most rows go on, one that seems to end has this share of the usual chance of ending. Its
/// finds may also have strayed from it, so its slots count as holding one at most this often.
inline constexpr double kLoneEnd = 0.15;
inline constexpr double kSurestFind = 0.5;
/// Where a pattern has changed, a slot's mine has this standard deviation, plus so much a step.
inline constexpr double kChangedSpread = 0.5;
inline constexpr double kChangedFan = 0.35;
/// Mines on no row are expected at this multiple of the density of the finds on none, which are
/// counted with a share of all finds added.
inline constexpr double kFloor = 0.5;
inline constexpr double kFloorShare = 0.08;
/// In ranking places, going to one costs as much as searching this many square typical distances.
inline constexpr double kVisitArea = 0.5;

}  // namespace sortie::layout::tuning
