#include "bindings/define.hpp"

// The copies on which quarkline/_arrays.py builds.

namespace quarkline::python {
namespace {

using Value = std::complex<double>;
using HostArray = nb::ndarray<Value, nb::c_contig, nb::device::cpu>;

bool on_gpu(const Field& field) { return field.context().device().backend() == Backend::cuda; }

void download_into(const Field& field, const HostArray& array) {
  const int slices = field.lattice().geometry().local_extents()[time_direction];
  field.download_slices(0, slices, {array.data(), array.size()}, Caller{});
}

void upload_from(Field& field,
                 const nb::ndarray<const Value, nb::c_contig, nb::device::cpu>& array) {
  field.upload({array.data(), array.size()}, Caller{});
}

/// Memory that another library holds, and may let go of while its kernels still use it.
struct Loan {
  Context context;
  Buffer buffer;
};

void take_back(void* pointer) noexcept {
  const std::unique_ptr<Loan> loan(static_cast<Loan*>(pointer));
  try {
    detail::call(&synchronise, loan->context);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a failed GPU fails the next call too.
  }
}

/// It is complete on return, and so ready for any stream.
nb::ndarray<nb::array_api, Value> export_array(const Field& field,
                                               const std::vector<std::size_t>& shape) {
  const Context& context = field.context();
  std::size_t count = 1;
  for (const std::size_t extent : shape) count *= extent;
  auto loan = std::make_unique<Loan>(Loan{context, {}});
  {
    const Turn turn(context);
    loan->buffer = Buffer(context.queue(), count * sizeof(Value));
    copy_to_device_array(field, {loan->buffer.data<Value>(), count}, Caller{});
    context.queue().wait();
  }
  auto* const data = loan->buffer.data<Value>();
  const nb::capsule owner(loan.release(), take_back);
  const int device_type = on_gpu(field) ? nb::device::cuda::value : nb::device::cpu::value;
  return {data,    shape.size(),       shape.data(), owner,
          nullptr, nb::dtype<Value>(), device_type,  context.device().ordinal()};
}

/// nanobind has no way to set this flag. A capsule from before DLPack 1.0 has no flags.
void mark_as_copied(const nb::capsule& capsule) {
  struct VersionedTensor {  // The start of DLManagedTensorVersioned, which all versions keep.
    std::array<std::uint32_t, 2> version;
    void* manager;
    void (*deleter)(VersionedTensor*);
    std::uint64_t flags;
  };
  constexpr std::uint64_t is_copied = 2;
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned") != 0)
    static_cast<VersionedTensor*>(capsule.data())->flags |= is_copied;
}

/// The capsule was made for the field's stream. Its memory is free for reuse on return.
void import_array(Field& field, nb::handle capsule) {
  nb::ndarray<const Value, nb::c_contig> array;
  if (!nb::try_cast(capsule, array, false))
    throw InputError("an array on a GPU must be C-contiguous and of type complex128");
  // DLPack's producers promise no alignment, and a GPU loads each value whole.
  if (reinterpret_cast<std::uintptr_t>(array.data()) % sizeof(Value) != 0)
    throw InputError("an array on a GPU must start at a multiple of 16 bytes: copy it first");
  const Turn turn(field);
  copy_from_device_array(field, {array.data(), array.size()}, Caller{});
  field.context().queue().wait();
}

}  // namespace

void bind_arrays(nb::class_<Field>& field) {
  define(field, "_download_into", &download_into, "array"_a.noconvert());
  define(field, "_upload_from", &upload_from, "array"_a.noconvert());
  field.def("_export", &export_array, "shape"_a,
            nb::sig("def _export(self, shape: collections.abc.Sequence[int]) -> typing.Any"));
  field.def_static("_mark_as_copied", &mark_as_copied, "capsule"_a,
                   nb::sig("def _mark_as_copied(capsule: object) -> None"));
  field.def("_import", &import_array, "capsule"_a);
}

}  // namespace quarkline::python
