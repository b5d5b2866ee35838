#include "host/config/json_text.hpp"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <fstream>
#include <set>
#include <system_error>
#include <vector>

#include "host/base/error.hpp"

namespace sortie {
namespace {

constexpr int kDeepestNesting = 16;
constexpr std::size_t kMostKeysInAnObject = 5000;

/// Watches the parser for what it would let pass: a repeated key, and nesting without end.
class KeyWatch {
 public:
  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepestNesting)
      throw InputError("values are nested over {} deep; flatten them", kDeepestNesting);
    if (event == Json::parse_event_t::object_start) {
      objects_.push_back({.prefix = objects_.empty() ? "" : objects_.back().last + "."});
    } else if (event == Json::parse_event_t::object_end) {
      objects_.pop_back();
    } else if (event == Json::parse_event_t::key) {
      Object& object = objects_.back();
      object.last = object.prefix + parsed.get<std::string>();
      if (!object.keys.insert(object.last).second)
        throw InputError("{} is given twice; keep one", object.last);
      if (object.keys.size() > kMostKeysInAnObject) {
        throw InputError("an object has over {} keys; use a sweep for so many cases",
                         kMostKeysInAnObject);
      }
    }
    return true;
  }

 private:
  struct Object {
    std::string prefix;
    std::string last{};
    std::set<std::string> keys{};
  };
  std::vector<Object> objects_;
};

}  // namespace

Json parse_json(std::string_view text) {
  try {
    return Json::parse(text, KeyWatch(), /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view detail = error.what();
    throw InputError(
        "{:.300}. Write it as JSON in UTF-8: straight double quotes, decimal points, and no comma "
        "before a closing bracket",
        detail.substr(detail.find("] ") + 2));
  }
}

Json parse_typed_value(std::string_view text) {
  if (Json::accept(text)) return parse_json(text);
  double number = 0;  // Such as .5, which JSON does not allow.
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number =
      error == std::errc() && end == text.data() + text.size() && std::isfinite(number);
  return is_number ? Json(number) : Json(text);
}

std::string quoted_briefly(const Json& value) {
  constexpr std::size_t kLongest = 60;
  const std::string text =
      value.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON, which is limited.
std::vector<std::pair<std::string, std::string>> texts_in(const Json& value) {
  if (value.is_string()) return {{"", value}};
  std::vector<std::pair<std::string, std::string>> texts;
  if (!value.is_structured()) return texts;
  for (const auto& part : value.items()) {
    for (auto& [path, text] : texts_in(part.value()))
      texts.emplace_back(path.empty() ? part.key() : part.key() + "." + path, std::move(text));
  }
  return texts;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t largest_bytes) {
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes > largest_bytes)
      throw InputError("the file is over {} MB; check its name, or save a part of it",
                       largest_bytes >> 20);
  };
  std::string text;
  // A pipe has no size.
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    check_size(std::filesystem::file_size(path));
    text.reserve(std::filesystem::file_size(path));
  }
  std::ifstream file(path, std::ios::binary);
  std::string piece(std::size_t{1} << 16, '\0');
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    text.append(piece, 0, file.gcount());
    check_size(text.size());
  }
  if (!file.eof())
    throw InputError("cannot read it ({}); check its name", std::generic_category().message(errno));
  return text;
}

}  // namespace sortie
