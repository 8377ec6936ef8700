#include <fmt/core.h>

#include <cmath>

#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "quarkline/io/link_stream.hpp"

namespace quarkline {
namespace {

/// Loose, because some writers print six digits or sum in single precision.
constexpr double header_tolerance = 1e-4;

/// Links as stored, which have passed every check.
struct StoredLinks {
  GaugeField links;
  GaugeFileInfo info;  // Its observables are not filled in.
};

class GaugeReader {
 public:
  GaugeReader(const Context& context, const std::filesystem::path& path, const ReadOptions& options)
      : context_(context), path_(path), options_(options) {}

  /// The checks run from cause to symptom: damage also spoils unitarity, and that the plaquette.
  [[nodiscard]] StoredLinks read() const {
    const Communicator& ranks = context_.communicator();
    const SharedFile file =
        io::on_each_rank(ranks, [&] { return SharedFile(ranks, path_, SharedFile::Access::read); });
    const io::GaugeHeader header =
        io::on_first_rank(ranks, [&] { return io::read_header(file, options_.dims); });
    GaugeField links = io::on_each_rank(ranks, [&] {
      return GaugeField(Field::uninitialised(Lattice(context_, header.extents), GaugeField::links));
    });

    const io::Audit audit = io::read_links(file, header, links);
    const ChecksumStatus checksum = compare_checksums(header.checksum, audit.checksum);
    audit.survey.require_su3();
    if (header.plaquette) compare("plaquette", *header.plaquette, plaquette(links).mean());
    if (header.link_trace) compare("link trace", *header.link_trace, link_trace(links));
    report(audit.survey.boundary());
    return {std::move(links),
            {.format = header.format,
             .dims = header.extents,
             .precision = header.encoding.precision,
             .checksum = checksum,
             .boundary = audit.survey.boundary(),
             .distance_from_su3 = audit.survey.distance()}};
  }

 private:
  void log(std::string_view message) const {
    context_.log(fmt::format("{}: {}", path_.string(), message));
  }

  void fail_unless_ignored(const std::string& mismatch) const {
    if (!options_.ignore_checksum) {
      throw InputError(mismatch + " (--ignore-checksum reads it all the same)");
    }
    log(mismatch + " (ignored, as asked)");
  }

  [[nodiscard]] ChecksumStatus compare_checksums(const std::optional<io::Checksum>& stored,
                                                 const std::optional<io::Checksum>& found) const {
    if (!stored || !found) return ChecksumStatus::absent;
    if (stored == found) return ChecksumStatus::ok;
    fail_unless_ignored(
        fmt::format("wrong checksum: the file stores {}, but its data give {}, so it is corrupt",
                    stored->text(), found->text()));
    return ChecksumStatus::ignored;
  }

  void compare(std::string_view observable, double stored, double found) const {
    if (std::abs(stored - found) <= header_tolerance) return;
    fail_unless_ignored(fmt::format(
        "the header gives the {} as {:.10g}, but the links give {:.10g}, so the header's extents "
        "may be in the wrong order, or the links were changed",
        observable, stored, found));
  }

  void report(StoredBoundary boundary) const {
    if (boundary == StoredBoundary::open) {
      log("the time links at t = T-1 are zero: an open boundary, which is kept");
    } else if (boundary == StoredBoundary::antiperiodic) {
      log("the time links at t = T-1 carry an antiperiodic sign; it is removed before any physics, "
          "because operators apply their own boundary condition");
    }
  }

  const Context& context_;
  const std::filesystem::path& path_;
  const ReadOptions& options_;
};

}  // namespace

GaugeField read_gauge(const Context& context, const std::filesystem::path& path,
                      const ReadOptions& options) {
  return io::naming_path(path, [&] {
    auto [links, info] = GaugeReader(context, path, options).read();
    // The sign goes first: reunitarising -U would restore it in the third row alone.
    if (info.boundary == StoredBoundary::antiperiodic) io::negate_last_time_links(links);
    reunitarise(links);
    return std::move(links);
  });
}

GaugeFileInfo inspect_gauge(const Context& context, const std::filesystem::path& path,
                            const ReadOptions& options) {
  return io::naming_path(path, [&] {
    auto [links, info] = GaugeReader(context, path, options).read();
    info.plaquette = plaquette(links);
    info.link_trace = link_trace(links);
    return info;
  });
}

}  // namespace quarkline
