#include <nanobind/stl/shared_ptr.h>

#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

using Callback = std::function<std::shared_ptr<Field>(Field, Dagger)>;

/// An operator that is written in Python.
class CallbackMap : public LinearOperator::Map {
 public:
  explicit CallbackMap(Callback callback) : callback_(std::move(callback)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    // The callback gets a copy, so it may change or keep it.
    const std::shared_ptr<Field> result = callback_(in.copy(), dagger);
    if (!result) throw InputError("an operator's function must return a field");
    assign(out, *result, Caller{});
    overlap.compute(out);
  }

 private:
  Callback callback_;
};

void make_operator(LinearOperator* self, const Lattice& lattice, const Callback& function,
                   const LinearOperator::Traits& traits) {
  if (!function) throw InputError("an operator needs a function");
  new (self) LinearOperator(lattice, traits, std::make_shared<CallbackMap>(function));
}

void bind_linear_operator(nb::module_& module) {
  using Op = LinearOperator;
  using T = Op::Traits;
  nb::class_<Op> type(module, "LinearOperator",
                      "A linear map of fields. SciPy's solvers take it as it is.");
  define(
      type, "__init__", &make_operator,
      keywords<T>(member("kind", &T::kind), member("sites", &T::sites),
                  member("positive", &T::positive), member("layers", &T::layers),
                  member("needs_normal_equations", &T::needs_normal_equations)),
      "lattice"_a, "function"_a,
      "An operator of your own: function(field, dagger) applies it or its adjoint.\n\n"
      "The field may have any precision and number of columns. A positive operator is\n"
      "Hermitian with no negative eigenvalue. needs_normal_equations makes CG the default solver.");
  type.def_prop_ro("lattice", &Op::lattice)
      .def_prop_ro("kind", [](const Op& self) { return self.traits().kind; })
      .def_prop_ro("sites", [](const Op& self) { return self.traits().sites; })
      .def_prop_ro("layers", [](const Op& self) { return self.shape().layers; })
      .def_prop_ro("positive", [](const Op& self) { return self.traits().positive; });
  define(type, "__call__", &Op::operator(), "field"_a, "dagger"_a = Dagger::no,
         "The operator, or its adjoint, applied to a field.");
  define(
      type, "apply",
      [](const Op& self, Field& out, const Field& in, Dagger dagger) {
        self.apply(out, in, dagger, {}, Caller{});
      },
      "out"_a, "field"_a, "dagger"_a = Dagger::no, "Writes the result to a field that exists.");
  define(
      type, "zeros",
      [](const Op& self, const FieldShape& shape) {
        return Field(self.lattice(), self.shape(shape.precision, shape.columns));
      },
      keywords<FieldShape>(member("precision", &FieldShape::precision),
                           member("columns", &FieldShape::columns)),
      "A field of zeros that the operator acts on.");
  define(module, "adjoint", nb::overload_cast<const Op&>(&adjoint), "a"_a, "A^+");
  define(module, "normal", &normal, "a"_a, "A^+ A");
}

void bind_dirac(nb::module_& module) {
  nb::class_<Dirac, LinearOperator> type(
      module, "Dirac",
      "A Dirac operator M = A + c H, where A acts within a site and H joins the parities.");
  define(type, "hop", &Dirac::hop, "out"_a, "field"_a, "dagger"_a = Dagger::no,
         "out = H field, from one parity to the other.");
  define(type, "schur", &Dirac::schur, "parity"_a = Sites::even,
         "The Schur complement A - c^2 H A^-1 H; for staggered types, 4m^2 - H^2.");
  define(type, "balanced_schur", &Dirac::balanced_schur, "parity"_a = Sites::even,
         "A^-1 times the Schur complement; for domain walls, A^-1 stands on the right.");
  define(type, "divide_by_diagonal", &Dirac::divide_by_diagonal, "field"_a,
         "Multiplies by A^-1 in place.");
  define(type, "reduce", &Dirac::reduce, "b"_a,
         "The right-hand side of the even Schur system for M x = b.");
  define(type, "reconstruct", &Dirac::reconstruct, "x"_a, "b"_a,
         "Fills in the odd sites of x from its even sites.");
  type.def_prop_ro("reducible", &Dirac::reducible, "Whether A has an inverse.")
      .def_prop_ro("is_staggered", &Dirac::is_staggered)
      .def_prop_ro("has_fifth_dimension", &Dirac::has_fifth_dimension)
      .def_prop_ro("open_in_time", &Dirac::open_in_time)
      .def_prop_ro("schur_scale", &Dirac::schur_scale,
                   "The residual of the Schur system over that of M x = b.")
      .def("link_bytes", &Dirac::link_bytes, "precision"_a,
           "The bytes of links that one hop reads for each site that it writes.");
}

template <class Options, class... Access>
void define_action(nb::module_& module, const char* name,
                   Dirac (*make)(const GaugeField&, const Options&), const char* doc,
                   Member<Access>... parameters) {
  const auto mass = [] {
    // A Laplacian needs none, and make_dirac() checks for itself.
    if constexpr (std::is_same_v<Options, LaplacianOptions> ||
                  std::is_same_v<Options, ActionChoice>) {
      return member("mass", &Options::mass);
    } else {
      return required("mass", &Options::mass);
    }
  }();
  define(module, name, make,
         keywords<Options>(mass, parameters..., member("boundary", &Options::boundary),
                           member("link_format", &Options::link_format)),
         "links"_a, doc);
}

void bind_actions(nb::module_& module) {
  module.def("mass_from_kappa", &mass_from_kappa, "kappa"_a, "1 / (2 kappa) - 4");
  define_action(module, "wilson", &wilson, "The Wilson operator, on a snapshot of the links.",
                member("anisotropy", &WilsonOptions::anisotropy));
  define_action(module, "clover", &clover, "The clover operator, on a snapshot of the links.",
                required("csw", &CloverOptions::csw), member("csw_time", &CloverOptions::csw_time),
                member("cf", &CloverOptions::cf), member("anisotropy", &CloverOptions::anisotropy));
  using T = TwistedOptions;
  define_action(module, "twisted", &twisted,
                "Twisted mass or twisted clover. With epsilon it is a doublet, on two layers.",
                required("mu", &T::mu), member("csw", &T::csw), member("epsilon", &T::epsilon),
                member("csw_time", &T::csw_time), member("cf", &T::cf),
                member("anisotropy", &T::anisotropy));
  using W = DomainWallOptions;
  define_action(
      module, "domain_wall", &domain_wall,
      "Shamir or Mobius domain walls. b and c are each one number, or one for each slice.",
      required("ls", &W::ls), member("m5", &W::m5), member("b", &W::b), member("c", &W::c));
  define_action(module, "laplacian", &laplacian,
                "mass^2 minus the covariant Laplacian, on colour vectors.",
                member("dimensions", &LaplacianOptions::dimensions));
  define_action(module, "staggered", &staggered, "The naive staggered operator 2m + D.");
  define_action(module, "asqtad", &asqtad, "The asqtad operator 2m + D, from thin links.",
                member("u0", &AsqtadOptions::u0));
  define_action(module, "hisq", &hisq, "The HISQ operator 2m + D, from thin links.",
                member("naik_epsilon", &HisqOptions::naik_epsilon));
  using C = ActionChoice;
  define_action(module, "make_dirac", &make_dirac,
                "The operator of an action that is chosen by name. A parameter that is missing,\n"
                "or foreign to the action, is an error.",
                required("action", &C::action), member("kappa", &C::kappa), member("csw", &C::csw),
                member("u0", &C::u0), member("naik_epsilon", &C::naik_epsilon),
                member("mu", &C::mu), member("epsilon", &C::epsilon),
                member("anisotropy", &C::anisotropy), member("csw_time", &C::csw_time),
                member("cf", &C::cf), member("ls", &C::ls), member("m5", &C::m5),
                member("b", &C::b), member("c", &C::c), member("dimensions", &C::dimensions));
}

void bind_layered_fields(nb::module_& module) {
  define(module, "layered_source", &layered_source, "dirac"_a, "source"_a,
         "The source for domain walls or a doublet, from an ordinary one.");
  define(module, "physical_quark", &physical_quark, "solution"_a,
         "P- psi_0 + P+ psi_{Ls-1}, of a solution with a fifth dimension.");
  define(module, "midpoint_quark", &midpoint_quark, "solution"_a,
         "P+ psi_{Ls/2-1} + P- psi_{Ls/2}");
}

}  // namespace

void bind_operators(nb::module_& module) {
  bind_linear_operator(module);
  bind_dirac(module);
  bind_actions(module);
  bind_layered_fields(module);
}

}  // namespace quarkline::python
