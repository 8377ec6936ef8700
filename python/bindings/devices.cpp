#include "bindings/define.hpp"

namespace quarkline::python {
namespace {

void bind_device(nb::module_& module) {
  record<Capability>(module, "Capability", "Whether a feature is available, and if not, why.",
                     member("name", &Capability::name), member("available", &Capability::available),
                     member("reason", &Capability::reason));
  module.def("capability", nb::overload_cast<Backend>(&capability), "feature"_a,
             "Whether this build and this machine can run a back end or an instruction set.");
  module.def("capability", nb::overload_cast<InstructionSet>(&capability), "feature"_a);
  module.def("cuda_device_count", &cuda_device_count, "The number of usable GPUs.");

  nb::class_<Device>(module, "Device", "The CPU or one GPU, with a memory pool.")
      .def_prop_ro("backend", &Device::backend)
      .def_prop_ro("ordinal", &Device::ordinal, "The number of a GPU.")
      .def_prop_ro("instruction_set", &Device::instruction_set)
      .def_prop_ro("description", &Device::description)
      .def_prop_ro("processors", &Device::processors, "Multiprocessors, or threads of the CPU.")
      .def_prop_ro("cache_bytes", &Device::cache_bytes, "The last-level cache.")
      .def_prop_ro("free_bytes", &Device::free_bytes, "What fields can still get.")
      .def_prop_ro("used_bytes", &Device::used_bytes, "What live fields and operators hold.")
      .def_prop_ro("idle_bytes", &Device::idle_bytes, "What the pool keeps for later fields.")
      .def("trim", &Device::trim, "Gives the pool's idle memory back, for other libraries to use.")
      .def("capabilities", &Device::capabilities, "The features that a device may lack.")
      .def("__repr__",
           [](const Device& device) { return "<Device " + device.description() + ">"; });
}

void bind_queue(nb::module_& module) {
  nb::class_<Queue> queue(module, "Queue", "Runs a context's work in order.");
  queue.def_prop_ro("device", &Queue::device)
      .def_prop_ro("kind", &Queue::kind)
      .def_prop_ro(
          "native_handle",
          [](const Queue& self) { return reinterpret_cast<std::uintptr_t>(self.native_handle()); },
          "The CUDA stream, or 0 on the CPU.");
  define(queue, "wait", nb::overload_cast<>(&Queue::wait, nb::const_),
         "Blocks until all work is done.");
}

}  // namespace

void bind_devices(nb::module_& module) {
  bind_device(module);
  bind_queue(module);
}

}  // namespace quarkline::python
