#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/apps/report/report_folders.hpp"

namespace sortie::cli {

void report(const ReportArguments& arguments) {
  fmt::print("The report is in {}\n", report_folders(arguments.folders, arguments.out).string());
}

}  // namespace sortie::cli
