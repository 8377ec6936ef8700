#include <fmt/core.h>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/formats.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "quarkline/io/link_stream.hpp"
#include "quarkline/io/pending_file.hpp"

namespace quarkline {
namespace {

io::PendingFile begin_file(const Context& context, const std::filesystem::path& path,
                           const WriteOptions& options) {
  if (options.format != GaugeFormat::nersc) {
    throw InputError(
        fmt::format("cannot write the {} format; only nersc is written", name(options.format)));
  }
  if (options.precision == Precision::f16) {
    throw InputError("cannot write f16 links; gauge files hold f64 or f32");
  }
  return {context.communicator(), path, options.overwrite};
}

}  // namespace

void write_gauge(const GaugeField& links, const std::filesystem::path& path,
                 const WriteOptions& options) {
  io::naming_path(path, [&] {
    const Communicator& ranks = links.context().communicator();
    io::PendingFile pending = begin_file(links.context(), path, options);
    io::GaugeHeader header{.format = options.format,
                           .extents = links.lattice().extents(),
                           .encoding = {options.precision, std::endian::big},
                           .checksum = io::Checksum{io::ChecksumKind::nersc},
                           .plaquette = plaquette(links).mean(),
                           .link_trace = link_trace(links)};
    header.data_offset = io::nersc_header_text(header).size();
    io::on_first_rank(ranks, [&] {
      pending.file().reserve(header.data_offset + static_cast<std::uint64_t>(header.data_bytes()));
    });

    const io::Audit audit = io::write_links(links, header, pending.file());
    // A file that the reader would refuse must not replace a good one.
    audit.survey.require_su3();
    header.checksum = audit.checksum;
    io::on_first_rank(ranks, [&] {
      const std::string text = io::nersc_header_text(header);
      pending.file().write(0, std::as_bytes(std::span(text)));
    });
    pending.commit();
  });
}

void require_writable(const Context& context, const std::filesystem::path& path,
                      const WriteOptions& options) {
  io::naming_path(path, [&] { begin_file(context, path, options); });
}

}  // namespace quarkline
