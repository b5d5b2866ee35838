#include "host/campaign/publish.hpp"

#include "host/error.hpp"
#include "host/report/exhibit.hpp"
#include "host/report/page.hpp"

namespace sortie {

Digest publish_results(const ResultsFolder& folder, const Study& study, Checkpoint checkpoint,
                       const Publication& publication) {
  PendingFile summary_json(folder / kSummaryJson);
  PendingFile summary_csv(folder / kSummaryCsv);
  PendingFile curves_csv(folder / kCurvesCsv);
  PendingFile report(folder / kReportHtml);
  Exhibit exhibit(study, checkpoint.identity);
  SummarySinks sinks = exhibit.sinks();
  const auto into = [](File& file) { return [&file](std::string_view text) { file.write(text); }; };
  sinks.summary_json = into(summary_json);
  sinks.summary_csv = into(summary_csv);
  sinks.curves_csv = into(curves_csv);
  const bool has_records = checkpoint.identity.records;
  Digest digest = write_summary(study, std::move(checkpoint), sinks, publication.threads);
  write_page(report, "study",
             exhibit.finish(folder.path(),
                            publication.run.is_null() ? read_run(folder.path()) : publication.run));

  // A full disk must show before any earlier result is replaced.
  for (PendingFile* file : {&summary_json, &summary_csv, &curves_csv, &report}) file->sync();
  if (has_records) {
    reading((folder / kMissionsCsv).string(), [&] {
      gather_records(study.kind(), digest.records,
                     {publication.record_files, folder / kSpoolFolder}, folder / kMissionsCsv);
    });
    std::filesystem::remove_all(folder / kSpoolFolder);
  }
  if (!publication.run.is_null()) {
    PendingFile run_json(folder / kRunJson);
    run_json.write(publication.run.dump(2) + "\n");
    run_json.publish();
  }
  for (PendingFile* file : {&report, &curves_csv, &summary_csv, &summary_json}) file->publish();
  return digest;
}

}  // namespace sortie
