#include "quarkline/lattice/box_copy.hpp"

#include "quarkline/lattice/field_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

std::size_t plain_bytes(const FieldShape& shape, const Box& box) {
  std::size_t bytes =
      sizeof(std::complex<double>) * components(shape.kind) * shape.columns * shape.layers;
  for (int mu = 0; mu < dimensions; ++mu) bytes *= box.upper[mu] - box.lower[mu];
  return bytes;
}

void copy_from_box(const Field& field, const Box& box, std::byte* plain) {
  if (field.sites() != Sites::all) {
    field.context().queue().fill(plain, std::byte{0}, plain_bytes(field.shape(), box));
  }
  const Field flat = field.flat();
  launch(flat, CopyBox{format_of(flat), flat.view(), flat.columns(), box, plain, false});
}

void copy_into_box(Field& field, const Box& box, const std::byte* plain) {
  const Field flat = field.flat();
  launch(flat, CopyBox{format_of(flat), flat.view(), flat.columns(), box,
                       const_cast<std::byte*>(plain), true});
}

}  // namespace quarkline
