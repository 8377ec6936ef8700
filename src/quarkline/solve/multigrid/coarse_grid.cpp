#include "quarkline/solve/multigrid/coarse_grid.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "quarkline/lattice/device_table.hpp"

namespace quarkline {

CoarseGrid::CoarseGrid(const Lattice& lattice, const Coordinates& local_extents)
    : lattice_(lattice), extents_(local_extents) {
  number_sites();
  std::vector<int> neighbours;
  for (int mu = 0; mu < dimensions; ++mu)
    for (const int step : {1, -1}) link_sites(mu, step, neighbours);
  neighbours_ = device_table(context(), neighbours);
}

int CoarseGrid::number(const Coordinates& x) const { return numbers_[lexicographic(x, extents_)]; }

void CoarseGrid::number_sites() {
  const Geometry& geometry = lattice_.geometry();
  int origin_sum = 0;
  for (int mu = 0; mu < dimensions; ++mu) {
    origin_sum += geometry.origin()[mu] / geometry.local_extents()[mu] * extents_[mu];
    checkered_ = checkered_ && geometry.ranks()[mu] * extents_[mu] % 2 == 0;
  }
  sites_.resize(volume(extents_));
  for (int next = 0; Coordinates& x : sites_) {
    for (int mu = 0, rest = next++; mu < dimensions; rest /= extents_[mu++])
      x[mu] = rest % extents_[mu];
  }
  const auto odd_sites = std::ranges::stable_partition(sites_, [&](const Coordinates& x) {
    return !checkered_ || (origin_sum + x[0] + x[1] + x[2] + x[3]) % 2 == 0;
  });
  even_sites_ = static_cast<int>(sites_.size() - odd_sites.size());
  numbers_.resize(sites_.size());
  for (int next = 0; const Coordinates& x : sites_) numbers_[lexicographic(x, extents_)] = next++;
}

void CoarseGrid::link_sites(int mu, int step, std::vector<int>& neighbours) {
  const Geometry& geometry = lattice_.geometry();
  Coordinates plane = extents_;
  plane[mu] = 1;
  const Stretch ghosts{all().count + ghosts_, static_cast<int>(volume(plane))};
  std::vector<int> sent(ghosts.count);
  for (Coordinates x : sites_) {
    const int stepped = x[mu] + step;
    x[mu] = (stepped + extents_[mu]) % extents_[mu];
    neighbours.push_back(number(x));
    if (x[mu] == stepped || !geometry.partitioned()[mu]) continue;
    // Where a step wraps around to, another rank's step arrives.
    x[mu] = 0;
    const int in_plane = lexicographic(x, plane);
    sent[in_plane] = std::exchange(neighbours.back(), ghosts.first + in_plane);
  }
  if (!geometry.partitioned()[mu]) return;
  faces_.push_back({geometry.neighbour_rank(mu, -step), geometry.neighbour_rank(mu, step), ghosts,
                    device_table(context(), sent)});
  ghosts_ += ghosts.count;
}

void CoarseGrid::fetch_ghosts(const MatrixView& field) {
  if (faces_.empty()) return;
  const auto rows = static_cast<std::size_t>(field.rows);
  const std::size_t entries = rows * field.columns;
  if (!exchange_ || entries != exchanged_entries_) {
    std::vector<Channel> channels(faces_.size());
    std::ranges::transform(faces_, channels.begin(), [&](const Face& face) {
      return Channel{face.send_to, face.receive_from,
                     face.ghosts.count * entries * sizeof(MatrixView::Entry)};
    });
    exchange_.emplace(context().network(), channels);
    exchanged_entries_ = entries;
  }
  const auto message = [&](const std::byte* buffer) {
    return MatrixView{reinterpret_cast<MatrixView::Entry*>(const_cast<std::byte*>(buffer)),
                      field.rows, field.columns, rows, entries};
  };
  for (const auto [channel, face] : std::views::enumerate(faces_)) {
    launch(context(), {0, face.ghosts.count},
           ScaledSum{{message(exchange_->send_buffer(channel))},
                     field.through(face.sent_sites.data<int>())});
  }
  exchange_->start();
  exchange_->finish();
  for (const auto [channel, face] : std::views::enumerate(faces_)) {
    launch(context(), {0, face.ghosts.count},
           ScaledSum{{field.starting_at(face.ghosts.first)},
                     message(exchange_->receive_buffer(channel))});
  }
}

}  // namespace quarkline
