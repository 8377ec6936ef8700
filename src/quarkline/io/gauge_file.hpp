#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "quarkline/gauge/gauge_field.hpp"
#include "quarkline/gauge/observables.hpp"

// Every function here is collective. A bad file or path is an InputError whose message starts with
// the path, and is the same on every rank.

namespace quarkline {

enum class GaugeFormat : std::uint8_t { nersc, ildg, scidac, milc, milc_old };

enum class ChecksumStatus : std::uint8_t {
  ok,
  absent,   ///< The file stores none.
  ignored,  ///< It is wrong, and ReadOptions::ignore_checksum was set.
};

/// What a file's time links at t = T-1 hold.
enum class StoredBoundary : std::uint8_t {
  periodic,      ///< SU(3) matrices, as everywhere else.
  antiperiodic,  ///< SU(3) matrices times the fermions' minus sign.
  open,          ///< Zeros.
};

/// "nersc", "ildg", "scidac", "milc" or "milc-old".
std::string_view name(GaugeFormat format);
std::string_view name(ChecksumStatus status);
std::string_view name(StoredBoundary boundary);

struct ReadOptions {
  /// The extents, for a file that stores none. It is an error if the file says otherwise.
  std::optional<Coordinates> dims;
  bool ignore_checksum = false;
};

struct WriteOptions {
  GaugeFormat format = GaugeFormat::nersc;  ///< Only NERSC can be written.
  Precision precision = Precision::f64;     ///< f64 or f32.
  bool overwrite = false;                   ///< Whether an existing file may be replaced.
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
};

/// Reads a MILC, NERSC, ILDG or SciDAC file, recognised by its content, and makes the links ready
/// for physics: they are reunitarised, and a stored antiperiodic sign is removed.
GaugeField read_gauge(const Context& context, const std::filesystem::path& path,
                      const ReadOptions& options = {});

/// Reads and checks a file as read_gauge does, and describes it.
GaugeFileInfo inspect_gauge(const Context& context, const std::filesystem::path& path,
                            const ReadOptions& options = {});

/// The file appears whole or not at all, and its bytes do not depend on the rank grid.
void write_gauge(const GaugeField& links, const std::filesystem::path& path,
                 const WriteOptions& options = {});

/// Throws what write_gauge would say about this path and these options, and leaves no file behind.
/// Call it before the long work whose result is to be written.
void require_writable(const Context& context, const std::filesystem::path& path,
                      const WriteOptions& options = {});

}  // namespace quarkline
