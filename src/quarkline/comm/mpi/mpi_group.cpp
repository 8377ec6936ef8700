#include <fmt/core.h>
#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "quarkline/comm/mpi/notices.hpp"
#include "quarkline/comm/mpi/request.hpp"
#include "quarkline/comm/mpi/runtime.hpp"
#include "quarkline/comm/mpi/wait.hpp"

// Open MPI and MPICH have this function, and an MPI without it does not take GPU memory.
extern "C" [[gnu::weak]] int MPIX_Query_cuda_support();  // NOLINT(readability-identifier-naming)

namespace quarkline {
namespace {

/// MPI_MAX may drop a NaN, and a failed check would then pass.
// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature.
void maximum_keeping_nan(void* in, void* in_out, int* count, MPI_Datatype* /*type*/) {
  auto* result = static_cast<double*>(in_out);
  std::transform(result, result + *count, static_cast<const double*>(in), result,
                 [](double a, double b) { return std::isnan(b) || b > a ? b : a; });
}

int count_of(std::size_t size) {
  if (size > INT_MAX) throw InputError(fmt::format("{} items are too many for one MPI call", size));
  return static_cast<int>(size);
}

/// Collectives cannot be cancelled, so they work on a copy that can be abandoned.
template <class T>
std::shared_ptr<std::vector<T>> copy_of(std::span<T> values) {
  return std::make_shared<std::vector<T>>(values.begin(), values.end());
}

class MpiGroup final : public Communicator::Impl {
 public:
  explicit MpiGroup(MPI_Comm parent) {
    MPI_Comm_rank(parent, &place_.rank);
    MPI_Comm_size(parent, &place_.size);
    // Once this is done all ranks are known to be here, and blocking calls are safe.
    const auto duplicate = std::make_shared<MPI_Comm>(MPI_COMM_NULL);
    collective("a new communicator", duplicate, [&](MPI_Request* request) {
      return MPI_Comm_idup(parent, duplicate.get(), request);
    });
    comm_ = *duplicate;
    MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
    MPI_Op_create(maximum_keeping_nan, 1, &maximum_);
    survey_node();
  }

  ~MpiGroup() override {
    if (failed() || !mpi_running() || (loans.allowed() && !all_are_done())) {
      abandon(std::make_shared<Loans>(std::move(loans)));
      return;
    }
    MPI_Op_free(&maximum_);
    MPI_Comm_free(&comm_);
  }

  [[nodiscard]] const Place& place() const override { return place_; }
  [[nodiscard]] std::optional<int> mpi_handle() const override { return MPI_Comm_c2f(comm_); }

  [[nodiscard]] std::string gpu_memory_obstacle() const override {
    const bool supported = MPIX_Query_cuda_support != nullptr && MPIX_Query_cuda_support() != 0;
    return supported ? "" : "the MPI library does not say that it takes GPU memory";
  }

  // MPI does not promise that an all-reduce gives every rank the same bits, so one rank decides.
  void reduce(std::span<double> values, Reduction reduction) override {
    const auto result = copy_of(values);
    collective("a reduction", result, [&](MPI_Request* request) {
      return MPI_Ireduce(place_.rank == 0 ? MPI_IN_PLACE : result->data(),
                         place_.rank == 0 ? result->data() : nullptr, count_of(values.size()),
                         MPI_DOUBLE, reduction == Reduction::sum ? MPI_SUM : maximum_, 0, comm_,
                         request);
    });
    collective("a reduction", result, [&](MPI_Request* request) {
      return MPI_Ibcast(result->data(), count_of(values.size()), MPI_DOUBLE, 0, comm_, request);
    });
    std::ranges::copy(*result, values.begin());
  }

  void broadcast(std::span<std::byte> bytes, int root) override {
    const auto result = copy_of(bytes);
    collective("a broadcast", result, [&](MPI_Request* request) {
      return MPI_Ibcast(result->data(), count_of(bytes.size()), MPI_BYTE, root, comm_, request);
    });
    std::ranges::copy(*result, bytes.begin());
  }

  std::vector<std::byte> gather_all(std::span<const std::byte> bytes) override {
    const auto all = std::make_shared<std::vector<std::byte>>(bytes.size() * place_.size);
    std::ranges::copy(bytes, all->data() + bytes.size() * place_.rank);
    collective("a gather", all, [&](MPI_Request* request) {
      return MPI_Iallgather(MPI_IN_PLACE, 0, MPI_BYTE, all->data(), count_of(bytes.size()),
                            MPI_BYTE, comm_, request);
    });
    return std::move(*all);
  }

  void barrier() override {
    collective("a barrier", nullptr,
               [&](MPI_Request* request) { return MPI_Ibarrier(comm_, request); });
  }

  std::unique_ptr<Request> declare(Flow flow, const Region& region, int peer, int tag) override {
    return std::make_unique<MpiRequest>(*this, comm_, flow, region, peer, tag);
  }

 private:
  /// A destructor must not hang, so this waits only briefly.
  [[nodiscard]] bool all_are_done() const {
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(comm_, &barrier);
    return complete_within({&barrier, 1}, std::chrono::seconds(3));
  }
  template <class Begin>
  void collective(std::string_view what, std::shared_ptr<void> memory, const Begin& begin) {
    throw_if_failed();
    MPI_Request request = MPI_REQUEST_NULL;
    check_mpi(*this, begin(&request), "begin a collective call");
    wait_for(*this, request, what, std::move(memory));
  }

  void survey_node() {
    struct Neighbour {
      int rank;
      cpu_set_t cores;
    };
    Neighbour self{.rank = place_.rank, .cores = {}};
    sched_getaffinity(0, sizeof self.cores, &self.cores);

    MPI_Comm node = MPI_COMM_NULL;
    check_mpi(*this, MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node),
              "find the ranks of this node");
    MPI_Comm_rank(node, &place_.rank_on_node);
    MPI_Comm_size(node, &place_.size_on_node);
    std::vector<Neighbour> neighbours(place_.size_on_node);
    check_mpi(
        *this,
        MPI_Allgather(&self, sizeof self, MPI_BYTE, neighbours.data(), sizeof self, MPI_BYTE, node),
        "find the ranks of this node");
    MPI_Comm_free(&node);

    place_.node = neighbours.front().rank;
    place_.ranks_sharing_cores =
        static_cast<int>(std::ranges::count_if(neighbours, [&](Neighbour other) {
          CPU_AND(&other.cores, &other.cores, &self.cores);
          return other.rank == self.rank || CPU_COUNT(&other.cores) > 0;
        }));
  }

  // Until the communicator exists, there is no way to reach the peers.
  [[nodiscard]] bool connected() const { return comm_ != MPI_COMM_NULL && mpi_running(); }

  void tell_peers(const std::string& failure) noexcept override {
    note_failure();
    if (connected()) announce_failure(comm_, place_, failure);
  }

  std::optional<std::string> listen() override {
    auto failure = connected() ? read_notices(comm_) : std::nullopt;
    if (failure) note_failure();
    return failure;
  }

  std::vector<int> roll_call(const std::function<void()>& pause) override {
    return connected() ? call_the_roll(comm_, place_, pause) : std::vector<int>();
  }

  Place place_;
  MPI_Comm comm_ = MPI_COMM_NULL;
  MPI_Op maximum_ = MPI_OP_NULL;
};

}  // namespace

std::shared_ptr<Communicator::Impl> make_mpi_world(bool launched) {
  if (!mpi_running()) {
    if (!launched) return nullptr;
    start_mpi();
  }
  return std::make_shared<MpiGroup>(MPI_COMM_WORLD);
}

std::shared_ptr<Communicator::Impl> make_mpi_group(int fortran_handle) {
  if (!mpi_running()) throw InputError("cannot use an MPI communicator: MPI is not running");
  MPI_Comm parent = MPI_Comm_f2c(fortran_handle);
  // Open MPI gives a null pointer for a handle that it does not know.
  if (parent == MPI_COMM_NULL || parent == MPI_Comm{}) {
    throw InputError(fmt::format("{} is not the handle of an MPI communicator", fortran_handle));
  }
  int joins_two_groups = 0;
  MPI_Comm_test_inter(parent, &joins_two_groups);
  if (joins_two_groups != 0) throw InputError("cannot use an MPI intercommunicator");
  return std::make_shared<MpiGroup>(parent);
}

}  // namespace quarkline
