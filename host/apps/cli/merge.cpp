#include "host/campaign/merge.hpp"

#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"
#include "host/report/answer/terminal.hpp"

namespace sortie::cli {

void merge(const MergeArguments& arguments) {
  fmt::print("{}\n",
             answer_text(merge_shards(arguments.folders, arguments.out, arguments.overwrite)));
  fmt::print("{}", whereabouts(arguments.out));
}

}  // namespace sortie::cli
