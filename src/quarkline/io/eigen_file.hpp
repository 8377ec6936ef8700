#pragma once

#include "quarkline/io/field_file.hpp"
#include "quarkline/solve/eigen/spectrum.hpp"

// Eigenvectors with their eigenvalues, as SciDAC files that any rank grid can read.

namespace quarkline {

struct EigenReadOptions {
  std::optional<int> count;            ///< Of the first pairs; by default all.
  std::optional<Precision> precision;  ///< Of the vectors; by default that of the file.
  ReadOptions file;
};

void write_eigenpairs(const Eigenpairs& pairs, const std::filesystem::path& path,
                      const FieldWriteOptions& options = {});
void write_eigenpairs(const ComplexEigenpairs& pairs, const std::filesystem::path& path,
                      const FieldWriteOptions& options = {});

/// Of the report, only the status is kept in a file.
Eigenpairs read_eigenpairs(const Context& context, const std::filesystem::path& path,
                           const EigenReadOptions& options = {});
ComplexEigenpairs read_complex_eigenpairs(const Context& context, const std::filesystem::path& path,
                                          const EigenReadOptions& options = {});

}  // namespace quarkline
