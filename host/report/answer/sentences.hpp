#pragma once

#include <string>
#include <vector>

#include "host/report/answer/wording.hpp"

namespace sortie {

/// A study's answer in a few plain sentences, with the one that matters most first.
std::vector<std::string> answer_sentences(const Findings& findings, const Wording& words);

}  // namespace sortie
