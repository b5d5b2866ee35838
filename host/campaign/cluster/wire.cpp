#include "host/campaign/cluster/wire.hpp"

namespace sortie {

std::string pack_task(const Task& task) {
  ByteWriter bytes;
  task.round.write(bytes);
  bytes.flag(task.records);
  bytes.number(task.baseline ? *task.baseline + 1 : 0);
  bytes.number(task.parts.size());
  for (const Missions& part : task.parts) {
    bytes.number(part.size());
    for (const MissionRange& range : part) {
      bytes.number(range.first);
      bytes.number(range.count);
    }
  }
  for (const std::size_t index : task.cases) bytes.number(index);
  return bytes.take();
}

Task unpack_task(std::string_view bytes) {
  ByteReader reader(bytes);
  Task task{.round = Round::read(reader), .parts = {}, .cases = {}, .records = reader.flag()};
  if (const std::size_t baseline = reader.number(); baseline > 0) task.baseline = baseline - 1;
  task.parts.resize(reader.size());
  for (Missions& part : task.parts) {
    part.resize(reader.size());
    for (MissionRange& range : part) range = {.first = reader.number(), .count = reader.number()};
  }
  while (!reader.at_end()) task.cases.push_back(reader.number());
  return task;
}

std::string pack_outcome(const Outcome& outcome) {
  ByteWriter bytes;
  bytes.number(outcome.stopwatch.flying_ns);
  bytes.number(outcome.stopwatch.fitting_ns);
  for (const PartOutcome& part : outcome.parts) {
    bytes.number(part.sums.size());
    for (const Sums& sums : part.sums) sums.write(bytes);
    bytes.number(part.records.size());
    for (const std::string& rows : part.records) bytes.text(rows);
  }
  return bytes.take();
}

Outcome unpack_outcome(std::string_view bytes) {
  ByteReader reader(bytes);
  Outcome outcome{.stopwatch = {.flying_ns = reader.number(), .fitting_ns = reader.number()}};
  while (!reader.at_end()) {
    PartOutcome& part = outcome.parts.emplace_back();
    part.sums.resize(reader.size());
    for (Sums& sums : part.sums) sums = Sums::read(reader);
    part.records.resize(reader.size());
    for (std::string& rows : part.records) rows = reader.text();
  }
  return outcome;
}

}  // namespace sortie
