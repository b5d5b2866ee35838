#include "host/results/json_layout.hpp"

#include <fmt/format.h>

#include <utility>

namespace sortie {

// NOLINTNEXTLINE(misc-no-recursion): as deep as `levels`.
std::string laid_out(const Json& json, int levels, int indent) {
  if (levels == 0 || !json.is_structured() || json.empty()) return json.dump();
  std::string text = json.is_object() ? "{" : "[";
  for (const auto& [key, value] : json.items()) {
    text +=
        fmt::format("\n{:{}}{}{},", "", indent + 2, json.is_object() ? Json(key).dump() + ": " : "",
                    laid_out(value, levels - 1, indent + 2));
  }
  text.back() = '\n';
  return text + std::string(indent, ' ') + (json.is_object() ? '}' : ']');
}

StreamedObject::StreamedObject(std::function<void(std::string_view)> sink, const Json& head)
    : sink_(std::move(sink)) {
  const std::string text = laid_out(head, 3);
  sink_(std::string_view(text).substr(0, text.rfind('\n')));
}

void StreamedObject::begin_list(std::string_view key) {
  end_list();
  sink_(fmt::format(",\n  \"{}\": [", key));
  in_list_ = list_is_empty_ = true;
}

void StreamedObject::add(std::string_view item) {
  sink_(std::exchange(list_is_empty_, false) ? "\n    " : ",\n    ");
  sink_(item);
}

void StreamedObject::end() {
  end_list();
  sink_("\n}\n");
}

void StreamedObject::end_list() {
  if (in_list_) sink_(list_is_empty_ ? "]" : "\n  ]");
}

}  // namespace sortie
