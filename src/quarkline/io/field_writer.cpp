#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/io/metadata_text.hpp"
#include "quarkline/io/scidac_frames.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/time_slices.hpp"

namespace quarkline {
namespace io {
namespace {

/// The records of a file to be.
class FieldWriter {
 public:
  FieldWriter(const Field& field, const FieldWriteOptions& options)
      : options_(options),
        precision_(options.precision.value_or(std::min(field.precision(), Precision::f32))),
        file_notes_(notes_xml({options.metadata, field.columns(), field.layers(), field.sites()})) {
    if (precision_ == Precision::f16) throw InputError("cannot write f16; files hold f64 or f32");
    const auto given = std::ssize(options.column_metadata);
    if (given != 0 && given != field.columns()) {
      throw InputError(fmt::format("there are metadata for {} columns, but {} columns to write",
                                   given, field.columns()));
    }
  }

  [[nodiscard]] const std::string& file_notes() const { return file_notes_; }
  [[nodiscard]] std::string column_notes(int column) const {
    const std::vector<Metadata>& all = options_.column_metadata;
    return notes_xml({all.empty() ? Metadata{} : all[column]});
  }

  void add(Field column, std::string user_xml, const std::optional<Box>& subset = {}) {
    const double limit = precision_ == Precision::f64 ? std::numeric_limits<double>::max()
                                                      : std::numeric_limits<float>::max();
    // A file that the reader would refuse must not replace a good one.
    if (!(std::ranges::max(largest_entry(column)) <= limit)) {
      throw InputError(
          fmt::format("cannot write a field that holds a NaN, an infinity or a number too large "
                      "for {}",
                      name(precision_)));
    }
    const Payload payload{.extents = column.lattice().extents(),
                          .encoding = {precision_, std::endian::big},
                          .site_entries = components(column.shape().kind) * column.layers(),
                          .checksum = Checksum{ChecksumKind::scidac},
                          .subset = subset};
    records_.push_back({column.shape().kind, std::move(user_xml)});
    parts_.push_back({std::move(column), payload});
  }

  void write(const std::filesystem::path& path, const std::string& user_file_xml) const {
    PendingFile pending(parts_.front().field.context().communicator(), path, options_.overwrite);
    const auto framing = [&](std::span<const Payload> payloads) {
      return scidac_frames(user_file_xml, records_, payloads);
    };
    write_parts(pending, parts_, framing, "writing fields");
    pending.commit();
  }

 private:
  const FieldWriteOptions& options_;
  Precision precision_;
  std::string file_notes_;
  std::vector<ScidacRecord> records_;
  std::vector<OutputPart> parts_;
};

/// The time slices on which a source is not zero, unless they reach from the first to the last.
std::optional<Box> support(const Field& source) {
  const std::vector<double> sizes = norm2_by_time_slice(source);
  Box box{.upper = source.lattice().extents()};
  int& first = box.lower[time_direction];
  int& end = box.upper[time_direction];
  while (end - first > 1 && sizes[end - 1] == 0) --end;
  while (end - first > 1 && sizes[first] == 0) ++first;
  return end - first < std::ssize(sizes) ? std::optional(box) : std::nullopt;
}

std::string usqcd_xml(std::string_view root, std::string_view elements, std::string_view info) {
  return fmt::format("<{0}><version>1.0</version>{1}<info>{2}</info></{0}>", root, elements, info);
}

}  // namespace
}  // namespace io

void write_field(const Field& field, const std::filesystem::path& path,
                 const FieldWriteOptions& options) {
  io::naming_path(path, [&] {
    io::FieldWriter writer(field, options);
    for (int column = 0; column < field.columns(); ++column) {
      writer.add(field.slice(column), writer.column_notes(column));
    }
    writer.write(path, writer.file_notes());
  });
}

void write_propagator(const Field& propagator, const Field& source,
                      const std::filesystem::path& path, const FieldWriteOptions& options) {
  io::naming_path(path, [&] {
    const bool dirac = propagator.shape().kind == FieldKind::spinor;
    if (propagator.columns() != components(propagator.shape().kind) ||
        propagator.shape().kind == FieldKind::colour_matrix || propagator.sites() != Sites::all ||
        propagator.layers() != 1) {
      throw InputError(fmt::format(
          "a USQCD propagator is 12 spinors or 3 colour vectors on all sites, in one layer, "
          "and this is {}; write_field takes any field",
          propagator.description()));
    }
    require_shape(source, propagator.lattice(), propagator.shape().with(source.precision()),
                  Caller::current());

    io::FieldWriter writer(propagator, options);
    for (int pair = 0; pair < propagator.columns(); ++pair) {
      const int column = dirac ? pair % 4 * 3 + pair / 4 : pair;  // MILC needs the spin fastest.
      const std::string label = (dirac ? fmt::format("<spin>{}</spin>", column / 3) : "") +
                                fmt::format("<color>{}</color>", column % 3);
      writer.add(source.slice(column), io::usqcd_xml("usqcdSourceInfo", label, "quarkline"),
                 io::support(source.slice(column)));
      writer.add(propagator.slice(column),
                 io::usqcd_xml(dirac ? "usqcdPropInfo" : "usqcdKSPropInfo", label,
                               writer.column_notes(column)));
    }
    const std::string type = fmt::format("<type>USQCD_{}_Source_Sink_Pairs</type>",
                                         dirac ? "DiracFermion" : "ColorVector");
    writer.write(path, io::usqcd_xml(dirac ? "usqcdPropFile" : "usqcdKSPropFile", type,
                                     writer.file_notes()));
  });
}

}  // namespace quarkline
