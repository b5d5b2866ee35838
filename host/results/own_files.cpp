#include "host/results/own_files.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <string>

#include "host/base/error.hpp"
#include "host/config/json_text.hpp"
#include "host/results/folder.hpp"
#include "host/results/record_rows.hpp"

namespace sortie {
namespace {

namespace fs = std::filesystem;

struct Signature {
  std::string_view name;  // Or, after a "*", how the name ends.
  std::string_view start;
  std::string_view mark{};  // Soon after the start.

  [[nodiscard]] bool fits_name(std::string_view file) const {
    return name.starts_with('*') ? file.ends_with(name.substr(1)) : file == name;
  }
  /// A file that is cut off within the start has nothing to lose.
  [[nodiscard]] bool fits_head(std::string_view head) const {
    return start.starts_with(head) || (head.starts_with(start) && head.contains(mark));
  }
};

constexpr std::array kSignatures{
    Signature{kCheckpointFile, "sortie checkpoint "},
    Signature{kSummaryCsv, "case,name,", "metric,n,mean,sd,se,low,high,reliable\n"},
    Signature{kCurvesCsv, "case,metric,x,n,mean,low,high\n"},
    Signature{kSamplesCsv, "case,point,matrix,"},
    Signature{kRunJson, "{\n  \"version\": ", "\n  \"hardware\": "},
    Signature{"*.json", "{\n  \"format\": 1,\n  \"model_version\": "},  // A summary, fit or replay.
    Signature{"*.json", "{\n  \"format\": 1,\n  \"doctor\": "},
    Signature{"bench.json", "{\n  \"format\": 1,\n  \"suite\": "},
    Signature{"*.html", "<!doctype html>\n", "<title>Sortie</title>"},
    Signature{"next.csv", "rank,", ",major_axis_deg,row,column,ground,notice"},
    Signature{"next.geojson", R"({"type":"FeatureCollection","description":"An order of priority)"},
    Signature{"density.asc.aux.xml", "<PAMDataset><Metadata>",
              "An order of priority for the search."}};

std::string head_of(const fs::path& path) {
  std::string head(4096, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) return "It cannot be read.";
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head;
}

bool has_signature(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  const std::string name = path.filename().string();
  std::string head = head_of(path);
  // A power cut can leave a file full of zeros, which is as good as empty.
  if (head.find_first_not_of('\0') == std::string::npos) head.clear();
  if (name == kMissionsCsv) {
    return std::ranges::any_of(mission_kinds(), [&](const MissionKind* kind) {
      return Signature{name, record_heading(*kind)}.fits_head(head);
    });
  }
  return std::ranges::any_of(kSignatures, [&](const Signature& signature) {
    return signature.fits_name(name) && signature.fits_head(head);
  });
}

/// Its rows begin with the case that it is named for.
bool is_spool_file(const fs::directory_entry& entry) {
  const std::string index = entry.path().stem().string();
  return entry.is_regular_file() && entry.path().extension() == ".csv" &&
         index.find_first_not_of("0123456789") == std::string::npos &&
         Signature{"", index + ","}.fits_head(head_of(entry.path()));
}

/// A GIS that saves the map again writes its heading or its numbers in another way.
bool is_own_map(const fs::path& path) {
  const std::string head = head_of(path);
  constexpr std::string_view kLastKey = "\nNODATA_value -9999\n";
  const std::size_t values = head.find(kLastKey);
  if (!head.starts_with("ncols ") || head.contains("  ") || values == std::string::npos)
    return false;
  std::istringstream words(head.substr(values + kLastKey.size()));
  for (std::string word; words >> word && !words.eof();) {
    if (word != "-9999" && word.find('e') != std::string_view("1.234").size()) return false;
  }
  return true;
}

/// A GIS's formats have no room for a mark that would not outlive an edit. So a fit's run.json, and
/// a replay's trace, list the checksums of the files beside them.
bool is_listed_beside(const fs::path& path) {
  const std::string entry = fmt::format(R"("{}": ")", path.filename().string());
  const auto lists_it = [&](const fs::path& list) {
    if (!fs::is_regular_file(path) || !has_signature(list)) return false;
    const std::string head = head_of(list);
    return head.contains(entry) && fs::file_size(path) <= InputFile::kLargestBytes &&
           head.contains(entry + checksum_of(read_text_file(path, InputFile::kLargestBytes)));
  };
  return lists_it(fs::path(path).replace_filename(kRunJson)) ||
         lists_it(fs::path(path).replace_extension(".json"));
}

}  // namespace

bool is_own_file(const fs::path& path) {
  const fs::path name = path.filename();
  const auto is_beside = [&](std::string_view other) {
    const fs::path sibling = fs::path(path).replace_filename(other);
    return fs::is_regular_file(path) && has_signature(sibling) && !fs::is_empty(sibling);
  };
  if (name == kSpoolFolder) {
    return fs::is_directory(fs::symlink_status(path)) &&
           std::all_of(fs::directory_iterator(path), fs::directory_iterator(), is_spool_file);
  }
  if (is_listed_beside(path)) return true;
  // A fit of model_version 1 has no such list, so the notice beside its map vouches for that.
  if (name == "density.asc" || name == "density.prj")
    return is_beside("density.asc.aux.xml") && is_own_map(fs::path(path).replace_extension(".asc"));
  if (has_signature(path)) return true;
  // Either of these may be damaged, and then the other shows whose it was.
  if (name == kCheckpointFile) return is_beside(kSummaryJson);
  return name == kSummaryJson && is_beside(kCheckpointFile) &&
         !Json::accept(std::ifstream(path), /*ignore_comments=*/true);
}

bool is_among(const fs::path& path, std::span<const fs::path> inputs) {
  return std::ranges::any_of(inputs, [&](const fs::path& input) {
    std::error_code absent;
    return fs::equivalent(path, input, absent) ||
           (path.filename() == kSpoolFolder && fs::equivalent(path, input.parent_path(), absent));
  });
}

void check_replaceable(const fs::path& path, std::span<const fs::path> inputs) {
  if (is_among(path, inputs))
    throw InputError("{}: it is an input, and the results would replace it; give another --out",
                     path.string());
  if (fs::exists(fs::symlink_status(path)) && !is_own_file(path)) {
    throw InputError(
        "{}: Sortie did not write it, so it will not replace it; give another --out, or move it "
        "away",
        path.string());
  }
}

}  // namespace sortie
