#include "host/campaign/publish.hpp"

#include <algorithm>
#include <array>
#include <list>

#include "host/base/error.hpp"
#include "host/report/page.hpp"
#include "host/report/report_data.hpp"

namespace sortie {

Json publish_results(const ResultsFolder& folder, const Study& study, Checkpoint checkpoint,
                     const Publication& publication) {
  PendingFile summary_json(folder / kSummaryJson);
  PendingFile summary_csv(folder / kSummaryCsv);
  PendingFile curves_csv(folder / kCurvesCsv);
  PendingFile report(folder / kReportHtml);
  ReportData data(study, checkpoint.identity);
  SummarySinks sinks = data.sinks();
  const auto into = [](File& file) { return [&file](std::string_view text) { file.write(text); }; };
  sinks.summary_json = into(summary_json);
  sinks.summary_csv = into(summary_csv);
  sinks.curves_csv = into(curves_csv);
  std::list<PendingFile> others;
  if (study.is_sampled()) sinks.samples_csv = into(others.emplace_back(folder / kSamplesCsv));
  const bool has_records = checkpoint.identity.records;
  const std::vector<RecordCount> records =
      write_summary(study, std::move(checkpoint), sinks, publication.threads);
  const Json page = data.finish(folder.path(), publication.run);
  write_page(report, "study", page);

  if (has_records) {
    reading((folder / kMissionsCsv).string(), [&] {
      gather_records(study.kind(), records, publication.records,
                     others.emplace_back(folder / kMissionsCsv));
    });
  }
  if (!publication.keeps_run && !publication.run.is_null())
    others.emplace_back(folder / kRunJson).write(publication.run.dump(2) + "\n");

  // A full disk must show before any earlier result is replaced.
  std::vector<PendingFile*> files{&report, &curves_csv, &summary_csv, &summary_json};
  for (PendingFile& file : others) files.insert(files.begin(), &file);
  std::ranges::for_each(files, &PendingFile::sync);
  if (publication.before_replacing) publication.before_replacing();
  std::ranges::for_each(files, &PendingFile::publish);
  folder.remove_own(std::array{kSpoolFolder});
  return page.at("answer");
}

}  // namespace sortie
