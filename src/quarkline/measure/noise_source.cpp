#include "quarkline/measure/noise_source.hpp"

#include <fmt/core.h>

#include "quarkline/lattice/launch.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/profile.hpp"
#include "quarkline/measure/source_kernels.hpp"

namespace quarkline {
namespace {

void check_noise(const Lattice& lattice, const NoiseOptions& options, int part) {
  const Dilution& dilution = options.dilution;
  const int slices = options.time_slice ? 1 : lattice.extents()[time_direction];
  if (options.time_slice) require_time_slice(lattice.extents(), *options.time_slice);
  if (options.hit < 0) throw InputError(fmt::format("the hit {} is negative", options.hit));
  if (dilution.time < 1 || dilution.time > slices) {
    throw InputError(fmt::format("noise on {} time slice{} cannot be diluted into {} in time",
                                 slices, slices == 1 ? "" : "s", dilution.time));
  }
  if (part < 0 || part >= dilution.parts()) {
    throw InputError(
        fmt::format("this dilution has the parts 0 to {}, not {}", dilution.parts() - 1, part));
  }
}

}  // namespace

Field noise_source(const Dirac& dirac, const NoiseOptions& options, int part) {
  const Lattice& lattice = dirac.lattice();
  check_noise(lattice, options, part);
  if (options.time_slice) require_inside_boundaries(dirac, *options.time_slice);
  const Dilution& dilution = options.dilution;
  const FieldKind kind = dirac.traits().kind;
  const int spins = dilution.spin ? components(kind) / 3 : 1;
  const int colours = dilution.colour ? 3 : 1;
  Field source(lattice, {.kind = kind, .columns = spins * colours});

  Field filled = source.on(dilution.even_odd ? static_cast<Sites>(part % 2) : Sites::all);
  launch(filled, FillRootsOfUnity{kind, filled.view(), options.seed,
                                  static_cast<std::uint32_t>(options.hit),
                                  options.noise == Noise::z2 ? 2 : 4, spins, colours});

  const int first_time = dilution.even_odd ? part / 2 : part;
  Profile slices(lattice);
  slices.times(time_direction, [&](int t) { return t % dilution.time == first_time ? 1 : 0; });
  if (options.time_slice) slices.only_at(time_direction, *options.time_slice);
  if (dirac.open_in_time()) {
    const int last = lattice.extents()[time_direction] - 1;
    slices.times(time_direction, [&](int t) { return t == 0 || t == last ? 0 : 1; });
  }
  slices.multiply(filled);
  return source;
}

}  // namespace quarkline
