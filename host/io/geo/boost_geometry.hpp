#pragma once

#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_GEOMETRY_NO_ROBUSTNESS  // Its rescaling would round crossings to seven digits.

#include <boost/mpl/integral_c.hpp>
#include <boost/version.hpp>
#include <type_traits>

// Older Boost steps past the ends of an enum in a constant expression, which Clang refuses.
#if BOOST_VERSION < 108600
template <class Enum, Enum kValue>
  requires std::is_enum_v<Enum>
struct mpl_::integral_c<Enum, kValue> : std::integral_constant<Enum, kValue> {};
#endif

#include <boost/geometry.hpp>
