#include <mutex>

#include "host/apps/api/processors.hpp"
#include "host/base/error.hpp"
#include "host/base/version.hpp"
#include "host/campaign/run_study.hpp"
#include "host/config/json_text.hpp"
#include "sortie/sortie.hpp"

namespace sortie {
namespace {

InputFiles files_of(const RunRequest& request) {
  InputFiles files;
  for (const auto& [name, contents] : request.files)
    files[name] = std::make_shared<const InputFile>(contents);
  return files;
}

Results fly(Study study, const InputFiles& files, const RunRequest& request) {
  if (request.missions) study.set("missions", *request.missions);
  if (request.seed) study.set("seed", *request.seed);
  for (const std::string& assignment : request.set) study.set_in_scenario(assignment, files);

  const Deadline deadline(request.max_seconds);
  BackendOptions backend = options_for(request.processors);
  backend.should_stop = [&] { return deadline.has_passed(); };
  std::vector<std::string> warnings;
  std::mutex mutex;
  backend.warn = [&](const std::string& warning) {
    const std::scoped_lock lock(mutex);
    warnings.push_back(warning);
  };
  bool wanted = true;
  RunOptions options{.folder = request.out,
                     .shard = Shard::parse(request.shard),
                     .deadline = deadline,
                     .records = request.records,
                     .overwrite = request.overwrite,
                     .threads = backend.cpu_threads(),
                     .watchers = {.should_stop = [&] { return !wanted; }, .warn = backend.warn}};
  if (request.progress)
    options.watchers.progress = [&](std::uint64_t flown, std::uint64_t left) {
      wanted = request.progress(flown, left);
    };
  const RunResult result = run_study(study, local_pool(study, backend), options);
  return {.folder = result.folder, .finished = result.finished, .warnings = warnings};
}

}  // namespace

std::string_view version() { return kVersion; }

Results run(const std::string& study, const RunRequest& request) {
  const InputFiles files = files_of(request);
  return fly(Study::load(study, files), files, request);
}

Results run_json(std::string_view study, const RunRequest& request) {
  const InputFiles files = files_of(request);
  return fly(Study::open(parse_json(study), "", files), files, request);
}

}  // namespace sortie
