// A frame is taken at each find, and at even distances between. Each says how much of the path and
// of the finds it shows.

#include "host/missions/guided/trace.hpp"

#include "host/backend/traced_mission.hpp"
#include "host/base/rounding.hpp"
#include "host/missions/guided/prepare.hpp"
#include "host/missions/minefield/describe.hpp"
#include "kernels/missions/guided/mission.hpp"

namespace sortie::guided {
namespace {

using minefield::describe;

MissionMemory memory_of(const TracedMission& traced) {
  return memory_in<MissionMemory>(traced.item().workspace, traced.kernel<Kernel>());
}

class Recorder {
 public:
  explicit Recorder(const TracedMission& traced)
      : kernel_(traced.kernel<Kernel>()), memory_(memory_of(traced)), area_(*memory_.area) {}

  void see(const Kernel::State& state) {
    last_ = state;
    const Vec here = area_.in_metres(state.search.vehicle.position.point());
    if (!path_.empty()) since_frame_ += (here - path_.back()).norm();
    extend_path(here);
    // A replay gets about this many frames for one sweep of the area, and this many for its finds.
    constexpr int kFramesPerSweep = 60;
    constexpr int kFramesForFinds = 200;
    const double between_frames = area_.params.world.cells * area_.params.world.cell_size /
                                  kernel_.lane_spacing / kFramesPerSweep;
    const int finds_between = 1 + kernel_.most_mines / kFramesForFinds;
    const bool is_due = frames_.empty() || state.finds >= finds_ + finds_between ||
                        since_frame_ > between_frames || task_of(state) != task_;
    const bool is_thinking = state.phase == Kernel::State::Phase::kFit || state.steering.is_stale;
    if (is_due && !is_thinking && frames_.size() < kMostFrames) add_frame(state);
  }

  Json finish() {
    add_frame(last_);
    const auto corners = [&](Box box) {
      return Json{describe(area_.in_metres({box.left - 0.5, box.bottom - 0.5})),
                  describe(area_.in_metres({box.right - 0.5, box.top - 0.5}))};
    };
    const auto list = [](int count, const auto& item) {
      Json items = Json::array();
      for (int index = 0; index < count; ++index) items.push_back(describe(item(index)));
      return items;
    };
    return {
        {"area", corners(area_.params.world.extent.box())},
        {"window", corners(area_.window)},
        {"mines", list(memory_.field.field->mine_count(),
                       [&](int mine) { return memory_.field.mines[mine].place; })},
        {"finds", list(last_.finds, [&](int find) { return memory_.guide.finds[find]; })},
        {"path", list(static_cast<int>(path_.size()), [&](int corner) { return path_[corner]; })},
        {"frames", std::move(frames_)}};
  }

 private:
  static constexpr std::size_t kMostFrames = 600, kMostCorners = 200'000, kMostEllipses = 150;

  static std::string task_of(const Kernel::State& state) {
    if (state.phase <= Kernel::State::Phase::kSurvey) return "survey";
    return state.steering.has_pattern && !state.steering.is_used_up ? "guided" : "sweep";
  }

  /// Only its corners are kept.
  void extend_path(const Vec& here) {
    if (path_.size() >= 2) {
      const Vec last = path_.back() - path_[path_.size() - 2];
      const Vec next = here - path_.back();
      if (path_.size() == kMostCorners ||
          (std::abs(left(last).dot(next)) < 1e-6 && last.dot(next) >= 0))
        path_.pop_back();
    }
    path_.push_back(here);
  }

  [[nodiscard]] Json ellipses() const {
    const minefield::Forecast forecast = memory_.guide.last_forecast(kernel_.capacity);
    Json list = Json::array();
    for (int slot = 0; slot < forecast.size() && list.size() < kMostEllipses; ++slot) {
      const minefield::Prediction& prediction = forecast.slots[slot];
      const Vec cell = area_.in_cells(prediction.mine.mean);
      const bool is_in_area = cell.minCoeff() > 0 && cell.x() < area_.params.world.extent.width &&
                              cell.y() < area_.params.world.extent.height;
      if (prediction.is_open() && prediction.presence > 0.5 && prediction.miss_chance > 0.5 &&
          is_in_area) {
        list.push_back(describe({}, prediction.mine));
        list.back().erase("slot");
      }
    }
    return list;
  }

  void add_frame(const Kernel::State& state) {
    task_ = task_of(state);
    finds_ = state.finds;
    since_frame_ = 0;

    frames_.push_back(
        {{"task", task_},
         {"distance",
          to_digits(search::in_cells(state.search.effort.distance) * area_.params.world.cell_size)},
         {"place", describe(path_.back())},
         {"corners", path_.size() - 1},
         {"finds", state.finds},
         {"mines_found", task_ == "survey" ? 0 : state.found_in_survey + state.search.effort.found},
         {"ellipses", task_ == "guided" && !state.steering.is_stale ? ellipses() : Json::array()}});
  }

  const Kernel& kernel_;
  MissionMemory memory_;
  const Area& area_;
  Kernel::State last_;
  std::vector<Vec> path_;
  Json frames_;
  std::string task_;
  int finds_ = 0;
  double since_frame_ = 0;
};

}  // namespace

Json trace(const TraceRequest& request) {
  TracedMission traced(prepare(request.scenario), request);
  Recorder recorder(traced);
  traced.fly<Kernel::State>([&](const Kernel::State& state) {
    recorder.see(state);
    return true;
  });
  return recorder.finish();
}

Layer tracks(const Settings& /*scenario*/, const Json& trace) {
  Polyline track;
  for (const Json& corner : trace.at("path")) track.emplace_back(corner[0], corner[1]);
  return {.name = "tracks", .crs = Crs(), .features = {{.geometry = {.lines = {track}}}}};
}

}  // namespace sortie::guided
