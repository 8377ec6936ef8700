#include "quarkline/lattice/box_copy.hpp"

#include "quarkline/lattice/field_kernels.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {

namespace {

/// The first sites of the CPU's orbits that reach the box's time slices. Those of each slice are
/// consecutive, and shared with the slice half a box later.
std::vector<std::uint32_t> orbits_in_time(const Layout& layout, const Box& box) {
  const int period = layout.cell()[time_direction];
  const int per_slice = layout.sites_per_parity() / period;
  const int first = box.lower[time_direction];
  std::vector<std::uint32_t> orbits;
  for (int t = first; t < box.upper[time_direction]; ++t) {
    for (int site = 0; site < per_slice; site += layout.packet_sites()) {
      orbits.push_back(t % period * per_slice + site);
    }
  }
  return orbits;
}

void copy_box(const Field& field, const Box& box, std::byte* plain, bool into_field) {
  const Field flat = field.flat();
  const CopyBox kernel{format_of(flat), flat.view(), flat.columns(), box, plain, into_field};
  const Layout& layout = field.lattice().layout();
  const int slices = box.upper[time_direction] - box.lower[time_direction];
  // A GPU passes over the other sites in less time than a list would take to reach it.
  if (field.context().device().backend() != Backend::cpu ||
      slices >= layout.cell()[time_direction]) {
    return launch(flat, kernel);
  }
  const std::vector<std::uint32_t> orbits = orbits_in_time(layout, box);
  launch({flat, {orbits.data(), static_cast<int>(orbits.size()) * layout.packet_sites()}}, kernel);
}

}  // namespace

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
  copy_box(field, box, plain, false);
}

void copy_into_box(Field& field, const Box& box, const std::byte* plain) {
  copy_box(field, box, const_cast<std::byte*>(plain), true);
}

}  // namespace quarkline
