#include "tests/support/scratch_folder.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace sortie::testing {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "sortie-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::read(const std::string& file) const {
  const std::ifstream stream(path_ / file);
  if (!stream) throw std::runtime_error("cannot read " + file);
  return (std::ostringstream() << stream.rdbuf()).str();
}

void ScratchFolder::write(const std::string& file, std::string_view text) const {
  std::ofstream(path_ / file) << text;
}

}  // namespace sortie::testing
