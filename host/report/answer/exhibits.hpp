#pragma once

// The one table and the one chart that stand beside an answer's sentences.

#include "host/report/answer/wording.hpp"

namespace sortie {

/// `heading` and `rows` of texts, `alignments` with a '<' or a '>' for each column, and the `notes`
/// that its marks need. `only_case` is that of summary.json, where the study has just one.
Json answer_table(const Findings& findings, const Wording& words, const Json& only_case);

/// Its `form` ("lines", "trials", "ranges" or "bars"), `title`, `x_title`, `y_title`, any `limit`,
/// and `series`, each with a `name`, `x`, `y`, `low` and `high`. Null for a single plain case.
Json answer_chart(const Findings& findings, const Wording& words);

}  // namespace sortie
