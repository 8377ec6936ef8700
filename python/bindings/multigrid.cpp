#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

/// Calls the body with every member of the options.
auto with_multigrid_members(const auto& body) {
  using O = MultigridOptions;
  return body(member("levels", &O::levels), member("blocks", &O::blocks),
              member("vectors", &O::vectors), member("refinements", &O::refinements),
              member("smoothing_steps", &O::smoothing_steps),
              member("coarse_tolerance", &O::coarse_tolerance), member("seed", &O::seed));
}

}  // namespace

void bind_multigrid(nb::module_& module) {
  using O = MultigridOptions;
  with_multigrid_members([&](auto... members) {
    record<O>(module, "MultigridOptions", "The choices of a multigrid set-up.", members...);
  });
  const auto choices = with_multigrid_members([](auto... all) { return keywords<O>(all...); });
  define(module, "plan_multigrid", &plan_multigrid, choices, "geometry"_a,
         "The choices that a set-up would make, at no cost.");
  define(module, "suits_multigrid", &suits_multigrid, "dirac"_a,
         "Whether multigrid takes this kind of operator.");

  using M = Multigrid;
  nb::class_<M> type(module, "Multigrid",
                     "A multigrid set-up, for the keyword `multigrid` of solve(). It is made from\n"
                     "an operator, and may be given the near-null vectors of an earlier one.");
  define(
      type, "__init__",
      [](M* self, const Dirac& dirac, const O& options) { new (self) M(dirac, options); }, choices,
      "dirac"_a);
  define(
      type, "__init__",
      [](M* self, const Dirac& dirac, const Field& vectors, const O& options) {
        new (self) M(dirac, vectors, options);
      },
      choices, "dirac"_a, "near_null"_a);
  define(type, "for_operator", &M::for_operator, "dirac"_a,
         "The same vectors, with the coarse levels of another operator.");
  define(type, "refreshed", &M::refreshed, "dirac"_a,
         "The same, after improving the vectors once, as when the links have changed.");
  define(
      type, "vectors", [](const M& self) { return self.vectors().copy(); },
      "A copy of the near-null vectors.");
  define(type, "cycle", &M::cycle, "A rough inverse of the operator's schur().");
  type.def_prop_ro("lattice", &M::lattice)
      .def_prop_ro("options", &M::options)
      .def_prop_ro("failure", &M::failure);

  using R = MultigridReadOptions;
  define(module, "read_multigrid", &read_multigrid,
         within(&R::multigrid, choices) + within(&R::file, read_keywords()), "dirac"_a, "path"_a,
         "Builds the coarse levels of this operator from the vectors in a file.");
  using W = FieldWriteOptions;
  define(module, "write_multigrid", &write_multigrid,
         keywords<W>(member("overwrite", &W::overwrite), member("metadata", &W::metadata)),
         "multigrid"_a, "path"_a, "Saves the near-null vectors.");
}

}  // namespace quarkline::python
