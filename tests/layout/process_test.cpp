// The Gaussian process, against the textbook's dense formulas with an exactly flat trend.

#include "host/layout/model/process.hpp"

#include <gtest/gtest.h>

#include <Eigen/Cholesky>
#include <random>

namespace sortie::layout {
namespace {

/// Rows 2 steps apart whose steps of 5 m are out by 0.2 m, and whose mines are out by 0.15 m.
Process::Data paced_family(int rows, int columns) {
  std::mt19937 random(3);
  std::normal_distribution error;
  Process::Data data{Kind::kFamily, {}, {}, rows, 1, 5, 0};
  for (int row = 0; row < rows; ++row) {
    double drift = 0;
    for (int column = 0; column < columns; ++column) {
      drift += 0.2 * error(random);
      data.sites.push_back({row, {column, 2 * row}});
      data.displacements.emplace_back(Vec(drift, 0) + 0.15 * Vec{error(random), error(random)});
    }
  }
  return data;
}

/// Restricted maximum likelihood's terms for one pair of ratios, with σ² integrated out.
double dense_log_evidence(const Process::Data& data, Axis axis, Ratios ratios) {
  const auto count = std::ssize(data.sites);
  Eigen::MatrixXd covariance = Eigen::MatrixXd::Identity(count, count);
  Eigen::MatrixXd trend = Eigen::MatrixXd::Zero(count, data.starts + 1);
  Eigen::VectorXd values(count);
  for (int i = 0; i < count; ++i) {
    trend(i, data.sites[i].row) = 1;
    trend(i, data.starts) = data.sites[i].at.x();
    values(i) = data.displacements[i](axis);
    for (int j = 0; j < count; ++j) {
      const double r = (data.sites[i].at - data.sites[j].at).norm();
      const double s3 = std::sqrt(3) * r / 30;
      const double s5 = std::sqrt(5) * r / 40;
      covariance(i, j) += ratios.shared * 102'400 * (1 + s5 + s5 * s5 / 3) * std::exp(-s5);
      if (data.sites[i].row != data.sites[j].row) continue;
      covariance(i, j) +=
          ratios.own * (axis == kAlong ? 1 + std::min(data.sites[i].at.x(), data.sites[j].at.x())
                                       : 2250 / std::sqrt(3) * (1 + s3) * std::exp(-s3));
    }
  }
  const Eigen::LLT<Eigen::MatrixXd> factor(covariance);
  const Eigen::MatrixXd x = factor.matrixL().solve(trend);
  const Eigen::VectorXd y = factor.matrixL().solve(values);
  const Eigen::LLT<Eigen::MatrixXd> normal(x.transpose() * x);
  const double misfit = (y - x * normal.solve(x.transpose() * y)).squaredNorm();
  const auto freedom = static_cast<double>(count - trend.cols());
  const double prior_rate = 0.5 * math::square(0.03 * data.step);
  return std::lgamma(0.5 + freedom / 2) - std::lgamma(0.5) + 0.5 * std::log(prior_rate) -
         (0.5 + freedom / 2) * std::log(prior_rate + misfit / 2) -
         freedom / 2 * std::log(2 * math::kPi) - factor.matrixLLT().diagonal().array().log().sum() -
         normal.matrixLLT().diagonal().array().log().sum();
}

double dense_log_evidence(const Process::Data& data) {
  double total = 0;
  for (const Axis axis : {kAlong, kAcross}) {
    double sum = 0;
    for (const double shared : shared_levels(data.kind)) {
      for (const double own : own_levels(data.kind, axis))
        sum += (shared == 0 ? 0.5 : 0.1) * (own == 0 ? 0.5 : 0.1) *
               std::exp(dense_log_evidence(data, axis, {shared, own}));
    }
    total += std::log(sum);
  }
  return total;
}

TEST(Process, HasTheExactEvidenceInOnePatch) {
  const Process::Data data = paced_family(3, 12);
  EXPECT_NEAR(Process(data).log_evidence(), dense_log_evidence(data), 0.05);
}

TEST(Process, LosesUnderATenthOfANatAFindToItsPatches) {
  const Process::Data data = paced_family(4, 35);
  EXPECT_NEAR(Process(data).log_evidence(), dense_log_evidence(data), 0.1 * 140);
}

TEST(Process, PredictsARandomWalksSpread) {
  const Process process(paced_family(10, 40));
  const std::vector<Displacement> ahead = process.predict({{4, {40, 8}}, {4, {49, 8}}});
  // A step adds 0.04 m², and the placement 0.0225 m² at the slot and most of that at the last find.
  EXPECT_NEAR(ahead[0].variance(kAlong), 0.08, 0.02);
  EXPECT_NEAR(ahead[1].variance(kAlong), 0.48, 0.15);
  EXPECT_NEAR(ahead[0].variance(kAcross), 0.0225, 0.008);
}

}  // namespace
}  // namespace sortie::layout
