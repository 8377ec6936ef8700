#pragma once

#include <functional>

#include "quarkline/io/encoding.hpp"
#include "quarkline/lattice/field.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline::io {

/// A rank's sites along x, at one y, z and t.
struct Line {
  Coordinates start;  ///< In the whole lattice, as is the running number.
  std::int64_t first_site;
  std::span<Entry> values;
  int thread;  ///< Below host_threads().
};
/// Runs on many threads at once, and must not throw.
using LineVisitor = std::function<void(const Line&)>;

int host_threads(const Context& context);

/// Consecutive time slices of a rank's part of a field, as doubles in host memory.
class Window {
 public:
  Window(const Field& field, int slices);
  /// As many slices as stay in the cache between the steps, if a file has so many bytes a site.
  static int slices_for(const Field& field, std::size_t stored_site_bytes);

  /// To a local time. Only a download may wrap around the rank's box.
  void move_to(int first_slice) { first_slice_ = first_slice; }
  void download();
  void upload();

  /// In the whole lattice.
  [[nodiscard]] Box box() const;
  [[nodiscard]] std::size_t site_entries() const { return site_entries_; }
  /// By coordinates that count from the window's first site.
  [[nodiscard]] Entry* at(const Coordinates& x) const;
  void for_each_line(const LineVisitor& visit) const;

 private:
  [[nodiscard]] std::span<std::complex<double>> slices(int first, int count) const;

  Field field_;
  Coordinates size_;
  std::size_t site_entries_;
  int first_slice_ = 0;
  Buffer values_;
};

}  // namespace quarkline::io
