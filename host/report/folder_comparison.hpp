#pragma once

#include "host/base/json.hpp"

namespace sortie {

/// Prepares several folders' ReportData for one page, whose cases are those of the folder with
/// most. Each folder gains `matches`, its own case for each of those or null. Each but the first
/// also gains `from_first`: for each such case and metric, its mean less the first folder's, and
/// the interval.
void compare_folders(Json& reports);

}  // namespace sortie
