#pragma once

// What the Python package needs beside the public interface.

#include <string>

#include "host/study/study.hpp"
#include "sortie/sortie.hpp"

namespace sortie {

/// `source` is a study's text if `is_json`, and else a file or a bundled study's name.
Study requested_study(const std::string& source, bool is_json, const RunRequest& request,
                      const Planners& planners = {});

Results fly_requested(const Study& study, const RunRequest& request);

}  // namespace sortie
