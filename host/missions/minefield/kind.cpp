#include "host/missions/minefield/kind.hpp"

#include "host/missions/minefield/keys.hpp"
#include "host/missions/minefield/prepare.hpp"
#include "host/missions/minefield/trace.hpp"
#include "kernels/missions/minefield/kernel.hpp"

namespace sortie {

const MissionKind& minefield_kind() {
  using enum minefield::Metric;
  static const MissionKind kind{
      .name = "minefield",
      .help =
          "Lays a field of mines in drifting rows, surveys a window of it, recovers the pattern "
          "and maps the mines that are left (Zhang et al.). † marks what only recovered fields "
          "have.",
      .model_version = 2,
      .keys = minefield::keys(),
      .metrics =
          {
              {kPoints, "points", Scale::kAmount, "points", "Detections, clutter included",
               Censoring::kNone, Worse::kNeither},
              {kFitted, "fitted", Scale::kYesNo, "",
               "0 for no fit: no admissible pattern holds three points in two rows",
               Censoring::kNone, Worse::kLower},
              {kRecovered, "recovered", Scale::kYesNo, "",
               "1 where the fitted and the true slots in the window agree", Censoring::kNone,
               Worse::kLower},
              {kLikelihoodReached, "likelihood_reached", Scale::kYesNo, "",
               "1 where the fit is as likely as one started from the truth, if there is such",
               Censoring::kNone, Worse::kLower},
              {kReversed, "reversed", Scale::kYesNo, "",
               "1 where a fit's heading is over 120° from the true one"},
              {kFirstColumnExact, "first_column_exact", Scale::kYesNo, "",
               "1 where the fit's rows begin in the true column †", Censoring::kNone,
               Worse::kLower},
              {kCoverage, "coverage", Scale::kFraction, "",
               "The share of the undetected mines in their own 95% ellipses †", Censoring::kNone,
               Worse::kLower},
              {kCoveragePlugIn, "coverage_plug_in", Scale::kFraction, "",
               "`coverage`, taking the fitted pattern as exact †", Censoring::kNone, Worse::kLower},
              {kCoverageAll, "coverage_all", Scale::kFraction, "",
               "`coverage` over every field; no fit covers nothing", Censoring::kNone,
               Worse::kLower},
              {kCoverageTrueParameters, "coverage_true_parameters", Scale::kFraction, "",
               "`coverage`, with the true pattern and labels", Censoring::kNone, Worse::kLower},
              {kCoverage50, "coverage_50", Scale::kFraction, "", "`coverage` of the 50% ellipses †",
               Censoring::kNone, Worse::kNeither},
              {kCoverage80, "coverage_80", Scale::kFraction, "", "`coverage` of the 80% ellipses †",
               Censoring::kNone, Worse::kNeither},
              {kCoverage99, "coverage_99", Scale::kFraction, "", "`coverage` of the 99% ellipses †",
               Censoring::kNone, Worse::kNeither},
              {kSaidPattern, "said_pattern", Scale::kYesNo, "",
               "With `fit.blind`: 1 for a verdict of `pattern`", Censoring::kNone, Worse::kNeither},
              {kSaidNone, "said_none", Scale::kYesNo, "",
               "With `fit.blind`: 1 for a verdict of `none`, which counts as no fit",
               Censoring::kNone, Worse::kNeither},
              {kAreaTo95, "area_to_95", Scale::kFraction, "",
               "The share of the field outside the window that is searched, densest first, to find "
               "95% of its mines"},
              {kErrorSpacing, "error_spacing", Scale::kSigned, "m", "Fitted less true C1 †"},
              {kErrorRowSpacing, "error_row_spacing", Scale::kSigned, "m", "Fitted less true C2 †"},
              {kErrorShift, "error_shift", Scale::kSigned, "m", "Fitted less true ν, modulo C1 †"},
              {kErrorHeadingDeg, "error_heading_deg", Scale::kSigned, "degrees",
               "Fitted less true θ †"},
              {kErrorTurnDeg, "error_turn_deg", Scale::kSigned, "degrees", "Fitted less true α †"},
              {kErrorOriginX, "error_origin_x", Scale::kSigned, "m",
               "Fitted less true x of the start of row 0 †"},
              {kErrorOriginY, "error_origin_y", Scale::kSigned, "m",
               "Fitted less true y of the start of row 0 †"},
              {kLikelihoodEvaluations, "likelihood_evaluations", Scale::kAmount, "evaluations",
               "The work of the fit: starts scored, and exact likelihoods"},
          },
      .curves =
          {MetricInfo(
               minefield::Curve::kModelCoverage, "model_coverage", Scale::kFraction, "",
               "By column: the share of mines in the 95% ellipses that the true pattern gives "
               "before any survey")
               .along("mine of the row (count)")},
      .headline = {{"recovered"}, {"area_to_95"}, {"coverage"}},
      .narrow_ranges = minefield::narrow_ranges,
      .curve_axes = minefield::curve_axes,
      .prepare = minefield::prepare,
      .trace = minefield::trace,
      .phrases = {{"recovered", "chance of recovering the pattern"},
                  {"area_to_95", "share of the area to search for 95% of the other mines"},
                  {"coverage", "share of the other mines inside their 95% ellipses"},
                  {"coverage_true_parameters",
                   "share of the mines inside the true pattern's 95% ellipses"},
                  {"reversed", "chance of taking the rows the wrong way round"}},
      .leaves_out = {
          "A field is one block of rows with one pattern. Real ones have panels, gaps and strays, "
          "which `sortie fit` allows for.",
          "Mines stay where they were laid, and each is detected with the same chance.",
          "The map is an order of priority. It is never evidence that ground is clear."}};
  return kind;
}

}  // namespace sortie
