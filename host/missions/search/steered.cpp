#include "host/missions/search/steered.hpp"

#include <algorithm>
#include <span>

#include "host/backend/allowance.hpp"
#include "host/base/error.hpp"
#include "host/missions/search/ground/terrain.hpp"
#include "kernels/core/arena.hpp"

namespace sortie::search {
namespace {

const Params& params_of(const Plan& plan) {
  const auto* coarse = plan.kernel.get_if<Kernel<CoarseBelief>>();
  return coarse != nullptr ? coarse->params : plan.kernel.get<Kernel<LogOdds>>().params;
}

SteeredBatch batch_for(const Params& params) {
  constexpr std::size_t kCacheLine = 64;
  const Box tiles = tiles_under(params.world.extent.box());
  return {.first_centre = {},
          .workspace_bytes = (params.world.layout.bytes + kCacheLine - 1) / kCacheLine * kCacheLine,
          .map_pitch = tiles.width() * kTileWidth,
          .map_cells = tiles.area() * kTileCells,
          .rewards = {}};
}

SteeredArrays arrays_in(Arena& arena, const Params& params, std::int64_t missions) {
  const SteeredBatch batch = batch_for(params);
  const std::int64_t vehicles = missions * params.vehicle.count;
  const std::int64_t cells = missions * batch.map_cells;
  auto* const workspaces =
      arena.take<std::byte>(missions * static_cast<std::int64_t>(batch.workspace_bytes));
  return {.targets = arena.take<double>(2 * vehicles),
          .classify = arena.take<bool>(vehicles),
          .rest = arena.take<bool>(vehicles),
          .belief = arena.take<float>(cells),
          .class_belief = arena.take<float>(only_if(params.policy.traits.chooses_its_task, cells)),
          .positions = arena.take<double>(2 * vehicles),
          .busy = arena.take<bool>(vehicles),
          .mission = arena.take<std::int64_t>(missions),
          .step = arena.take<std::int64_t>(missions),
          .time = arena.take<double>(missions),
          .reward = arena.take<float>(missions),
          .done = arena.take<bool>(missions),
          .completed = arena.take<bool>(missions),
          .cut_short = arena.take<bool>(missions),
          .waits = arena.take<bool>(missions),
          .states = arena.take<State>(missions),
          .workspaces = workspaces};
}

std::size_t bytes_of_arrays(const Params& params, std::int64_t missions) {
  Arena arena;
  arrays_in(arena, params, missions);
  return arena.used();
}

}  // namespace

SteeredMissions::SteeredMissions(const Plan& plan, Point first_centre, const Options& options)
    : params_(params_of(plan)),
      is_coarse_(plan.kernel.get_if<Kernel<CoarseBelief>>() != nullptr),
      is_on_gpu_(options.gpu != nullptr),
      missions_(options.missions),
      batch_(batch_for(params_)),
      plan_{.kernel = kernel(), .tables = plan.tables, .shared = plan.shared} {
  const std::size_t bytes = bytes_of_arrays(params_, missions_);
  const std::size_t needed = bytes + missions_ * plan.outcome_bytes();
  if (const std::size_t room =
          is_on_gpu_ ? options.gpu->limits().free_memory : own_share().memory_bytes;
      needed > room)
    throw InputError(
        "{} missions at once need {} MB, and there are {} MB; give fewer, or a smaller world",
        missions_, needed >> 20, room >> 20);
  resident_ = is_on_gpu_ ? resident_on_gpu(options.gpu, plan_, missions_)
                         : resident_on_cpu(options.isa, plan_, missions_);
  Arena arena(resident_->allocate(bytes));
  batch_.arrays = arrays_in(arena, params_, missions_);
  batch_.first_centre = first_centre;
  batch_.restart_stride = options.restarts ? missions_ : 0;
  batch_.shows_every_step = options.shows_every_step;
  batch_.rewards = options.rewards;
}

AnyKernel SteeredMissions::kernel() const {
  if (is_coarse_) return SteeredKernel<CoarseBelief>{{params_}, batch_};
  return SteeredKernel<LogOdds>{{params_}, batch_};
}

void SteeredMissions::begin(const PhiloxKey& key, std::uint64_t first_mission) {
  key_ = key;
  batch_.first_mission = static_cast<std::int64_t>(first_mission);
  batch_.begins = true;
  step();
  batch_.begins = false;
}

void SteeredMissions::step(bool has_float_targets) {
  batch_.has_float_targets = has_float_targets;
  resident_->launch(kernel(), key_);
}

void SteeredMissions::fly(const Steering& steering, const std::function<void()>& after_launch) {
  for (;; step()) {
    if (after_launch) after_launch();
    if (!std::ranges::contains(std::span(batch_.arrays.done, missions_), false)) return;
    if (std::ranges::contains(std::span(batch_.arrays.waits, missions_), true)) steering(*this);
  }
}

Point first_centre_of(const Settings& scenario) {
  const Vec centre = Terrain::of(scenario)->first_centre();
  return {.x = centre.x(), .y = centre.y()};
}

void steer_by(const Planner& planner, Point first_centre, Plan& plan) {
  constexpr std::size_t kMostBytes = 256 << 20;  // Of one batch.
  const auto at_once = static_cast<std::uint32_t>(std::clamp<std::size_t>(
      kMostBytes / bytes_of_arrays(params_of(plan), 1), 1, Plan::kHostBatch));
  plan.fly_on_host = [plain = plan, planner, first_centre, at_once](
                         cpu::Isa isa, const Batch& batch, cpu::Watcher& watcher) {
    for (std::uint32_t first = 0; first < batch.missions; first += at_once) {
      const std::uint32_t count = std::min(at_once, batch.missions - first);
      const Steering steering = planner.begin_batch();
      const auto missions = std::make_shared<SteeredMissions>(
          plain, first_centre, SteeredMissions::Options{.missions = count, .isa = isa});
      missions->begin(batch.key, batch.first_mission + first);
      missions->fly(steering, [&] { watcher.see(nullptr); });
      std::copy_n(missions->memory().metrics(), count * plain.metrics(),
                  batch.metrics + first * plain.metrics());
      std::copy_n(missions->memory().curves(), plain.curve_words(count),
                  batch.curves + plain.curve_words(first));
    }
  };
}

}  // namespace sortie::search
