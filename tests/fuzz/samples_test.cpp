#include <gtest/gtest.h>

#include <filesystem>

#include "host/config/json_text.hpp"
#include "tests/fuzz/readers.hpp"

namespace sortie::testing {
namespace {

/// The fuzzers start from these, and every input that once showed a fault is among them.
TEST(FuzzSamples, AreReadOrRefusedWithAMessage) {
  int samples = 0;
  for (const auto& reader :
       std::filesystem::directory_iterator(SORTIE_SOURCE_DIR "/tests/fuzz/samples")) {
    for (const auto& sample : std::filesystem::directory_iterator(reader)) {
      EXPECT_NO_THROW(feed_reader(reader.path().filename().string(), read_text_file(sample)))
          << sample;
      ++samples;
    }
  }
  EXPECT_GT(samples, 5);
}

}  // namespace
}  // namespace sortie::testing
