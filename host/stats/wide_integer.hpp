#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstdint>

namespace sortie {

using Uint256 = boost::multiprecision::uint256_t;

/// Boost's own conversion rounds differently from one version to the next, and results must not.
inline double as_double(const Uint256& value) {
  double sum = 0;
  for (int shift = 0; shift < 256; shift += 64)
    sum += std::ldexp(static_cast<double>(static_cast<std::uint64_t>(value >> shift & UINT64_MAX)),
                      shift);
  return sum;
}

}  // namespace sortie
