// A batch of steered searches, for sortie.VectorEnv.

#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <ranges>

#include "host/apps/api/processors.hpp"
#include "host/apps/api/requests.hpp"
#include "host/base/error.hpp"
#include "host/missions/search/steered.hpp"
#include "python/bindings.hpp"

namespace sortie::python {
namespace {

using search::SteeredMissions;
using AnyArray = nb::ndarray<nb::ro, nb::c_contig>;

search::Rewards rewards_of(const MissionKind& kind, const std::map<std::string, float>& weights) {
  search::Rewards rewards;
  const std::map<std::string, float*> of_steps{{"information", &rewards.information},
                                               {"found", &rewards.found},
                                               {"seconds", &rewards.seconds},
                                               {"distance", &rewards.distance}};
  for (const auto& [name, weight] : weights) {
    if (of_steps.contains(name)) {
      *of_steps.at(name) = weight;
    } else if (const MetricInfo* metric = kind.metric(name)) {
      rewards.at_end.at(metric->column) = weight;
    } else {
      throw InputError(
          "reward has {}; give information, found, or a metric such as seconds or misses", name);
    }
  }
  return rewards;
}

class Environment {
 public:
  Environment(const std::string& source, bool is_json, const RunRequest& request,
              const nb::dict& adapters, std::uint32_t missions,
              const std::map<std::string, float>& weights)
      : study_(requested_study(source, is_json, request, planners_from(adapters))) {
    if (study_.kind().planning != MissionKind::Planning::kAtEveryStep)
      throw InputError("mission is {}, which has no steps to take; give a search",
                       study_.kind().name);
    if (study_.design().cases() > 1 || study_.is_sampled() || study_.questions().solve)
      throw InputError(
          "an environment has one scenario; leave out variants, sweep, uncertain and solve");
    const BackendOptions backend = options_for(request.processors);
    SteeredMissions::Options options{.missions = missions,
                                     .isa = instruction_set(backend.isa).isa,
                                     .restarts = true,
                                     .rewards = rewards_of(study_.kind(), weights)};
    if (backend.backend == "cuda") options.gpu = usable_gpus(backend).gpus.front();
    gpu_ = backend.devices.empty() ? 0 : backend.devices.front();
    missions_ = std::make_shared<SteeredMissions>(
        study_.plan_for(0), search::first_centre_of(study_.case_at(0).scenario), options);
  }

  [[nodiscard]] nb::dict arrays() const { return arrays_of(*missions_, gpu_); }

  [[nodiscard]] std::vector<std::string> metrics() const {
    std::vector<std::string> names(study_.kind().metrics.size());
    for (const MetricInfo& metric : study_.kind().metrics) names[metric.column] = metric.name;
    return names;
  }
  /// The rows, the columns and the vehicles.
  [[nodiscard]] std::vector<int> sizes() const {
    const search::Params& params = missions_->params();
    return {params.world.extent.height, params.world.extent.width, params.vehicle.count};
  }
  [[nodiscard]] double most_seconds() const {
    return static_cast<double>(missions_->params().vehicle.max_steps) *
           missions_->params().vehicle.step_seconds;
  }

  void begin(std::uint64_t seed, std::uint64_t first_mission) {
    missions_->begin(PhiloxKey(seed), first_mission);
  }
  void step() { missions_->step(has_float_targets_); }

  /// Copies one array of orders from wherever it is.
  void take(const std::string& name, const AnyArray& values) {
    const search::SteeredArrays& own = missions_->batch().arrays;
    const bool is_target = name == "target";
    const std::size_t vehicles = missions_->size() * missions_->params().vehicle.count;
    const bool fits =
        is_target ? values.size() == 2 * vehicles && (values.dtype() == nb::dtype<float>() ||
                                                      values.dtype() == nb::dtype<double>())
                  : values.size() == vehicles && values.itemsize() == 1;
    if (!fits)
      throw InputError("the action's {} has the wrong shape or type; see action_space", name);
    if (is_target) has_float_targets_ = values.itemsize() == sizeof(float);
    void* const flags = name == "rest" ? own.rest : own.classify;
    missions_->memory().copy(is_target ? own.targets : flags, values.data(), values.nbytes());
  }

 private:
  Study study_;
  std::shared_ptr<SteeredMissions> missions_;
  int gpu_ = 0;
  bool has_float_targets_ = false;
};

}  // namespace

nb::dict arrays_of(SteeredMissions& missions, int gpu) {
  using Owner = std::shared_ptr<SteeredMissions>;
  const nb::capsule owner(new Owner(missions.shared_from_this()),
                          [](void* own) noexcept { delete static_cast<Owner*>(own); });
  nb::dict arrays;
  const auto add = [&]<class T>(const char* name, T* values, std::vector<std::size_t> shape,
                                const std::int64_t* strides = nullptr) {
    shape.insert(shape.begin(), missions.size());
    if (missions.is_on_gpu()) {
      arrays[name] = nb::ndarray<nb::array_api>(values, shape.size(), shape.data(), owner, strides,
                                                nb::dtype<T>(), nb::device::cuda::value, gpu);
    } else {
      arrays[name] = nb::ndarray<nb::numpy>(values, shape.size(), shape.data(), owner, strides,
                                            nb::dtype<T>());
    }
  };
  const search::SteeredBatch& batch = missions.batch();
  const search::SteeredArrays& own = batch.arrays;
  const search::Params& params = missions.params();
  const auto vehicles = static_cast<std::size_t>(params.vehicle.count);
  const std::vector<std::size_t> map{static_cast<std::size_t>(params.world.extent.height),
                                     static_cast<std::size_t>(params.world.extent.width)};
  const std::array<std::int64_t, 3> strides{batch.map_cells, batch.map_pitch, 1};
  add("target", own.targets, {vehicles, 2});
  add("classify", own.classify, {vehicles});
  add("rest", own.rest, {vehicles});
  add("belief", own.belief, map, strides.data());
  if (params.policy.traits.chooses_its_task)
    add("class_belief", own.class_belief, map, strides.data());
  add("position", own.positions, {vehicles, 2});
  add("busy", own.busy, {vehicles});
  add("mission", own.mission, {});
  add("step", own.step, {});
  add("time", own.time, {});
  add("reward", own.reward, {});
  add("done", own.done, {});
  add("completed", own.completed, {});
  add("cut_short", own.cut_short, {});
  add("metrics", missions.memory().metrics(), {static_cast<std::size_t>(search::Metric::kCount)});
  arrays["grid"] =
      nb::make_tuple(batch.first_centre.x, batch.first_centre.y, params.world.cell_size);
  return arrays;
}

void bind_environment(nb::module_& core) {
  nb::class_<Environment>(core, "Environment")
      .def(nb::init<const std::string&, bool, const RunRequest&, const nb::dict&, std::uint32_t,
                    const std::map<std::string, float>&>())
      .def("arrays", &Environment::arrays)
      .def("metrics", &Environment::metrics)
      .def("most_seconds", &Environment::most_seconds)
      .def("sizes", &Environment::sizes)
      .def("take", &Environment::take)
      .def("begin", &Environment::begin, nb::call_guard<nb::gil_scoped_release>())
      .def("step", &Environment::step, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace sortie::python
