#pragma once

#include <nanobind/nanobind.h>

#include <string>

#include "host/model/planner.hpp"

namespace sortie::python {

namespace nb = nanobind;

/// `adapters` holds a `sortie._planner.Adapter` for each name.
Planners planners_from(const nb::dict& adapters);

/// Runs `action` without the GIL, and raises what a planner raised.
template <class Action>
auto released(const Action& action) {
  const nb::gil_scoped_release without_gil;
  try {
    return action();
  } catch (const PlannerFailed& failure) {
    failure.rethrow_nested();
  }
}

/// The arrays of a batch by name, which keep it alive. `gpu` is the card's number, if it is on one.
nb::dict arrays_of(search::SteeredMissions& missions, int gpu = 0);

void bind_environment(nb::module_& core);

}  // namespace sortie::python
