#pragma once

#include <map>
#include <memory>

#include "quarkline/io/lime.hpp"
#include "quarkline/io/payload.hpp"

namespace quarkline::io {

namespace record_type {
inline constexpr std::string_view ildg_data = "ildg-binary-data";
inline constexpr std::string_view scidac_data = "scidac-binary-data";
inline constexpr std::string_view ildg_format = "ildg-format";
inline constexpr std::string_view ildg_lfn = "ildg-data-lfn";
inline constexpr std::string_view private_file = "scidac-private-file-xml";
inline constexpr std::string_view user_file = "scidac-file-xml";
inline constexpr std::string_view private_record = "scidac-private-record-xml";
inline constexpr std::string_view user_record = "scidac-record-xml";
inline constexpr std::string_view checksum = "scidac-checksum";
inline constexpr std::string_view grid_format = "grid-format";
inline constexpr std::string_view etmc_propagator = "etmc-propagator-format";
inline constexpr std::string_view etmc_source = "etmc-source-format";
inline constexpr std::string_view etmc_inverter = "inverter-info";
}  // namespace record_type

/// A binary record, with whichever text records its writer chose to describe it by.
struct LimeField {
  LimeRecord data;
  std::map<std::string_view, std::shared_ptr<const std::string>> texts;  ///< By record_type.

  [[nodiscard]] bool has(std::string_view type) const { return texts.contains(type); }
  /// Empty if there is no such record.
  [[nodiscard]] std::string_view text(std::string_view type) const;
  [[nodiscard]] std::optional<std::string_view> element(std::string_view type,
                                                        std::string_view tag) const;
  [[nodiscard]] int integer(std::string_view type, std::string_view tag) const;
  [[nodiscard]] int integer_or(int absent, std::string_view type, std::string_view tag) const;

  [[nodiscard]] std::optional<Precision> precision() const;
  /// The stored ones, or else the user's.
  [[nodiscard]] Coordinates extents(const HeaderSource& source) const;
  /// Throws InputError unless the record has just the size for this. `what` names the entries.
  [[nodiscard]] Payload payload(const HeaderSource& source, const Coordinates& extents,
                                int site_entries, std::string_view what) const;
};

/// The fields of a single file, of which there is at least one.
std::vector<LimeField> list_lime_fields(const HeaderSource& source);

}  // namespace quarkline::io
