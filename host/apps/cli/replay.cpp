#include "host/campaign/replay.hpp"

#include <fmt/format.h>

#include "host/apps/cli/commands.hpp"

namespace sortie::cli {

void replay(const ReplayArguments& arguments) {
  const Replay replayed = replay_mission(arguments.folder, arguments.which_case, arguments.mission);
  fmt::print("{}\n", Json{{"metrics", replayed.metrics}}.dump(2));
  fmt::print(stderr, "Open {} to see it. Its trace is in the .json beside it.\n",
             replayed.page.string());
  for (const std::filesystem::path& file : replayed.tracks)
    fmt::print(stderr, "Its tracks are in {}.\n", file.string());
  if (!replayed.unfound_map.empty())
    fmt::print(stderr, "The map of where an object that was not found would be is in {}.\n",
               replayed.unfound_map.string());
}

}  // namespace sortie::cli
