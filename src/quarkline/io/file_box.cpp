#include "quarkline/io/file_box.hpp"

#include <algorithm>

#include "quarkline/lattice/geometry.hpp"

namespace quarkline::io {

FileBox::FileBox(const Queue& queue, const Shape& shape)
    : shape_(shape), bytes_(queue, volume(shape.size) * shape.cell_bytes, MemorySpace::host) {}

std::byte* FileBox::at(const Coordinates& cell) const {
  std::size_t index = 0;
  for (int axis = dimensions - 1; axis >= 0; --axis) {
    const int distance = cell[axis] - shape_.first[axis];
    index = index * shape_.size[axis] + (distance < 0 ? distance + shape_.extents[axis] : distance);
  }
  return bytes_.data() + index * shape_.cell_bytes;
}

template <class Move>
void FileBox::for_each_piece(Move move) const {
  if (bytes_.size() == 0) return;
  const auto& [offset, cell_bytes, extents, first, size] = shape_;
  std::uint64_t start = 0;
  std::span<std::byte> piece(bytes_.data(), std::size_t{0});
  const auto append = [&, unit = cell_bytes, base = offset](std::uint64_t cell, int cells) {
    if (base + cell * unit != start + piece.size()) {
      move(start, piece);
      start = base + cell * unit;
      piece = piece.last(0);
    }
    piece = {piece.data(), piece.size() + cells * unit};
  };

  const int before_end = std::min(size[0], extents[0] - first[0]);
  for (std::int64_t line = 0; line < volume(size) / size[0]; ++line) {
    const std::uint64_t i = (first[1] + line % size[1]) % extents[1];
    const std::uint64_t j = (first[2] + line / size[1] % size[2]) % extents[2];
    const std::uint64_t k = (first[3] + line / size[1] / size[2]) % extents[3];
    const std::uint64_t line_start = ((k * extents[2] + j) * extents[1] + i) * extents[0];
    append(line_start + first[0], before_end);
    if (before_end < size[0]) append(line_start, size[0] - before_end);
  }
  move(start, piece);
}

void FileBox::read(const SharedFile& file) {
  for_each_piece([&](std::uint64_t at, std::span<std::byte> piece) { file.read(at, piece); });
}

void FileBox::write(SharedFile& file) const {
  for_each_piece([&](std::uint64_t at, std::span<std::byte> piece) { file.write(at, piece); });
}

}  // namespace quarkline::io
