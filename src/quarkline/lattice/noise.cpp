#include "quarkline/lattice/noise.hpp"

#include "quarkline/lattice/field_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

Field gaussian_noise(const Lattice& lattice, const FieldShape& shape, std::uint64_t seed) {
  Field noise = Field::uninitialised(lattice, shape);
  launch(noise.flat(), FillGaussian{format_of(noise), noise.flat().view(), seed});
  return noise;
}

}  // namespace quarkline
