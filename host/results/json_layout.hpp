#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "host/base/json.hpp"

namespace sortie {

/// JSON with a line for each member down to `levels` deep, and all that is deeper on that line.
std::string laid_out(const Json& json, int levels, int indent = 0);

/// Writes an object whose last members are lists too long to hold.
class StreamedObject {
 public:
  static constexpr int kItemIndent = 4;

  /// Starts with the members of `head`, which has some.
  StreamedObject(std::function<void(std::string_view)> sink, const Json& head);

  void begin_list(std::string_view key);
  /// An item as text, whose further lines are indented by kItemIndent.
  void add(std::string_view item);
  void end();

 private:
  void end_list();

  std::function<void(std::string_view)> sink_;
  bool in_list_ = false, list_is_empty_ = true;
};

}  // namespace sortie
