#include "host/study/questions.hpp"

#include <algorithm>
#include <ranges>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"

namespace sortie {
namespace {

Domain point_counts() { return whole_number(kReplicates, kMostPoints); }

/// Throws InputError unless it gives each of the keys that are `needed`.
Settings read_section(const std::vector<Key>& keys, const Json& section,
                      const std::vector<std::string>& needed) {
  Settings settings(keys);
  settings.set("", section);
  for (const std::string& name : needed) {
    if (!settings.has(name))
      throw InputError("{} is missing; give {}", name, key_named(keys, name).domain.description);
  }
  return settings;
}

std::optional<std::uint64_t> count_in(const Settings& settings, std::string_view name) {
  return settings.has(name) ? std::optional(settings[name].get<std::uint64_t>()) : std::nullopt;
}

void refuse_if_designed(const Design& design, const std::string& key) {
  if (!design.values_of(key).empty())
    throw InputError("{} is also set by the study's sweep or variants; keep one", key);
}

void read_inputs(const MissionKind& kind, const Settings& top, const Design& design,
                 Questions& questions) {
  reading("uncertain", [&] {
    questions.inputs = read_uncertain(kind.keys, top["uncertain"]);
    for (const UncertainInput& input : questions.inputs) {
      refuse_if_designed(design, input.key().name);
      questions.resolved["uncertain"][input.key().name] = input.resolved();
    }
  });
  if (questions.inputs.empty()) {
    for (const char* name : {"sampling", "sensitivity"}) {
      if (top.has(name))
        throw InputError(
            R"({} needs inputs that are not known; give "uncertain", such as {{"{}": {{"uniform": [low, high]}}}})",
            name, "KEY");
    }
    return;
  }
  reading("sampling", [&] {
    const std::vector<Key> keys = sampling_keys();
    const Settings given =
        read_section(keys, top.has("sampling") ? top["sampling"] : Json::object(), {});
    questions.sampling = {.points = count_in(given, "points"),
                          .min_missions = given["min_missions"].get<std::uint64_t>()};
    questions.resolved["sampling"] = given.nested();
  });
}

void read_sensitivity(const MissionKind& kind, const Json& section, Questions& questions) {
  const std::vector<Key> keys = sensitivity_keys(metric_names(kind));
  Settings given = read_section(keys, section, {"metric"});
  std::optional<std::uint64_t>& points = questions.sampling.points;
  if (points && !given.is_stated("samples")) given.set("samples", *points);
  if (points && given["samples"] != *points)
    throw InputError("samples is {}, and sampling.points is {}; keep one", given["samples"].dump(),
                     *points);
  points = count_in(given, "samples");
  questions.sensitivity_metric = kind.metric(given.word("metric"));
  questions.resolved["sensitivity"] = given.nested();
}

void read_solve(const MissionKind& kind, const Settings& top, const Design& design,
                Questions& questions) {
  const std::vector<Key> keys = solve_keys();
  Settings given = read_section(keys, top["solve"], {"key", "between"});
  const Key& key = *reading("key", [&] { return &key_named(kind.keys, given.word("key")); });
  if (!key.domain.range)
    throw InputError("key is {}, which is no single number; sweep it, and `rank` the cases",
                     key.name);
  refuse_if_designed(design, key.name);
  if (questions.leave_open(key.name)) throw InputError("{} is also uncertain; keep one", key.name);
  if (top["require"].empty())
    throw InputError(R"(it finds where the requirements are just met, so give "require" too)");
  if (top.has("stop"))
    throw InputError(
        R"(it chooses its own numbers of missions; leave out "stop", and give its tolerance)");
  if (top["compare"].contains("baseline"))
    throw InputError(
        R"(each case flies at its own solution, so none is a baseline; leave out "compare")");

  Json ends = Json::array();
  for (const Json& end : given["between"])
    ends.push_back(
        reading("between", [&] { return Settings(kind.keys).set(key.name, end).front(); }));
  if (ends.size() != 2 || !std::ranges::all_of(ends, &Json::is_number) || ends[0] >= ends[1])
    throw InputError("between is {}; give [low, high]", quoted_briefly(given["between"]));
  given.set("between", ends);
  questions.solve = {.key = &key,
                     .low = ends[0],
                     .high = ends[1],
                     .tolerance = given.number("tolerance"),
                     .max_missions = count_in(given, "max_missions")};
  questions.resolved["solve"] = given.nested();
}

void read_rank(const MissionKind& kind, const Json& section, const Design& design,
               Questions& questions) {
  const std::vector<Key> keys = rank_keys();
  Settings given = read_section(keys, section, {"by"});
  Ranking ranking{.by = given.word("by")};
  if (design.cases() < 2) throw InputError("there is one case; give variants or a sweep");
  if (const MetricInfo* metric = kind.metric(ranking.by)) {
    ranking.statistic = statistic_of(*metric, given["quantile"]);
    if (!given.has("best") && (metric->worse == Worse::kNeither || metric->scale == Scale::kSigned))
      throw InputError(R"(best is missing; give "lowest" or "highest" for {})", ranking.by);
    ranking.lowest_is_best = metric->worse != Worse::kLower;
  } else if (given.has("quantile")) {
    throw InputError("quantile is given, but {} is no metric; leave it out", ranking.by);
  } else if (ranking.by == "cost" && !std::ranges::contains(kind.keys, "cost", &Key::name)) {
    ranking.is_by_cost = true;
    for (const auto [first, last] : design.variant_spans()) {
      if (!design.cost_of(first))
        throw InputError(R"(by is cost, so give every variant a "cost", such as 1200)");
    }
  } else if (!questions.solve || questions.solve->key->name != ranking.by) {
    std::vector<std::string> known(std::from_range, kind.keys | std::views::transform(&Key::name));
    if (!std::ranges::contains(known, ranking.by)) {
      known.append_range(kind.metrics | std::views::transform(&MetricInfo::name));
      throw InputError("by is {}, which is no metric or key; {}", ranking.by,
                       suggestion_for(ranking.by, known, "`sortie keys` lists them"));
    }
    const std::vector<Json> values = design.values_of(ranking.by);
    if (values.empty() || !std::ranges::all_of(values, &Json::is_number))
      throw InputError("by is {}, so sweep or vary it over numbers", ranking.by);
  }
  if (given.has("best")) ranking.lowest_is_best = given["best"] == "lowest";
  given.set("best", ranking.lowest_is_best ? "lowest" : "highest");
  questions.ranking = ranking;
  questions.resolved["rank"] = given.nested();
}

}  // namespace

std::vector<Key> sampling_keys() {
  return {{"points", nullptr, or_null(point_counts(), "256 to 4,096, with the number of missions"),
           "", "At how many points the uncertain inputs are sampled"},
          {"min_missions", 64, whole_number(2, kMostMissions), "",
           "The fewest missions at each point. Where `missions` would give fewer, more are flown"}};
}

std::vector<Key> sensitivity_keys(const Domain& metrics) {
  return {{"metric", nullptr, metrics, "", "The metric whose mean is to be explained"},
          {"samples", 1024, point_counts(), "",
           "The number of base points. Each is flown again for every input, and once more"}};
}

std::vector<Key> solve_keys() {
  return {{"key", nullptr, shaped("the name of a key that is a number", Json::value_t::string), "",
           "The key whose value is sought"},
          {"between", nullptr, shaped("[low, high]", Json::value_t::array), "the key's",
           "The two values between which the solution is sought"},
          {"tolerance", 0.01, number_from(1e-4, 0.5), "",
           "How far the solution may lie from the true threshold, as a share of it"},
          {"max_missions", nullptr, or_null(whole_number(2, kMostMissions), "16 times `missions`"),
           "", "The most missions to fly at any one value"}};
}

std::vector<Key> rank_keys() {
  return {{"by", nullptr, shaped(R"(a metric, a key, or "cost")", Json::value_t::string), "",
           "What the cases are ranked by. A key must be swept, varied or solved for"},
          {"best", nullptr,
           or_null(one_of({"lowest", "highest"}), "a metric's good end, and else the lowest"), "",
           "Whether the lowest or the highest is best"},
          quantile_key()};
}

Questions::Questions(const MissionKind& kind, const Settings& top, const Design& design) {
  read_inputs(kind, top, design, *this);
  if (top.has("sensitivity"))
    reading("sensitivity", [&] { read_sensitivity(kind, top["sensitivity"], *this); });
  if (top.has("solve")) reading("solve", [&] { read_solve(kind, top, design, *this); });
  if (top.has("rank")) reading("rank", [&] { read_rank(kind, top["rank"], design, *this); });
}

bool Questions::leave_open(const std::string& key) const { return !values_of(key).empty(); }

std::vector<Json> Questions::values_of(const std::string& key) const {
  if (solve && solve->key->name == key) return {solve->low, solve->high};
  for (const UncertainInput& input : inputs) {
    if (input.key().name == key) return input.extremes();
  }
  return {};
}

}  // namespace sortie
