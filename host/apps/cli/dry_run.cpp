#include "host/apps/cli/dry_run.hpp"

#include <fmt/format.h>

#include "host/campaign/cost.hpp"
#include "host/report/answer/text.hpp"

namespace sortie::cli {

void print_dry_run(const Study& study, const ExecutorPool& pool, Shard shard, bool records) {
  std::vector<Row> cases{{"case", "name", "compared with"}};
  for (std::size_t index = 0; index < study.design().cases(); ++index) {
    const std::size_t baseline = study.design().baseline_of(index);
    cases.push_back({std::to_string(index), study.case_at(index).name,
                     baseline == index ? "" : std::to_string(baseline)});
  }
  fmt::print("{}\n", aligned(cases, "><>"));

  std::vector<Row> defaults{{"default used", "value", "unit"}};
  for (const Key* key : study.defaults_used())
    defaults.push_back({key->name, plain_text(key->fallback), key->unit});
  if (defaults.size() > 1) fmt::print("{}\n", aligned(defaults, "<<<"));

  const CostForecast cost = forecast_cost(study, pool, shard);
  if (cost.is_timed) {
    fmt::print("It would take {}about {}, in about {} of memory.\n",
               study.stop() || study.questions().solve ? "at most " : "",
               duration_text(cost.seconds), size_text(cost.memory_bytes));
  } else {
    fmt::print(
        "A mission is too long to time here. It would take over {}, and perhaps far more, in about "
        "{} of memory.\n",
        duration_text(cost.seconds), size_text(cost.memory_bytes));
  }
  if (records && cost.is_timed)
    fmt::print("Its records would be about {}, and need twice that while they are gathered.\n",
               size_text(cost.record_bytes));
  fmt::print("Nothing was written.\n");
}

}  // namespace sortie::cli
