#include "host/io/gdal/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <atomic>
#include <regex>
#include <stdexcept>

namespace sortie::gdal {
namespace {

/// Each release of GDAL has its own file name, but the same C interface.
void* load_library() {
  constexpr int kOldest = 32;  // GDAL 3.6.
  constexpr int kNewest = 60;
  for (int version = kNewest; version >= kOldest; --version) {
    void* library = dlopen(fmt::format("libgdal.so.{}", version).c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) continue;
    reinterpret_cast<decltype(&GDALAllRegister)>(dlsym(library, "GDALAllRegister"))();
    reinterpret_cast<decltype(&OSRSetPROJEnableNetwork)>(dlsym(library, "OSRSetPROJEnableNetwork"))(
        0);
    return library;
  }
  throw std::runtime_error(
      "maps and GIS files need GDAL 3.6 or later, and it is not installed; on Debian or Ubuntu, "
      "run: sudo apt install gdal-bin");
}

void keep_first_error(CPLErr level, CPLErrorNum /*number*/, const char* message) {
  std::string& error = *static_cast<std::string*>(GDAL(CPLGetErrorHandlerUserData)());
  if (level < CE_Failure || !error.empty()) return;
  static const std::regex folder("/vsimem/sortie-[0-9]+/");
  error = std::regex_replace(fmt::format("{:.200}", message), folder, "");
}

CPLHTTPResult* refuse_to_fetch(const char* url, CSLConstList /*options*/,
                               GDALProgressFunc /*progress*/, void* /*progress_data*/,
                               CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                               void* /*user_data*/) {
  GDAL(CPLError)(CE_Failure, CPLE_NotSupported, "Sortie does not follow its link to %s", url);
  auto* result = static_cast<CPLHTTPResult*>(GDAL(CPLCalloc)(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  return result;
}

}  // namespace

void* address_of(const char* function) {
  static void* const library = load_library();
  void* address = dlsym(library, function);
  if (address == nullptr) throw std::runtime_error(fmt::format("this GDAL has no {}", function));
  return address;
}

Session::Session() {
  GDAL(CPLPushErrorHandlerEx)(keep_first_error, &error_);
  GDAL(CPLHTTPPushFetchCallback)(refuse_to_fetch, nullptr);
  // GDAL would swap a deprecated EPSG code for its successor, whose datum may be 400 m away.
  configure("OSR_USE_NON_DEPRECATED", "NO");
}

// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has loaded the library.
Session::~Session() {
  for (const auto& [option, value] : earlier_options_)
    GDAL(CPLSetThreadLocalConfigOption)(option, value ? value->c_str() : nullptr);
  GDAL(CPLHTTPPopFetchCallback)();
  GDAL(CPLPopErrorHandler)();
}

void Session::configure(const char* option, const char* value) {
  const char* earlier = GDAL(CPLGetThreadLocalConfigOption)(option, nullptr);
  earlier_options_.emplace_back(
      option, earlier == nullptr ? std::nullopt : std::optional<std::string>(earlier));
  GDAL(CPLSetThreadLocalConfigOption)(option, value);
}

void Session::expect(bool succeeded) const {
  if (!succeeded) throw std::runtime_error("GDAL failed: " + error_);
}

MemoryFolder::MemoryFolder() {
  static std::atomic<long> count;
  path_ = fmt::format("/vsimem/sortie-{}", ++count);
}

// NOLINTNEXTLINE(bugprone-exception-escape): its Session has loaded the library.
MemoryFolder::~MemoryFolder() { GDAL(VSIRmdirRecursive)(path_.c_str()); }

std::string MemoryFolder::operator/(std::string_view name) const {
  return fmt::format("{}/{}", path_, name);
}

void MemoryFolder::add(std::string_view name, std::string_view bytes) const {
  auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
  GDAL(VSIFCloseL)(GDAL(VSIFileFromMemBuffer)((*this / name).c_str(), data, bytes.size(),
                                              /*bTakeOwnership=*/0));
}

std::map<std::string, std::string> MemoryFolder::files() const {
  std::map<std::string, std::string> contents;
  for (const std::string& name : files_under(path_)) {
    vsi_l_offset size = 0;
    const GByte* data =
        GDAL(VSIGetMemFileBuffer)((*this / name).c_str(), &size, /*bUnlinkAndSeize=*/0);
    contents[name].assign(data, data + size);
  }
  return contents;
}

Words::Words(std::vector<std::string> words)
    : words_(std::move(words)), pointers_(words_.size() + 1) {
  for (std::size_t index = 0; index < words_.size(); ++index)
    pointers_[index] = words_[index].data();
}

std::vector<std::string> files_under(const std::string& folder) {
  char** list = GDAL(VSIReadDirRecursive)(folder.c_str());
  std::vector<std::string> paths(list, list + GDAL(CSLCount)(list));
  GDAL(CSLDestroy)(list);
  return paths;
}

}  // namespace sortie::gdal
