#include "bindings/define.hpp"

namespace quarkline::python {

nb::str describe_properties(nb::handle object) {
  nb::list parts;
  for (const nb::handle name : object.type().attr("__dict__")) {
    if (nb::isinstance(object.type().attr(name), nb::builtins()["property"]))
      parts.append(nb::str("{}={!r}").format(name, object.attr(name)));
  }
  return nb::str("{}({})").format(object.type().attr("__name__"),
                                  nb::str(", ").attr("join")(parts));
}

void bind_errors(nb::module_& module) {
  const auto base = nb::exception<Error>(module, "Error", PyExc_RuntimeError);
  base.attr("__doc__") = "The base of everything that the library raises.";
  nb::exception<InputError>(module, "InputError",
                            nb::make_tuple(base, nb::handle(PyExc_ValueError)))
      .attr("__doc__") = "An argument, option or file is wrong.";
  nb::exception<OutOfMemory>(module, "OutOfMemory",
                             nb::make_tuple(base, nb::handle(PyExc_MemoryError)))
      .attr("__doc__") = "An allocation failed; the message gives the bytes asked for and free.";
  nb::exception<DeviceError>(module, "DeviceError", base).attr("__doc__") =
      "A device or its driver failed.";
  nb::exception<CommError>(module, "CommError", base).attr("__doc__") =
      "Another rank failed, died or did not answer.";
  module.attr("ConvergenceWarning") = nb::steal(PyErr_NewExceptionWithDoc(
      "quarkline._core.ConvergenceWarning", "An iteration did not reach its tolerance.",
      PyExc_RuntimeWarning, nullptr));
}

}  // namespace quarkline::python

NB_MODULE(_core, module) {
  using namespace quarkline::python;
  // A script's callbacks refer to its globals, and so keep its context alive to the end.
  nb::set_leak_warnings(false);
  module.attr("_version") = QUARKLINE_VERSION;
  bind_errors(module);
  bind_devices(module);
  bind_context(module);
  bind_fields(module);
  bind_gauge(module);
  bind_observables(module);
  bind_smoothing(module);
  bind_operators(module);
  bind_eigensolvers(module);
  bind_multigrid(module);
  bind_solvers(module);
  bind_forces(module);
  bind_sources(module);
  bind_contractions(module);
  bind_gauge_files(module);
  bind_field_files(module);
  bind_jobs(module);
  bind_simulations(module);
  bind_checks(module);
}
