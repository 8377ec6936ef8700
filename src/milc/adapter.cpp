#include "milc/adapter.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <cstdlib>
#include <utility>

#include "quarkline/device/cpu/host_memory.hpp"

#if QUARKLINE_HAS_MPI
#include <mpi.h>
#endif

namespace quarkline::milc {
namespace {

// These are not destroyed at exit, when MPI and the GPU's driver may be gone already.
Adapter* adapter = nullptr;
std::optional<int> mpi_handle;

void exit_on_error(const std::function<void()>& body,
                   std::source_location call = std::source_location::current()) noexcept {
  try {
    body();
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "Quarkline: error in {}: {}\n", call.function_name(), error.what());
    if (adapter != nullptr) adapter->lattice.context().communicator().fail(error.what());
    std::exit(EXIT_FAILURE);
  }
}

Coordinates coordinates_from(const int* values) {
  if (values == nullptr) throw InputError("the extents or the rank grid are null");
  return {values[0], values[1], values[2], values[3]};
}

void start(const QudaInitArgs_t& args) {
  const Communicator ranks = mpi_handle ? Communicator::from_mpi(*mpi_handle) : Communicator();
  ContextOptions options{.communicator = ranks, .ranks = coordinates_from(args.layout.machsize)};
  const Log print = [first = ranks.rank() == 0](std::string_view message) {
    if (first) fmt::print("Quarkline: {}\n", message);
  };
  if (args.verbosity >= QUDA_VERBOSE) options.log = print;
  const Lattice lattice(Context(options), coordinates_from(args.layout.latsize));
  delete std::exchange(adapter, new Adapter(lattice));
  if (args.verbosity >= QUDA_SUMMARIZE) {
    print(fmt::format("{} sites on {} ranks, with {}", to_string(lattice.extents()),
                      to_string(*options.ranks), lattice.context().device().description()));
  }
}

Signs signs_if(int phased) { return phased != 0 ? Signs::staggered_and_antiperiodic : Signs::none; }

}  // namespace

void serve(const std::function<void(Adapter&)>& body, std::source_location call) noexcept {
  exit_on_error(
      [&] {
        if (adapter == nullptr) throw InputError("qudaInit has not been called");
        body(*adapter);
      },
      call);
}

HostArray in_sites(int precision, const QudaMILCSiteArg_t* sites,
                   std::size_t QudaMILCSiteArg_t::* offset) {
  if (sites == nullptr || sites->site == nullptr || sites->link != nullptr || sites->mom != nullptr)
    throw InputError("links and momenta must be given within an array of sites");
  return {precision, static_cast<const std::byte*>(sites->site) + sites->*offset, sites->size};
}

GaugeField Adapter::read_site_links(int precision, const QudaMILCSiteArg_t* sites, int phased) {
  return host.read_links(in_sites(precision, sites, &QudaMILCSiteArg_t::link_offset),
                         signs_if(phased));
}

void Adapter::write_site_links(int precision, const QudaMILCSiteArg_t* sites, int phased,
                               const GaugeField& links) {
  host.write_links(in_sites(precision, sites, &QudaMILCSiteArg_t::link_offset), links,
                   signs_if(phased));
}

void Adapter::warn(std::string_view message) const {
  if (lattice.context().communicator().rank() == 0) fmt::print("Quarkline: WARNING: {}\n", message);
}

}  // namespace quarkline::milc

using namespace quarkline::milc;

void qudaSetMPICommHandle([[maybe_unused]] void* communicator) {
#if QUARKLINE_HAS_MPI
  mpi_handle.reset();
  if (communicator != nullptr) mpi_handle = MPI_Comm_c2f(*static_cast<MPI_Comm*>(communicator));
#endif
}

void qudaInit(QudaInitArgs_t args) {
  exit_on_error([&] { start(args); });
}

void qudaFinalize() { delete std::exchange(adapter, nullptr); }

// Every transfer reorders the sites on the host, so pinning MILC's arrays would gain nothing.
// Huge pages do: they are quicker to touch for the first time.
void* qudaAllocatePinned(size_t bytes) {
  void* memory = nullptr;
  exit_on_error([&] {
    memory = quarkline::HostAllocator(omp_get_max_threads()).allocate(bytes);
    if (memory == nullptr && bytes > 0)
      throw quarkline::Error(fmt::format("the host has no room for {} bytes", bytes));
  });
  return memory;
}

void qudaFreePinned(void* memory) { quarkline::HostAllocator(1).free(memory); }

void* qudaAllocateManaged(size_t bytes) { return qudaAllocatePinned(bytes); }

void qudaFreeManaged(void* memory) { qudaFreePinned(memory); }
