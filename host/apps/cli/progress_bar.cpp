#include "host/apps/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <string>
#include <utility>

#include "host/report/answer/text.hpp"

namespace sortie::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\033[K";
constexpr int kBarWidth = 24;

}  // namespace

void ProgressBar::show(std::uint64_t flown, std::uint64_t left) {
  if (!since_first_) {
    since_first_.emplace();
    flown_at_first_ = flown;
  }
  if (flown == flown_at_first_ || isatty(STDERR_FILENO) == 0) return;
  const double rate = static_cast<double>(flown - flown_at_first_) / since_first_->seconds();
  const double done = static_cast<double>(flown) / static_cast<double>(flown + left);
  std::cerr << fmt::format("{}[{:<{}}] {:3}%  {}/s  {} left", kEraseLine,
                           std::string(static_cast<int>(kBarWidth * done), '#'), kBarWidth,
                           static_cast<int>(100 * done), rate_of(rate, "mission"),
                           duration_text(static_cast<double>(left) / rate));
  shown_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(shown_, false)) std::cerr << kEraseLine;
}

}  // namespace sortie::cli
