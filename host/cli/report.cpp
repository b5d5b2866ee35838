#include "host/report/report.hpp"

#include <fmt/format.h>

#include "host/cli/commands.hpp"

namespace sortie::cli {

void report(const ReportArguments& arguments) {
  fmt::print("The report is in {}\n", report_folders(arguments.folders, arguments.out).string());
}

}  // namespace sortie::cli
