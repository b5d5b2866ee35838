#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/config/json_text.hpp"
#include "host/report/answer/text.hpp"
#include "host/study/bundled.hpp"

namespace sortie::cli {

void studies(const std::string& name) {
  if (!name.empty()) {
    fmt::print("{}", bundled_study(name).text);
    return;
  }
  std::vector<Row> rows;
  for (const BundledStudy& study : bundled_studies()) {
    rows.push_back(
        {std::string(study.name), parse_json(study.text).at("question").get<std::string>()});
  }
  fmt::print("{}", aligned(rows, "<<"));
}

}  // namespace sortie::cli
