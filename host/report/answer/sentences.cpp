#include "host/report/answer/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "host/base/rounding.hpp"
#include "host/report/answer/text.hpp"

namespace sortie {
namespace {

using Cases = std::vector<std::size_t>;

constexpr std::size_t kMostNamed = 4;  // Cases or runs of cases, each in a sentence or a list.

class Writer {
 public:
  Writer(const Findings& findings, const Wording& words)
      : findings_(findings), words_(words), study_(findings.study), cases_(findings.cases) {}

  std::vector<std::string> write() && {
    const Questions& questions = study_.questions();
    const std::vector<std::size_t> numeric = findings_.numeric_factors();
    const bool has_requirements = !study_.requirements().empty();
    const bool leads_with_claim =
        study_.kind().claim && lead().metric->name == study_.kind().claim->claimed;
    if (leads_with_claim) add_calibration(/*says_if_sound=*/true);
    if (questions.ranking) add_stated_ranking();
    if (questions.solve) {
      add_solutions();
    } else if (cases_.size() == 1) {
      has_requirements ? add_verdict() : add_findings();
    } else if (has_requirements && numeric.size() == 1 &&
               findings_.runs_along(numeric.front()).size() <= kMostNamed) {
      add_what_it_takes(numeric.front());
    } else {
      if (!numeric.empty() && !questions.ranking) add_trends(numeric);
      if (has_requirements) add_verdicts();
      if (sentences_.empty()) add_implied_ranking();
    }
    if (study_.is_sampled()) add_uncertainty();
    if (!leads_with_claim) add_calibration(/*says_if_sound=*/false);
    return std::move(sentences_);
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> form, Args&&... args) {
    sentences_.push_back(fmt::format(form, std::forward<Args>(args)...));
  }
  /// "With sharp, " and the clause, or else the clause as a sentence.
  void say_of(const std::string& label, const std::string& clause) {
    sentences_.push_back(label.empty() ? capitalized(clause)
                                       : fmt::format("With {}, {}", label, clause));
  }

  [[nodiscard]] const Statistic& lead() const {
    return findings_.statistics[findings_.shown.front()];
  }
  [[nodiscard]] std::string lead_text(std::size_t index) const {
    return words_.unit_at(findings_.shown.front()).text(findings_.lead(index));
  }
  [[nodiscard]] Cases all_cases() const {
    return {std::from_range, std::views::iota(0UZ, cases_.size())};
  }
  [[nodiscard]] std::string label_if_several(std::size_t index) const {
    return cases_.size() == 1 ? "" : words_.label(index);
  }
  [[nodiscard]] std::string names_of(const Cases& some) const {
    std::vector<std::string> names;
    for (const std::size_t index : some | std::views::take(kMostNamed))
      names.push_back(words_.label(index));
    if (some.size() > kMostNamed) names.push_back(fmt::format("{} more", some.size() - kMostNamed));
    return names.front().contains(',') ? fmt::format("{}", fmt::join(names, "; ")) : listed(names);
  }

  /// The requirement that decides a case's verdict, and what was found of it.
  [[nodiscard]] const Requirement& binding(std::size_t index) const {
    return study_.requirements()[cases_[index].answers.value("requirement", 0)];
  }
  [[nodiscard]] std::string against_limit(std::size_t index) const {
    return fmt::format("{}, and must be {}",
                       words_.finding(index, findings_.place_of(binding(index))),
                       words_.limit(binding(index)));
  }
  [[nodiscard]] const char* requirements() const {
    return study_.requirements().size() == 1 ? "the requirement" : "the requirements";
  }

  void add_findings() {
    std::vector<std::string> zeros;
    for (std::size_t place = 0; place < findings_.statistics.size(); ++place) {
      const Statistic& statistic = findings_.statistics[place];
      if (cases_[0].readings[place].is_always_zero && statistic.metric->scale == Scale::kAmount) {
        zeros.push_back(words_.phrase(statistic));
      } else if (std::ranges::contains(findings_.shown, place)) {
        say_of("", words_.finding(0, place) + ".");
      }
    }
    if (zeros.empty()) return;
    const std::string none =
        fmt::format("In all {}, the {} {} 0.", counted(cases_[0].missions, "mission"),
                    listed(zeros), zeros.size() == 1 ? "was" : "were");
    sentences_.insert(sentences_.begin() + std::min(std::ssize(sentences_), 1Z), none);
  }

  void add_verdict() {
    constexpr std::array kOpenings{"It meets {}", "It is undecided whether it meets {}",
                                   "It does not meet {}"};
    say("{}: {}.",
        fmt::format(fmt::runtime(kOpenings.at(std::to_underlying(cases_[0].verdict))),
                    requirements()),
        against_limit(0));
  }

  void add_verdicts() {
    const auto judged = [&](Verdict verdict) {
      return Cases(std::from_range, all_cases() | std::views::filter([&](std::size_t index) {
                                      return cases_[index].verdict == verdict;
                                    }));
    };
    std::vector<std::string> demands;
    for (const Requirement& each : study_.requirements())
      demands.push_back(fmt::format("the {} {}", words_.phrase(each), words_.limit(each)));
    const Cases met = judged(Verdict::kMet);
    if (met.size() == cases_.size()) {
      say("Every case keeps {}.", listed(demands));
    } else if (met.empty()) {
      say("No case is shown to keep {}.", listed(demands));
    } else {
      say("{} of the {} cases {} {}: {}.", met.size(), cases_.size(),
          met.size() == 1 ? "keeps" : "keep", listed(demands), names_of(met));
    }
    if (const Cases open = judged(Verdict::kUndecided); !open.empty())
      say("It is undecided for {}.", names_of(open));
  }

  /// For each run of cases along one swept key: the value from which on, or up to which, it will
  /// do.
  void add_what_it_takes(std::size_t factor) {
    const std::string& key = study_.design().factors()[factor].key;
    const auto is_met = [&](std::size_t index) { return cases_[index].verdict == Verdict::kMet; };
    const auto setting = [&](std::size_t index) {
      return words_.setting(key, study_.design().level_of(index, factor).values.front());
    };
    std::vector<Cases> runs = findings_.runs_along(factor);
    std::ranges::stable_sort(runs, std::greater(),
                             [&](const Cases& run) { return std::ranges::count_if(run, is_met); });
    for (Cases& run : runs) {
      const std::string label =
          words_.label(run.front(), [&](std::size_t each) { return each != factor; });
      const bool is_ceiling = is_met(run.front()) && !is_met(run.back());
      if (is_ceiling) std::ranges::reverse(run);
      const auto first = std::ranges::find_if(run, is_met);
      if (first == run.end()) {
        say_of(label, fmt::format("no value that was tried is shown to do: at {}, {}.",
                                  setting(run.back()), against_limit(run.back())));
        continue;
      }
      std::string remarks;
      if (first != run.begin() && cases_[first[-1]].verdict == Verdict::kUndecided)
        remarks = fmt::format(" It is undecided for {}.", setting(first[-1]));
      if (const auto gap = std::find_if_not(first, run.end(), is_met); gap != run.end())
        remarks += fmt::format(" But {} is not shown to do.", setting(*gap));
      say_of(label, fmt::format("it {} {}: {}.{}", is_ceiling ? "allows up to" : "takes",
                                setting(*first), against_limit(*first), remarks));
    }
  }

  void add_solution(std::size_t index) {
    const Json& solution = cases_[index].answers.at("solution");
    if (solution.is_null()) return;
    const Solve& solve = study_.questions().solve.value();
    const std::string& key = solve.key->name;
    const ShownUnit unit = words_.unit_of(key);
    const std::string label = label_if_several(index);
    const std::string there = words_.setting(key, solution.at("flown_at"));
    const std::string range = fmt::format("{} from {} to {}", words_.phrase(key),
                                          unit.text(solve.low), unit.text(solve.high));
    if (solution.at("status") != "found") {
      const std::string outcome =
          solution.at("status") == "undecided"
              ? fmt::format("no {} is shown to meet {}", range, requirements())
              : fmt::format("{} {} met at {} of the {}", requirements(),
                            study_.requirements().size() == 1 ? "is" : "are",
                            solution.at("status") == "always met" ? "both ends" : "neither end",
                            range);
      say_of(label, fmt::format("{}: at {}, {}. Values between the ends were not searched.",
                                outcome, there, against_limit(index)));
      return;
    }
    const bool is_floor = solution.at("safe_side") == "above";
    const Json& value = solution.at("value");
    const std::string setting = words_.setting(key, value, is_floor ? 1 : -1);
    std::string text =
        setting.starts_with(words_.phrase(key))
            ? fmt::format("the {} must be at {} {}", words_.phrase(key),
                          is_floor ? "least" : "most", unit.text(value, is_floor ? 1 : -1))
            : fmt::format("it {} {}", is_floor ? "takes" : "allows up to", setting);
    if (const Json& other = solution.at("ci95").at(is_floor ? 0 : 1);
        other != value && !other.is_null())
      text += fmt::format(" (the true limit may be as {} as {})", is_floor ? "low" : "high",
                          unit.text(other, is_floor ? -1 : 1));
    text += fmt::format(". There, {}.", words_.finding(index, findings_.place_of(binding(index))));
    const Json& trials = solution.at("trials");
    const auto too_far = std::ranges::find_if(trials, [&](const Json& trial) {
      return trial.at("verdict") == "not met" &&
             trial.at("value") == (is_floor ? solve.high : solve.low);
    });
    if (too_far != trials.end())
      text += fmt::format(" But another requirement fails by {}.",
                          words_.setting(key, too_far->at("value")));
    say_of(label, text);
  }

  void add_solutions() {
    Cases order = all_cases();
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      const Json& solution = cases_[index].answers.at("solution");
      if (solution.is_null() || solution.at("value").is_null()) return HUGE_VAL;
      return solution.at("value").get<double>() * (solution.at("safe_side") == "above" ? 1 : -1);
    });
    for (const std::size_t index : order | std::views::take(kMostNamed)) add_solution(index);
  }

  /// `order` has the best first. `rivals` are those others that may be as good.
  void add_ranking(const std::string& setting, const Cases& order, const Cases& rivals,
                   const std::function<std::string(std::size_t)>& name_of) {
    std::vector<std::string> others;
    for (const std::size_t index : order | std::views::drop(1) | std::views::take(kMostNamed - 1))
      others.push_back(fmt::format("{} for {}", lead_text(index), name_of(index)));
    const std::vector<std::string> rival_names(
        std::from_range, rivals | std::views::take(kMostNamed) | std::views::transform(name_of));
    std::string verdict = fmt::format("the best is {}", name_of(order.front()));
    if (!rivals.empty() && findings_.lead(order.front()).is_lower_bound) {
      verdict = fmt::format("missions ran out of their budget, so {} cannot be shown to be best",
                            name_of(order.front()));
    } else if (!rivals.empty()) {
      verdict = fmt::format("there is no clear difference between {} and {}",
                            name_of(order.front()), listed(rival_names));
    }
    say_of(setting, fmt::format("{}: {}{}{}.", verdict,
                                words_.finding(order.front(), findings_.shown.front()),
                                others.empty() ? "" : ", against ", listed(others)));
  }

  void add_stated_ranking() {
    const Ranking& ranking = study_.questions().ranking.value();
    const auto rank_of = [&](std::size_t index) -> const Json& {
      return cases_[index].answers.at("rank");
    };
    Cases order(std::from_range, all_cases() | std::views::filter([&](std::size_t index) {
                                   return !rank_of(index).is_null();
                                 }));
    if (order.empty()) return;
    std::ranges::stable_sort(order, {}, rank_of);
    const Cases rivals(std::from_range, all_cases() | std::views::filter([&](std::size_t index) {
                                          return index != order.front() &&
                                                 cases_[index].answers.at("may_be_best") == true;
                                        }));
    if (ranking.statistic) {
      add_ranking("", order, rivals, [&](std::size_t index) { return words_.label(index); });
      return;
    }
    const std::string doubt =
        rivals.empty() ? "" : fmt::format(" It may be matched or beaten by {}.", names_of(rivals));
    if (!ranking.is_by_cost) {
      say("The best by {} is {}.{}", words_.phrase(ranking.by), words_.label(order.front()), doubt);
      return;
    }
    say("The {} that will do is {}, at a cost of {}{}.{}",
        ranking.lowest_is_best ? "cheapest" : "dearest", words_.label(order.front()),
        ShownUnit().text(study_.design().cost_of(order.front()).value()),
        study_.requirements().empty() ? "" : ": " + against_limit(order.front()), doubt);
  }

  /// The levels of the first factor, by the leading statistic, at each setting of the others.
  void add_implied_ranking() {
    const double sign = lead().metric->worse == Worse::kLower ? -1 : 1;
    const bool is_error = lead().metric->scale == Scale::kSigned;
    for (Cases run : findings_.runs_along(0) | std::views::take(kMostNamed)) {
      std::erase_if(run,
                    [&](std::size_t index) { return std::isnan(findings_.lead(index).value); });
      if (run.empty()) continue;
      std::ranges::stable_sort(run, {}, [&](std::size_t index) {
        const double value = findings_.lead(index).value;
        return is_error ? std::abs(value) : sign * value;
      });
      const Cases rivals(std::from_range,
                         run | std::views::drop(1) | std::views::filter([&](std::size_t index) {
                           return !are_apart(run.front(), index);
                         }));
      add_ranking(words_.label(run.front(), [](std::size_t factor) { return factor > 0; }), run,
                  rivals, [&](std::size_t index) {
                    return words_.label(index, [](std::size_t factor) { return factor == 0; });
                  });
    }
  }

  [[nodiscard]] bool are_apart(std::size_t first, std::size_t second) const {
    const auto is_paired_apart = [&](std::size_t index, std::size_t baseline) {
      return study_.design().baseline_of(index) == baseline && cases_[index].differs_from_baseline;
    };
    const auto is_below = [&](std::size_t lower, std::size_t higher) {
      return findings_.lead(lower).high < findings_.lead(higher).low &&
             !findings_.lead(lower).is_lower_bound;
    };
    return is_paired_apart(first, second) || is_paired_apart(second, first) ||
           is_below(first, second) || is_below(second, first);
  }

  /// The means of a statistic at the lowest and at the highest level of a factor.
  [[nodiscard]] Interval ends_along(std::size_t factor, std::size_t place) const {
    const std::vector<Cases> runs = findings_.runs_along(factor);
    Interval ends;
    for (const Cases& run : runs) {
      ends.low += cases_[run.front()].readings[place].value / static_cast<double>(runs.size());
      ends.high += cases_[run.back()].readings[place].value / static_cast<double>(runs.size());
    }
    return ends;
  }

  void add_trends(std::vector<std::size_t> factors) {
    std::ranges::stable_sort(factors, std::greater(), [&](std::size_t factor) {
      const auto [first, last] = ends_along(factor, findings_.shown.front());
      return std::fmax(std::abs(last - first), 0);
    });
    for (const std::size_t factor : factors | std::views::take(kMostNamed)) {
      std::vector<std::string> changes;
      for (const std::size_t place :
           findings_.shown | std::views::take(factors.size() == 1 ? 2 : 1)) {
        const auto [first, last] = ends_along(factor, place);
        if (std::isnan(last - first)) continue;
        const ShownUnit& unit = words_.unit_at(place);
        const auto text = [&](double value) {
          return unit.text(to_digits(value / unit.size, 3) * unit.size);
        };
        changes.push_back(fmt::format("the {} goes from {} to {}",
                                      words_.phrase(findings_.statistics[place]), text(first),
                                      text(last)));
      }
      if (changes.empty()) continue;
      const std::vector<Cases> runs = findings_.runs_along(factor);
      const std::string& key = study_.design().factors()[factor].key;
      const auto level = [&](std::size_t index) {
        return words_.unit_of(key).text(findings_.level_of(index, factor));
      };
      say("{} goes from {} to {}, {}{}.",
          factors.size() > 1 && factor == factors.front()
              ? fmt::format("Over these values, the {} matters most. As it", words_.phrase(key))
              : "As the " + words_.phrase(key),
          level(runs.front().front()), level(runs.front().back()), listed(changes),
          runs.size() > 1 ? ", on average over the other settings" : "");
    }
  }

  /// Of the best case, or else the first.
  void add_uncertainty() {
    const auto best = std::ranges::find_if(
        cases_, [](const Digest& each) { return each.answers.value("rank", Json()) == 1; });
    const std::size_t index = best == cases_.end() ? 0 : best - cases_.begin();
    const Json& answers = cases_[index].answers;
    if (!answers.contains("spread")) return;
    const MetricInfo* explained = study_.questions().sensitivity_metric;
    const MetricInfo& metric = explained != nullptr ? *explained : *lead().metric;
    if (explained != nullptr) {
      add_sensitivity(index, metric);
      // Without another question, this is the one that was asked.
      if (study_.requirements().empty() && !study_.questions().ranking)
        std::ranges::rotate(sentences_, sentences_.end() - 1);
    }
    const Json& spread = answers.at("spread").at(metric.name);
    // Where missions were cut short, its ends would be lower bounds alone.
    const bool is_censored = &metric == lead().metric && findings_.lead(index).is_lower_bound;
    if (spread.is_null() || is_censored) return;
    if (spread.at("0.05") == spread.at("0.95")) {
      if (explained == nullptr)
        say_of(label_if_several(index),
               fmt::format("the uncertain inputs make no clear difference to the {}.",
                           words_.phrase(metric.name)));
      return;
    }
    const ShownUnit unit = words_.unit_of(metric, std::abs(spread.at("0.95").get<double>()));
    const auto text = [&](const char* level) {
      return unit.text(to_digits(spread.at(level).get<double>() / unit.size, 3) * unit.size);
    };
    say_of(label_if_several(index),
           fmt::format(
               "depending on the uncertain inputs, the {}{} runs from {} to {} (in 9 cases of 10).",
               metric.scale == Scale::kAmount ? "mean " : "", words_.phrase(metric.name),
               text("0.05"), text("0.95")));
  }

  void add_sensitivity(std::size_t index, const MetricInfo& metric) {
    constexpr double kNegligible = 0.05;
    auto inputs = cases_[index].answers.at("sensitivity").get<std::vector<Json>>();
    if (inputs.front().at("total").at("value").is_null()) {
      say_of(label_if_several(index), fmt::format("no input moves the {} by more than the "
                                                  "simulation's noise. More missions may show one.",
                                                  words_.phrase(metric.name)));
      return;
    }
    const auto total = [](const Json& input) {
      return std::clamp(input.at("total").at("value").get<double>(), 0.0, 1.0);
    };
    std::ranges::stable_sort(inputs, std::greater(), total);
    const auto name = [&](const Json& input) {
      return words_.phrase(input.at("key").get<std::string>());
    };
    std::vector<std::string> others;
    std::size_t minor = 0;
    for (const Json& input : inputs | std::views::drop(1)) {
      if (total(input) < kNegligible) {
        ++minor;
      } else {
        others.push_back(fmt::format("the {} ({:.0f}%)", name(input), 100 * total(input)));
      }
    }
    std::string text =
        fmt::format("the {} matters most: it has a part in {:.0f}% of the variation in the {}.",
                    name(inputs.front()), 100 * total(inputs.front()), words_.phrase(metric.name));
    if (!others.empty())
      text += fmt::format(" Next {} {}.", others.size() == 1 ? "is" : "are", listed(others));
    if (minor == 1) text += fmt::format(" The {} has under 5%.", name(inputs.back()));
    if (minor > 1) text += fmt::format(" The other {} have under 5% each.", minor);
    say_of(label_if_several(index), text);
  }

  void add_calibration(bool says_if_sound) {
    const auto ratio_of = [&](std::size_t index) {
      const Json ratio = cases_[index].answers.value("calibration", Json{{"ratio", 1}}).at("ratio");
      return ratio.is_null() ? HUGE_VAL : ratio.get<double>();
    };
    Cases wrong(std::from_range, all_cases() | std::views::filter([&](std::size_t index) {
                                   return ratio_of(index) != 1;
                                 }));
    std::ranges::stable_sort(wrong, std::greater(), ratio_of);
    for (const std::size_t index : wrong | std::views::take(says_if_sound ? kMostNamed : 1)) {
      const double ratio = ratio_of(index);
      say_of(label_if_several(index),
             std::isinf(ratio) ? "the vehicle misses objects while it claims to miss none."
                               : fmt::format("the vehicle misses {} times what it claims to.",
                                             ShownUnit().text(to_digits(ratio, 2))));
    }
    const Cases sound(std::from_range, all_cases() | std::views::filter([&](std::size_t index) {
                                         return ratio_of(index) == 1;
                                       }));
    if (says_if_sound && !sound.empty())
      say_of(cases_.size() == 1 ? "" : names_of(sound),
             "the misses agree with what the vehicle claims.");
  }

  const Findings& findings_;
  const Wording& words_;
  const Study& study_;
  const std::vector<Digest>& cases_;
  std::vector<std::string> sentences_;
};

}  // namespace

std::vector<std::string> answer_sentences(const Findings& findings, const Wording& words) {
  return Writer(findings, words).write();
}

}  // namespace sortie
