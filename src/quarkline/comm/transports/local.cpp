// A rank's messages to itself, which stay where they are.

#include "quarkline/comm/transports/route.hpp"

namespace quarkline {
namespace {

class LocalRoute final : public Route {
 public:
  using Route::Route;

  [[nodiscard]] std::string obstacle() const override { return {}; }
  [[nodiscard]] bool reaches(int peer) const override {
    return peer == endpoint().communicator.rank();
  }
  std::unique_ptr<Carrier> carry(const Traffic& /*traffic*/) override { return nullptr; }
};

}  // namespace

std::unique_ptr<Route> local_route(const Endpoint& endpoint) {
  return std::make_unique<LocalRoute>(endpoint);
}

}  // namespace quarkline
