#pragma once

#include "quarkline/lattice/lattice.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {

/// Fixed-point records on all sites.
class PackedField {
 public:
  PackedField() = default;
  PackedField(const Lattice& lattice, int words_per_site)
      : site_bytes_(words_per_site * static_cast<int>(sizeof(std::uint32_t))),
        storage_(lattice.context().queue(), 2 * lattice.layout().parity_bytes(site_bytes_)) {}

  [[nodiscard]] int site_bytes() const { return site_bytes_; }
  [[nodiscard]] FieldView view() const { return {storage_.data(), storage_.size() / 2}; }

 private:
  int site_bytes_ = 0;
  Buffer storage_;
};

/// One for each precision.
template <class T>
struct ByPrecision : std::array<T, all_precisions.size()> {
  T& operator()(Precision precision) { return this->at(static_cast<std::size_t>(precision)); }
  const T& operator()(Precision precision) const {
    return this->at(static_cast<std::size_t>(precision));
  }
};

}  // namespace quarkline
