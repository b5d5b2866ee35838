#pragma once

// Vehicles come back to one charging dock at random, and queue for it. How long do they wait?

#include <sortie/mission.hpp>

struct Dock {
  enum class Metric : std::uint8_t { kMeanWait, kLongestWait, kAnyLate, kCount };

  int vehicles;
  double arrival_gap, charge_time, patience;

  explicit Dock(const sortie::Settings& scenario)
      : vehicles(scenario.whole("vehicles")),
        arrival_gap(scenario.number("arrival_gap")),
        charge_time(scenario.number("charge_time")),
        patience(scenario.number("patience")) {}

  /// Lindley's recursion: each waits for what is left of the last one's wait and charge.
  SORTIE_INLINE void fly(sortie::Random random, sortie::MetricRow<Metric> row) const {
    sortie::Random arrivals = random.stream(1);
    double wait = 0;
    double total = 0;
    double longest = 0;
    for (int vehicle = 1; vehicle < vehicles; ++vehicle) {
      wait = sortie::max(wait + random.exponential(charge_time) - arrivals.exponential(arrival_gap),
                         0.0);
      total += wait;
      longest = sortie::max(longest, wait);
    }
    row.set(Metric::kMeanWait, total / vehicles);
    row.set(Metric::kLongestWait, longest);
    row.set(Metric::kAnyLate, longest > patience);
  }

  static sortie::MissionKind describe() {
    using namespace sortie;
    const Domain time = number_above(0, 1e6);
    return {
        .name = "dock",
        .help = "Vehicles queue for one charging dock.",
        .model_version = 1,
        .keys = {{"vehicles", 20, whole_number(1, 10'000), "vehicles", "How many come in a shift"},
                 {"arrival_gap", 1800, time, "s", "The mean time from one arrival to the next"},
                 {"charge_time", 1200, time, "s", "The mean time that a charge takes"},
                 {"patience", 7200, time, "s", "The longest that a vehicle can wait"}},
        .metrics = {
            {Metric::kMeanWait, "mean_wait", Scale::kAmount, "s", "Over the vehicles"},
            {Metric::kLongestWait, "longest_wait", Scale::kAmount, "s", "Of any vehicle"},
            {Metric::kAnyLate, "any_late", Scale::kYesNo, "", "1 where one waited too long"}}};
  }
};
