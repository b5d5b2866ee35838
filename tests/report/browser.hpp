#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "host/base/json.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {

/// Headless Chromium, driven by the DevTools protocol over a pair of pipes.
class Browser {
 public:
  explicit Browser(const std::string& program);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  void open(const std::filesystem::path& page);
  /// The value of a JavaScript expression, or of its promise.
  Json evaluate(const std::string& expression);

  /// Every exception, console message and request of the page, besides that for itself.
  std::vector<std::string> complaints;

 private:
  using Pipe = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  Json call(const std::string& method, const Json& parameters = Json::object());
  Json next_message();

  ScratchFolder profile_;
  std::unique_ptr<Process> process_;
  Pipe commands_{nullptr, std::fclose}, messages_{nullptr, std::fclose};
  std::string session_;
  int calls_ = 0;
  bool loaded_ = false;
};

}  // namespace sortie::testing
