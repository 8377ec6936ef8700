#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

JobReport run_and_warn(const Context& context, const std::filesystem::path& job_file,
                       const JobOptions& options) {
  JobReport report = run_job(context, job_file, options);
  for (const JobItem& item : report.items) {
    if (item.status == JobStatus::unconverged)
      warn_of_failure("{} has no result: {}", item.configuration, item.failure);
  }
  return report;
}

}  // namespace

void bind_jobs(nb::module_& module) {
  record<JobItem>(module, "JobItem", "A gauge file, and the .npz file of its results.",
                  member("configuration", &JobItem::configuration),
                  member("result", &JobItem::result), member("status", &JobItem::status),
                  member("failure", &JobItem::failure));
  record<JobReport>(module, "JobReport", "What became of each configuration of a job.",
                    member("items", &JobReport::items))
      .def("count", &JobReport::count, "status"_a, "The number of items with a status.");
  define(module, "run_job", &run_and_warn, job_keywords(), "context"_a, "job_file"_a,
         "Measures every configuration of a TOML job file that has no result yet.\n\n"
         "Each one on which a solve fails issues a ConvergenceWarning.");
}

}  // namespace quarkline::python
