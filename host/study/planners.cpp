#include "host/study/planners.hpp"

#include <algorithm>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr const char* kPolicyKey = "policy.name";

Planner absent_planner(const std::string& name, const Json& description) {
  const InputError error(
      R"(policy.name is {0}, a Python planner; give it from Python, as planners={{"{0}": ...}})",
      name);
  return {.description = description,
          .begin_batch = [error]() -> Steering { throw InputError(error); },
          .draw_routes = [error](const RouteRequest&) -> std::vector<RouteRequest::Polyline> {
            throw InputError(error);
          }};
}

}  // namespace

Json with_planners_recorded(Json document, const Planners& planners) {
  if (!document.is_object() || !document.value("planners", Json::object()).is_object())
    return document;
  for (const auto& [name, planner] : planners) document["planners"][name] = planner.description;
  return document;
}

std::shared_ptr<const MissionKind> kind_with_planners(const MissionKind& kind,
                                                      const Json& recorded) {
  if (recorded.empty()) return {std::shared_ptr<void>(), &kind};
  if (kind.planning == MissionKind::Planning::kNever)
    throw InputError("planners are given, but the {} mission takes none; leave them out",
                     kind.name);
  const auto copy = std::make_shared<MissionKind>(kind);
  Domain& domain = std::ranges::find(copy->keys, kPolicyKey, &Key::name)->domain;
  auto names = domain.schema.at("enum").get<std::vector<std::string>>();
  for (const auto& [name, description] : recorded.items()) {
    if (std::ranges::contains(names, name))
      throw InputError("planners: {} is a built-in policy; give yours another name", name);
    if (!description.is_object()) throw InputError("planners is filled in by Sortie; leave it out");
    names.push_back(name);
  }
  domain = one_of(names);
  return copy;
}

std::shared_ptr<const Settings::PlannerFinder> planner_finder(const Json& recorded,
                                                              const Planners& given) {
  Planners planners;
  for (const auto& [name, description] : recorded.items()) {
    planners[name] = given.contains(name) ? given.at(name) : absent_planner(name, description);
    if (planners[name].description != description)
      throw InputError("planners: {} is {}, and these results were flown by {}; give that one",
                       name, planners[name].description.dump(), description.dump());
  }
  return std::make_shared<const Settings::PlannerFinder>(
      [planners = std::move(planners)](const Settings& scenario) -> const Planner* {
        const auto found = planners.find(scenario.word(kPolicyKey));
        return found == planners.end() ? nullptr : &found->second;
      });
}

Json planners_flown(const Json& recorded, const Settings& scenario, const Design& design,
                    const Questions& questions) {
  Json flown = Json::object();
  for (const auto& [name, description] : recorded.items()) {
    if (scenario[kPolicyKey] == name ||
        std::ranges::contains(design.values_of(kPolicyKey), Json(name)) ||
        std::ranges::contains(questions.values_of(kPolicyKey), Json(name)))
      flown[name] = description;
  }
  return flown;
}

}  // namespace sortie
