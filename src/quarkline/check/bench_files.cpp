#include "quarkline/check/bench_files.hpp"

#include "quarkline/check/timing.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/formats.hpp"
namespace quarkline {
namespace {

/// As in the NERSC archive. write_gauge stores all rows, so these go as eight colour vectors.
void write_two_rows(const GaugeField& links, const std::filesystem::path& path) {
  Field rows(links.lattice(),
             {FieldKind::colour_vector, Precision::f64, Sites::all, 2 * dimensions});
  std::vector<std::complex<double>> entries = links.download();
  for (std::size_t i = 0; i < entries.size() / 9 * 6; ++i) entries[i] = entries[i / 6 * 9 + i % 6];
  rows.upload(std::span(entries).first(entries.size() / 9 * 6));

  io::GaugeHeader header{.links = {.extents = links.lattice().extents(),
                                   .encoding = {Precision::f32},
                                   .site_entries = io::link_site_entries(2),
                                   .checksum = io::Checksum{}},
                         .plaquette = plaquette(links).mean(),
                         .link_trace = link_trace(links)};
  std::vector<io::OutputPart> parts;
  parts.push_back({std::move(rows), header.links});
  const auto framing = [&](std::span<const io::Payload> payloads) {
    header.links = payloads.front();
    return io::frame_nersc(header);
  };
  io::PendingFile pending(links.context().communicator(), path, true);
  io::write_parts(pending, parts, framing, "writing links");
  pending.commit();
}

}  // namespace

BenchResult time_reading(const GaugeField& links, GaugeFormat format, Precision precision) {
  const Context& context = links.context();
  const io::TemporaryFile file(context.communicator(), "./bench");
  if (format == GaugeFormat::nersc && precision == Precision::f32) {
    write_two_rows(links, file.path());
  } else {
    write_gauge(links, file.path(), {format, precision, true});
  }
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
