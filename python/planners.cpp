// Python's planners as the engine calls them: from its own threads, which do not hold the GIL.

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <memory>
#include <mutex>

#include "python/bindings.hpp"

namespace sortie::python {
namespace {

using Held = std::shared_ptr<nb::object>;

Held held(nb::object object) {
  return {new nb::object(std::move(object)), [](const nb::object* own) {
            const nb::gil_scoped_acquire gil;
            delete own;
          }};
}

template <class Call>
auto into_python(const Call& call) {
  const nb::gil_scoped_acquire gil;
  try {
    return call();
  } catch (const nb::python_error&) {
    throw PlannerFailed();
  }
}

/// It holds `turn` for as long as it lives, so a planner need not be safe for threads.
Steering steering_by(const Held& adapter, const std::shared_ptr<std::mutex>& turn) {
  return [adapter, turn, lock = std::make_shared<std::unique_lock<std::mutex>>(*turn),
          step = Held()](search::SteeredMissions& missions) mutable {
    into_python([&] {
      if (!step) step = held(adapter->attr("begin_batch")(arrays_of(missions)));
      (*step)();
    });
  };
}

std::vector<RouteRequest::Polyline> routes_by(const nb::object& adapter,
                                              const RouteRequest& request) {
  const nb::ndarray<nb::numpy, const double> prior(
      request.prior.data(),
      {static_cast<std::size_t>(request.rows), static_cast<std::size_t>(request.columns)});
  return nb::cast<std::vector<RouteRequest::Polyline>>(adapter.attr("draw_routes")(
      nb::cast(prior, nb::rv_policy::copy),
      std::array{request.first_centre, request.to_next_column, request.to_next_row}, request.drift,
      request.keep_outs, nb::arg("distance") = request.budget,
      nb::arg("vehicles") = request.vehicles, nb::arg("starts") = request.starts,
      nb::arg("speed") = request.speed, nb::arg("sweep_width") = request.sweep_width,
      nb::arg("turn_radius") = request.turn_radius));
}

}  // namespace

Planners planners_from(const nb::dict& adapters) {
  static std::atomic<std::uint64_t> made = 0;
  const auto turn = std::make_shared<std::mutex>();
  Planners planners;
  for (const auto [name, each] : adapters) {
    const Held adapter = held(nb::borrow(each));
    planners[nb::cast<std::string>(name)] = {
        .description = Json::parse(nb::cast<std::string>(each.attr("description"))),
        .serial = ++made,
        .begin_batch = [=] { return steering_by(adapter, turn); },
        .draw_routes =
            [=](const RouteRequest& request) {
              const std::scoped_lock lock(*turn);
              return into_python([&] { return routes_by(*adapter, request); });
            }};
  }
  return planners;
}

}  // namespace sortie::python
