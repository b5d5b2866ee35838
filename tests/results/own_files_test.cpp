// Sortie removes or replaces only what it wrote, and never an input.

#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

constexpr const char* kFoundMines = SORTIE_SOURCE_DIR "/examples/found-mines.csv";

TEST(UsersFiles, AreNeverReplacedUnderAResultsName) {
  for (const char* name :
       {"summary.json", "summary.csv", "curves.csv", "run.json", "report.html", "checkpoint.bin",
        "missions.csv", "missions.spool/notes.txt", "missions.spool/2024.csv"}) {
    const ScratchFolder folder;
    std::filesystem::create_directories((folder.path() / name).parent_path());
    folder.write(name, R"({"mine": "case,name"})");
    expect_refusal(folder, "run paper-cell --missions 5 --records --out . --overwrite",
                   "Sortie did not write it");
  }
}

TEST(UsersFiles, AreNotRemovedWhereNothingReplacesThem) {
  const ScratchFolder folder;
  folder.write("missions.csv", "case,mission,pilot\n");
  for (const char* seed : {"1", "2"})
    output_of(folder,
              std::string("run paper-cell --missions 5 --out . --overwrite --seed ") + seed);
  EXPECT_EQ(folder.read("missions.csv"), "case,mission,pilot\n");
  expect_refusal(folder, "run paper-cell --missions 5 --records --out . --overwrite",
                 "missions.csv");
}

TEST(UsersFiles, AreNotReplacedByAPage) {
  const ScratchFolder folder;
  folder.write("index.html", "<!doctype html>\n<title>Mine</title>");
  output_of(folder, "run paper-cell --missions 5 --out out");
  expect_refusal(folder, "report out --out index.html", "index.html: Sortie did not write it");
  expect_refusal(folder, "risk --accuracy 0.8 --cost 0.05 --out index.html", "did not write it");
  for (int time = 0; time < 2; ++time) output_of(folder, "replay out --mission 0");
}

TEST(Inputs, OfARunAreNeverReplaced) {
  const ScratchFolder folder;
  folder.write("run.json", R"({"mission": "cell"})");
  expect_refusal(folder, "run run.json --out . --overwrite", "run.json: it is an input");
  std::filesystem::rename(folder.path() / "run.json", folder.path() / "study.json");
  folder.write("curves.csv", "range,pd,pfa\n3,0.9,0\n");
  expect_refusal(folder,
                 "run paper-search --set search_sensor.curve=curves.csv --out . --overwrite",
                 "curves.csv: it is an input");
}

TEST(Inputs, OfAFitAreNeverReplacedEvenIfSortieWroteThem) {
  const ScratchFolder folder;
  const std::string options = " --no-self-check --out out --overwrite";
  for (int time = 0; time < 2; ++time)
    output_of(folder, std::string("fit ") + kFoundMines + options);
  expect_refusal(folder, "fit out/next.csv" + options, "next.csv: it is an input");
  for (const std::string name : {"density.asc", "density.prj"}) {
    const std::string own = folder.read("out/" + name);
    folder.write(
        "out/" + name,
        "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n0.5 1\n");
    expect_refusal(folder, std::string("fit ") + kFoundMines + options,
                   name + ": Sortie did not write it");
    folder.write("out/" + name, own);
  }
}

TEST(DamagedResults, CanStillBeOverwritten) {
  const ScratchFolder folder;
  output_of(folder, "run paper-cell --missions 5 --out out");
  folder.write("out/summary.json", "damaged");
  folder.write("out/curves.csv", std::string(100, '\0'));
  output_of(folder, "run paper-cell --missions 5 --out out");
  folder.write("out/checkpoint.bin", "damaged");
  output_of(folder, "run paper-cell --missions 5 --out out --overwrite");
}

}  // namespace
}  // namespace sortie::testing
