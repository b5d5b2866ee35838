#include "host/backend/allowance.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "host/base/json.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

std::vector<int> allowed_cores() {
  std::vector<cpu_set_t> sets(16);  // Of 1,024 cores each.
  const std::size_t bytes = sets.size() * sizeof(cpu_set_t);
  std::vector<int> cores;
  if (sched_getaffinity(0, bytes, sets.data()) != 0) return {0};
  for (int core = 0; core < std::ssize(sets) * CPU_SETSIZE; ++core) {
    if (CPU_ISSET_S(core, bytes, sets.data())) cores.push_back(core);
  }
  return cores;
}

/// 0 where the file is missing, or says "max".
double number_in(const fs::path& file, int place = 0) {
  double number = 0;
  std::ifstream stream(file);
  while (place-- >= 0 && stream >> number) continue;
  return stream ? number : 0;
}

/// In the files of either version of control groups.
void add_limits_of(const fs::path& group, Allowance& allowance) {
  // Containers see a group under different paths, but always with the same inode.
  struct stat status{};
  if (stat(group.c_str(), &status) != 0) return;
  const std::string name = fmt::format("control group {}:{}", status.st_dev, status.st_ino);
  for (const double cores :
       {number_in(group / "cpu.max") / number_in(group / "cpu.max", 1),
        number_in(group / "cpu.cfs_quota_us") / number_in(group / "cpu.cfs_period_us")}) {
    if (cores > 0) allowance.core_quotas.emplace(name, cores);
  }
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const double bytes = number_in(group / file); bytes > 0)
      allowance.memory_bytes.emplace(name, bytes);
  }
}

/// Each line of /proc/self/cgroup is "number:controllers:path". The groups above it limit it too.
void add_control_groups(const fs::path& root, Allowance& allowance) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    add_limits_of(group, allowance);
    for (const fs::path& part : fs::path(path).relative_path())
      add_limits_of(group /= part, allowance);
  }
}

double least_share(std::span<const Allowance> processes, const Allowance& own,
                   Allowance::Limits Allowance::* limits) {
  double least = HUGE_VAL;
  for (const auto& limit : own.*limits) {
    const auto sharers = std::ranges::count_if(
        processes, [&](const Allowance& other) { return (other.*limits).contains(limit.first); });
    least = std::min(least, limit.second / static_cast<double>(limit.first.empty() ? 1 : sharers));
  }
  return least;
}

}  // namespace

Allowance Allowance::of_this_process(const fs::path& root) {
  Allowance allowance{.cores = allowed_cores(),
                      .core_quotas = {},
                      .memory_bytes = {{"machine", static_cast<double>(sysconf(_SC_PHYS_PAGES) *
                                                                       sysconf(_SC_PAGESIZE))}}};
  add_control_groups(root, allowance);
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
      allowance.memory_bytes.emplace("", limit.rlim_cur);
  }
  // A cluster need not enforce what a job has asked for.
  if (const char* text = std::getenv("SLURM_CPUS_PER_TASK")) {
    if (const double cores = std::strtod(text, nullptr); cores > 0)
      allowance.core_quotas.emplace("", cores);
  }
  return allowance;
}

std::string Allowance::pack() const {
  using Pairs = std::vector<std::pair<std::string, double>>;
  return Json::array({cores, Pairs(core_quotas.begin(), core_quotas.end()),
                      Pairs(memory_bytes.begin(), memory_bytes.end()), gpus})
      .dump();
}

Allowance Allowance::unpack(const std::string& text) {
  const Json json = Json::parse(text);
  const auto limits = [](const Json& pairs) {
    Limits all;
    for (const Json& pair : pairs) all.emplace(pair.at(0), pair.at(1));
    return all;
  };
  return {.cores = json.at(0),
          .core_quotas = limits(json.at(1)),
          .memory_bytes = limits(json.at(2)),
          .gpus = json.at(3)};
}

Share share_of(std::span<const Allowance> processes, std::size_t index) {
  const Allowance& own = processes[index];
  double cores = 0;
  for (const int core : own.cores) {
    cores +=
        1.0 / static_cast<double>(std::ranges::count_if(processes, [&](const Allowance& other) {
          return std::ranges::binary_search(other.cores, core);
        }));
  }
  cores = std::min(cores, least_share(processes, own, &Allowance::core_quotas));
  const auto with_its_gpus = [&](std::span<const Allowance> some) {
    return static_cast<unsigned>(std::ranges::count(some, own.gpus, &Allowance::gpus));
  };
  return {.cores = std::max(static_cast<unsigned>(std::lround(cores)), 1U),
          .memory_bytes =
              static_cast<std::size_t>(least_share(processes, own, &Allowance::memory_bytes)),
          .gpu_sharers = with_its_gpus(processes),
          .gpu_turn = with_its_gpus(processes.first(index))};
}

Share own_share() {
  const Allowance own = Allowance::of_this_process();
  return share_of({&own, 1}, 0);
}

std::size_t resident_bytes() {
  return static_cast<std::size_t>(number_in("/proc/self/statm", 1)) * sysconf(_SC_PAGESIZE);
}

std::size_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * std::size_t{1024};
}

}  // namespace sortie
