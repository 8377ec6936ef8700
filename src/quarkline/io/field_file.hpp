#pragma once

#include <filesystem>
#include <vector>

#include "quarkline/io/file_options.hpp"
#include "quarkline/lattice/field.hpp"

// Propagators, sources, eigenvectors and any other field, in LIME files. Every function that takes
// a path is collective, and reports errors as those for gauge files do.

namespace quarkline {

enum class FieldFormat : std::uint8_t {
  scidac,  ///< A sequence of fields.
  usqcd,   ///< SciDAC, holding a propagator with its sources.
  etmc,    ///< tmLQCD's propagators and sources, which are read but not written.
};

constexpr std::string_view name(FieldFormat format) {
  return std::array{"scidac", "usqcd", "etmc"}.at(static_cast<std::size_t>(format));
}

struct FieldReadOptions {
  int first_column = 0;
  std::optional<int> columns;            ///< By default all from the first on.
  Precision precision = Precision::f64;  ///< Of the field, whatever that of the file.
  bool sources = false;                  ///< Reads a propagator's sources in place of its columns.
  ReadOptions file;
};

struct FieldWriteOptions {
  std::optional<Precision> precision;  ///< f64 or f32; by default the least that loses nothing.
  bool overwrite = false;              ///< Whether an existing file may be replaced.
  Metadata metadata;
  /// None, or one for each column, such as an eigenvector's eigenvalue.
  std::vector<Metadata> column_metadata;
};

struct FieldRecordInfo {
  int columns = 1;  ///< Always 1 in our own files.
  Metadata metadata;
  std::string description;  ///< The writer's own XML or text, as stored.
};

/// What the headers of a file say.
struct FieldFileInfo {
  FieldFormat format = FieldFormat::scidac;
  Coordinates dims{};
  FieldShape shape;  ///< Of all columns, with the widest precision that any is stored in.
  int sources = 0;   ///< The columns that FieldReadOptions::sources reads.
  Metadata metadata;
  std::string description;               ///< The writer's own XML or text, as stored.
  std::vector<FieldRecordInfo> records;  ///< In the order of their columns, without the sources.
};

/// A file whose numbers have passed every check.
struct FieldFileCheck {
  FieldFileInfo info;
  ChecksumStatus checksum = ChecksumStatus::absent;
  std::vector<double> norm2;  ///< Of each column.
  std::vector<double> source_norm2;
};

/// Reads the columns of a SciDAC, USQCD or ETMC file. ETMC's spinors are turned to our gamma basis,
/// and all other numbers are left as they are stored.
Field read_field(const Context& context, const std::filesystem::path& path,
                 const FieldReadOptions& options = {});

/// Reads 12 spinors or 3 colour vectors from one file or from several in order, as ETMC keeps them.
/// Of ETMC's propagators, the source's spin is turned to our gamma basis as well.
Field read_propagator(const Context& context, const std::vector<std::filesystem::path>& paths,
                      const ReadOptions& options = {});

/// Reads the headers alone.
FieldFileInfo describe_field(const Context& context, const std::filesystem::path& path,
                             const ReadOptions& options = {});

/// Reads and checks a file, one record at a time.
FieldFileCheck inspect_field(const Context& context, const std::filesystem::path& path,
                             const ReadOptions& options = {});

/// Writes a SciDAC file, with one record for each column and all its layers. The file appears whole
/// or not at all, and its bytes do not depend on the rank grid.
void write_field(const Field& field, const std::filesystem::path& path,
                 const FieldWriteOptions& options = {});

/// The same, as a USQCD file of source and solution pairs: 12 of spinors or 3 of colour vectors.
void write_propagator(const Field& propagator, const Field& source,
                      const std::filesystem::path& path, const FieldWriteOptions& options = {});

}  // namespace quarkline
