#pragma once

// The tuned constants of a blind fit, in the order of the steps of "The blind fit" in
// docs/methods/minefield.md.
//
// Unless its comment gives an origin, each is a judgement, and docs/methods/minefield.md gives
// their measured effect as a whole. Lengths are in units of d, the median distance to a nearest
// neighbour, and scores are in nats. All are scalars, since device code cannot use a
// namespace-scope array.

#include "kernels/missions/minefield/model/survey.hpp"

namespace sortie::minefield::tuning {

// 1. Search.

/// The spacings that are tried. A wider range admits more patterns, and more false ones.
inline constexpr double kMinSpacing = 0.7;
inline constexpr int kMaxSpacing = 8;
/// The range widens to these multiples of a known spacing, so that rough starts near it are kept.
inline constexpr double kBelowKnownSpacing = 0.8;
inline constexpr double kAboveKnownSpacing = 1.25;

/// The placement noise of the three searches: for tight rows, rough rows, and rows that start
/// anywhere. Too little noise loses mines, and too much takes in clutter.
inline constexpr double kTightPlacement = 0.04;
inline constexpr double kRoughPlacement = 0.1;
inline constexpr double kLoosePlacement = 0.06;
/// The noise of a step's length, and of its turn in radians, as multiples of those three.
inline constexpr double kStepPerPlacement = 0.7;
inline constexpr double kTurnPerPlacement = 0.3;
/// The extended model's noise in the third search. The heading's is in radians.
inline constexpr double kStartNoise = 0.3;
inline constexpr double kHeadingNoise = 0.02;
inline constexpr double kGapNoise = 0.1;
inline constexpr double kSlipNoise = 0.02;

/// The search assumes this p, and that this share of the points is clutter, up to a largest count.
/// Each expected clutter point adds an anchor to the scan, and so costs time.
inline constexpr double kGuessedDetection = 0.8;
inline constexpr double kGuessedClutterShare = 0.1;
inline constexpr double kMostGuessedClutter = 12.0;

/// The prior standard deviation of the turn α. A wider prior makes curved rows cost more evidence.
inline constexpr double kTurnPrior = 3 * math::kDegree;
/// Without an outline, the points' hull is padded by d over these: widely for the fit's window, and
/// barely for the ground that the map takes as searched.
inline constexpr int kWindowPaddingDivisor = 2;
inline constexpr int kSearchedPaddingDivisor = 100;
/// The fewest columns of a pattern, where the searched ground is given.
inline constexpr int kMinColumnsWithOutline = 3;
/// More points than this leave so little doubt that fewer starts and climbs will do.
inline constexpr int kManyPoints = 300;

// 2. Estimate.

/// The upper ends of the noise terms' uniform priors. Higher ones admit rougher rows, and make the
/// extended model cost more evidence.
inline constexpr double kMaxStepNoise = 0.25;
inline constexpr double kMaxTurnNoise = 5 * math::kDegree;
inline constexpr double kMaxPlacementNoise = 0.25;
inline constexpr double kMaxStartNoise = 0.5;
inline constexpr double kMaxHeadingNoise = 10 * math::kDegree;
inline constexpr double kMaxGapNoise = 0.3;
inline constexpr double kMaxSlipNoise = 0.3;
/// The iteration multiplies each term, so none may be zero. One with no guess starts at its upper
/// end over the divisor, and none falls below the share of that end.
inline constexpr int kFirstNoiseDivisor = 8;
inline constexpr double kMinNoiseShare = 1e-3;

/// The relative step of the finite differences in MacKay's iteration.
inline constexpr double kNoiseNudge = 0.01;
/// One round multiplies a term by a factor in this range, which trades speed against overshoot.
inline constexpr double kMinNoiseFactor = 0.3;
inline constexpr double kMaxNoiseFactor = 2.0;
/// The iteration stops once no term changes by this factor.
inline constexpr double kSettledNoiseFactor = 1.08;

// The counts of rounds and climbs trade time against the chance of stopping short of the best fit.
inline constexpr int kNoiseRoundsToScore = 3;
inline constexpr int kNoiseRoundsToMap = 12;
inline constexpr int kReestimationRounds = 3;
inline constexpr int kClimbedCandidates = 4;
inline constexpr int kClimbs = 4;
inline constexpr int kClimbsWithManyPoints = 1;
/// A climb tries alternating rows under a noise that was estimated without them, which hides much
/// of their gain. So they get these nats in the climb, though not in the score. Chosen on seed 5:
/// with none, 83% of alternating fields were recovered, and with 3 other fields began to be
/// mistaken for them.
inline constexpr double kCreditForAlternating = 2;
/// Shorter rows show too little drift to tell their direction, so a credit would only mislead.
inline constexpr int kLeastColumnsForCredit = 8;

/// A candidate is dropped once it trails the best by the margin plus |best score| over the divisor.
/// A smaller allowance saves time, but may drop one that would have caught up.
inline constexpr int kPruneMargin = 25;
inline constexpr int kPruneDivisor = 5;

// 3. Score.

/// The log of the prior odds against the extended model, which are about 7 to 1.
inline constexpr int kLogOddsAgainstExtended = 2;
/// Each labelled point is charged this, since points that only keep their distance gain as much.
inline constexpr double kChargePerMine = 0.5;

// 4. Judge. Stricter thresholds call fewer random sets a pattern, and fewer true fields too.

/// A lower score is the verdict `none`.
inline constexpr int kAmbiguousScore = 5;
/// The verdict `pattern` needs more than the first score, or the second if p is under
/// kLowDetection.
inline constexpr int kPatternScore = 10;
inline constexpr int kPatternScoreAtLowDetection = 20;
inline constexpr double kLowDetection = 0.7;
/// It also needs at least this p, and this many fifths of the points on rows.
inline constexpr double kMinDetection = 0.4;
inline constexpr int kMinFifthsOnRows = 3;
/// A fit must score this much more than a rival to rule it out.
inline constexpr double kClearLead = 5;
/// Another fit is the same lattice if it has this many fifths of the best fit's mines, and its area
/// for each slot differs by less than the share.
inline constexpr int kMinFifthsShared = 4;
inline constexpr double kCellAreaTolerance = 0.15;
/// Headings that differ by less than this are the same direction.
inline constexpr double kHeadingTolerance = 15 * math::kDegree;

// 5. Map.

/// Real rows stray from any model, so the ellipses allow for more noise than was estimated: the
/// first factor is for the paper's terms, the second for those from row to row. Both were chosen
/// with three oil-palm plots in view, so other plots may do worse.
inline constexpr double kNoiseMargin = 1.15;
inline constexpr double kNoiseMarginAcrossRows = 1.4;
/// A fit whose score is D below the best has weight exp(-D / kTempering). This flattens the
/// weights, since the scores overstate how sure we are. From kMaxDeficit on, the weight is 0.
inline constexpr double kTempering = 4;
inline constexpr double kMaxDeficit = 3 * kTempering;
/// A fit's weight is split between its cautious model, which misses fewer mines, and its simplest
/// one, which gives a sharper map.
inline constexpr double kCautiousShare = 1.0 / 3;
inline constexpr double kSimplestShare = 2.0 / 3;
/// The simplest model has straight rows if their chance is above this.
inline constexpr double kStraightChance = 0.75;
/// Odds of straight rows up to this count as zero.
inline constexpr double kNegligibleStraightOdds = 0.01;
/// The prior chance of each further row or column. A higher one spreads the map further out.
inline constexpr double kFieldGoesOn = 0.95;

}  // namespace sortie::minefield::tuning
