#pragma once

#include <type_traits>
#include <utility>

// Kernel code is always inlined, so no function is shared between two instruction sets.
#ifdef __CUDACC__
#define QL_INLINE __device__ __forceinline__
#define QL_UNROLL _Pragma("unroll")
#define QL_ROLLED _Pragma("unroll 1")
#else
#ifdef __clang__
#define QL_INLINE [[gnu::always_inline]] inline
#else
// g++ flattens a whole kernel, lambdas included, unless it meets always_inline on the way.
#define QL_INLINE inline
#endif
#define QL_UNROLL _Pragma("GCC unroll 128")
#define QL_ROLLED _Pragma("GCC unroll 1")
#endif

namespace quarkline {

#ifdef __CUDACC__
constexpr bool gpu_target = true;
#else
constexpr bool gpu_target = false;
#endif

/// False for x86 without AVX2, which only has to work.
#if defined(__x86_64__) && !defined(__AVX2__) && !defined(__CUDACC__)
constexpr bool tuned_target = false;
#else
constexpr bool tuned_target = true;
#endif

/// An integer that is known at compile time.
template <int I>
struct Static {
  static constexpr int value = I;
  QL_INLINE constexpr operator int() const { return I; }
};

/// Calls body(Static<0>{}), ..., body(Static<Count - 1>{}).
template <int Count, class Body>
QL_INLINE void static_for(const Body& body) {
  if constexpr (Count > 0) {
    static_for<Count - 1>(body);
    body(Static<Count - 1>{});
  }
}

/// Turns a run-time choice into a type: calls body with the index-th of the types.
template <class... Types, class Index, class Body>
void choose(Index index, const Body& body) {
  int position = 0;
  ((position++ == static_cast<int>(index) ? body(Types{}) : void()), ...);
}

}  // namespace quarkline
