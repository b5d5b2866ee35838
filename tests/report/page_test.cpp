// Each kind of page, in a real browser.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/algorithm/string.hpp>
#include <cmath>

#include "tests/report/browser.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kBlankCharts = R"([...document.querySelectorAll(".chart")]
    .filter((chart) => !chart.querySelector(".trace path, .hm image") || !chart.querySelector(".xtitle")?.textContent || !chart.querySelector(".ytitle")?.textContent)
    .map((chart) => chart.ariaLabel))";

/// Whether `text` is `value`, rounded to the digits that it shows.
bool shows(std::string text, double value) {
  boost::replace_all(text, "−", "-");
  for (const char* ornament : {",", "≥ ", "> "}) boost::erase_all(text, ornament);
  std::size_t length = 0;
  const double shown = std::stod(text, &length);
  text.resize(length);
  const std::size_t exponent = std::min(text.find('e'), length);
  const std::size_t point = std::min(text.find('.'), exponent - 1);
  const double last_digit =
      std::pow(10, (exponent < length ? std::stod(text.substr(exponent + 1)) : 0) -
                       static_cast<double>(exponent - point - 1));
  return std::abs(shown - value) <= std::min(0.501 * last_digit, 0.05 * std::abs(value));
}

class Page : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef SORTIE_BROWSER
    browser.emplace(SORTIE_BROWSER);
#else
    GTEST_SKIP() << "there is no Chromium";
#endif
  }

  void TearDown() override {
    if (browser) {
      EXPECT_THAT(browser->complaints, IsEmpty());
    }
  }

  /// Returns the titles of its charts.
  std::vector<std::string> open(const std::string& page) {
    browser->open(folder.path() / page);
    expect_sound();
    return browser->evaluate(
        R"([...document.querySelectorAll(".chart")].map((chart) => chart.ariaLabel))");
  }

  std::vector<std::string> open_report(const std::string& arguments) {
    output_of(folder, "run " + arguments + " --overwrite --out out");
    return open("out/report.html");
  }

  void expect_sound() {
    EXPECT_THAT(browser->evaluate(kBlankCharts), IsEmpty());
    EXPECT_THAT(text_of("main"), Not(ContainsRegex("NaN|undefined|Infinity|object Object")));
  }

  std::string text_of(const std::string& selector) {
    return browser->evaluate("document.querySelector('" + selector + "').innerText");
  }

  void set(const std::string& selector, const std::string& assignment, const std::string& event) {
    browser->evaluate(
        fmt::format("for (const each of document.querySelectorAll('{}')) {{ each.{}; "
                    "each.dispatchEvent(new Event('{}')); }}",
                    selector, assignment, event));
    expect_sound();
  }

  void expect_numbers_of_summary(std::size_t case_index) {
    set("#every-metric select", fmt::format("selectedIndex = {}", case_index), "change");
    const Json rows =
        browser->evaluate(R"([...document.querySelectorAll("#every-metric tbody tr")].map((row) =>
        [row.cells[1].firstChild, row.cells[1].lastChild, row.cells[2], row.cells[5]].map((node) => node.textContent)))");
    const Json metrics =
        Json::parse(folder.read("out/summary.json"))["cases"][case_index]["metrics"];
    ASSERT_EQ(rows.size(), metrics.size());
    for (std::size_t row = 0; const auto& [name, figures] : metrics.items()) {
      const auto [mean, interval, se, median] = rows[row++].get<std::array<std::string, 4>>();
      if (figures["n"] == 0) continue;
      EXPECT_PRED2(shows, mean, figures["mean"]) << name;
      EXPECT_PRED2(shows, interval.substr(interval.rfind(' ') + 1), figures["ci95"][1]) << name;
      EXPECT_PRED2(shows, se, figures["se"]) << name;
      EXPECT_PRED2(shows, median, figures["quantiles"]["0.5"]["value"]) << name;
    }
  }

  ScratchFolder folder;
  std::optional<Browser> browser;
};

TEST_F(Page, OfASearchHasThePapersFiguresAndItsWarnings) {
  const auto charts = open_report("paper-search --missions 2000 --set vehicle.max_steps=470");
  for (const char* figure : {"Fig. 1", "Fig. 2", "Fig. 3", "Fig. 4a", "Fig. 4b", "Fig. 5",
                             "Distribution of steps", "Convergence of steps"})
    EXPECT_THAT(charts, Contains(HasSubstr(figure)));
  expect_numbers_of_summary(0);
  EXPECT_THAT(text_of("#answer"), ContainsRegex("[0-9]+ cut short"));
  EXPECT_THAT(text_of("#every-metric"), AllOf(HasSubstr("unreliable"), HasSubstr("> 470")));
  EXPECT_THAT(text_of("#worst-missions"), HasSubstr("sortie replay out --case 0 --mission "));

  const std::string command = text_of("#design code");
  EXPECT_EQ(Process(folder, command + " --out again").finish().status, 0) << command;
  EXPECT_EQ(folder.read("again/summary.json"), folder.read("out/summary.json"));
  EXPECT_THAT(browser->evaluate("Plotly.toImage(document.querySelector('.chart'), {format: 'svg'})")
                  .get<std::string>(),
              HasSubstr("data:image/svg+xml"));
}

TEST_F(Page, OfAMinefieldHasThePapersFigures) {
  const auto charts = open_report("minefield-clutter --missions 40");
  for (const char* figure : {"Fig. 1", "Fig. 4", "Fig. 5", "over θ and α", "Claimed and actual"})
    EXPECT_THAT(charts, Contains(HasSubstr(figure)));
  expect_numbers_of_summary(0);
}

TEST_F(Page, OfARealSearchComparesItsClaimsAndReplaysItsFleet) {
  const auto charts = open_report("sensor-mismatch --missions 1500");
  EXPECT_THAT(text_of("#claimed-and-actual-misses"),
              AllOf(HasSubstr("they agree"), HasSubstr("overconfident")));
  EXPECT_THAT(charts, Contains("Mean share found by distance"));

  EXPECT_THAT(open_report("sonar-choice --missions 20"), Contains("The sensors"));
  output_of(folder, "replay out --case 5 --mission 1");
  open("out/replay-5-1.html");
  set("input[type=range]", "value = each.max", "input");
  EXPECT_EQ(browser->evaluate("document.querySelector('.chart').data.find((trace) => trace.name "
                              "=== 'vehicle').x.length"),
            3);
}

TEST_F(Page, OfAGuidedSearchShowsItsPath) {
  EXPECT_THAT(
      open_report("guided-search --missions 6 --set pattern.rows=5 --set pattern.columns=7"),
      AllOf(Contains("After the survey"), Contains("Mean share found by distance")));
  expect_numbers_of_summary(1);
  output_of(folder, "replay out --case 1 --mission 2");
  open("out/replay-1-2.html");
  set("input[type=range]", "value = Math.round(each.max * 0.6)", "input");
  EXPECT_THAT(text_of("main"), HasSubstr("after the survey"));
}

TEST_F(Page, OfAnAreaSearchShowsItsRoutesAndPlaysItsDrift) {
  EXPECT_THAT(open_report("drifting-raft --missions 2000"),
              AllOf(Contains("The routes"), Contains("If nothing is found")));
  expect_numbers_of_summary(1);
  output_of(folder, "replay out --case 0 --mission 2");
  open("out/replay-0-2.html");
  set("input[type=range]", "value = Math.round(each.max * 0.5)", "input");
  EXPECT_THAT(text_of("main"), HasSubstr("After 3,600 s"));
}

TEST_F(Page, OfBenchmarksComparesTwoMachines) {
  output_of(folder, "bench --seconds 0.2 --isa portable --backend cpu --out one");
  EXPECT_THAT(open("one/report.html"), Contains("Scaling"));
  Json twice = Json::parse(folder.read("one/bench.json"));
  for (Json& result : twice["backends"][0]["results"])
    result["missions_per_second"]["median"] =
        2 * result["missions_per_second"]["median"].get<double>();
  std::filesystem::create_directory(folder.path() / "two");
  folder.write("two/bench.json", twice.dump());
  output_of(folder, "report one two");
  open("comparison.html");
  EXPECT_THAT(text_of("#answer"), HasSubstr("2 ×"));
}

TEST_F(Page, OfASweepDrawsEveryMetricAgainstEveryKey) {
  folder.write(
      "study.json",
      R"({"mission": "cell", "missions": 3000, "variants": {"paper": {}, "best": {"rule": "optimal"}},
      "sweep": {"cost": [0.05, 0.001, 0.01], "accuracy": [0.7, 0.8]}, "require": [{"metric": "error", "at_most": 0.01}]})");
  const auto charts = open_report("study.json");
  for (const char* chart : {"Mean risk against cost", "Mean looks against accuracy",
                            "Mean error over both keys", "Difference in risk"})
    EXPECT_THAT(charts, Contains(chart));
  EXPECT_THAT(text_of("#answer"), AllOf(HasSubstr("the cost of a look matters most"),
                                        HasSubstr("3 of the 12 cases keep")));
  expect_numbers_of_summary(9);
  const Json cases = Json::parse(folder.read("out/summary.json"))["cases"];
  const Json line = browser->evaluate(
      R"(document.querySelector('[aria-label="Mean risk against cost"]').data.at(-1).y)");
  for (std::size_t point = 0; const int index : {8, 10, 6})
    EXPECT_NEAR(line[point++], cases[index]["metrics"]["risk"]["mean"], 1e-7);
  set("select", "selectedIndex = 1", "change");
}

TEST_F(Page, OfThousandsOfCasesHoldsTheirHeadlines) {
  Json study{{"mission", "cell"}, {"missions", 10}};
  for (int step = 1; step <= 40; ++step) {
    study["sweep"]["cost"].push_back(step / 400.0);
    study["sweep"]["accuracy"].push_back(0.55 + step / 100.0);
  }
  folder.write("study.json", study.dump());
  EXPECT_THAT(open_report("study.json"), Contains("Mean risk over both keys"));
  EXPECT_THAT(text_of("#design"), HasSubstr("only the headline metrics"));
}

TEST_F(Page, OfAlmostNothingIsStillSound) {
  for (const char* arguments : {"paper-search --missions 1 --set world.prior=0",
                                "minefield-paper --missions 2 --set survey.detection_probability=0",
                                "paper-cell --missions 1 --shard 1/2"})
    open_report(arguments);
  EXPECT_THAT(text_of("#answer"), HasSubstr("only shard 1/2"));
  open_report("range-or-accuracy --missions 1e9 --max-seconds 1e-9");
  EXPECT_THAT(text_of("#answer"), HasSubstr("interrupted"));
}

TEST_F(Page, KeepsUsersTextAsText) {
  folder.write(
      "study.json",
      R"({"name": "</script><b>", "question": "<img src=x onerror=alert(1)>?", "mission": "cell", "seed": 18446744073709551615,
      "variants": {"=1+1": {}, "<a href='x'>@DATA@</a><!--": {"cost": 0.01}}, "sweep": {"prior": [0.4, 0.5]}})");
  open_report("study.json");
  EXPECT_THAT(text_of("header"), AllOf(HasSubstr("</script><b>"), HasSubstr("<img src=x"),
                                       HasSubstr("18446744073709551615")));
  EXPECT_EQ(browser->evaluate("document.querySelector('.legend').textContent"),
            "=1+1<a href='x'>@DATA@</a><!--");
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('img, svg a').length"), 0);
}

TEST_F(Page, ComparesFolders) {
  output_of(folder, "run paper-cell --missions 5000 --out paper");
  output_of(folder, "run paper-cell --missions 5000 --out best --set rule=optimal");
  output_of(folder, "run price-of-a-look --missions 20 --out other");
  output_of(folder, "report paper best");
  EXPECT_THAT(open("comparison.html"), Contains("Mean risk"));
  EXPECT_THAT(text_of("#what-differs"), ContainsRegex("rule.risk.optimal"));
  EXPECT_THAT(text_of("#every-metric tbody td:last-child"), ContainsRegex("[0-9] to "));
  output_of(folder, "report other paper --out unlike.html");
  open("unlike.html");
}

TEST_F(Page, MapsTheBundledFit) {
  output_of(folder,
            "fit " SORTIE_SOURCE_DIR "/examples/found-mines.csv --searched " SORTIE_SOURCE_DIR
            "/examples/searched.geojson --out out");
  EXPECT_EQ(open("out/report.html").size(), 1);
  EXPECT_THAT(text_of("#verdict"), HasSubstr("Self-check"));
  EXPECT_PRED2(shows, text_of(".card strong"),
               Json::parse(folder.read("out/fit.json"))["pattern"]["spacing"]);
  folder.write("few.csv", "x,y\n0.1,0.3\n9.2,1.1\n2.4,7.7\n8.3,9.5\n3.6,3.2\n4.9,3.8\n");
  output_of(folder, "fit few.csv --out none");
  open("none/report.html");
  EXPECT_THAT(text_of("#verdict"), HasSubstr("no row pattern"));
  folder.write(
      "row.csv",
      "x,y\n0.02,0.1\n3.05,0.03\n5.97,0.08\n9.04,0.12\n11.98,0.05\n15.03,0.09\n18.01,0.04\n");
  output_of(folder, "fit row.csv --out row");
  EXPECT_EQ(open("row/report.html").size(), 1);
  EXPECT_THAT(text_of("#pieces"), HasSubstr("family"));
}

TEST_F(Page, DrawsTheRiskLines) {
  output_of(folder, "risk --accuracy 0.8 --cost 0.05 --out .");
  EXPECT_EQ(open("risk.html").size(), 1);
  EXPECT_THAT(text_of(".cards"), AllOf(HasSubstr("0.2059"), HasSubstr("0.7941")));
}

TEST_F(Page, PlaysAMissionOfEachKind) {
  for (const auto& [study, end] : {std::pair{"paper-search", "Standing misses: 0"},
                                   {"paper-cell", "After 1 look"},
                                   {"minefield-paper", "Where they really are"}}) {
    output_of(folder, fmt::format("run {} --missions 3 --overwrite --out out", study));
    output_of(folder, "replay out --mission 2");
    open("out/replay-0-2.html");
    const std::string start = text_of(".controls + p");
    set("input", "value = each.max", "input");
    EXPECT_THAT(text_of(".controls + p"), AllOf(HasSubstr(end), Not(start)));
    for (const int layer : {1, 2, 3})
      set("select", fmt::format("selectedIndex = {}", layer), "change");
  }
}

}  // namespace
}  // namespace sortie::testing
