#pragma once

#include "host/study/study.hpp"

namespace sortie {

/// Throws InputError for a swept, varied, uncertain, solved or `--set` key that has no effect in
/// any case, and for a file or a list of rows that no case reads. Either would answer another
/// question than was asked.
void check_effects(const Study& study);

}  // namespace sortie
