#include "host/layout/model/process.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>
#include <ranges>
#include <set>

#include "host/layout/model/patches.hpp"

namespace sortie::layout {
namespace {

// These sizes trade time against the exact process, to which tests/layout holds them.
constexpr std::size_t kExactSites = 48;  // Up to so many make one patch.
constexpr std::size_t kPatchSites = 24, kGivenSites = 20, kGivenPerRow = 2;
constexpr std::size_t kPredictedSites = 64, kKrigingSites = 64, kKrigingPerRow = 6;
constexpr std::size_t kKrigingModels = 4;
/// Levels that trail the best by more than this many nats have their neighbours left untried.
constexpr double kNegligible = 3.5;

using Values = Eigen::Matrix<double, Eigen::Dynamic, 2>;
using Factor = Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>;

Values values_at(const std::vector<Vec>& displacements, std::span<const int> indices) {
  Values values(indices.size(), 2);
  for (Eigen::Index i = 0; i < values.rows(); ++i) values.row(i) = displacements[indices[i]];
  return values;
}

/// ½ ln |K|, and yᵀ K⁻¹ y on each axis.
struct Misfit {
  double half_log_determinant = 0;
  Vec squares = Vec::Zero();
};

/// The likelihood of the displacements, as a product over patches.
class Likelihood {
 public:
  explicit Likelihood(const Process::Data& data) : kind_(data.kind) {
    KnownSites known(data.sites);
    const std::size_t most = data.sites.size() <= kExactSites ? kExactSites : kPatchSites;
    for (const std::vector<int>& own : patches_of(data.sites, most)) {
      std::vector<int> all = known.near(picked(data.sites, own), kGivenSites, kGivenPerRow);
      all.insert(all.end(), own.begin(), own.end());
      const std::vector<Site> sites = picked(data.sites, all);
      patches_.push_back({.covariances = {kind_, sites, sites, data.sites[own[own.size() / 2]].at},
                          .values = values_at(data.displacements, all),
                          .own = std::ssize(own)});
      known.add(own);
    }
  }

  const Misfit& misfit(Ratios ratios, Axis axis) {
    // The two axes of a sheet have the same covariance.
    const auto [entry, is_new] =
        misfits_.try_emplace({ratios.shared, ratios.own, kind_ == Kind::kFamily ? axis : kAlong});
    Misfit& total = entry->second;
    if (!is_new) return total;
    for (const Patch& patch : patches_) {
      Eigen::MatrixXd matrix = patch.covariances.with(ratios, axis);
      matrix.diagonal().array() += 1;
      const Factor factor(matrix);
      total.half_log_determinant += matrix.diagonal().tail(patch.own).array().log().sum();
      for (const Axis each : {kAlong, kAcross})
        total.squares(each) +=
            factor.matrixL().solve(patch.values.col(each)).tail(patch.own).squaredNorm();
    }
    return total;
  }

 private:
  struct Patch {
    Covariances covariances;
    Values values;
    Eigen::Index own;  // Its own sites come last, after those that it is conditioned on.
  };

  Kind kind_;
  std::vector<Patch> patches_;
  std::map<std::tuple<double, double, Axis>, Misfit> misfits_;
};

struct Weighed {
  double log_weight;
  NoiseModel model;
};

/// Integrates σ² against its inverse-gamma prior.
Weighed weigh(const Process::Data& data, Ratios ratios, Axis axis, const Misfit& misfit) {
  const double freedom = static_cast<double>(data.sites.size()) - data.starts - data.steps;
  const double floor = math::square(data.least_error);
  const double prior_rate =
      tuning::kPlacementShape * std::max(math::square(tuning::kUsualPlacement * data.step), floor);
  const double shape = tuning::kPlacementShape + freedom / 2;
  const double rate = prior_rate + misfit.squares(axis) / 2;
  const auto log_prior = [](double ratio) { return std::log(ratio == 0 ? 0.5 : 0.1); };

  double log_weight = boost::math::lgamma(shape) - shape * std::log(rate) -
                      boost::math::lgamma(tuning::kPlacementShape) +
                      tuning::kPlacementShape * std::log(prior_rate) -
                      freedom / 2 * std::log(2 * math::kPi) - misfit.half_log_determinant;
  // From the trend's wide Gaussian prior to a flat one.
  log_weight += (data.starts * std::log(kStartVariance) + data.steps * std::log(kStepVariance)) / 2;
  // Finds that fit better than their known error allows gain nothing by it.
  if (const double share = rate / shape / floor; share < 1)
    log_weight -= shape * (share - 1 - std::log(share));
  return {.log_weight = log_weight + log_prior(ratios.shared) + log_prior(ratios.own),
          .model = {.ratios = ratios,
                    .weight = 0,
                    .placement_variance = std::max(rate / std::max(shape - 1, 0.5), floor)}};
}

/// Weighs the pairs of levels that matter, by spreading out from the best so far. Best first.
std::vector<Weighed> weigh_levels(const Process::Data& data, Likelihood& likelihood, Axis axis) {
  const tuning::Levels& shared = shared_levels(data.kind);
  const tuning::Levels& own = own_levels(data.kind, axis);
  std::vector<Weighed> weighed;
  std::set<std::pair<int, int>> tried;
  std::priority_queue<std::tuple<double, int, int>> edge;
  double best = -std::numeric_limits<double>::infinity();
  const auto visit = [&](int i, int j) {
    if (std::min(i, j) < 0 || std::max(i, j) >= std::ssize(own) || !tried.emplace(i, j).second)
      return;
    const Ratios ratios{.shared = shared.at(i), .own = own.at(j)};
    weighed.push_back(weigh(data, ratios, axis, likelihood.misfit(ratios, axis)));
    edge.emplace(weighed.back().log_weight, i, j);
    best = std::max(best, weighed.back().log_weight);
  };
  visit(0, 0);
  visit(3, 0);
  visit(0, 3);
  while (!edge.empty() && std::get<0>(edge.top()) > best - kNegligible) {
    const auto [log_weight, i, j] = edge.top();
    edge.pop();
    for (const int way : {-1, 1}) {
      visit(i + way, j);
      visit(i, j + way);
    }
  }
  std::ranges::sort(weighed, std::greater(), &Weighed::log_weight);
  return weighed;
}

}  // namespace

Process::Process(Data data) : data_(std::move(data)) {
  Likelihood likelihood(data_);
  for (const Axis axis : {kAlong, kAcross}) {
    const std::vector<Weighed> weighed = weigh_levels(data_, likelihood, axis);
    const double best = weighed.front().log_weight;
    double total = 0;
    for (const Weighed& each : weighed) total += std::exp(each.log_weight - best);
    log_evidence_ += best + std::log(total);
    for (const Weighed& each : weighed)
      posteriors_.at(axis).emplace_back(each.model).weight =
          std::exp(each.log_weight - best) / total;
  }
}

std::vector<Displacement> Process::predict(const std::vector<Site>& sites) const {
  std::vector<int> all(data_.sites.size());
  std::ranges::iota(all, 0);
  KnownSites known(data_.sites);
  known.add(all);

  std::vector<Displacement> predicted(sites.size());
  for (const std::vector<int>& patch : patches_of(sites, kPredictedSites)) {
    const std::vector<Site> targets = picked(sites, patch);
    const std::vector<int> near = known.near(targets, kKrigingSites, kKrigingPerRow);
    const std::vector<Site> given = picked(data_.sites, near);
    const Values values = values_at(data_.displacements, near);
    const Vec centre = given[given.size() / 2].at;
    const Covariances among(data_.kind, given, given, centre);
    const Covariances between(data_.kind, given, targets, centre);
    const Covariances alone(data_.kind, targets, targets, centre);

    for (const Axis axis : {kAlong, kAcross}) {
      double total = 0;
      Eigen::ArrayXd means = Eigen::ArrayXd::Zero(std::ssize(targets));
      Eigen::ArrayXd squares = means;
      for (const NoiseModel& model : posterior(axis) | std::views::take(kKrigingModels)) {
        if (model.weight < std::exp(-kNegligible) * total) break;
        Eigen::MatrixXd matrix = among.with(model.ratios, axis);
        matrix.diagonal().array() += 1;
        const Factor factor(matrix);
        const Eigen::MatrixXd white = factor.matrixL().solve(between.with(model.ratios, axis));
        const Eigen::ArrayXd mean = white.transpose() * factor.matrixL().solve(values.col(axis));
        const Eigen::ArrayXd unexplained =
            alone.with(model.ratios, axis).diagonal() - white.colwise().squaredNorm().transpose();
        total += model.weight;
        means += model.weight * mean;
        squares += model.weight * (model.placement_variance * (1 + unexplained) + mean.square());
      }
      for (Eigen::Index i = 0; i < means.size(); ++i) {
        Displacement& own = predicted[patch[i]];
        own.mean(axis) = means(i) / total;
        own.variance(axis) = squares(i) / total - math::square(own.mean(axis));
      }
    }
  }
  return predicted;
}

}  // namespace sortie::layout
