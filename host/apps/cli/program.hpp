#pragma once

namespace sortie::cli {

/// The whole `sortie` command, as the body of a `main`.
int run_program(int argc, char** argv);

}  // namespace sortie::cli
