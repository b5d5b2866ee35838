#pragma once

// What each command does, once main.cpp has read its options.

#include <map>
#include <string>
#include <vector>

#include "host/backend/backend.hpp"

namespace sortie::cli {

/// Options that stand for a key, such as `--seed`, by the key's name and as typed.
using TypedValues = std::map<std::string, std::string>;

struct RunArguments {
  std::string study;
  std::string out;
  TypedValues study_keys;
  std::vector<std::string> assignments;
  BackendOptions backend;
  bool records = false;
  bool overwrite = false;
};

void run(const RunArguments& arguments);
void studies(const std::string& name);
void keys(const std::string& mission);
void risk(const TypedValues& cell_keys, bool as_json);
void doctor();

}  // namespace sortie::cli
