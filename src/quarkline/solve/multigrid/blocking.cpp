#include "quarkline/solve/multigrid/blocking.hpp"

#include <algorithm>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/layout.hpp"
#include "quarkline/solve/multigrid/spinor_kernels.hpp"

namespace quarkline {

Blocking::Blocking(const Lattice& lattice, const Coordinates& block)
    : block_(block),
      grid_(std::make_shared<CoarseGrid>(lattice,
                                         in_blocks(lattice.geometry().local_extents(), block))) {
  Layout& layout = lattice.layout();
  const int per_parity = layout.sites_per_parity();
  std::vector<Coordinates> sites(2 * static_cast<std::size_t>(per_parity));
  for (int i = 0; i < 2 * per_parity; ++i)
    sites[i] = layout.coordinates(i / per_parity, i % per_parity);
  tabulate(sites, per_parity, true);
}

Blocking::Blocking(const CoarseGrid& finer, const Coordinates& block)
    : block_(block),
      grid_(
          std::make_shared<CoarseGrid>(finer.lattice(), in_blocks(finer.local_extents(), block))) {
  tabulate(finer.sites(), finer.even().count, finer.checkered());
}

void Blocking::tabulate(const std::vector<Coordinates>& sites, int even_sites, bool checkered) {
  finer_sites_ = static_cast<int>(sites.size());
  std::vector<int> table(sites.size());
  std::vector<int> place(sites.size());
  std::vector<Coordinates> places(volume(block_));
  for (int i = 0; i < finer_sites_; ++i) {
    table[i] = grid_->number(in_blocks(sites[i], block_));
    Coordinates within = sites[i];
    for (int mu = 0; mu < dimensions; ++mu) within[mu] %= block_[mu];
    place[i] = lexicographic(within, block_);
    places[place[i]] = within;
  }
  block_of_site_ = device_table(grid_->context(), table);

  for (int part = 0; Slots& slots : slots_) {
    const bool face = part < dimensions;
    const bool even = static_cast<BlockPart>(part) == BlockPart::even;
    Coordinates box = block_;
    if (face) box[part] = 1;
    // In any box, sites 2n and 2n + 1 differ in parity, so they can share a slot.
    const int sharing = even && checkered ? 2 : 1;
    std::vector<int> slot_of_place;
    for (Coordinates x : places) {
      if (face) x[part] -= block_[part] - 1;
      slot_of_place.push_back(face && x[part] < 0 ? -1 : lexicographic(x, box) / sharing);
    }
    for (int i = 0; i < finer_sites_; ++i)
      table[i] = even && i >= even_sites ? -1 : slot_of_place[place[i]];
    const int unit = 4 * sharing;  // Four half spinors are a multiple of the row unit.
    const auto box_sites = static_cast<int>(volume(box));
    slots = {(box_sites + unit - 1) / unit * 4, box_sites % unit == 0,
             device_table(grid_->context(), table)};
    ++part;
  }
}

Matrices Blocking::room(int components, int columns, BlockPart part) const {
  Matrices blocks(grid_->context(), grid_->all().count, components * slots(part).count, columns);
  if (!slots(part).all_taken) blocks.set_zero();
  return blocks;
}

void Blocking::copy(const Field& vectors, const Matrices& blocks, BlockPart part,
                    bool into_blocks) const {
  const auto by_parity = [&](const Buffer& table) {
    return std::array<const int*, 2>{table.data<int>(), table.data<int>() + finer_sites_ / 2};
  };
  launch(vectors, CopyBlocks{vectors.view(), reinterpret_cast<std::byte*>(blocks.data), into_blocks,
                             slots(part).count, blocks.columns, by_parity(block_of_site_),
                             by_parity(slots(part).of_site)});
}

Matrices Blocking::gather(const Field& vectors, BlockPart part) const {
  Matrices blocks = room(components(FieldKind::spinor), vectors.columns(), part);
  copy(vectors, blocks, part, true);
  return blocks;
}

void Blocking::scatter(const Field& vectors, const Matrices& blocks, BlockPart part) const {
  copy(vectors, blocks, part, false);
}

MatrixView Blocking::by_site(const MatrixView& blocks, int half, BlockPart part) const {
  return blocks.chiral_rows(half)
      .with_rows(0, blocks.rows / 2 / slots(part).count)
      .through(block_of_site_.data<int>(), slots(part).of_site.data<int>());
}

Matrices Blocking::gather(const MatrixView& vectors, BlockPart part) const {
  Matrices blocks = room(vectors.rows, vectors.columns, part);
  gather(blocks, vectors, part);
  return blocks;
}

Matrices Blocking::workspace(int components) const {
  Matrices blocks = Matrices::by_columns(grid_->context(), grid_->all().count,
                                         components * slots(BlockPart::even).count, cycle_batch);
  blocks.set_zero();
  return blocks;
}

void Blocking::gather(const MatrixView& blocks, const MatrixView& vectors, BlockPart part) const {
  for (const int half : {0, 1}) {
    launch(grid_->context(), {0, finer_sites_},
           ScaledSum{{by_site(blocks, half, part)}, vectors.chiral_rows(half)});
  }
}

void Blocking::scatter(const MatrixView& vectors, const MatrixView& blocks, BlockPart part) const {
  for (const int half : {0, 1}) {
    launch(grid_->context(), {0, finer_sites_},
           ScaledSum{{vectors.chiral_rows(half)}, by_site(blocks, half, part)});
  }
}

}  // namespace quarkline
