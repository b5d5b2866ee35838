#include "host/campaign/merge.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "host/cli/commands.hpp"
#include "host/cli/terminal_summary.hpp"

namespace sortie::cli {

void merge(const MergeArguments& arguments) {
  // Every shard's records are open at once.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  fmt::print("{}\n",
             terminal_summary(merge_shards(arguments.folders, arguments.out, arguments.overwrite)));
  fmt::print("{}", whereabouts(arguments.out));
}

}  // namespace sortie::cli
