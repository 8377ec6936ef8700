#include "quarkline/comm/communicator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string>

#include "quarkline/comm/group.hpp"

namespace quarkline {
namespace {

/// MPI counts are ints.
constexpr std::size_t most_bytes_at_once = std::size_t{1} << 30;

bool started_by_launcher() {
  constexpr std::array variables{"OMPI_COMM_WORLD_SIZE", "PMI_RANK", "PMIX_RANK", "PALS_RANKID"};
  return std::ranges::any_of(variables,
                             [](const char* key) { return std::getenv(key) != nullptr; });
}

/// An error as it travels between ranks.
struct Verdict {
  enum class Kind : std::uint8_t { input, memory, device, comm, other };
  Kind kind = Kind::other;
  std::array<char, 2048> message{};
};

Verdict verdict_on(const std::exception& error) {
  Verdict verdict;
  if (dynamic_cast<const InputError*>(&error) != nullptr) verdict.kind = Verdict::Kind::input;
  if (dynamic_cast<const OutOfMemory*>(&error) != nullptr) verdict.kind = Verdict::Kind::memory;
  if (dynamic_cast<const DeviceError*>(&error) != nullptr) verdict.kind = Verdict::Kind::device;
  if (dynamic_cast<const CommError*>(&error) != nullptr) verdict.kind = Verdict::Kind::comm;
  std::string_view(error.what()).copy(verdict.message.data(), verdict.message.size() - 1);
  return verdict;
}

[[noreturn]] void throw_error(const Verdict& verdict) {
  const char* message = verdict.message.data();
  if (verdict.kind == Verdict::Kind::input) throw InputError(message);
  if (verdict.kind == Verdict::Kind::memory) throw OutOfMemory(message);
  if (verdict.kind == Verdict::Kind::device) throw DeviceError(message);
  if (verdict.kind == Verdict::Kind::comm) throw CommError(message);
  throw Error(message);
}

}  // namespace

Communicator::Communicator() : impl_(make_single_rank()) {}

Communicator Communicator::world() {
  // Shared, as MPI's world is, so that any catch site can reach the ranks that wait in it.
  static std::shared_ptr<Impl> job;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!job) job = make_mpi_world(started_by_launcher());
  return job ? Communicator(job) : Communicator();
}

Communicator Communicator::from_mpi(int fortran_handle) {
  return Communicator(make_mpi_group(fortran_handle));
}

int Communicator::rank() const { return impl_->place().rank; }
int Communicator::size() const { return impl_->place().size; }
int Communicator::rank_on_node() const { return impl_->place().rank_on_node; }
int Communicator::size_on_node() const { return impl_->place().size_on_node; }
int Communicator::ranks_sharing_cores() const { return impl_->place().ranks_sharing_cores; }
std::optional<int> Communicator::mpi_handle() const { return impl_->mpi_handle(); }

void Communicator::set_timeout(std::chrono::duration<double> timeout) const {
  if (std::isnan(timeout.count()) || timeout.count() <= 0) {
    throw InputError(fmt::format("the timeout must be positive, not {} s", timeout.count()));
  }
  impl_->timeout = timeout;
}

std::chrono::duration<double> Communicator::timeout() const { return impl_->timeout; }

void Communicator::sum(std::span<double> values) const { impl_->reduce(values, Reduction::sum); }

void Communicator::maximum(std::span<double> values) const {
  impl_->reduce(values, Reduction::maximum);
}

void Communicator::broadcast(std::span<std::byte> bytes, int root) const {
  if (root < 0 || root >= size()) {
    throw InputError(fmt::format("cannot broadcast from rank {} of {}", root, size()));
  }
  for (; bytes.size() > most_bytes_at_once; bytes = bytes.subspan(most_bytes_at_once))
    impl_->broadcast(bytes.first(most_bytes_at_once), root);
  impl_->broadcast(bytes, root);
}

std::vector<std::byte> Communicator::gather_all(std::span<const std::byte> bytes) const {
  if (bytes.size() * size() <= most_bytes_at_once) return impl_->gather_all(bytes);
  std::vector<std::byte> all(bytes.size() * size());
  std::ranges::copy(bytes, all.data() + bytes.size() * rank());
  for (int root = 0; root < size(); ++root)
    broadcast(std::span(all).subspan(bytes.size() * root, bytes.size()), root);
  return all;
}

void Communicator::barrier() const { impl_->barrier(); }

void Communicator::together(const std::function<void()>& step) const {
  if (size() == 1) {
    step();
    return;
  }
  Verdict verdict;
  std::exception_ptr own_error;
  try {
    step();
  } catch (const std::exception& error) {
    verdict = verdict_on(error);
    own_error = std::current_exception();
  }
  double lead = own_error ? size() - rank() : 0;  // Largest on the lowest failing rank.
  maximum({&lead, 1});
  if (lead == 0) return;
  const int first = size() - static_cast<int>(lead);
  broadcast(std::as_writable_bytes(std::span(&verdict, 1)), first);
  if (first == rank()) std::rethrow_exception(own_error);
  throw_error(verdict);
}

void Communicator::fail(std::string_view message) const noexcept { impl_->fail(message); }
bool Communicator::failed() const { return impl_->failed(); }
bool Communicator::job_leaves_together() { return all_ranks_leave(true); }
int Communicator::reserve_tags(int count) const { return impl_->reserve_tags(count); }

}  // namespace quarkline
