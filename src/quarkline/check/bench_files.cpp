#include "quarkline/check/bench_files.hpp"

#include "quarkline/check/timing.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/pending_file.hpp"

namespace quarkline {

BenchResult time_reading(const GaugeField& links, GaugeFormat format, Precision precision) {
  const Context& context = links.context();
  const io::TemporaryFile file(context.communicator(), "./bench");
  write_gauge(links, file.path(), {format, precision, true});
  const double found = plaquette(read_gauge(context, file.path())).mean();
  if (!(std::abs(found - plaquette(links).mean()) < 1e-7)) return {};

  BenchResult result{.correct = true};
  result.seconds = median_seconds(context, [&] { read_gauge(context, file.path()); }, 3);
  result.bytes = static_cast<double>(
      io::on_first_rank(context.communicator(), [&] { return file_size(file.path()); }));
  result.value = 1e-9 * result.bytes / result.seconds;
  return result;
}

}  // namespace quarkline
