#pragma once

namespace sortie::cli {

/// A shell's status for a process that a signal ended is this plus its number.
inline constexpr int kSignalledStatus = 128;

/// From now on SIGINT and SIGTERM are only noted. Another, a second or more later, ends the
/// process.
void catch_signals();

/// The first that came, or 0.
int caught_signal();

}  // namespace sortie::cli
