#include <nanobind/operators.h>

#include "bindings/define.hpp"
#include "bindings/interruption.hpp"

namespace quarkline::python {

/// An mpi4py communicator, known by its method py2f so that mpi4py need not be installed.
struct MpiHandle {
  int fortran = 0;
};

}  // namespace quarkline::python

template <>
struct nanobind::detail::type_caster<quarkline::python::MpiHandle> {
  NB_TYPE_CASTER(quarkline::python::MpiHandle, const_name("mpi4py.MPI.Intracomm"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept {
    // Groups, files and intercommunicators have handles too, but no topology.
    if (!hasattr(source, "py2f") || !hasattr(source, "Create_cart")) return false;
    return try_cast(source.attr("py2f")(), value.fortran);
  }
};

namespace quarkline::python {
namespace {

using AnyCommunicator = std::optional<std::variant<Communicator, MpiHandle>>;

Communicator communicator_from(const AnyCommunicator& given) {
  if (!given) return Communicator::world();
  if (const auto* mpi = std::get_if<MpiHandle>(&*given))
    return Communicator::from_mpi(mpi->fortran);
  return std::get<Communicator>(*given);
}

template <void (Communicator::*Reduce)(std::span<double>) const>
std::vector<double> reduced(const Communicator& communicator, std::vector<double> values) {
  (communicator.*Reduce)(values);
  return values;
}

std::span<const std::byte> span_of(const nb::bytes& bytes) {
  return {static_cast<const std::byte*>(bytes.data()), bytes.size()};
}

nb::bytes gather_bytes(const Communicator& communicator, const nb::bytes& own) {
  const auto all = detail::call(&Communicator::gather_all, communicator, span_of(own));
  return nb::bytes(all.data(), all.size());
}

nb::bytes broadcast_bytes(const Communicator& communicator, const nb::bytes& own, int root) {
  const std::span<const std::byte> given = span_of(own);
  std::vector<std::byte> bytes(given.begin(), given.end());
  {
    const Turn turn;
    std::array size{bytes.size()};
    communicator.broadcast(std::as_writable_bytes(std::span(size)), root);
    bytes.resize(size[0]);
    communicator.broadcast(bytes, root);
  }
  return nb::bytes(bytes.data(), bytes.size());
}

/// Other ranks hear of a Python exception by its repr, as its traceback would be cut short.
void run_together(const Communicator& communicator, const std::function<void()>& step) {
  std::exception_ptr raised;
  try {
    communicator.together([&] {
      try {
        step();
      } catch (const nb::python_error& error) {
        const nb::gil_scoped_acquire gil;
        raised = std::current_exception();
        throw Error(nb::repr(error.value()).c_str());
      }
    });
  } catch (const Error&) {
    std::rethrow_exception(raised ? raised : std::current_exception());
  }
}

void bind_communicator(nb::module_& module) {
  nb::class_<Communicator> type(module, "Communicator",
                                "A group of ranks. Every call that takes data is collective.");
  type.def(nb::init<>(), "One rank, with no use of MPI.")
      .def_static("world", &Communicator::world,
                  "All ranks of the job if a launcher such as mpirun started it, and one if not.")
      .def_static(
          "from_mpi", [](MpiHandle mpi) { return Communicator::from_mpi(mpi.fortran); }, "comm"_a,
          "A duplicate of an mpi4py communicator.")
      .def_prop_ro("rank", &Communicator::rank)
      .def_prop_ro("size", &Communicator::size)
      .def_prop_ro("rank_on_node", &Communicator::rank_on_node)
      .def_prop_ro("size_on_node", &Communicator::size_on_node)
      .def_prop_ro("ranks_sharing_cores", &Communicator::ranks_sharing_cores)
      .def_prop_ro("mpi_handle", &Communicator::mpi_handle, "For mpi4py's MPI.Comm.f2py.")
      .def_prop_ro("timeout", &Communicator::timeout, "The limit of each wait for another rank.")
      .def_prop_ro("failed", &Communicator::failed, "Whether any rank is known to have given up.")
      .def("set_timeout", &Communicator::set_timeout, "seconds"_a, "Limits each wait.")
      .def("fail", &Communicator::fail, "message"_a,
           "Tells the other ranks that this one has given up: their waits raise CommError.")
      .def("gather_all", &gather_bytes, "data"_a,
           "Every rank's bytes, which are of equal length, in rank order.")
      .def("broadcast", &broadcast_bytes, "data"_a, "root"_a = 0, "The bytes of the root rank.")
      .def("__repr__", [](const Communicator& self) {
        return nb::str("<Communicator: rank {} of {}>").format(self.rank(), self.size());
      });
  define(type, "sum", &reduced<&Communicator::sum>, "values"_a,
         "The sums over all ranks, with the same bits on each.");
  define(type, "maximum", &reduced<&Communicator::maximum>, "values"_a,
         "The maxima over all ranks.");
  define(type, "barrier", &Communicator::barrier, "Waits for all ranks.");
  define(type, "together", &run_together, "step"_a,
         "Runs a step that does not communicate. If it raises on any rank, every rank raises.");

  nb::class_<Network>(module, "Network", "How data gets from one rank's device to another's.")
      .def_prop_ro("communicator", &Network::communicator)
      .def_prop_ro("local", &Network::local, "Whether no message leaves the device.")
      .def("capabilities", &Network::capabilities, "One entry for each transport.")
      .def("transport_to", &Network::transport_to, "peer"_a, "The transport agreed with a rank.");
}

void make_context(Context* self, const AnyCommunicator& communicator, ContextOptions options) {
  options.communicator = communicator_from(communicator);
  options.progress = interruptible(*options.communicator, std::move(options.progress));
  new (self) Context(std::move(options));
}

void bind_context_class(nb::module_& module) {
  using O = ContextOptions;
  nb::class_<Context> type(module, "Context", "A device, its queue and its ranks.");
  define(type, "__init__", &make_context,
         keywords<O>(member("backend", &O::backend), member("instruction_set", &O::instruction_set),
                     member("ranks", &O::ranks), member("partition", &O::partition),
                     member("transport", &O::transport), member("timeout", &O::timeout),
                     member("memory_limit", [](O& o) -> auto& { return o.memory.limit; }),
                     member("poison", [](O& o) -> auto& { return o.memory.poison; }),
                     member("progress", &O::progress), member("log", &O::log)),
         "communicator"_a = nb::none(),
         "By default takes the best device and all ranks of the job. Collective.\n\n"
         "ranks is the rank grid, and partition sends directions through the halo path even on\n"
         "one rank. poison fills new memory with NaN. progress(task, fraction) may raise to stop\n"
         "a task, and log(message) hears what the library decides by itself.");
  type.def_prop_ro("device", &Context::device)
      .def_prop_ro("queue", &Context::queue)
      .def_prop_ro("communicator", &Context::communicator)
      .def_prop_ro("network", &Context::network)
      .def(nb::self == nb::self, nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__repr__", [](const Context& self) {
        return nb::str("<Context on {}, rank {} of {}>")
            .format(self.device().description(), self.communicator().rank(),
                    self.communicator().size());
      });
  define(type, "progress", &Context::progress, "task"_a, "fraction"_a,
         "Reports the progress of a task of your own. Collective.");
  define(type, "log", &Context::log, "message"_a, "Passes a message to the log callback.");
  define(module, "synchronise", &synchronise, "context"_a,
         "Waits for the context's queue, and on a GPU for all other streams too.");
}

void bind_lattice(nb::module_& module) {
  const char* const equals = "def __eq__(self, other: object, /) -> bool";
  record<Geometry>(
      module, "Geometry",
      "A global lattice, and the box of it that this rank holds, in the order x, y, "
      "z, t.",
      member("extents", &Geometry::extents), member("ranks", &Geometry::ranks),
      member("local_extents", &Geometry::local_extents), member("origin", &Geometry::origin),
      member("partitioned", &Geometry::partitioned), member("has_halos", &Geometry::has_halos))
      .def("neighbour_rank", &Geometry::neighbour_rank, "mu"_a, "step"_a,
           "The rank that holds the next box forward (step 1) or backward (step -1).")
      .def(nb::self == nb::self, nb::sig(equals));

  nb::class_<Lattice> type(module, "Lattice", "Extents, laid out on a context's device and ranks.");
  define(
      type, "__init__",
      [](Lattice* self, const Context& context, const Coordinates& extents) {
        new (self) Lattice(context, extents);
      },
      "context"_a, "extents"_a, "The extents are even, and in the order x, y, z, t.");
  type.def_prop_ro("context", &Lattice::context)
      .def_prop_ro("geometry", &Lattice::geometry)
      .def_prop_ro("extents", &Lattice::extents)
      .def_prop_ro("volume", [](const Lattice& self) { return volume(self.extents()); })
      .def(nb::self == nb::self, nb::sig(equals))
      .def("__repr__",
           [](const Lattice& self) { return "<Lattice " + to_string(self.extents()) + ">"; });
}

}  // namespace

void bind_context(nb::module_& module) {
  bind_communicator(module);
  bind_context_class(module);
  bind_lattice(module);
}

}  // namespace quarkline::python
