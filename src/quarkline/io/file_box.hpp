#pragma once

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/core/types.hpp"
#include "quarkline/device/buffer.hpp"

namespace quarkline::io {

/// Some bytes of a four-dimensional array of cells in a file, whose first axis is the fastest.
class FileBox {
 public:
  struct Shape {
    std::uint64_t offset = 0;  ///< Of the array.
    std::size_t cell_bytes = 0;
    Coordinates extents{};
    Coordinates first{};
    Coordinates size{};  ///< The box may wrap around the array's end, or be empty.
  };

  FileBox(const Queue& queue, const Shape& shape);

  /// A cell of the box, by its coordinates in the array.
  [[nodiscard]] std::byte* at(const Coordinates& cell) const;

  /// Each makes one call for each longest piece that is contiguous in the file.
  void read(const SharedFile& file);
  void write(SharedFile& file) const;

 private:
  template <class Move>
  void for_each_piece(Move move) const;

  Shape shape_;
  Buffer bytes_;
};

}  // namespace quarkline::io
