#include <mutex>

#include "host/apps/api/processors.hpp"
#include "host/apps/api/requests.hpp"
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

}  // namespace

Study requested_study(const std::string& source, bool is_json, const RunRequest& request,
                      const Planners& planners) {
  const InputFiles files = files_of(request);
  Study study = is_json ? Study::open(parse_json(source), "", files, planners)
                        : Study::load(source, files, planners);
  if (request.missions) study.set("missions", *request.missions);
  if (request.seed) study.set("seed", *request.seed);
  for (const std::string& assignment : request.set) study.set_in_scenario(assignment, files);
  return study;
}

Results fly_requested(const Study& study, const RunRequest& request) {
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

std::string_view version() { return kVersion; }

Results run(const std::string& study, const RunRequest& request) {
  return fly_requested(requested_study(study, /*is_json=*/false, request), request);
}

Results run_json(std::string_view study, const RunRequest& request) {
  return fly_requested(requested_study(std::string(study), /*is_json=*/true, request), request);
}

}  // namespace sortie
