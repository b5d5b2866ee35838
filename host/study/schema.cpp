#include "host/study/schema.hpp"

#include <fmt/format.h>

#include <set>

#include "host/config/units.hpp"
#include "host/study/study.hpp"

namespace sortie {
namespace {

/// Each number of a key with a unit may also be a text, such as "3 kn".
Json values_of(const Key& key) {
  Json schema = key.domain.schema;
  if (!unit_named(key.unit) && key.unit != kMetricsUnit) return schema;
  const Json leaves = schema.flatten();
  for (const auto& leaf : leaves.items()) {
    if (leaf.value() != "number") continue;
    schema[Json::json_pointer(leaf.key()).parent_pointer()].update(
        {{"type", Json::array({"number", "string"})}, {"pattern", "^ *-?[0-9.].*[^0-9]$"}});
  }
  return schema;
}

Json schema_of(const Key& key) {
  Json schema = values_of(key);
  schema["description"] = key.unit.empty() ? key.help : fmt::format("{} ({})", key.help, key.unit);
  if (!key.fallback.is_null()) schema["default"] = key.fallback;
  return schema;
}

Json swept_schema_of(const Key& key) {
  return {{"description", key.help}, {"type", "array"}, {"items", values_of(key)}, {"minItems", 1}};
}

/// The keys that start with `prefix`, each of them dotted or nested.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a key has parts.
Json section_schema(std::span<const Key> keys, Json (*of_key)(const Key&),
                    const std::string& prefix = "") {
  Json properties = Json::object();
  std::set<std::string> sections;
  bool is_optional = !prefix.empty();
  for (const Key& key : keys) {
    if (!key.name.starts_with(prefix)) continue;
    is_optional = is_optional && key.fallback.is_null();
    const std::string name = key.name.substr(prefix.size());
    properties[name] = of_key(key);
    for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1))
      sections.insert(name.substr(0, dot));
  }
  for (const std::string& name : sections) {
    const Json section = section_schema(keys, of_key, prefix + name + ".");
    properties[name] = properties.contains(name)
                           ? Json{{"anyOf", Json::array({properties[name], section})}}
                           : section;
  }
  return {{"type", is_optional ? Json::array({"object", "null"}) : Json("object")},
          {"properties", properties},
          {"additionalProperties", false}};
}

Json goal_schema(const std::vector<Key>& keys, const std::vector<std::string>& required) {
  Json schema = section_schema(keys, schema_of);
  schema["required"] = required;
  return schema;
}

Json optional_goal_schema(const std::vector<Key>& keys, const std::vector<std::string>& required) {
  Json schema = goal_schema(keys, required);
  schema["type"] = Json::array({"object", "null"});
  return schema;
}

/// The parts of a study that depend on its kind of mission.
Json parts_of(const MissionKind& kind) {
  const Domain metrics = metric_names(kind);
  const Json scenario{{"$ref", "#/definitions/" + kind.name}};
  Json variant = section_schema(kind.keys, schema_of);
  variant["properties"].emplace("cost", Json{{"type", "number"}, {"description", "To rank by"}});
  return {{"scenario", scenario},
          {"variants", {{"additionalProperties", variant}}},
          {"sweep", section_schema(kind.keys, swept_schema_of)},
          {"uncertain", section_schema(kind.keys, uncertain_schema)},
          {"sampling", optional_goal_schema(sampling_keys(), {})},
          {"sensitivity", optional_goal_schema(sensitivity_keys(metrics), {"metric"})},
          {"solve", optional_goal_schema(solve_keys(), {"key", "between"})},
          {"rank", optional_goal_schema(rank_keys(), {"by"})},
          {"headline", {{"items", metrics.schema}}},
          {"stop", optional_goal_schema(stop_keys(metrics), {"metric"})},
          {"require", {{"items", goal_schema(requirement_keys(metrics), {"metric"})}}}};
}

}  // namespace

Json study_schema() {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Sortie study"}};
  schema.update(section_schema(study_keys(), schema_of));
  schema["properties"]["$schema"] = {{"type", "string"}};
  schema["required"] = Json::array({"mission"});
  for (const MissionKind* kind : mission_kinds()) {
    schema["allOf"].push_back({{"if", {{"properties", {{"mission", {{"const", kind->name}}}}}}},
                               {"then", {{"properties", parts_of(*kind)}}}});
    schema["definitions"][kind->name] = section_schema(kind->keys, schema_of);
  }
  return schema;
}

}  // namespace sortie
