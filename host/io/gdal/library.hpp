#pragma once

// GDAL and the hundred libraries that it needs take 70 ms to load, which is longer than many a
// study takes. So Sortie does not link it, but loads it at the first call of its C interface.

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <gdal.h>
#include <gdal_utils.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// A function of GDAL, as in `GDAL(OGR_L_GetName)(layer)`.
#define GDAL(function)                                                                  \
  ([] {                                                                                 \
    static const auto address =                                                         \
        reinterpret_cast<decltype(&(function))>(::sortie::gdal::address_of(#function)); \
    return address;                                                                     \
  }())

namespace sortie::gdal {

/// Throws if GDAL is not installed.
void* address_of(const char* function);

/// An object of GDAL's, with the function that frees it.
using Handle = std::unique_ptr<void, std::function<void(void*)>>;

/// While one lives, GDAL prints nothing on this thread, and fetches nothing from a network.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Sets one of GDAL's configuration options until the session ends.
  void configure(const char* option, const char* value);
  /// GDAL's first error in this session, or nothing.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// Throws std::runtime_error with that error unless a step that cannot be the user's fault has
  /// succeeded.
  void expect(bool succeeded) const;

 private:
  std::string error_;
  std::vector<std::pair<const char*, std::optional<std::string>>> earlier_options_;
};

/// A folder in GDAL's memory. GDAL sees a user's files only there, so what it reads is exactly what
/// the results store.
class MemoryFolder {
 public:
  MemoryFolder();
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  ~MemoryFolder();

  [[nodiscard]] std::string operator/(std::string_view name) const;
  /// The bytes must outlive the folder.
  void add(std::string_view name, std::string_view bytes) const;
  /// The contents of each file, by name.
  [[nodiscard]] std::map<std::string, std::string> files() const;

 private:
  std::string path_;
};

/// Texts as GDAL takes them: a list of pointers that ends with a null one.
class Words {
 public:
  explicit Words(std::vector<std::string> words);
  Words(const Words&) = delete;
  Words& operator=(const Words&) = delete;

  char** get() { return pointers_.data(); }

 private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

/// The paths of all files in a folder of GDAL's, from there.
std::vector<std::string> files_under(const std::string& folder);

}  // namespace sortie::gdal
