#pragma once

namespace sortie::cli {

/// A shell's status for a process that a signal ended is this plus its number.
inline constexpr int kSignalledStatus = 128;

/// From now on the signals that ask a job to end are only noted. A further SIGINT or SIGTERM, a
/// second or more later, ends the process.
void catch_signals();

/// The first that came, or 0.
int caught_signal();

}  // namespace sortie::cli
