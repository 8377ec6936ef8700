#include "quarkline/io/openqcd_order.hpp"

#include "quarkline/lattice/border.hpp"

namespace quarkline::io::openqcd {
namespace {

constexpr int link_entries = components(FieldKind::colour_matrix);

bool is_odd(const Coordinates& x) { return (x[0] + x[1] + x[2] + x[3]) % 2 != 0; }

/// On the file's axes, where a cell stands for two sites along z.
Coordinates cell_of(const Coordinates& x) { return {x[2] / 2, x[1], x[0], x[3]}; }

/// U_mu(x) of an odd site, or with `behind`, U_mu(x - mu).
std::byte* stored_link(const Payload& payload, const FileBox& stored, const Coordinates& x, int mu,
                       bool behind) {
  const std::size_t place = 2 * ((mu + 1) % dimensions) + (behind ? 1 : 0);
  return stored.at(cell_of(x)) + place * link_entries * payload.encoding.entry_bytes();
}

Coordinates border_corner(const Geometry& geometry) {
  Coordinates corner{};
  for (int mu = 0; mu < dimensions; ++mu) corner[mu] = geometry.partitioned()[mu] * Border::width;
  return corner;
}

}  // namespace

FileBox::Shape file_box(const Payload& payload, const Box& sites, bool ahead) {
  FileBox::Shape shape{.offset = payload.offset,
                       .cell_bytes = 2 * payload.site_bytes(),
                       .extents = cell_of(payload.extents),
                       .first = cell_of(sites.lower)};
  for (int axis = 0; axis < dimensions; ++axis) {
    const int own = cell_of(sites.upper)[axis] - shape.first[axis];
    shape.size[axis] = std::min(own + (ahead ? 1 : 0), shape.extents[axis]);
  }
  return shape;
}

void decode_line(const Payload& payload, const FileBox& stored, const Line& line) {
  constexpr std::array<int, link_entries> in_order{0, 1, 2, 3, 4, 5, 6, 7, 8};
  const auto place = [&](std::size_t link) {
    Coordinates x = line.start;
    x[0] += static_cast<int>(link / dimensions);
    const auto mu = static_cast<int>(link % dimensions);
    const bool even = !is_odd(x);
    if (even && ++x[mu] == payload.extents[mu]) x[mu] = 0;
    return stored_link(payload, stored, x, mu, even);
  };
  // A line's links lie far apart, so each is asked for some time before it is needed.
  constexpr std::size_t lead = 16;
  std::array<const std::byte*, lead> coming{};
  const std::size_t links = line.values.size() / link_entries;
  for (std::size_t next = 0; next < links + lead; ++next) {
    const std::byte*& bytes = coming[next % lead];
    if (next >= lead) {
      payload.encoding.decode(bytes, 0, in_order,
                              line.values.subspan((next - lead) * link_entries, link_entries));
    }
    if (next >= links) continue;
    bytes = place(next);
    for (const int at : {0, 64, 128, 143}) __builtin_prefetch(bytes + at);
  }
}

LinksBehind::LinksBehind(const Field& links, int slices)
    : corner_(border_corner(links.lattice().geometry())),
      origin_(links.lattice().geometry().origin()),
      grown_(Border(links.lattice()).extend(links)),
      around_(grown_, slices + 1) {}

void LinksBehind::move_to(const Window& window) {
  first_time_ = window.box().lower[time_direction];
  around_.move_to(corner_[time_direction] + first_time_ - origin_[time_direction] - 1);
  around_.download();
}

const Entry* LinksBehind::at(Coordinates x, int mu) const {
  const Coordinates& extents = grown_.lattice().geometry().local_extents();
  --x[mu];
  for (int nu = 0; nu < time_direction; ++nu) {
    x[nu] = (x[nu] - origin_[nu] + corner_[nu] + extents[nu]) % extents[nu];
  }
  x[time_direction] -= first_time_ - 1;
  return around_.at(x) + mu * link_entries;
}

void encode_line(const Payload& payload, const Line& line, const LinksBehind& behind,
                 const FileBox& stored) {
  Coordinates x = line.start;
  for (std::size_t site = 0; site < line.values.size(); site += payload.site_entries, ++x[0]) {
    if (!is_odd(x)) continue;
    for (int mu = 0; mu < dimensions; ++mu) {
      payload.encoding.encode(line.values.subspan(site + mu * link_entries, link_entries),
                              stored_link(payload, stored, x, mu, false));
      payload.encoding.encode({behind.at(x, mu), link_entries},
                              stored_link(payload, stored, x, mu, true));
    }
  }
}

}  // namespace quarkline::io::openqcd
