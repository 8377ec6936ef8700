#include "quarkline/reference/random.hpp"

namespace quarkline::reference {

Complex RandomFields::number() {
  const auto part = [&] { return static_cast<double>(engine_() % 2048) / 1024 - 1; };
  return {part(), part()};
}

ColourMatrix RandomFields::matrix() {
  ColourMatrix result;
  for (auto& row : result.rows)
    for (Complex& entry : row) entry = number();
  return result;
}

Vector RandomFields::fermion(const Torus& torus, int components) {
  Vector psi(static_cast<std::size_t>(torus.volume()) * components);
  for (Complex& entry : psi) entry = number();
  return psi;
}

std::vector<ColourMatrix> RandomFields::gauge_transformation(const Torus& torus) {
  std::vector<ColourMatrix> g(torus.volume());
  // The second pass removes the rounding error that nearly parallel rows leave in the first.
  for (ColourMatrix& rotation : g) rotation = reunitarised(reunitarised(matrix()));
  return g;
}

Links RandomFields::rough_links(const Torus& torus) {
  const Links near_one = make_links(
      torus, [&](int, int) { return reunitarised(ColourMatrix::identity() + 0.35 * matrix()); });
  return gauge_transformed(near_one, gauge_transformation(torus));
}

}  // namespace quarkline::reference
