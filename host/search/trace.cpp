// A mission is flown twice: once to learn its length, and once to sample it evenly.

#include "host/search/trace.hpp"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <string>

#include "host/brief.hpp"
#include "host/mission/lone_flight.hpp"
#include "host/risk/belief.hpp"
#include "host/search/prepare.hpp"
#include "kernels/cpu/solo_team.hpp"

namespace sortie::search {
namespace {

struct Budget {
  std::int64_t steps, objects, frames, frame_bytes;
};
constexpr Budget kSketch{.steps = 2000, .objects = 2500, .frames = 13, .frame_bytes = 1'000'000};
constexpr Budget kWhole{
    .steps = 20'000, .objects = 100'000, .frames = 2000, .frame_bytes = 3'000'000};
constexpr int kWidestMap = 256;
constexpr double kNatsPerUnit = 0.16;  // A signed byte then reaches past an entropy of 1e-7.
constexpr std::size_t kMostClassLooks = 500;

std::int64_t divided_up(std::int64_t whole, std::int64_t parts) {
  return std::max<std::int64_t>((whole + parts - 1) / parts, 1);
}

double chance_of(LogOdds belief) { return brief(probability_at(belief / kUnitsPerNat)); }

std::string base64(const std::string& bytes) {
  using namespace boost::archive::iterators;
  using Encoder = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
  return std::string(Encoder(bytes.begin()), Encoder(bytes.end()))
      .append((3 - bytes.size() % 3) % 3, '=');
}

/// Appends to a table that is kept by columns.
void add_row(Json& columns, const Json& row) {
  for (const auto& [name, value] : row.items()) columns[name].push_back(value);
}

class Recorder {
 public:
  Recorder(const LoneFlight& lone, Budget budget, std::int64_t last_step)
      : params_(lone.kernel<Kernel>().params),
        extent_(params_.world.extent),
        world_(team_, params_.world, lone.flight()),
        budget_(budget),
        last_step_(last_step),
        stride_(static_cast<int>(divided_up(std::max(extent_.width, extent_.height), kWidestMap))),
        map_{.width = static_cast<int>(divided_up(extent_.width, stride_)),
             .height = static_cast<int>(divided_up(extent_.height, stride_))},
        every_(divided_up(last_step, budget.steps)),
        frame_every_(every_ *
                     divided_up(last_step / every_,
                                std::min(budget.frames, budget.frame_bytes / map_.cells()) - 1)) {}

  void see(const State& state) {
    if (const std::int64_t step = state.clock.steps; step > seen_) {
      seen_ = step;
      const bool at_an_end = step == 1 || step == last_step_;
      if (classifying_ != kNoCell) follow_class(step);
      if (at_an_end || step % every_ == 0) add_step(state);
      if (at_an_end || step % frame_every_ == 0) add_frame(step);
    }
    classifying_ = state.queue.next < state.queue.size
                       ? static_cast<CellId>(world_.queue()[state.queue.next])
                       : kNoCell;
  }

  Json finish() {
    world_.touch({.right = extent_.width, .top = extent_.height}, tile::kStarted);
    const std::string truth =
        sampled([&](int x, int y) { return mark::has_object(*world_.marks(x, y)) ? 1 : 0; });
    Json json{{"width", extent_.width}, {"height", extent_.height}};
    json["steps"] = std::move(steps_);
    json["objects"] = objects();
    json["class_beliefs"] = std::move(followed_);
    json["maps"] = {{"stride", stride_},
                    {"width", map_.width},
                    {"height", map_.height},
                    {"nats_per_unit", kNatsPerUnit},
                    {"objects", truth}};
    json["maps"]["frames"] = std::move(frames_);
    return json;
  }

 private:
  [[nodiscard]] std::int32_t class_word_of(CellId cell) const {
    return *world_.classes(x_of(cell), y_of(cell));
  }

  void add_step(const State& state) {
    const bool classifies = classifying_ != kNoCell;
    add_row(steps_,
            {{"step", state.clock.steps},
             {"x", brief(state.vehicle.x, 6)},
             {"y", brief(state.vehicle.y, 6)},
             {"classified", classifies ? Json{x_of(classifying_), y_of(classifying_)} : Json()},
             {"uncertainty", brief(state.uncertainty.entropy.value() *
                                   params_.curves.uncertainty_per_entropy_unit)},
             {"standing_misses", world_.ledger().misses},
             {"standing_false_alarms", world_.ledger().false_alarms}});
  }

  /// Follows the first object of each class that is looked at.
  void follow_class(std::int64_t step) {
    const int x = x_of(classifying_);
    const int y = y_of(classifying_);
    if (!mark::has_object(*world_.marks(x, y))) return;
    const std::int32_t word = class_word_of(classifying_);
    Json& followed = followed_[(word & class_word::kIsF) != 0 ? "F" : "G"];
    const auto add = [&](std::int64_t when, LogOdds belief) {
      add_row(followed["looks"], {{"step", when},
                                  {"p_f", chance_of(belief)},
                                  {"entropy", brief(doubt_at(magnitude(belief)).entropy)}});
    };
    if (followed.is_null()) {
      followed["cell"] = {x, y};
      add(0, params_.world.class_prior);
    }
    if (followed["cell"] == Json{x, y} && followed["looks"]["step"].size() < kMostClassLooks)
      add(step, word & class_word::kBelief);
  }

  void add_frame(std::int64_t step) {
    add_row(frames_,
            {{"step", step},
             {"log_odds", sampled([&](int x, int y) {
                const bool started =
                    (world_.summary(x / kTileSide, y / kTileSide) & tile::kStarted) != 0;
                const LogOdds belief = started ? *world_.belief(x, y) : params_.world.prior;
                return std::clamp(std::lrint(belief / (kUnitsPerNat * kNatsPerUnit)), -127L, 127L);
              })}});
  }

  /// A byte for every `stride_`th cell, in rows from the south.
  template <class Byte>
  [[nodiscard]] std::string sampled(const Byte& byte) const {
    std::string bytes;
    for (int y = 0; y < extent_.height; y += stride_) {
      for (int x = 0; x < extent_.width; x += stride_) bytes += static_cast<char>(byte(x, y));
    }
    return base64(bytes);
  }

  /// Null if there are too many.
  [[nodiscard]] Json objects() const {
    std::vector<CellId> cells;
    for (int y = 0; y < extent_.height; ++y) {
      for (int x = 0; x < extent_.width; ++x) {
        if (mark::has_object(*world_.marks(x, y))) cells.push_back(cell_id(x, y));
      }
    }
    if (cells.empty() || std::ssize(cells) > budget_.objects) return nullptr;
    Json columns;
    for (const CellId cell : cells) {
      add_row(columns, {{"x", x_of(cell)},
                        {"y", y_of(cell)},
                        {"class", (class_word_of(cell) & class_word::kIsF) != 0 ? "F" : "G"},
                        {"p_present", chance_of(*world_.belief(x_of(cell), y_of(cell)))},
                        {"p_f", chance_of(class_word_of(cell) & class_word::kBelief)}});
    }
    return columns;
  }

  const Params& params_;
  Extent extent_;
  SoloTeam team_;
  World<SoloTeam> world_;
  Budget budget_;
  std::int64_t last_step_;
  int stride_;
  Extent map_;
  std::int64_t every_, frame_every_;
  std::int64_t seen_ = 0;
  CellId classifying_ = kNoCell;  // By the next step, if it is no search step.
  Json steps_, frames_, followed_ = Json::object();
};

}  // namespace

Json trace(const TraceRequest& request) {
  LoneFlight lone(prepare(request.scenario), request);
  lone.fly();
  const auto steps =
      static_cast<std::int64_t>(lone.flight().metrics[static_cast<int>(Metric::kSteps)]);
  Recorder recorder(lone, request.sketch ? kSketch : kWhole, steps);
  lone.fly<State>([&](const State& state) {
    recorder.see(state);
    return true;
  });
  return recorder.finish();
}

}  // namespace sortie::search
