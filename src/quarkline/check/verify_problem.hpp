#pragma once

#include <memory>

#include "quarkline/check/verify.hpp"
#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline {

/// The lattice that verify() runs on. Throws InputError if it is too large.
Geometry verify_geometry(const Context& context, const std::optional<Coordinates>& extents);

/// One action's test problem. It is the same on every rank, and hands out this rank's part.
class VerifyProblem {
 public:
  VerifyProblem(ActionChoice choice, const Lattice& lattice, const VerifyOptions& options);

  /// The operator under test.
  [[nodiscard]] const Dirac& dirac(LinkFormat format) const;
  /// The input columns, which every precision stores without rounding.
  [[nodiscard]] Field input(Precision precision, Sites sites) const;
  /// The reference's answer for both parities, to be passed to expected().
  [[nodiscard]] std::vector<reference::Vector> answer(Form form, Dagger dagger) const;
  /// What a download of the right result for input(precision, ...) holds.
  [[nodiscard]] reference::Vector expected(const std::vector<reference::Vector>& answer,
                                           Precision precision, Sites sites) const;

 private:
  Lattice lattice_;
  reference::Torus torus_;
  std::vector<int> local_sites_;  ///< Their numbers on the torus.
  std::array<std::optional<Dirac>, all_link_formats.size()> diracs_;
  FieldShape shape_;
  std::unique_ptr<reference::Dirac> reference_;
  std::vector<reference::Vector> columns_;
};

}  // namespace quarkline
