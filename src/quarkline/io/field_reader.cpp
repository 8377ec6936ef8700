#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/field_header.hpp"
#include "quarkline/io/stream.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace io {
namespace {

// ETMC's gamma matrices are g_y g_mu g_y in terms of ours, so g_y changes the basis.
constexpr int etmc_gamma = 1;

void turn_etmc_spinors(const Line& line) {
  using Psi = Spinor<double>;
  for (Psi& psi : std::span(reinterpret_cast<Psi*>(line.values.data()), line.values.size() / 12)) {
    const Psi stored = psi;
    static_for<4>(
        [&](auto spin) { psi.set_row(spin.value, gamma_row<etmc_gamma, spin.value>(stored)); });
  }
}

/// G g_y, for a G whose columns are 3 * spin + colour. The matrix is real and symmetric.
void turn_etmc_sources(Field& propagator) {
  for (int spin = 0; spin < 2; ++spin) {
    const GammaEntry entry = gamma_entry(etmc_gamma, spin);
    const double sign = entry.power == 0 ? 1 : -1;
    Field upper = propagator.slice(3 * spin, 3);
    Field lower = propagator.slice(3 * entry.column, 3);
    const Field old_upper = upper.copy();
    axpby(sign, lower, 0, upper);
    axpby(sign, old_upper, 0, lower);
  }
}

class FieldReader {
 public:
  FieldReader(const Context& context, const std::filesystem::path& path, const ReadOptions& options)
      : context_(context),
        input_(context, path, options),
        header_(input_.parse(read_field_header)) {}

  [[nodiscard]] const FieldHeader& header() const { return header_; }
  /// The worst of all that has been read.
  [[nodiscard]] ChecksumStatus status() const { return status_; }

  [[nodiscard]] Field allocate(Precision precision, int columns) const {
    return on_each_rank(context_.communicator(), [&] {
      return Field::uninitialised(Lattice(context_, header_.info.dims),
                                  header_.info.shape.with(precision).with_columns(columns));
    });
  }

  /// Fills the field with the columns of these records, from the given one on.
  void read(std::span<const StoredColumns> records, int first_column, Field& field) {
    int start = -first_column;  // Of the record, among the field's columns.
    for (const StoredColumns& record : records) {
      const int first = std::max(start, 0);
      const int count = std::min(start + record.info.columns, field.columns()) - first;
      if (count > 0) {
        Field part = field.slice(first, count);
        read_record(record, first - start, part,
                    {"reading fields", first / count, (field.columns() + count - 1) / count});
      }
      start += record.info.columns;
    }
  }

 private:
  void read_record(const StoredColumns& record, int first_column, Field& part, Transfer transfer) {
    if (header_.info.format == FieldFormat::etmc) transfer.visit = turn_etmc_spinors;
    const std::string data = fmt::format("the data of its field {}", record.number);
    const std::vector<int> places =
        record.places(first_column * part.layers(), part.flat().columns());
    const std::optional<Checksum> found =
        read_payload(input_.file(), record.payload, places, part, transfer);
    status_ = std::max(status_, input_.compare(record.payload.checksum, found, data));
    if (!std::isfinite(std::ranges::max(largest_entry(part)))) {
      throw InputError(fmt::format("{} hold a NaN, an infinity or a number too large for {}", data,
                                   name(part.precision())));
    }
  }

  Context context_;
  InputFile input_;
  FieldHeader header_;
  ChecksumStatus status_ = ChecksumStatus::ok;
};

int propagator_columns(FieldKind kind) { return kind == FieldKind::spinor ? 12 : 3; }

void require_part_of_propagator(const FieldFileInfo& part, const FieldFileInfo& first,
                                std::size_t files) {
  if (part.shape.kind == FieldKind::colour_matrix || part.shape.sites != Sites::all ||
      part.shape.layers != 1) {
    throw InputError(
        "a propagator is made of spinors or colour vectors on all sites, in one layer");
  }
  if (part.dims != first.dims || part.shape.kind != first.shape.kind ||
      (part.format == FieldFormat::etmc) != (first.format == FieldFormat::etmc)) {
    throw InputError("the lattice, the kind of field or the format differs from the first file's");
  }
  const int needed = propagator_columns(part.shape.kind);
  if (part.shape.columns * files != static_cast<std::size_t>(needed)) {
    throw InputError(fmt::format("a propagator has {} columns, not {} in each of {} files", needed,
                                 part.shape.columns, files));
  }
}

}  // namespace
}  // namespace io

Field read_field(const Context& context, const std::filesystem::path& path,
                 const FieldReadOptions& options) {
  return io::naming_path(path, [&] {
    io::FieldReader reader(context, path, options.file);
    const io::FieldHeader& header = reader.header();
    const int stored = options.sources ? header.info.sources : header.info.shape.columns;
    const int first = options.first_column;
    if (first < 0 || first >= stored || options.columns.value_or(0) > stored - first) {
      throw InputError(fmt::format("asked for {} columns from {} on, but the file has {}{}",
                                   options.columns ? std::to_string(*options.columns) : "the",
                                   first, stored, options.sources ? " vector sources" : ""));
    }
    Field field = reader.allocate(options.precision, options.columns.value_or(stored - first));
    reader.read(options.sources ? header.sources : header.records, first, field);
    return field;
  });
}

Field read_propagator(const Context& context, const std::vector<std::filesystem::path>& paths,
                      const ReadOptions& options) {
  if (paths.empty()) throw InputError("a propagator is read from at least one file");
  std::optional<Field> propagator;
  FieldFileInfo first;
  for (int done = 0; const std::filesystem::path& path : paths) {
    io::naming_path(path, [&] {
      io::FieldReader reader(context, path, options);
      const FieldFileInfo& info = reader.header().info;
      if (done == 0) first = info;
      io::require_part_of_propagator(info, first, paths.size());
      if (done == 0) {
        propagator = reader.allocate(Precision::f64, io::propagator_columns(info.shape.kind));
      }
      Field part = propagator->slice(done, info.shape.columns);
      reader.read(reader.header().records, 0, part);
      done += info.shape.columns;
    });
  }
  if (first.format == FieldFormat::etmc) io::turn_etmc_sources(*propagator);
  return std::move(*propagator);
}

FieldFileInfo describe_field(const Context& context, const std::filesystem::path& path,
                             const ReadOptions& options) {
  return io::naming_path(path,
                         [&] { return io::FieldReader(context, path, options).header().info; });
}

FieldFileCheck inspect_field(const Context& context, const std::filesystem::path& path,
                             const ReadOptions& options) {
  return io::naming_path(path, [&] {
    io::FieldReader reader(context, path, options);
    const auto norms_of = [&](const std::vector<io::StoredColumns>& records) {
      std::vector<double> all;
      for (const io::StoredColumns& record : records) {
        Field field = reader.allocate(Precision::f64, record.info.columns);
        reader.read({&record, 1}, 0, field);
        std::ranges::copy(norm2(field), std::back_inserter(all));
      }
      return all;
    };
    FieldFileCheck check{.info = reader.header().info,
                         .norm2 = norms_of(reader.header().records),
                         .source_norm2 = norms_of(reader.header().sources)};
    check.checksum = reader.status();
    return check;
  });
}

}  // namespace quarkline
