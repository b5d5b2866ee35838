#include <exception>
#include <iostream>
#include <sortie/sortie.hpp>
#include <vector>

int main() try {
  const sortie::Results results =
      sortie::run("paper-search", {.missions = 2000, .set = {"search_sensor.range=6"}});
  const sortie::Figure steps = results.cases().at(0).metrics.at("steps");
  std::cout << "steps: " << steps.mean << ", from " << steps.low << " to " << steps.high << '\n';

  std::vector<sortie::Position> mines;  // Five rough rows, with a gap in the middle one.
  for (int slot = 0; slot < 35; ++slot) {
    const int row = slot / 7;
    const int column = slot % 7;
    if (slot != 17) mines.push_back({4 * column + 0.05 * (slot % 5), 6 * row + 0.05 * (slot % 3)});
  }
  const sortie::FitResults found = sortie::fit(mines, {.area = "0,0,24,24"});
  const auto [x, y] = found.look_next.at(0).position;
  std::cout << found.verdict << ": look at " << x << ", " << y << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
