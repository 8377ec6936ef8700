#include "quarkline/comm/mpi/notices.hpp"

#include <chrono>
#include <set>

#include "quarkline/comm/mpi/runtime.hpp"

namespace quarkline {
namespace {

constexpr int failure_tag = 0;
constexpr int roll_call_tag = 1;
constexpr int answer_tag = 2;
static_assert(answer_tag < Communicator::Impl::first_tag);

constexpr std::chrono::seconds patience(1);

struct Notice {
  int sender;
  std::string text;
};

std::optional<Notice> take(MPI_Comm comm, int tag) {
  int found = 0;
  MPI_Status status{};
  MPI_Iprobe(MPI_ANY_SOURCE, tag, comm, &found, &status);
  if (found == 0) return std::nullopt;
  int length = 0;
  MPI_Get_count(&status, MPI_CHAR, &length);
  Notice notice{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
  MPI_Recv(notice.text.data(), length, MPI_CHAR, notice.sender, tag, comm, MPI_STATUS_IGNORE);
  return notice;
}

void signal(MPI_Comm comm, int peer, int tag) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(nullptr, 0, MPI_CHAR, peer, tag, comm, &request);
  MPI_Request_free(&request);
}

std::set<int> peers_of(const Place& place) {
  std::set<int> peers;
  for (int peer = 0; peer < place.size; ++peer) {
    if (peer != place.rank) peers.insert(peer);
  }
  return peers;
}

}  // namespace

void announce_failure(MPI_Comm comm, const Place& place, const std::string& failure) {
  // Short messages are sent eagerly, so the reader does not depend on this rank staying alive.
  constexpr std::size_t longest = 2000;
  const auto text = std::make_shared<std::string>(failure, 0, longest);
  std::vector<MPI_Request> sends;
  for (const int peer : peers_of(place)) {
    MPI_Isend(text->data(), static_cast<int>(text->size()), MPI_CHAR, peer, failure_tag, comm,
              &sends.emplace_back(MPI_REQUEST_NULL));
  }
  if (!complete_within(sends, patience)) abandon(text);
}

std::optional<std::string> read_notices(MPI_Comm comm) {
  if (const auto failure = take(comm, failure_tag)) return failure->text;
  while (const auto call = take(comm, roll_call_tag)) signal(comm, call->sender, answer_tag);
  return std::nullopt;
}

std::vector<int> call_the_roll(MPI_Comm comm, const Place& place,
                               const std::function<void()>& pause) {
  std::set<int> silent = peers_of(place);
  for (const int peer : silent) signal(comm, peer, roll_call_tag);
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!silent.empty() && std::chrono::steady_clock::now() < end) {
    pause();
    while (const auto answer = take(comm, answer_tag)) silent.erase(answer->sender);
  }
  return {silent.begin(), silent.end()};
}

}  // namespace quarkline
