#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace sortie {

/// Something that the user can mend. The message names the key, its value and the remedy.
class InputError : public std::invalid_argument {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::invalid_argument(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// Runs `read`, and puts the name of the file or option that it reads, if any, ahead of any
/// complaint.
template <class Read>
auto reading(std::string_view source, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    if (source.empty()) throw;
    throw InputError("{}: {}", source, error.what());
  }
}

}  // namespace sortie
