#pragma once

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// One column x with its weight. As part of a derivative, it stands for weight x^+ dK x.
struct Pole {
  double weight;
  Field x;
};

}  // namespace quarkline
