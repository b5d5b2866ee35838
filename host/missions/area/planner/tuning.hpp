#pragma once

// The planner's constants. They are first estimates, from the geometry of lanes and from usual
// practice in annealing, and were not fitted to any map. Its effort is counted and never timed, so
// that a plan is the same everywhere.

namespace sortie::area::tuning {

// The lanes that are tried.
inline constexpr double kWidestSpacing = 1.3;  // In twice the sensor's half-width.
inline constexpr double kSpacingRatio = 0.87;
inline constexpr double kNarrowestShare = 0.6;  // Of the best spacing so far.
inline constexpr int kFewestSpacings = 10;
inline constexpr int kMostSpacings = 40;
inline constexpr int kHeadings = 6;
inline constexpr int kTrialObjects = 40'000;   // They judge each candidate.
inline constexpr int kFinalObjects = 400'000;  // They judge the best few.
inline constexpr int kCostOfMoving =
    4;  // Objects that move take longer, so they are fewer by this factor.

// The tour of the lattice. Prizes and temperatures are in prices of one pitch of length.
inline constexpr double kMostTourPoints = 8000;
inline constexpr double kMostLatticePoints = 4e6;
inline constexpr double kMovesPerPoint = 30'000;
inline constexpr double kMostMoves = 20e6;
inline constexpr double kFirstTemperature = 0.4;
inline constexpr double kCooling = 0.08;  // The last temperature, as a share of the first.
inline constexpr double kStiffness =
    5;  // How fast the price rises with a share of the budget overspent.
inline constexpr double kPriceGain = 1;  // How much of that share stays in the price at each stage.
inline constexpr double kTurnLoss =
    0.05;  // Times (1 - cos θ)³, it fits the overlap at 60° and at 120°.
inline constexpr double kMostTurnGain = 0.4;  // A move seldom gains more from its turns.
inline constexpr double kDetour = 2;          // Going round a keep-out, for each pitch across it.
inline constexpr double kLeftAfterSweep = 0.02;  // Of a prize, for the next vehicle.

// The free line. Lengths are in the sensor's half-widths.
inline constexpr double kCell = 0.25;
inline constexpr double kMostCells = 4e6;
inline constexpr double kBlur =
    0.15;  // Of the curve, so that a gap between lanes draws them together.
inline constexpr double kFarthestPull = 4;
inline constexpr double kLink = 1;  // The usual length of a segment.
inline constexpr double kStep = 0.15;
inline constexpr double kMostStep = 0.2;
inline constexpr double kMomentum = 0.7;
inline constexpr int kMostRounds = 400;
inline constexpr double kMostCellVisits = 2e8;

}  // namespace sortie::area::tuning
