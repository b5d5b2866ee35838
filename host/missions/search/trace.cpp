// A mission is flown twice: once to learn its length, and once to sample it evenly.

#include "host/missions/search/trace.hpp"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <string>

#include "host/backend/traced_mission.hpp"
#include "host/base/rounding.hpp"
#include "host/base/timer.hpp"
#include "host/missions/risk/belief.hpp"
#include "host/missions/search/ground/terrain.hpp"
#include "host/missions/search/prepare.hpp"
#include "host/missions/search/steered.hpp"

namespace sortie::search {
namespace {

struct Detail {
  std::int64_t steps, objects, frames, frame_bytes;
};
constexpr Detail kSketch{.steps = 2000, .objects = 2500, .frames = 13, .frame_bytes = 1'000'000};
constexpr Detail kWhole{
    .steps = 20'000, .objects = 100'000, .frames = 2000, .frame_bytes = 3'000'000};
constexpr long kOutside = -128;
constexpr int kWidestMap = 256;
constexpr double kNatsPerUnit = 0.16;  // A signed byte then reaches past an entropy of 1e-7.
constexpr std::size_t kMostClassLooks = 500;

std::int64_t divided_up(std::int64_t whole, std::int64_t parts) {
  return std::max<std::int64_t>((whole + parts - 1) / parts, 1);
}

double chance_of(LogOdds belief) { return to_digits(probability_at(belief / kUnitsPerNat)); }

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

template <class Belief>
class Recorder {
 public:
  Recorder(const Params& params, std::byte* workspace, const Terrain& terrain, Detail detail,
           std::int64_t last_step, int undeclared)
      : params_(params),
        terrain_(terrain),
        first_centre_(terrain.first_centre()),
        paths_(params.vehicle.count),
        extent_(params_.world.extent),
        world_(params_.world, workspace),
        detail_(detail),
        last_step_(last_step),
        undeclared_(undeclared),
        stride_(static_cast<int>(divided_up(std::max(extent_.width, extent_.height), kWidestMap))),
        map_{.width = static_cast<int>(divided_up(extent_.width, stride_)),
             .height = static_cast<int>(divided_up(extent_.height, stride_))},
        every_(divided_up(last_step * params.vehicle.count, detail.steps)),
        frame_every_(every_ *
                     divided_up(last_step / every_,
                                std::min(detail.frames, detail.frame_bytes / map_.cells()) - 1)) {}

  void see(const State& state) {
    const std::int64_t step = state.clock.steps;
    if (step <= seen_) return;
    seen_ = step;
    const bool at_an_end = step == 1 || step == last_step_;
    const bool is_sampled = at_an_end || step % every_ == 0;
    for (std::size_t index = 0; index < paths_.size(); ++index) {
      const Vehicle& vehicle =
          paths_.size() == 1
              ? state.vehicle
              : world_.template array<VehicleState>(params_.world.layout.vehicle_states)[index]
                    .vehicle;
      const bool classifies = vehicle.classified != kNoCell;
      if (classifies) follow_class(vehicle.classified, step);
      if (!is_sampled) continue;
      const Json place = place_of(vehicle.position.point());
      add_row(paths_[index], {{"x", place[0]},
                              {"y", place[1]},
                              {"classified", classifies ? place_of(vehicle.classified) : Json()}});
    }
    if (is_sampled) add_step(state);
    if (at_an_end || step % frame_every_ == 0) add_frame(step);
  }

  Json finish() {
    const std::string truth =
        sampled([&](int x, int y) { return has_object(cell_id(x, y)) ? 1 : 0; });
    Json json{{"width", extent_.width},
              {"height", extent_.height},
              {"cell_size", terrain_.cell_size},
              {"first_centre", {first_centre_.x(), first_centre_.y()}}};
    json["ranges"] = {{"search", range_of(Task::kSearch)}, {"classify", range_of(Task::kClassify)}};
    json["vehicles"] = std::move(paths_);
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
  [[nodiscard]] bool has_truth(Bits Truth::* flags, CellId cell) const {
    return has_lane(world_.tile_of(x_of(cell), y_of(cell)).truth.*flags,
                    lane_of(x_of(cell), y_of(cell)));
  }
  [[nodiscard]] bool has_object(CellId cell) const { return has_truth(&Truth::object, cell); }
  [[nodiscard]] const char* class_of(CellId cell) const {
    return has_truth(&Truth::is_f, cell) ? "F" : "G";
  }
  [[nodiscard]] LogOdds presence_of(CellId cell) const {
    return as_log_odds<Belief>(world_.belief(x_of(cell), y_of(cell)));
  }
  [[nodiscard]] LogOdds class_belief_of(CellId cell) const {
    return as_log_odds<Belief>(world_.class_belief(x_of(cell), y_of(cell)));
  }

  /// In metres.
  [[nodiscard]] Json place_of(Point point) const {
    const auto along = [&](double first, double cells) {
      return to_digits(first + to_digits(cells, 6) * terrain_.cell_size, 10);
    };
    return {along(first_centre_.x(), point.x), along(first_centre_.y(), point.y)};
  }
  [[nodiscard]] Json place_of(CellId cell) const { return place_of(centre_of(cell)); }

  [[nodiscard]] double range_of(Task task) const {
    return to_digits(std::sqrt(params_.sensor(task).footprint.most_squared) * terrain_.cell_size);
  }

  void add_step(const State& state) {
    add_row(steps_, {{"step", state.clock.steps},
                     {"misses", undeclared_ - state.effort.found},
                     {"uncertainty", to_digits(state.uncertainty.entropy.value() *
                                               params_.curves.uncertainty_per_entropy_unit)},
                     {"standing_misses", world_.counters().misses},
                     {"standing_false_alarms", world_.counters().false_alarms}});
  }

  /// Follows the first object of each class that is looked at.
  void follow_class(CellId cell, std::int64_t step) {
    if (!has_object(cell)) return;
    Json& followed = followed_[class_of(cell)];
    const auto add = [&](std::int64_t when, LogOdds belief) {
      add_row(followed["looks"], {{"step", when},
                                  {"p_f", chance_of(belief)},
                                  {"entropy", to_digits(error_and_entropy(abs(belief)).entropy)}});
    };
    if (followed.is_null()) {
      followed["cell"] = place_of(cell);
      add(0, as_log_odds<Belief>(params_.world.class_prior));
    }
    if (followed["cell"] == place_of(cell) && followed["looks"]["step"].size() < kMostClassLooks)
      add(step, class_belief_of(cell));
  }

  void add_frame(std::int64_t step) {
    add_row(frames_, {{"step", step}, {"log_odds", sampled([&](int x, int y) {
                                         if (!terrain_.contains(x, y)) return kOutside;
                                         const LogOdds belief = presence_of(cell_id(x, y));
                                         return std::clamp(
                                             std::lrint(belief / (kUnitsPerNat * kNatsPerUnit)),
                                             -127L, 127L);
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
        if (has_object(cell_id(x, y))) cells.push_back(cell_id(x, y));
      }
    }
    if (cells.empty() || std::ssize(cells) > detail_.objects) return nullptr;
    Json columns;
    for (const CellId cell : cells) {
      add_row(columns, {{"x", place_of(cell)[0]},
                        {"y", place_of(cell)[1]},
                        {"class", class_of(cell)},
                        {"p_present", chance_of(presence_of(cell))},
                        {"p_f", chance_of(class_belief_of(cell))}});
    }
    return columns;
  }

  const Params& params_;
  const Terrain& terrain_;
  Vec first_centre_;
  std::vector<Json> paths_;
  Extent extent_;
  World<Belief> world_;
  Detail detail_;
  std::int64_t last_step_;
  int undeclared_;  // The objects that were not believed present at the start.
  int stride_;
  Extent map_;
  std::int64_t every_, frame_every_;
  std::int64_t seen_ = 0;

  Json steps_, frames_, followed_ = Json::object();
};

/// Flies one mission as often as is wanted, by a built-in policy or by a planner.
class Flights {
 public:
  Flights(const Plan& plan, const TraceRequest& request) : request_(request) {
    if (request.scenario.planner() == nullptr) {
      traced_.emplace(plan, request);
      return;
    }
    steered_ =
        std::make_shared<SteeredMissions>(plan, first_centre_of(request.scenario),
                                          SteeredMissions::Options{.shows_every_step = true});
  }

  /// Calls `see` after each step.
  void fly(const std::function<void(const State&)>& see) {
    if (traced_) {
      traced_->fly<State>([&](const State& state) {
        see(state);
        return true;
      });
      return;
    }
    constexpr double kLongestSketch = 1;  // In seconds.
    const Steering steering = request_.scenario.planner()->begin_batch();
    const Timer timer;
    steered_->begin(PhiloxKey(request_.seed), request_.mission);
    steered_->fly(steering, [&] {
      if (request_.sketch && timer.seconds() > kLongestSketch) throw TooLongToSketch();
      see(*steered_->batch().arrays.states);
    });
  }

  [[nodiscard]] std::byte* workspace() const {
    return traced_ ? traced_->item().workspace : steered_->batch().arrays.workspaces;
  }
  [[nodiscard]] double metric(Metric which) const {
    return (traced_ ? traced_->item().metrics
                    : steered_->memory().metrics())[static_cast<int>(which)];
  }

 private:
  const TraceRequest& request_;
  std::optional<TracedMission> traced_;
  std::shared_ptr<SteeredMissions> steered_;
};

template <class Belief>
Json trace_on(const Plan& plan, const TraceRequest& request) {
  Flights flights(plan, request);
  int found = 0;
  flights.fly([&](const State& state) { found = state.effort.found; });
  const auto terrain = Terrain::of(request.scenario);
  Recorder<Belief> recorder(plan.kernel.get<Kernel<Belief>>().params, flights.workspace(), *terrain,
                            request.sketch ? kSketch : kWhole,
                            static_cast<std::int64_t>(flights.metric(Metric::kSteps)),
                            static_cast<int>(flights.metric(Metric::kMisses)) + found);
  flights.fly([&](const State& state) { recorder.see(state); });
  return recorder.finish();
}

}  // namespace

Json trace(const TraceRequest& request) {
  const Plan plan = prepare(request.scenario);
  return plan.kernel.get_if<Kernel<CoarseBelief>>() != nullptr
             ? trace_on<CoarseBelief>(plan, request)
             : trace_on<LogOdds>(plan, request);
}

Layer tracks(const Settings& scenario, const Json& trace) {
  const auto terrain = Terrain::of(scenario);
  const Vec first_centre = terrain->first_centre();
  Layer layer{.name = "tracks", .crs = terrain->placement.grid_crs};
  for (const Json& vehicle : trace.at("vehicles")) {
    Polyline& track = layer.features.emplace_back().geometry.lines.emplace_back();
    for (std::size_t step = 0; step < vehicle.at("x").size(); ++step) {
      const Vec metres(vehicle["x"][step], vehicle["y"][step]);
      track.push_back(terrain->placement.position_of((metres - first_centre) / terrain->cell_size));
    }
  }
  return layer;
}

}  // namespace sortie::search
