#pragma once

// A piece in the terms of the paper's model, which are those of fit.json and of `--set`.

#include <span>
#include <vector>

#include "host/layout/model/process.hpp"
#include "host/layout/model/trend.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"

namespace sortie::layout {

struct Shape {
  minefield::Pattern pattern;  // A single row has a row spacing of NaN.
  minefield::Noise noise;      // Its placement includes the position error.
  // Standard errors. They are NaN where the finds do not give one.
  minefield::ParameterVector pattern_errors;
  minefield::Noise noise_errors;
  bool direction_is_known = false;  // Which way the rows were laid.
  bool extended = true;             // It needs more than the paper's model.
};

/// Of a family or a sheet.
Shape shape_of(Kind kind, std::span<const Member> members, const Trend& trend,
               const Process& process);

/// Which of the spacings and the heading that the user gave are not this shape's.
std::vector<minefield::Parameter> disagreements(const Shape& shape, const minefield::Prior& known);

}  // namespace sortie::layout
