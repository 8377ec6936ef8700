#pragma once
#include <cstdlib>
inline int knob(const char* n, int v) {
  const char* s = std::getenv(n);
  return s ? std::atoi(s) : v;
}
