#include <algorithm>
#include <map>
#include <utility>

#include "quarkline/comm/group.hpp"

namespace quarkline {
namespace {

/// Where one send meets one receive.
using Letter = std::shared_ptr<std::optional<std::vector<std::byte>>>;

/// A group of one, which can still send messages to itself.
class SingleRank final : public Communicator::Impl {
 public:
  [[nodiscard]] const Place& place() const override { return place_; }
  [[nodiscard]] std::optional<int> mpi_handle() const override { return std::nullopt; }
  [[nodiscard]] std::string gpu_memory_obstacle() const override { return "MPI is not in use"; }

  void reduce(std::span<double> /*values*/, Reduction /*reduction*/) override {}
  void broadcast(std::span<std::byte> /*bytes*/, int /*root*/) override {}
  std::vector<std::byte> gather_all(std::span<const std::byte> bytes) override {
    return {bytes.begin(), bytes.end()};
  }
  void barrier() override {}
  std::unique_ptr<Request> declare(Flow flow, const Region& region, int peer, int tag) override;

  /// Pairs the n-th send with the n-th receive of the same tag.
  Letter match(Flow flow, int tag) {
    const auto oldest =
        unmatched_.lower_bound({tag, flow == Flow::send ? Flow::receive : Flow::send});
    if (oldest != unmatched_.end() && oldest->first.first == tag && oldest->first.second != flow) {
      return unmatched_.extract(oldest).mapped();
    }
    return unmatched_.emplace(std::pair(tag, flow), std::make_shared<Letter::element_type>())
        ->second;
  }

 private:
  Place place_;
  std::multimap<std::pair<int, Flow>, Letter> unmatched_;
};

class SelfRequest final : public Request {
 public:
  SelfRequest(SingleRank& group, Flow flow, const Region& region, int tag)
      : group_(group), flow_(flow), region_(region), tag_(tag) {}

  void start() override {
    letter_ = group_.match(flow_, tag_);
    if (flow_ == Flow::receive) return;
    std::byte* packed = letter_->emplace(region_.bytes()).data();
    for (std::size_t block = 0; block < region_.blocks; ++block) {
      packed = std::copy_n(region_.data + block * region_.stride, region_.block_bytes, packed);
    }
  }

  bool test() override {
    if (!letter_->has_value()) return false;
    if (flow_ == Flow::send) return true;
    const std::vector<std::byte>& packed = **letter_;
    group_.check_arrival(0, packed.size(), region_.bytes());
    for (std::size_t block = 0; block < region_.blocks; ++block) {
      std::copy_n(packed.data() + block * region_.block_bytes, region_.block_bytes,
                  region_.data + block * region_.stride);
    }
    return true;
  }

 private:
  SingleRank& group_;
  Flow flow_;
  Region region_;
  int tag_;
  Letter letter_;
};

std::unique_ptr<Request> SingleRank::declare(Flow flow, const Region& region, int /*peer*/,
                                             int tag) {
  return std::make_unique<SelfRequest>(*this, flow, region, tag);
}

}  // namespace

std::shared_ptr<Communicator::Impl> make_single_rank() { return std::make_shared<SingleRank>(); }

}  // namespace quarkline
