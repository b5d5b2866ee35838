#include "host/backend/traced_mission.hpp"

#include <new>
#include <utility>

#include "host/backend/cpu.hpp"
#include "host/base/timer.hpp"

namespace sortie {

TracedMission::TracedMission(Plan plan, const TraceRequest& request, double seconds)
    : TracedMission(std::move(plan), instruction_set("").isa, request.seed, request.mission) {
  if (request.sketch) most_seconds_ = seconds;
}

TracedMission::TracedMission(Plan plan, cpu::Isa isa, std::uint64_t seed, std::uint64_t mission)
    : plan_(std::move(plan)),
      isa_(isa),
      workspace_(plan_.needs().workspace_bytes),
      metrics_(plan_.metrics()),
      curves_(plan_.curve_words(1)),
      batch_{.key = PhiloxKey(seed),
             .first_mission = mission,
             .missions = 1,
             .tables = plan_.tables.bytes().data(),
             .shared_tables = plan_.shared.bytes().data(),
             .metrics = metrics_.data(),
             .curves = curves_.data(),
             .stopwatch = &stopwatch_} {}

void TracedMission::fly_watched(const std::function<bool(const void*)>& watch) {
  struct Relay final : cpu::Watcher {
    Relay(const std::function<bool(const void*)>& watch, double most_seconds)
        : watch(watch), most_seconds(most_seconds) {
      stepwise = true;
    }

    bool see(const void* state) override {
      if (timer.seconds() > most_seconds) throw TooLongToSketch();
      return watch(state);
    }

    const std::function<bool(const void*)>& watch;
    double most_seconds;
    Timer timer;
  } relay(watch, most_seconds_);
  plan_.kernel.launch(isa_, batch_, workspace_.get(), &relay);
}

}  // namespace sortie
