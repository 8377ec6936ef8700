#pragma once

#include <filesystem>

#include "quarkline/gauge/gauge_field.hpp"
#include "quarkline/gauge/observables.hpp"
#include "quarkline/io/file_options.hpp"

// Every function here that takes a path is collective. A bad file or path is an InputError whose
// message starts with the path, and is the same on every rank.

namespace quarkline {

enum class GaugeFormat : std::uint8_t { nersc, ildg, scidac, milc, openqcd, milc_old };
inline constexpr std::array writable_gauge_formats{GaugeFormat::nersc, GaugeFormat::ildg,
                                                   GaugeFormat::scidac, GaugeFormat::milc,
                                                   GaugeFormat::openqcd};

/// What a file's time links at t = T-1 hold.
enum class StoredBoundary : std::uint8_t {
  periodic,      ///< SU(3) matrices, as everywhere else.
  antiperiodic,  ///< SU(3) matrices times the fermions' minus sign.
  open,          ///< Zeros.
};

constexpr std::string_view name(GaugeFormat format) {
  constexpr std::array names{"nersc", "ildg", "scidac", "milc", "openqcd", "milc-old"};
  return names.at(static_cast<std::size_t>(format));
}
constexpr std::string_view name(StoredBoundary boundary) {
  return std::array{"periodic", "antiperiodic", "open"}.at(static_cast<std::size_t>(boundary));
}

constexpr bool holds_metadata(GaugeFormat format) {
  return format == GaugeFormat::nersc || format == GaugeFormat::ildg ||
         format == GaugeFormat::scidac;
}

struct WriteOptions {
  GaugeFormat format = GaugeFormat::nersc;
  /// f64 or f32; by default the widest that the format has. MILC has only f32, openQCD only f64.
  std::optional<Precision> precision;
  bool overwrite = false;  ///< Whether an existing file may be replaced.
  Metadata metadata;       ///< An error in a format that holds none.
  std::string lfn;         ///< The logical file name of an ILDG file, and an error in any other.
};

/// A file that has passed every check. The observables are those of the links as stored.
struct GaugeFileInfo {
  GaugeFormat format = GaugeFormat::nersc;
  Coordinates dims{};
  Precision precision = Precision::f64;
  ChecksumStatus checksum = ChecksumStatus::absent;
  StoredBoundary boundary = StoredBoundary::periodic;
  Plaquette plaquette;
  double link_trace = 0;
  /// The largest entry of U U^+ - 1 or det U - 1, the boundary convention apart.
  double distance_from_su3 = 0;
  Metadata metadata;
};

/// Reads a NERSC, ILDG, SciDAC, MILC or openQCD file, recognised by its content, and makes the
/// links ready for physics: they are reunitarised, and a stored antiperiodic sign is removed.
GaugeField read_gauge(const Context& context, const std::filesystem::path& path,
                      const ReadOptions& options = {});

/// Reads and checks a file as read_gauge does, and describes it.
GaugeFileInfo inspect_gauge(const Context& context, const std::filesystem::path& path,
                            const ReadOptions& options = {});

/// The file appears whole or not at all, and its links' bytes do not depend on the rank grid.
void write_gauge(const GaugeField& links, const std::filesystem::path& path,
                 const WriteOptions& options = {});

/// Throws what write_gauge would say about this path and these options, and leaves no file behind.
/// Call it before the long work whose result is to be written.
void require_writable(const Context& context, const std::filesystem::path& path,
                      const WriteOptions& options = {});

/// Copies the links as stored, less an antiperiodic sign, and inspects the copy. The precision and
/// the metadata carry over, unless others are given or the new format cannot hold them.
GaugeFileInfo convert_gauge(const Context& context, const std::filesystem::path& from,
                            const std::filesystem::path& to, const WriteOptions& write,
                            const ReadOptions& read = {});

}  // namespace quarkline
