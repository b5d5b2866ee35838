#include "host/study/inputs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/math/special_functions/erf.hpp>
#include <boost/random/sobol.hpp>
#include <cmath>
#include <numbers>
#include <ranges>

#include "host/base/error.hpp"
#include "host/base/rounding.hpp"
#include "host/config/json_text.hpp"
#include "host/config/units.hpp"
#include "host/stats/sampled.hpp"
#include "kernels/core/special.hpp"

namespace sortie {
namespace {

using enum UncertainInput::Law;

struct LawForm {
  const char* name;
  std::size_t numbers;
  const char* form;
};
constexpr std::array<LawForm, 5> kLaws{{{"uniform", 2, "[low, high]"},
                                        {"log_uniform", 2, "[low, high], both above 0"},
                                        {"normal", 2, "[mean, sd]"},
                                        {"triangular", 3, "[low, likeliest, high]"},
                                        {"choice", 0, "a list of two values or more"}}};

const LawForm& form_of(UncertainInput::Law law) { return kLaws.at(static_cast<std::size_t>(law)); }

bool is_law(const Json& value) {
  return value.is_object() && value.size() == 1 &&
         std::ranges::contains(kLaws, value.begin().key(), &LawForm::name);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a key has parts.
void add_inputs(std::span<const Key> keys, const std::string& name, const Json& value,
                std::vector<UncertainInput>& inputs) {
  const auto is_inside = [&](const Key& key) { return key.name.starts_with(name + "."); };
  if (value.is_object() && !is_law(value) &&
      (name.empty() || std::ranges::any_of(keys, is_inside))) {
    for (const auto& [part, inner] : value.items())
      add_inputs(keys, name.empty() ? part : fmt::format("{}.{}", name, part), inner, inputs);
    return;
  }
  const Key& key = key_named(keys, name);
  if (std::ranges::any_of(inputs, [&](const UncertainInput& each) { return &each.key() == &key; }))
    throw InputError("{} is given twice; keep one", name);
  if (inputs.size() == kMostUncertainInputs)
    throw InputError("with {} there are over {} inputs; give fewer", name, kMostUncertainInputs);
  inputs.push_back(reading(name, [&] { return UncertainInput(keys, key, value); }));
}

/// Flips each bit by a draw that depends on all the bits above it (Owen, 1995).
std::uint32_t scrambled(std::uint32_t bits, const Draws& draws, std::size_t dimension) {
  constexpr int kLevels = 16;  // No two points of a replicate share more bits than this.
  const auto draw_at = [&](int level) {
    const auto node = static_cast<std::uint32_t>((std::uint64_t{1} << 32 | bits) >> (32 - level));
    return draws.block(Purpose::kScrambling, static_cast<std::int64_t>(dimension), node).a;
  };
  std::uint32_t flips = draw_at(kLevels) >> kLevels;
  for (int level = 0; level < kLevels; ++level) flips |= (draw_at(level) & 1U << 31) >> level;
  return bits ^ flips;
}

}  // namespace

UncertainInput::UncertainInput(std::span<const Key> keys, const Key& key, const Json& law)
    : key_(&key) {
  if (!is_law(law)) {
    throw InputError(
        R"(it is {}; give {{"uniform": [low, high]}}, or likewise one of {})", quoted_briefly(law),
        fmt::join(kLaws | std::views::drop(1) | std::views::transform(&LawForm::name), ", "));
  }
  law_ =
      static_cast<Law>(std::ranges::find(kLaws, law.begin().key(), &LawForm::name) - kLaws.begin());
  const Json& given = law.front();
  if (law_ != kChoice) {
    read_numbers(given);
    return;
  }
  if (!given.is_array() || given.size() < 2)
    throw InputError("choice is {}; give {}", quoted_briefly(given), form_of(law_).form);
  Settings scratch(keys);
  for (const Json& value : given) {
    const Json admitted = scratch.set(key.name, value);
    if (!admitted.contains(key.name)) throw InputError("it is a section; give its keys one by one");
    parameters_.push_back(admitted.at(key.name));
  }
}

void UncertainInput::read_numbers(const Json& given) {
  const auto& [name, count, form] = form_of(law_);
  if (!key_->domain.range)
    throw InputError(R"(it is no single number, so give {{"choice": [...]}} of its values)");
  const NumberRange range = *key_->domain.range;
  is_whole_ = range.is_whole;
  parameters_ = in_unit(given, key_->unit, name);
  if (parameters_.is_array() && std::ranges::all_of(parameters_, &Json::is_number))
    parameters_ = numbers_ = parameters_.get<std::vector<double>>();
  const bool is_sound =
      numbers_.size() == count &&
      (law_ == kNormal ? numbers_[1] > 0
                       : std::ranges::is_sorted(numbers_) && numbers_.front() < numbers_.back() &&
                             (law_ != kLogUniform || numbers_.front() > 0));
  if (!is_sound) throw InputError("{} is {}; give {}", name, quoted_briefly(given), form);

  constexpr int kLeastDigits = 6;
  const double width = law_ == kNormal ? numbers_[1] : numbers_.back() - numbers_.front();
  const double size = std::max({-numbers_.front(), std::ranges::max(numbers_), width});
  digits_ = kLeastDigits;
  double resolved = width * 10;
  for (; digits_ < 17 && resolved < size; ++digits_) resolved *= 10;

  if (law_ == kNormal) {
    cut_normal_to_range();
    return;
  }
  for (const double end : {numbers_.front(), numbers_.back()}) {
    // No point lies on an end, so that may be a bound which the key itself excludes.
    if (end < range.least || end > range.most || (is_whole_ && end != std::floor(end)))
      throw InputError("{} reaches {}; give {}", name, end, key_->domain.description);
  }
}

void UncertainInput::cut_normal_to_range() {
  constexpr double kMostCutOff = 0.05;
  const NumberRange range = key_->domain.range.value();
  const double rounding = is_whole_ ? 0.5 : 0;
  const auto beyond = [&](double gap) {
    return math::normal_tail(std::clamp((gap + rounding) / numbers_[1], -30.0, 30.0));
  };
  tail_below_ = beyond(numbers_[0] - range.least);
  tail_above_ = beyond(range.most - numbers_[0]);
  if (tail_below_ + tail_above_ > kMostCutOff) {
    throw InputError("{:.0f}% of this normal law is not {}; give a smaller sd, or a triangular law",
                     100 * (tail_below_ + tail_above_), key_->domain.description);
  }
}

Json UncertainInput::resolved() const { return {{form_of(law_).name, parameters_}}; }

double UncertainInput::number_at(double share) const {
  // Each whole number gets the stretch of half a unit to either side.
  const double low = numbers_.front() - (is_whole_ ? 0.5 : 0);
  const double high = numbers_.back() + (is_whole_ ? 0.5 : 0);
  if (law_ == kUniform) return low + share * (high - low);
  if (law_ == kLogUniform) return low * math::exp(share * math::log(high / low));
  if (law_ == kNormal) {
    const double below = tail_below_ + share * (1 - tail_below_ - tail_above_);
    return numbers_[0] - numbers_[1] * std::numbers::sqrt2 * boost::math::erfc_inv(2 * below);
  }
  const double mode = numbers_[1];
  return share * (high - low) < mode - low
             ? low + std::sqrt(share * (high - low) * (mode - low))
             : high - std::sqrt((1 - share) * (high - low) * (high - mode));
}

Json UncertainInput::at(double share) const {
  if (law_ == kChoice)
    return parameters_[static_cast<std::size_t>(share * static_cast<double>(parameters_.size()))];
  const double number = number_at(share);
  const NumberRange range = key_->domain.range.value();
  const double rounded = std::clamp(is_whole_ ? std::round(number) : to_digits(number, digits_),
                                    range.least, range.most);
  return key_->domain.admit(range.contains(rounded) ? rounded : number).value();
}

std::vector<Json> UncertainInput::extremes() const {
  constexpr double kFarOut = 1e-4;
  if (law_ == kChoice) return parameters_;
  return {at(kFarOut), at(1 - kFarOut)};
}

std::vector<UncertainInput> read_uncertain(std::span<const Key> keys, const Json& uncertain) {
  std::vector<UncertainInput> inputs;
  add_inputs(keys, "", uncertain, inputs);
  return inputs;
}

Json uncertain_schema(const Key& key) {
  Json laws = Json::object();
  for (const auto& [name, numbers, form] : kLaws) {
    if (numbers == 0 || key.domain.range) laws[name] = {{"type", "array"}, {"description", form}};
  }
  return {{"description", key.help},
          {"type", "object"},
          {"properties", laws},
          {"additionalProperties", false}};
}

std::vector<double> sobol_point(std::uint64_t seed, std::uint64_t point, std::size_t dimensions) {
  const std::uint64_t index = point / kReplicates;
  std::vector<std::uint32_t> bits(dimensions);
  if (index > 0) {  // Boost's sequence leaves out the origin.
    boost::random::sobol_engine<std::uint32_t, 32> sequence(dimensions);
    sequence.seed(index - 1);
    std::ranges::generate(bits, std::ref(sequence));
  }
  const PhiloxKey key(seed);
  const Draws draws(key, point % kReplicates);
  std::vector<double> shares;
  shares.reserve(dimensions);
  for (const std::uint32_t each : bits)
    shares.push_back((scrambled(each, draws, shares.size()) + 0.5) * 0x1p-32);
  return shares;
}

}  // namespace sortie
