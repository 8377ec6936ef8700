#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

void bind_verify(nb::module_& module) {
  using C = Comparison;
  record<C>(module, "Comparison", "How a field differs from its reference.",
            member("passed", &C::passed), member("tolerance", &C::tolerance),
            member("worst_column", &C::worst_column), member("norm", &C::norm),
            member("reference_norm", &C::reference_norm),
            member("relative_deviation", &C::relative_deviation),
            member("max_deviation", &C::max_deviation),
            member("beyond_power_of_ten", &C::beyond_power_of_ten));
  record<VerifyCase>(module, "VerifyCase", "One operator in one mode.",
                     member("name", &VerifyCase::name),
                     member("comparison", &VerifyCase::comparison));
  record<VerifyReport>(module, "VerifyReport", "All cases that verify() ran.",
                       member("failures", &VerifyReport::failures),
                       member("geometry", &VerifyReport::geometry),
                       member("cases", &VerifyReport::cases));
  using O = VerifyOptions;
  define(module, "verify", &verify,
         keywords<O>(member("actions", &O::actions), member("forms", &O::forms),
                     member("daggers", &O::daggers), member("precisions", &O::precisions),
                     member("link_formats", &O::link_formats), member("extents", &O::extents),
                     member("columns", &O::columns), member("boundary", &O::boundary),
                     member("open_time", &O::open_time), member("variants", &O::variants),
                     member("seed", &O::seed)),
         "context"_a, "Checks operators against a plain reference, in every listed mode.");
}

void bind_bench(nb::module_& module) {
  using C = BenchCase;
  record<C>(module, "BenchCase", "A benchmark, with its target and a rival's figure.",
            member("name", &C::name), member("task", &C::task), member("action", &C::action),
            member("precision", &C::precision), member("extents", &C::extents),
            member("columns", &C::columns), member("unit", [](const C& c) { return name(c.unit); }),
            member("target", &C::target), member("rival", &C::rival));
  using R = BenchResult;
  record<R>(module, "BenchResult", "The value is in the unit of the case.",
            member("value", &R::value), member("seconds", &R::seconds), member("flops", &R::flops),
            member("bytes", &R::bytes), member("bandwidth_gb_s", &R::bandwidth_gb_s),
            member("iterations", &R::iterations), member("correct", &R::correct));
  module.def("bench_cases", &bench_cases, "pattern"_a, "backend"_a,
             "The cases that match a shell pattern, or for an empty one, all for the back end.");
  using B = InContext<Bench>;
  nb::class_<B> bench(module, "Bench", "Runs benchmark cases on quenched fields.");
  define(
      bench, "__init__",
      [](B* self, const Context& context, std::uint64_t seed, std::optional<int> sweeps) {
        new (self) B{context, Bench(context, seed, sweeps)};
      },
      "context"_a, "seed"_a, "sweeps"_a = nb::none());
  define(
      bench, "run", [](B& self, const C& c) { return self.object.run(c); }, "case"_a,
      "Checks a case, and times it.");

  define(module, "median_seconds", &median_seconds, "context"_a, "work"_a, "samples"_a = 7,
         "The median time of some queued work on the slowest rank, after one run to warm up.");
  define(module, "measure_bandwidth", &measure_bandwidth, "context"_a,
         "The memory bandwidth of all ranks, in GB/s.");
  define(module, "measure_peak", &measure_peak, "context"_a,
         "The single-precision multiply-add rate of all ranks, in Gflop/s.");
}

}  // namespace

void bind_checks(nb::module_& module) {
  bind_verify(module);
  bind_bench(module);
}

}  // namespace quarkline::python
