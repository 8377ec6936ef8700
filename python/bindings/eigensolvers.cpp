#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

template <class Value>
nb::class_<Spectrum<Value>> bind_spectrum(nb::module_& module, const char* name, const char* doc) {
  using S = Spectrum<Value>;
  auto type =
      record<S>(module, name, doc, member("values", &S::values), member("residuals", &S::residuals),
                member("vectors", &S::vectors), member("report", &S::report));
  define(module, "write_eigenpairs",
         nb::overload_cast<const S&, const std::filesystem::path&, const FieldWriteOptions&>(
             &write_eigenpairs),
         field_write_keywords(), "pairs"_a, "path"_a,
         "Writes a SciDAC file that any rank grid can read.");
  return type;
}

void pairs_from_parts(Eigenpairs* self, const std::vector<double>& values, const Field& vectors,
                      const std::vector<double>& residuals) {
  new (self) Eigenpairs{values, vectors.on(vectors.sites()), residuals};
}

template <class Value>
Spectrum<Value> checked_search(Spectrum<Value> spectrum) {
  if (!spectrum.report.converged()) {
    warn_of_failure("the eigenvectors did not converge ({}) in {} restarts", spectrum.report.status,
                    spectrum.report.restarts);
  }
  return spectrum;
}

}  // namespace

void bind_eigensolvers(nb::module_& module) {
  using R = EigenReport;
  record<R>(module, "EigenReport",
            "How a search went. The degree and window are those of its Chebyshev polynomial.",
            member("converged", &R::converged), member("status", &R::status),
            member("restarts", &R::restarts), member("applications", &R::applications),
            member("degree", &R::degree), member("window", &R::window),
            member("seconds", &R::seconds));
  bind_spectrum<double>(module, "Eigenpairs", "Eigenvalues in order, and orthonormal vectors.")
      .def("__init__", &pairs_from_parts, "values"_a, "vectors"_a, "residuals"_a,
           "From parts that were saved, for deflation. It shares the vectors' storage.");
  bind_spectrum<std::complex<double>>(module, "ComplexEigenpairs",
                                      "Eigenvalues in order, and right eigenvectors of norm 1.");

  using O = EigenOptions;
  const auto search =
      keywords<O>(member("count", &O::count), member("tolerance", &O::tolerance),
                  member("precision", &O::precision), member("block_size", &O::block_size),
                  member("basis_size", &O::basis_size), member("max_restarts", &O::max_restarts),
                  member("seed", &O::seed));
  define(
      module, "lanczos",
      [](const LinearOperator& op, const O& options) {
        return checked_search(lanczos(op, options));
      },
      search, "operator"_a,
      "The lowest eigenpairs of a positive operator. A failure issues a ConvergenceWarning.");
  define(
      module, "arnoldi",
      [](const LinearOperator& op, Wanted wanted, const O& options) {
        return checked_search(arnoldi(op, options, wanted));
      },
      search, "operator"_a, "wanted"_a = Wanted::smallest_real,
      "Eigenpairs at one end of any spectrum. A failure issues a ConvergenceWarning.");

  using F = EigenReadOptions;
  const auto reading = keywords<F>(member("count", &F::count), member("precision", &F::precision)) +
                       within(&F::file, read_keywords());
  define(module, "read_eigenpairs", &read_eigenpairs, reading, "context"_a, "path"_a,
         "Reads the first eigenpairs of a Hermitian operator, or all.");
  define(module, "read_complex_eigenpairs", &read_complex_eigenpairs, reading, "context"_a,
         "path"_a, "As read_eigenpairs, for any operator.");
}

}  // namespace quarkline::python
