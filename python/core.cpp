// Binds the C++ interface. sortie/_core.pyi has the types.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <system_error>

#include "host/apps/api/requests.hpp"
#include "host/apps/report/report_folders.hpp"
#include "host/campaign/merge.hpp"
#include "host/campaign/replay.hpp"
#include "host/config/json_text.hpp"
#include "host/study/bundled.hpp"
#include "python/bindings.hpp"

namespace nb = nanobind;
using namespace sortie;
using python::released;

namespace {

/// Throws KeyboardInterrupt after Ctrl-C.
void check_signals() {
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// An exception from Python waits until the work so far is saved and reported.
std::vector<std::string> fly_study(const std::string& study, bool is_json, RunRequest request,
                                   nb::handle progress, const nb::dict& adapters) {
  const Planners planners = python::planners_from(adapters);
  std::exception_ptr interruption;
  request.progress = [&](std::uint64_t flown, std::uint64_t left) {
    const nb::gil_scoped_acquire gil;
    try {
      check_signals();
      if (!progress.is_none()) progress(flown, left);
    } catch (const nb::python_error&) {
      interruption = std::current_exception();
    }
    return !interruption;
  };
  const Results results = released(
      [&] { return fly_requested(requested_study(study, is_json, request, planners), request); });
  if (interruption) std::rethrow_exception(interruption);
  return results.warnings;
}

std::filesystem::path replay_page(const std::filesystem::path& folder,
                                  const std::string& which_case, std::uint64_t mission,
                                  const nb::dict& adapters) {
  const Planners planners = python::planners_from(adapters);
  return released([&] { return replay_mission(folder, which_case, mission, planners).page; });
}

std::map<std::string, std::string> study_texts() {
  std::map<std::string, std::string> texts;
  for (const BundledStudy& study : bundled_studies())
    texts[std::string(study.name)] = parse_json(study.text).dump();
  return texts;
}

template <class Points>
void fit_points(const Points& points, FitRequest request) {
  request.between_stages = check_signals;
  released([&] { fit(points, request); });
}

/// The array takes over the values' memory.
auto read_records(const std::filesystem::path& folder) {
  auto records =
      std::make_unique<Records>(released([&] { return Results{.folder = folder}.records(); }));
  Records& held = *records;
  const nb::capsule owner(records.release(),
                          [](void* own) noexcept { delete static_cast<Records*>(own); });
  const std::size_t columns = held.columns.size();
  return std::pair(held.columns,
                   nb::ndarray<nb::numpy, double>(held.values.data(),
                                                  {held.values.size() / columns, columns}, owner));
}

void translate_system_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
  }
}

}  // namespace

NB_MODULE(_core, core) {
  nb::register_exception_translator(translate_system_error);

  nb::class_<Processors>(core, "Processors")
      .def(nb::init<std::string, std::string, std::optional<unsigned>, std::vector<int>>(),
           nb::arg("backend"), nb::arg("isa"), nb::arg("threads").none(), nb::arg("devices"));
  nb::class_<RunRequest>(core, "RunRequest")
      .def(nb::init())
      .def_rw("out", &RunRequest::out)
      .def_rw("missions", &RunRequest::missions, nb::arg().none())
      .def_rw("seed", &RunRequest::seed, nb::arg().none())
      .def_rw("set", &RunRequest::set)
      .def_rw("processors", &RunRequest::processors)
      .def_rw("shard", &RunRequest::shard)
      .def_rw("max_seconds", &RunRequest::max_seconds, nb::arg().none())
      .def_rw("records", &RunRequest::records)
      .def_rw("overwrite", &RunRequest::overwrite)
      .def("add_file", [](RunRequest& request, const std::string& name, const nb::bytes& contents) {
        request.files[name].assign(contents.c_str(), contents.size());
      });
  nb::class_<FitRequest>(core, "FitRequest")
      .def(nb::init())
      .def_rw("out", &FitRequest::out)
      .def_rw("columns", &FitRequest::columns)
      .def_rw("where", &FitRequest::where)
      .def_rw("crs", &FitRequest::crs)
      .def_rw("searched", &FitRequest::searched)
      .def_rw("cleared", &FitRequest::cleared)
      .def_rw("area", &FitRequest::area)
      .def_rw("position_error", &FitRequest::position_error)
      .def_rw("set", &FitRequest::set)
      .def_rw("processors", &FitRequest::processors)
      .def_rw("self_check", &FitRequest::self_check)
      .def_rw("overwrite", &FitRequest::overwrite);

  core.def("version", version);
  core.def("run", fly_study, nb::arg("study"), nb::arg("is_json"), nb::arg("request"),
           nb::arg("progress").none(), nb::arg("planners"));
  core.def("replay", replay_page);
  core.def("studies", study_texts);
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  core.def("report", report_folders, without_gil);
  core.def(
      "merge",
      [](const std::vector<std::filesystem::path>& folders, const std::filesystem::path& out,
         bool overwrite) { merge_shards(folders, out, overwrite); },
      without_gil);
  core.def(
      "answer",
      [](const std::filesystem::path& folder) { return Results{.folder = folder}.answer(); },
      without_gil);
  python::bind_environment(core);
  core.def("fit_file", fit_points<std::filesystem::path>);
  core.def("fit_positions", fit_points<std::vector<Position>>);
  core.def("records", read_records);
}
