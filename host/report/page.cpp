#include "host/report/page.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "host/base/error.hpp"
#include "host/base/version.hpp"

// As a string literal, its 5 MB would take the compiler long. cmake/Page.cmake puts the file
// together.
asm(".pushsection .rodata\n"
    "sortie_page_text: .incbin \"" SORTIE_PAGE_FILE
    "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char sortie_page_text[];  // NOLINT(*-c-arrays)

namespace sortie {

void write_page(File& file, std::string_view view, const Json& data) {
  constexpr std::string_view kPlace = "\"@DATA@\"";
  const std::string_view page = sortie_page_text;
  const std::size_t place = page.find(kPlace);
  file.write(page.substr(0, place));
  file.write(fmt::format(R"({{"view":"{}","version":"{}","data":)", view, kVersion));
  // Without a "<", no text of a user's can end the script element.
  file.write(boost::replace_all_copy(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<",
                                     "\\u003c"));
  file.write("}");
  file.write(page.substr(place + kPlace.size()));
}

void write_page(const std::filesystem::path& path, std::string_view view, const Json& data) {
  PendingFile file(path);
  write_page(file, view, data);
  file.publish();
}

std::filesystem::path page_path(const std::filesystem::path& out, std::string_view name) {
  const std::filesystem::path path = out.extension() == ".html" ? out : out / name;
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error)
    throw InputError("{}: cannot write there ({}); give another --out", path.string(),
                     error.message());
  return path;
}

}  // namespace sortie
