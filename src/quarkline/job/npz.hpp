#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "quarkline/measure/correlators.hpp"
#include "quarkline/measure/momenta.hpp"

// NumPy's format for several arrays: a ZIP archive of .npy files.

namespace quarkline::job {

class NpzWriter {
 public:
  void add(const std::string& name, const CorrelatorArray& array);
  void add(const std::string& name, const std::vector<Momentum>& momenta);
  void add(const std::string& name, int number);
  /// An array of no dimensions, whose item() is the text as bytes.
  void add(const std::string& name, const std::string& text);

  /// The bytes of the archive, which depend on the arrays alone.
  [[nodiscard]] std::string archive() const;

 private:
  std::map<std::string, std::string> files_;
};

/// The data of an array that NpzWriter wrote, or nothing if the archive is damaged or lacks it.
std::optional<std::string> read_npz_data(const std::filesystem::path& file,
                                         const std::string& name);

}  // namespace quarkline::job
