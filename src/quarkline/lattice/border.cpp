#include "quarkline/lattice/border.hpp"

#include "quarkline/lattice/box_copy.hpp"

namespace quarkline {
namespace {

Box whole_box(const Lattice& lattice) { return {.upper = lattice.geometry().local_extents()}; }

Field moved(const Field& from, const Box& from_box, const Lattice& to_lattice, const Box& to_box) {
  Field to = Field::uninitialised(to_lattice, from.shape());
  const Buffer plain(from.context().queue(), plain_bytes(from.shape().with_columns(1), from_box));
  for (int c = 0; c < from.columns(); ++c) {
    Field column = to.slice(c);
    copy_from_box(from.slice(c), from_box, plain.data());
    copy_into_box(column, to_box, plain.data());
  }
  return to;
}

}  // namespace

Border::Border(const Lattice& lattice)
    : lattice_(lattice),
      grown_(lattice.geometry().has_halos()
                 ? Lattice(lattice.context(), lattice.geometry().with_border(width))
                 : lattice),
      own_box_(whole_box(lattice)) {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (!lattice.geometry().partitioned()[mu]) continue;
    own_box_.lower[mu] += width;
    own_box_.upper[mu] += width;
  }
}

Field Border::extend(const Field& field) {
  if (!lattice_.geometry().has_halos()) return field.on(field.sites());
  Field extended = moved(field, whole_box(lattice_), grown_, own_box_);
  refresh(extended);
  return extended;
}

Field Border::crop(const Field& extended) const {
  if (!lattice_.geometry().has_halos()) return extended.on(extended.sites());
  return moved(extended, own_box_, lattice_, whole_box(lattice_));
}

void Border::refresh(Field& extended) {
  // Each direction sends the borders of the earlier ones along, which fills the corners.
  Box filled = own_box_;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (!lattice_.geometry().partitioned()[mu]) continue;
    const auto slab = [&](int first) {
      Box box = filled;
      box.lower[mu] = first;
      box.upper[mu] = first + width;
      return box;
    };
    Exchange& messages = exchange(mu, plain_bytes(extended.shape(), slab(0)));
    copy_from_box(extended, slab(own_box_.lower[mu]), messages.send_buffer(0));
    copy_from_box(extended, slab(own_box_.upper[mu] - width), messages.send_buffer(1));
    messages.start();
    messages.finish();
    copy_into_box(extended, slab(own_box_.upper[mu]), messages.receive_buffer(0));
    copy_into_box(extended, slab(0), messages.receive_buffer(1));
    filled.lower[mu] -= width;
    filled.upper[mu] += width;
  }
}

Exchange& Border::exchange(int mu, std::size_t bytes) {
  const int ahead = lattice_.geometry().neighbour_rank(mu, 1);
  const int behind = lattice_.geometry().neighbour_rank(mu, -1);
  const std::array<Channel, 2> channels{{{behind, ahead, bytes}, {ahead, behind, bytes}}};
  return exchanges_.try_emplace({mu, bytes}, lattice_.context().network(), channels).first->second;
}

}  // namespace quarkline
