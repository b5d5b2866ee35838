#include "host/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <iostream>
#include <string>

#include "host/cli/text.hpp"

namespace sortie::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";
constexpr std::size_t kBarWidth = 24;

}  // namespace

ProgressBar::ProgressBar(std::uint64_t total)
    : total_(total),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      start_(std::chrono::steady_clock::now()),
      last_shown_(start_) {}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::cerr << kEraseLine;
}

void ProgressBar::show(std::uint64_t flown) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now - last_shown_ < std::chrono::milliseconds(100)) return;
  last_shown_ = now;
  const double rate =
      static_cast<double>(flown) / std::chrono::duration<double>(now - start_).count();
  const auto left = std::llround(static_cast<double>(total_ - flown) / rate);
  std::cerr << fmt::format("{}[{:<{}}] {:3}%  {}/s  {}:{:02}:{:02} left", kEraseLine,
                           std::string(kBarWidth * flown / total_, '#'), kBarWidth,
                           100 * flown / total_, rate_of(rate, "mission"), left / 3600,
                           left / 60 % 60, left % 60);
}

}  // namespace sortie::cli
