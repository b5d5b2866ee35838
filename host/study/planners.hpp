#pragma once

// How a study names the user's own planners. Its key `planners` records what each was, so that
// stored results open without them.

#include <memory>

#include "host/model/planner.hpp"
#include "host/study/questions.hpp"

namespace sortie {

Json with_planners_recorded(Json document, const Planners& planners);

/// The kind itself if none are recorded, and else a copy whose `policy.name` takes their names too.
std::shared_ptr<const MissionKind> kind_with_planners(const MissionKind& kind,
                                                      const Json& recorded);

/// A planner that is recorded but not `given` throws InputError once it is asked to fly.
std::shared_ptr<const Settings::PlannerFinder> planner_finder(const Json& recorded,
                                                              const Planners& given);

/// Those of the recorded planners that some case may choose.
Json planners_flown(const Json& recorded, const Settings& scenario, const Design& design,
                    const Questions& questions);

}  // namespace sortie
