#include "host/campaign/cluster/ranks.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <set>
#include <thread>

#include "host/backend/self_check.hpp"
#include "host/base/error.hpp"
#include "host/base/version.hpp"
#include "host/campaign/cluster/wire.hpp"

namespace sortie {
namespace {

/// The last byte of an answer.
enum class Fate : char { kDone, kBadInput, kFailedSelfCheck, kFailed, kAbandoned };

constexpr std::string_view kGiveUp = "give up";

template <class Work>
std::string answer_from(const Work& work) {
  const auto marked = [](std::string text, Fate fate) {
    return std::move(text) + static_cast<char>(fate);
  };
  try {
    return marked(work(), Fate::kDone);
  } catch (const Abandoned&) {
    return marked("", Fate::kAbandoned);
  } catch (const InputError& error) {
    return marked(error.what(), Fate::kBadInput);
  } catch (const SelfCheckError& error) {
    return marked(error.what(), Fate::kFailedSelfCheck);
  } catch (const std::exception& error) {
    return marked(error.what(), Fate::kFailed);
  }
}

/// Returns what the work returned, or throws what it threw.
std::string open_answer(std::string answer, int rank) {
  const auto fate = static_cast<Fate>(answer.back());
  answer.pop_back();
  if (fate == Fate::kDone) return answer;
  if (fate == Fate::kAbandoned) throw Abandoned();
  const std::string message = fmt::format("rank {}: {}", rank, answer);
  if (fate == Fate::kBadInput) throw InputError("{}", message);
  if (fate == Fate::kFailedSelfCheck) throw SelfCheckError(message);
  throw std::runtime_error(message);
}

class RemoteExecutor final : public Executor {
 public:
  RemoteExecutor(Communicator& communicator, int rank, int slot, const Json& description)
      : communicator_(communicator),
        rank_(rank),
        slot_(slot),
        traits_{
            .name = fmt::format("{} of rank {}", description.at("name").get<std::string>(), rank),
            .is_gpu = description.at("is_gpu"),
            .pace = std::max(description.at("pace").get<double>(), kLeastPace),
            .least_missions = description.at("least_missions")} {}

  [[nodiscard]] const WorkerTraits& traits() const override { return traits_; }

  Outcome fly(const Task& task, const ShouldStop& should_stop) override {
    communicator_.send({.rank = rank_, .slot = slot_, .text = pack_task(task)});
    // Even a task that is given up is answered, so that no message is left in the communicator.
    while (!communicator_.await(rank_, slot_, std::chrono::milliseconds(20))) {
      if (!should_stop()) continue;
      communicator_.send({.rank = rank_, .slot = 0, .text = std::string(kGiveUp)});
      break;
    }
    return unpack_outcome(open_answer(communicator_.receive(rank_, slot_), rank_));
  }

 private:
  static constexpr double kLeastPace = 0.4;  // Long enough to hide the time in the communicator.

  Communicator& communicator_;
  int rank_, slot_;
  WorkerTraits traits_;
};

std::string this_version() {
  std::vector<int> models;
  for (const MissionKind* kind : mission_kinds()) models.push_back(kind->model_version);
  return fmt::format("{} (models {})", kVersion, fmt::join(models, ", "));
}

Json describe(const ExecutorPool& pool) {
  Json json{{"hardware", pool.platform.hardware}, {"executors", Json::array()}};
  for (const auto& executor : pool.executors) {
    const auto& [name, is_gpu, pace, least_missions] = executor->traits();
    json["executors"].push_back(
        {{"name", name}, {"is_gpu", is_gpu}, {"pace", pace}, {"least_missions", least_missions}});
  }
  return json;
}

void check_same_command(const Json& leaders, const Json& own) {
  for (const auto& [name, value] : own.items()) {
    if (value == leaders.at(name)) continue;
    throw InputError(
        "its {} is {}, and that of rank 0 is {}. Ranks fly one campaign together, so give them the "
        "same arguments; or give each a --shard, if only 0/1, to make them independent",
        name, value.dump(), leaders.at(name).dump());
  }
}

void serve(Communicator& communicator, int slot, Executor& executor,
           const ShouldStop& should_stop) {
  for (std::string task; !(task = communicator.receive(0, slot)).empty();) {
    communicator.send({.rank = 0, .slot = slot, .text = answer_from([&] {
                                                  return pack_outcome(
                                                      executor.fly(unpack_task(task), should_stop));
                                                })});
  }
}

}  // namespace

Leader::~Leader() {
  for (int rank = 1; rank < communicator_.rank_info().ranks; ++rank)
    communicator_.send({.rank = rank, .slot = 0, .text = ""});
}

void Leader::enlist(const Study& study, ExecutorPool& pool) {
  const int ranks = communicator_.rank_info().ranks;
  ByteWriter bytes;
  bytes.text(this_version());
  bytes.text(command_.dump());
  bytes.text(study.resolved().dump());
  write_files(bytes, study.files());
  const std::string briefing = bytes.take();
  std::vector<std::string> answers(ranks);
  for (int rank = 1; rank < ranks; ++rank)
    communicator_.send({.rank = rank, .slot = 0, .text = briefing});
  for (int rank = 1; rank < ranks; ++rank) answers[rank] = communicator_.receive(rank, 0);

  std::set<std::string> hardware{pool.platform.hardware};
  for (int rank = 1; rank < ranks; ++rank) {
    const Json description = Json::parse(open_answer(answers[rank], rank));
    hardware.insert(description.at("hardware").get<std::string>());
    for (int slot = 0; const Json& executor : description.at("executors"))
      pool.executors.push_back(
          std::make_unique<RemoteExecutor>(communicator_, rank, ++slot, executor));
  }
  pool.ranks = ranks;
  pool.platform.hardware = fmt::format("{}", fmt::join(hardware, " + "));
}

void follow(Communicator& communicator, const Json& command, const BackendOptions& options) {
  const std::string briefing = communicator.receive(0, 0);
  if (briefing.empty()) return;
  std::optional<Study> study;
  ExecutorPool pool;
  communicator.send(
      {.rank = 0,
       .slot = 0,
       .text = answer_from([&] {
         ByteReader bytes(briefing);
         if (const std::string_view version = bytes.text(); version != this_version()) {
           throw InputError("it has Sortie {}, and rank 0 has {}; install one version everywhere",
                            this_version(), version);
         }
         check_same_command(Json::parse(bytes.text()), command);
         const Json document = Json::parse(bytes.text());
         pool = local_pool(study.emplace(document, read_files(bytes)), options);
         return describe(pool).dump();
       })});

  std::atomic<bool> giving_up = false;
  std::vector<std::jthread> threads;
  for (int slot = 0; const auto& executor : pool.executors)
    threads.emplace_back(serve, std::ref(communicator), ++slot, std::ref(*executor),
                         ShouldStop([&] { return giving_up.load(); }));
  while (communicator.receive(0, 0) == kGiveUp) giving_up = true;
  for (int slot = 1; slot <= std::ssize(threads); ++slot)
    communicator.deliver({.rank = 0, .slot = slot, .text = ""});
}

}  // namespace sortie
