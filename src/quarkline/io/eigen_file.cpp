#include "quarkline/io/eigen_file.hpp"

#include <fmt/core.h>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline {
namespace {

constexpr const char* eigen_version_key = "eigenpairs-version";
constexpr const char* eigen_status_key = "eigenpairs-status";
constexpr const char* real_part_key = "eigenvalue";
constexpr const char* imaginary_part_key = "eigenvalue-imaginary";
constexpr const char* eigen_residual_key = "residual";

template <class Value>
void write_spectrum(const Spectrum<Value>& pairs, const std::filesystem::path& path,
                    FieldWriteOptions options) {
  pairs.require_complete();
  options.metadata[eigen_version_key] = "1";
  options.metadata[eigen_status_key] = name(pairs.report.status);
  if (options.column_metadata.empty()) options.column_metadata.resize(pairs.values.size());
  for (std::size_t i = 0; i < std::min(pairs.values.size(), options.column_metadata.size()); ++i) {
    Metadata& notes = options.column_metadata[i];
    notes[real_part_key] = fmt::format("{}", std::real(pairs.values[i]));
    if (!std::is_same_v<Value, double>)
      notes[imaginary_part_key] = fmt::format("{}", std::imag(pairs.values[i]));
    notes[eigen_residual_key] = fmt::format("{}", pairs.residuals[i]);
  }
  write_field(pairs.vectors, path, options);
}

const std::string& eigen_note(const Metadata& notes, const char* key) {
  const auto found = notes.find(key);
  if (found == notes.end())
    throw InputError(fmt::format("it holds no eigenpairs of ours: the note '{}' is missing", key));
  return found->second;
}

Status status_of_eigenpairs(const Metadata& notes) {
  if (const std::string& version = eigen_note(notes, eigen_version_key); version != "1") {
    throw InputError(fmt::format("its eigenpairs are of version {}, which needs a later release",
                                 io::shown(version)));
  }
  for (const Status status : {Status::converged, Status::iteration_limit})
    if (eigen_note(notes, eigen_status_key) == name(status)) return status;
  return Status::stagnated;
}

template <class Value>
Value eigenvalue_in(const Metadata& notes) {
  const double real = io::parse_real(eigen_note(notes, real_part_key), "an eigenvalue");
  const auto imaginary = notes.find(imaginary_part_key);
  if (imaginary == notes.end()) return real;
  if constexpr (std::is_same_v<Value, double>) {
    throw InputError("its eigenvalues are complex, but those of a Hermitian operator are needed");
  } else {
    return {real, io::parse_real(imaginary->second, "an eigenvalue")};
  }
}

template <class Value>
Spectrum<Value> read_spectrum(const Context& context, const std::filesystem::path& path,
                              const EigenReadOptions& options) {
  const FieldFileInfo info = describe_field(context, path, options.file);
  std::vector<Value> values;
  std::vector<double> residuals;
  EigenReport report;
  io::naming_path(path, [&] {
    report.status = status_of_eigenpairs(info.metadata);
    for (const FieldRecordInfo& record : info.records) {
      values.push_back(eigenvalue_in<Value>(record.metadata));
      residuals.push_back(
          io::parse_real(eigen_note(record.metadata, eigen_residual_key), "a residual"));
    }
    if (std::ssize(values) != info.shape.columns)
      throw InputError("it does not have one eigenvalue for each column");
  });
  Field vectors = read_field(context, path,
                             {.columns = options.count,
                              .precision = options.precision.value_or(info.shape.precision),
                              .file = options.file});
  values.resize(vectors.columns());
  residuals.resize(vectors.columns());
  return {std::move(values), std::move(vectors), std::move(residuals), report};
}

}  // namespace

void write_eigenpairs(const Eigenpairs& pairs, const std::filesystem::path& path,
                      const FieldWriteOptions& options) {
  write_spectrum(pairs, path, options);
}

void write_eigenpairs(const ComplexEigenpairs& pairs, const std::filesystem::path& path,
                      const FieldWriteOptions& options) {
  write_spectrum(pairs, path, options);
}

Eigenpairs read_eigenpairs(const Context& context, const std::filesystem::path& path,
                           const EigenReadOptions& options) {
  return read_spectrum<double>(context, path, options);
}

ComplexEigenpairs read_complex_eigenpairs(const Context& context, const std::filesystem::path& path,
                                          const EigenReadOptions& options) {
  return read_spectrum<std::complex<double>>(context, path, options);
}

}  // namespace quarkline
