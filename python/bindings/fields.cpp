#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

using Coefficients = std::variant<std::complex<double>, std::vector<std::complex<double>>>;

auto shape_keywords() {
  using S = FieldShape;
  return keywords<S>(member("kind", &S::kind), member("precision", &S::precision),
                     member("sites", &S::sites), member("columns", &S::columns),
                     member("layers", &S::layers));
}

std::vector<std::complex<double>> for_each_column(const Coefficients& given, const Field& field) {
  if (const auto* same = std::get_if<0>(&given)) return std::vector(field.columns(), *same);
  return std::get<1>(given);
}

void combine(const Coefficients& a, const Field& x, const Coefficients& b, Field& y) {
  if (x.precision() == y.precision())
    return axpby(for_each_column(a, x), x, for_each_column(b, y), y, Caller{});
  axpby_mixed(for_each_column(a, x), x, for_each_column(b, y), y, Caller{});
}

void bind_field(nb::module_& module) {
  nb::class_<Field> type(module, "Field",
                         "A batch of columns on a lattice, in the memory of its device.");
  define(
      type, "__init__",
      [](Field* self, const Lattice& lattice, const FieldShape& shape) {
        new (self) Field(lattice, shape);
      },
      shape_keywords(), "lattice"_a, "A field of zeros.");
  type.def_prop_ro("lattice", &Field::lattice)
      .def_prop_ro("context", &Field::context)
      .def_prop_ro("kind", [](const Field& self) { return self.shape().kind; })
      .def_prop_ro("precision", &Field::precision)
      .def_prop_ro("sites", &Field::sites)
      .def_prop_ro("columns", &Field::columns)
      .def_prop_ro("layers", &Field::layers, "The parts of each column, such as a fifth dimension.")
      .def_prop_ro("description", &Field::description)
      .def("on", &Field::on, "sites"_a, "A window on one parity, which shares the storage.")
      .def("slice", &Field::slice, "first_column"_a, "count"_a = 1,
           "A window on some columns, which shares the storage.")
      .def("flat", &Field::flat, "A window in which each layer is a column.")
      .def("in_layers", &Field::in_layers, "count"_a, "A window with columns of so many layers.")
      .def("overlaps", &Field::overlaps, "other"_a, "Whether two fields share any storage.")
      .def("__repr__", [](const Field& self) { return "<Field of " + self.description() + ">"; });
  define(type, "copy", &Field::copy, "A copy with storage of its own.");
  define(type, "to", &Field::to, "precision"_a, "A copy, rounded or widened.");
  bind_arrays(type);
}

void bind_blas(nb::module_& module) {
  define(module, "set_zero", &set_zero, "field"_a, "Clears a field.");
  define(module, "assign", &assign, "to"_a, "source"_a,
         "Copies values; only the precisions may differ.");
  define(module, "axpby", &combine, "a"_a, "x"_a, "b"_a, "y"_a,
         "y = a x + b y. Each coefficient is a number, or one for each column.");
  define(module, "dot", &dot, "x"_a, "y"_a, "<x, y> of each column, conjugating x.");
  define(module, "norm2", &norm2, "x"_a, "The squared norm of each column.");
  define(module, "norms", &norms, "x"_a, "The norm of each column.");
  define(module, "largest_entry", &largest_entry, "x"_a,
         "The largest real or imaginary part of each column, in magnitude.");
}

using Matrix = nb::ndarray<const std::complex<double>, nb::ndim<2>, nb::device::cpu>;

DenseMatrix dense(const Matrix& matrix) {
  return DenseMatrix::from(matrix.shape(0), matrix.shape(1), matrix);
}

void bind_block_blas(nb::module_& module) {
  define(
      module, "inner_products",
      [](const Field& x, const Field& y) {
        const DenseMatrix products = inner_products(x, y, Caller{});
        const DenseMatrix by_rows = DenseMatrix::from(y.columns(), x.columns(),
                                                      [&](int j, int i) { return products(i, j); });
        return shaped(by_rows.entries(), x.columns(), y.columns());
      },
      "x"_a, "y"_a, "X^+ Y, for fields as tall matrices of their columns.");
  define(
      module, "combinations",
      [](const Field& x, const Matrix& c) { return combinations(x, dense(c), Caller{}); }, "x"_a,
      "c"_a, "X C");
  define(
      module, "add_combinations",
      [](Field& y, const Field& x, const Matrix& c) { add_combinations(y, x, dense(c), Caller{}); },
      "y"_a, "x"_a, "c"_a, "Y += X C, where X and Y share no column.");
  define(
      module, "rotate", [](Field& x, const Matrix& c) { rotate(x, dense(c), Caller{}); }, "x"_a,
      "c"_a, "Overwrites the first columns of X with X C, using little other memory.");
}

void bind_time_slices(nb::module_& module) {
  define(
      module, "norm2_by_time_slice",
      [](const Field& field) {
        return shaped(norm2_by_time_slice(field), field.columns(),
                      field.lattice().extents()[time_direction]);
      },
      "field"_a, "Squared norms, indexed [column, t].");
  define(
      module, "scale_time_slices",
      [](Field& field, const nb::ndarray<const double, nb::c_contig, nb::device::cpu>& factors) {
        if (factors.ndim() != 2 || std::cmp_not_equal(factors.shape(0), field.columns()))
          throw InputError("the factors must be indexed [column, t]");
        scale_time_slices(field, {factors.data(), factors.size()}, Caller{});
      },
      "field"_a, "factors"_a, "Multiplies by factors, indexed [column, t].");
}

}  // namespace

void bind_fields(nb::module_& module) {
  bind_field(module);
  bind_blas(module);
  bind_block_blas(module);
  bind_time_slices(module);
  define(
      module, "gaussian_noise",
      [](const Lattice& lattice, std::uint64_t seed, const FieldShape& shape) {
        return gaussian_noise(lattice, shape, seed);
      },
      shape_keywords(), "lattice"_a, "seed"_a,
      "Real and imaginary parts of unit variance, which do not depend on the rank grid.");
}

}  // namespace quarkline::python
