#pragma once

#include "quarkline/reference/wilson.hpp"

namespace quarkline::reference {

/// Two flavours of a Wilson operator without twist, plus i mu g_5 tau_3 - epsilon tau_1.
class Doublet final : public WilsonType<24> {
 public:
  Doublet(Wilson untwisted, double mu, double epsilon);

  [[nodiscard]] Vector hop(const Vector& psi, Dagger dagger) const override;

 private:
  Wilson wilson_;
};

}  // namespace quarkline::reference
