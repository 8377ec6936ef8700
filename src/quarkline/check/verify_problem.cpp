#include "quarkline/check/verify_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "quarkline/check/verify_operators.hpp"
#include "quarkline/reference/random.hpp"

namespace quarkline {
namespace {

/// Deals out the prime factors of the rank count to t, z, y and x in turn.
Coordinates balanced_grid(int rank_count) {
  Coordinates ranks{1, 1, 1, 1};
  int mu = time_direction;
  for (int factor = 2; rank_count > 1; ++factor) {
    for (; rank_count % factor == 0; rank_count /= factor) {
      ranks[mu] *= factor;
      mu = (mu + dimensions - 1) % dimensions;
    }
  }
  return ranks;
}

/// The smallest lattice from 4x6x8x10 up whose local extents are even and at least 4.
Coordinates default_extents(const Coordinates& ranks) {
  Coordinates extents{4, 6, 8, 10};
  for (int mu = 0; mu < dimensions; ++mu) {
    const int parts = std::clamp(ranks[mu], 1, max_extent);
    const int pairs_on_a_rank = (extents[mu] / 2 + parts - 1) / parts;
    extents[mu] = parts * std::max(4, 2 * pairs_on_a_rank);
  }
  return extents;
}

std::vector<int> sites_of_box(const Geometry& geometry, const reference::Torus& torus) {
  const reference::Torus box(geometry.local_extents());
  std::vector<int> sites;
  for (int site = 0; site < box.volume(); ++site) {
    Coordinates x = box.coordinates(site);
    std::ranges::transform(x, geometry.origin(), x.begin(), std::plus<>());
    sites.push_back(torus.site(x));
  }
  return sites;
}

GaugeField uploaded(const reference::Links& u, const Lattice& lattice,
                    const std::vector<int>& sites) {
  reference::Vector values;
  for (const int site : sites)
    for (int mu = 0; mu < dimensions; ++mu)
      for (const auto& row : u(site, mu).rows) values.insert(values.end(), row.begin(), row.end());
  GaugeField links(lattice);
  links.upload(values);
  return links;
}

/// The random columns have 11 bits. This factor fills the rest of a precision's bits, so that one
/// reference result, scaled likewise, serves all precisions.
double input_scale(Precision precision) {
  return std::array{std::numbers::pi / 4, 6433.0 / 8192, 1.0}.at(std::to_underlying(precision));
}

}  // namespace

Geometry verify_geometry(const Context& context, const std::optional<Coordinates>& extents) {
  const Communicator& communicator = context.communicator();
  std::optional<Coordinates> ranks = context.options().ranks;
  if (!ranks && !extents) ranks = balanced_grid(communicator.size());
  const Geometry geometry(extents ? *extents : default_extents(*ranks), communicator.rank(),
                          communicator.size(), ranks, context.options().partition);
  if (volume(geometry.extents()) > max_verify_volume)
    throw InputError(fmt::format(
        "verify takes at most {} sites, because every rank runs the reference on the whole "
        "lattice, and {} has {}",
        max_verify_volume, to_string(geometry.extents()), volume(geometry.extents())));
  return geometry;
}

VerifyProblem::VerifyProblem(ActionChoice choice, const Lattice& lattice,
                             const VerifyOptions& options)
    : lattice_(lattice),
      torus_(lattice.extents()),
      local_sites_(sites_of_box(lattice.geometry(), torus_)) {
  reference::RandomFields random(options.seed);
  reference::Links u = random.rough_links(torus_);
  if (options.open_time) u = with_open_time(u);
  // The sign multiplies only zero links, and operators refuse it there.
  if (options.open_time && choice.boundary[time_direction] == -1.0)
    choice.boundary[time_direction] = 1;

  const GaugeField links = uploaded(u, lattice, local_sites_);
  for (const LinkFormat format : options.link_formats) {
    choice.link_format = format;
    diracs_.at(std::to_underlying(format)) = make_dirac(links, choice);
    shape_ = dirac(format).shape(Precision::f64, options.columns);
  }

  reference_ = make_reference(u, choice);
  for (int column = 0; column < options.columns; ++column)
    columns_.push_back(random.fermion(torus_, reference_->components()));
}

const Dirac& VerifyProblem::dirac(LinkFormat format) const {
  return diracs_.at(std::to_underlying(format)).value();
}

Field VerifyProblem::input(Precision precision, Sites sites) const {
  Field field(lattice_, shape_.with(precision).with(sites));
  field.upload(expected(columns_, precision, sites));
  return field;
}

std::vector<reference::Vector> VerifyProblem::answer(Form form, Dagger dagger) const {
  const auto apply = [&](const reference::Vector& psi) {
    if (form == Form::hop) return reference_->hop(psi, dagger);
    if (form == Form::schur) return reference_->schur(psi, dagger);
    if (form == Form::balanced) return reference_->balanced(psi, dagger);
    if (form == Form::full) return reference_->full(psi, dagger);
    return form == Form::normal ? reference_->normal_schur(psi) : reference_->normal_full(psi);
  };
  std::vector<reference::Vector> results(columns_.size());
  std::ranges::transform(columns_, results.begin(), apply);
  return results;
}

reference::Vector VerifyProblem::expected(const std::vector<reference::Vector>& answer,
                                          Precision precision, Sites sites) const {
  const int per_site = reference_->components();
  reference::Vector values;
  values.reserve(local_sites_.size() * answer.size() * per_site);
  for (const int site : local_sites_) {
    const bool covered = sites == Sites::all || sites == torus_.parity(site);
    const double scale = covered ? input_scale(precision) : 0;
    for (const reference::Vector& column : answer)
      for (int i = 0; i < per_site; ++i) values.push_back(scale * column[site * per_site + i]);
  }
  return values;
}

}  // namespace quarkline
