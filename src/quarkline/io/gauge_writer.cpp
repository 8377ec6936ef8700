#include <fmt/core.h>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/formats.hpp"
#include "quarkline/io/gauge_reader.hpp"
#include "quarkline/io/link_survey.hpp"

namespace quarkline {
namespace io {
namespace {

struct FormatWriter {
  Frames (*frame)(const GaugeHeader&);
  std::endian byte_order;
  std::optional<Checksum> checksum;
  std::optional<Precision> only_precision;
  SiteOrder order = SiteOrder::lexicographic;
};

FormatWriter writer_of(GaugeFormat format) {
  switch (format) {
    case GaugeFormat::nersc:
      return {frame_nersc, std::endian::big, Checksum{ChecksumKind::nersc}};
    case GaugeFormat::ildg:
    case GaugeFormat::scidac:
      return {frame_scidac, std::endian::big, Checksum{ChecksumKind::scidac}};
    case GaugeFormat::milc:
      return {frame_milc, std::endian::little, Checksum{ChecksumKind::milc}, Precision::f32};
    case GaugeFormat::openqcd:
      return {frame_openqcd, std::endian::little, {}, Precision::f64, SiteOrder::openqcd};
    case GaugeFormat::milc_old:
      break;
  }
  throw InputError("cannot write the milc-old format, which has no checksum; milc is written");
}

/// All that the options settle. Throws InputError if the format cannot do as they ask.
GaugeHeader header_for(const WriteOptions& options) {
  const FormatWriter writer = writer_of(options.format);
  const Precision precision =
      options.precision.value_or(writer.only_precision.value_or(Precision::f64));
  const auto refuse = [&](std::string_view what, std::string_view reason) {
    throw InputError(
        fmt::format("cannot write {}: the {} format {}", what, name(options.format), reason));
  };
  if (precision == Precision::f16 || precision != writer.only_precision.value_or(precision)) {
    refuse(fmt::format("{} links", name(precision)),
           fmt::format("holds {}",
                       writer.only_precision ? name(*writer.only_precision) : "f64 or f32"));
  }
  if (!options.metadata.empty() && !holds_metadata(options.format)) refuse("metadata", "has none");
  if (!options.lfn.empty() && options.format != GaugeFormat::ildg) {
    refuse("a logical file name", "has none");
  }
  GaugeHeader header{.format = options.format,
                     .links = {.encoding = {precision, writer.byte_order},
                               .site_entries = link_site_entries(),
                               .checksum = writer.checksum,
                               .order = writer.order},
                     .metadata = options.metadata,
                     .lfn = options.lfn};
  writer.frame(header);  // Checks the user's text.
  return header;
}

void write_links(const GaugeField& links, GaugeHeader header, PendingFile& pending) {
  header.links.extents = links.lattice().extents();
  header.plaquette = plaquette(links).mean();
  header.link_trace = link_trace(links);
  Tallies surveys(links.context(), LinkSurvey(header.links.extents));
  std::vector<OutputPart> parts;
  parts.push_back({links.on(Sites::all), header.links, [&](const Line& line) {
                     surveys[line].add_sites(line.first_site, as_links(line.values));
                   }});
  const auto framing = [&](std::span<const Payload> payloads) {
    header.links = payloads.front();
    return writer_of(header.format).frame(header);
  };
  write_parts(pending, parts, framing, "writing links");
  // A file that the reader would refuse must not replace a good one.
  surveys.total().require_su3();
}

/// The options, with what they leave open taken from the old file.
WriteOptions carried_over(WriteOptions options, const GaugeFileInfo& old, const Context& context) {
  const std::optional<Precision> only = writer_of(options.format).only_precision;
  if (!options.precision) options.precision = only.value_or(old.precision);
  if (options.precision == Precision::f32 && old.precision == Precision::f64) {
    context.log("the links are rounded to single precision");
  }
  if (holds_metadata(options.format)) {
    options.metadata.insert(old.metadata.begin(), old.metadata.end());
  } else if (!old.metadata.empty()) {
    context.log(fmt::format("the {} format has no room for the metadata", name(options.format)));
  }
  return options;
}

}  // namespace
}  // namespace io

void write_gauge(const GaugeField& links, const std::filesystem::path& path,
                 const WriteOptions& options) {
  io::naming_path(path, [&] {
    const io::GaugeHeader header = io::header_for(options);
    io::PendingFile pending(links.context().communicator(), path, options.overwrite);
    io::write_links(links, header, pending);
    pending.commit();
  });
}

void require_writable(const Context& context, const std::filesystem::path& path,
                      const WriteOptions& options) {
  io::naming_path(path, [&] {
    io::header_for(options);
    const io::PendingFile trial(context.communicator(), path, options.overwrite);
  });
}

GaugeFileInfo convert_gauge(const Context& context, const std::filesystem::path& from,
                            const std::filesystem::path& to, const WriteOptions& write,
                            const ReadOptions& read) {
  io::remove_partial_files(context.communicator(), {to});
  require_writable(context, to, write);
  {
    io::StoredLinks stored = io::read_stored_links(context, from, read);
    stored.remove_boundary_sign();
    write_gauge(stored.links, to, io::carried_over(write, stored.info, context));
  }
  return inspect_gauge(context, to);
}

}  // namespace quarkline
