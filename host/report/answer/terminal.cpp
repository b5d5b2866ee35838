#include "host/report/answer/terminal.hpp"

#include <fmt/format.h>

#include "host/report/answer/text.hpp"
#include "host/results/folder.hpp"

namespace sortie {
namespace {

std::string lines_of(const Json& texts) {
  std::string lines;
  for (const Json& text : texts) lines += text.get<std::string>() + '\n';
  return lines;
}

}  // namespace

std::string answer_text(const Json& answer) {
  const auto question = answer.at("question").get<std::string>();
  const Json& table = answer.at("table");
  auto rows = table.at("rows").get<std::vector<Row>>();
  rows.insert(rows.begin(), table.at("heading").get<Row>());
  return fmt::format("{}{}{}\n{}{}{}", question, question.empty() ? "" : "\n",
                     lines_of(answer.at("sentences")),
                     aligned(rows, table.at("alignments").get<std::string>()),
                     table.at("notes").empty() ? "" : "\n", lines_of(table.at("notes")));
}

std::string whereabouts(const std::filesystem::path& folder) {
  return fmt::format("Results are in {}; start with {}\n", folder.string(),
                     (folder / kReportHtml).string());
}

}  // namespace sortie
