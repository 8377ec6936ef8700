#include "quarkline/io/gauge_reader.hpp"

#include <fmt/core.h>

#include <cmath>

#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/gauge_header.hpp"
#include "quarkline/io/link_survey.hpp"
#include "quarkline/io/stream.hpp"
#include "quarkline/lattice/time_slices.hpp"

namespace quarkline {
namespace io {
namespace {

/// Loose, because some writers print six digits or sum in single precision.
constexpr double header_tolerance = 1e-4;
/// openQCD's plaquette is a double, and stands in for a checksum.
constexpr double openqcd_tolerance = 1e-11;

/// A third row that is not stored starts as a copy of the first.
std::vector<int> link_places(int rows) {
  std::vector<int> places(link_site_entries());
  for (int i = 0; i < link_site_entries(); ++i) places[i] = i / 9 * 3 * rows + i % 9 % (3 * rows);
  return places;
}

void compare_observable(const InputFile& input, std::string_view observable, double stored,
                        double found) {
  if (std::abs(stored - found) <= header_tolerance) return;
  input.fail_unless_ignored(fmt::format(
      "the header gives the {} as {:.10g}, but the links give {:.10g}, so the header's extents "
      "may be in the wrong order, or the links were changed",
      observable, stored, found));
}

void compare_openqcd_plaquette(const InputFile& input, double stored, double found) {
  if (std::abs(stored - found) <= openqcd_tolerance) return;
  const std::string mismatch = fmt::format(
      "the header gives the plaquette as {:.13g}, but the links in openQCD's order give {:.13g}",
      stored, found);
  if (std::abs(stored - found) <= header_tolerance) {
    return input.fail_unless_ignored(mismatch + ", so the file is corrupt");
  }
  // Nothing else tells these formats apart, so this is never ignored.
  throw InputError(mismatch + ", so it is corrupt, or in DDalphaAMG's format, which is not read");
}

void report_boundary(const InputFile& input, StoredBoundary boundary) {
  if (boundary == StoredBoundary::open) {
    input.log("the time links at t = T-1 are zero: an open boundary, which is kept");
  } else if (boundary == StoredBoundary::antiperiodic) {
    input.log(
        "the time links at t = T-1 carry an antiperiodic sign; it is removed before any physics, "
        "because operators apply their own boundary condition");
  }
}

// The checks run from cause to symptom: damage also spoils unitarity, and that the plaquette.
StoredLinks read_and_check(const Context& context, const InputFile& input) {
  const GaugeHeader header = input.parse(read_gauge_header);
  const Payload& payload = header.links;
  GaugeField links = on_each_rank(context.communicator(), [&] {
    return GaugeField(Field::uninitialised(Lattice(context, payload.extents), GaugeField::links));
  });

  Tallies surveys(context, LinkSurvey(payload.extents));
  const auto complete_and_survey = [&](const Line& line) {
    surveys[line].add_sites(line.first_site, as_links(line.values), header.rows());
  };
  const ChecksumStatus status = input.compare(
      payload.checksum, read_payload(input.file(), payload, link_places(header.rows()), links,
                                     {.task = "reading links", .visit = complete_and_survey}));
  const LinkSurvey survey = surveys.total();
  survey.require_su3();
  if (header.format == GaugeFormat::openqcd) {
    compare_openqcd_plaquette(input, *header.plaquette, plaquette(links).mean());
  } else if (header.plaquette) {
    compare_observable(input, "plaquette", *header.plaquette, plaquette(links).mean());
  }
  if (header.link_trace) {
    compare_observable(input, "link trace", *header.link_trace, link_trace(links));
  }
  report_boundary(input, survey.boundary());
  return {std::move(links),
          {.format = header.format,
           .dims = payload.extents,
           .precision = payload.encoding.precision,
           .checksum = status,
           .boundary = survey.boundary(),
           .distance_from_su3 = survey.distance(),
           .metadata = header.metadata}};
}

}  // namespace

void StoredLinks::remove_boundary_sign() {
  if (info.boundary != StoredBoundary::antiperiodic) return;
  std::vector<double> signs(info.dims[time_direction], 1);
  signs.back() = -1;
  Field time_links = links.slice(time_direction);
  scale_time_slices(time_links, signs);
}

StoredLinks read_stored_links(const Context& context, const std::filesystem::path& path,
                              const ReadOptions& options) {
  return naming_path(path, [&] { return read_and_check(context, {context, path, options}); });
}

}  // namespace io

GaugeField read_gauge(const Context& context, const std::filesystem::path& path,
                      const ReadOptions& options) {
  io::StoredLinks stored = io::read_stored_links(context, path, options);
  // The sign goes first: reunitarising -U would restore it in the third row alone.
  stored.remove_boundary_sign();
  reunitarise(stored.links);
  return std::move(stored.links);
}

GaugeFileInfo inspect_gauge(const Context& context, const std::filesystem::path& path,
                            const ReadOptions& options) {
  auto [links, info] = io::read_stored_links(context, path, options);
  info.plaquette = plaquette(links);
  info.link_trace = link_trace(links);
  return info;
}

}  // namespace quarkline
