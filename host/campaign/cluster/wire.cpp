#include "host/campaign/cluster/wire.hpp"

namespace sortie {

std::string pack_task(const Task& task) {
  ByteWriter bytes;
  bytes.number(task.missions.first);
  bytes.number(task.missions.count);
  bytes.number(task.records ? 1 : 0);
  bytes.number(task.baseline ? *task.baseline + 1 : 0);
  for (const std::size_t index : task.cases) bytes.number(index);
  return bytes.take();
}

Task unpack_task(std::string_view bytes) {
  ByteReader reader(bytes);
  Task task{.missions = {.first = reader.number(), .count = reader.number()},
            .cases = {},
            .records = reader.number() != 0};
  if (const std::size_t baseline = reader.number(); baseline > 0) task.baseline = baseline - 1;
  while (!reader.at_end()) task.cases.push_back(reader.number());
  return task;
}

std::string pack_outcome(const Outcome& outcome) {
  ByteWriter bytes;
  bytes.number(outcome.least_missions);
  bytes.number(outcome.stopwatch.flying_ns);
  bytes.number(outcome.stopwatch.fitting_ns);
  bytes.number(outcome.sums.size());
  for (const Sums& sums : outcome.sums) sums.write(bytes);
  for (const std::string& rows : outcome.records) bytes.text(rows);
  return bytes.take();
}

Outcome unpack_outcome(std::string_view bytes) {
  ByteReader reader(bytes);
  Outcome outcome{.least_missions = reader.number(),
                  .stopwatch = {.flying_ns = reader.number(), .fitting_ns = reader.number()}};
  outcome.sums.resize(reader.size());
  for (Sums& sums : outcome.sums) sums = Sums::read(reader);
  while (!reader.at_end()) outcome.records.emplace_back(reader.text());
  return outcome;
}

}  // namespace sortie
