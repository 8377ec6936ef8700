#pragma once

#include "quarkline/solve/multigrid/matrix_product.hpp"
#include "quarkline/solve/multigrid/run_on_matrices.hpp"

// A MatrixProduct on tensor cores. One instruction multiplies a real 16x8 matrix by a real 8x8 one:
// here the two parts of 8x8 entries of A, by those of 8x4 entries of X. Thread 4 g + t of a warp
// supplies A(g, 2t + i) and part g % 2 of X(2t + i, g / 2), and gets the products for out(g, t).

namespace quarkline {

/// The real and the imaginary part of A, each times those of X.
using PartProducts = std::array<float, 4>;

/// Tensor cores keep 11 bits of a factor, which is all that a half has.
template <std::size_t Count>
struct SplitSingles {
  std::array<std::uint32_t, Count> leading;
  std::array<std::uint32_t, Count> trailing;

  QL_INLINE SplitSingles(const std::array<float, Count>& values, bool are_halves) {
    QL_UNROLL
    for (int i = 0; i < Count; ++i) {
      leading[i] = __float_as_uint(values[i]) & (are_halves ? ~0U : ~0U << 13);
      trailing[i] = __float_as_uint(values[i] - __uint_as_float(leading[i]));
    }
  }
};

/// By all threads of a warp together.
QL_INLINE void add_warp_product(PartProducts& sum, const std::array<std::uint32_t, 4>& a,
                                const std::array<std::uint32_t, 2>& x) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(x[0]), "r"(x[1]));
}

/// The columns of A that one warp takes: some whole terms, or a part of one. The host works them
/// out, since ptxas 13.0 miscompiles an unrolled loop that ends at the least of three bounds.
struct Share {
  int runs;
  int length;
};

/// The part of `out` that a warp holds: Bands of 8 Height rows, by 4 Width columns.
template <int Height, int Bands, int Width, bool Packed>
struct WarpTile {
  using Strip = ThreadStrip<Height>;
  using Result = std::array<Strip, Bands * Width>;
  static constexpr int bands = Bands;
  static constexpr int band_rows = 8 * Height;
  static constexpr int rows = Bands * band_rows;
  static constexpr int columns = 4 * Width;
  static constexpr int step = 8;  ///< Columns of A in one instruction.
  static constexpr int steps_in_flight = Bands * Width == 1 ? 6 : 3;

  /// What a share of the columns of A contributes, from the first on.
  QL_INLINE static Result sum(const MatrixProduct& p, int m, int top, int left, int first,
                              Share share) {
    const int g = threadIdx.x / 4;
    const int k = threadIdx.x % 4 * 2;
    const auto* a = Strip::template stored<Packed>(p.a.column(m, first + k), top + g * Height);
    const int stride = p.a.column_stride * sizeof(MatrixView::Entry) / sizeof(*a);
    std::array<std::array<PartProducts, Height>, Bands * Width> sums{};
    QL_ROLLED
    for (int run = 0; run < share.runs; ++run) {
      std::array<const MatrixView::Entry*, Width> x;
      QL_UNROLL
      for (int w = 0; w < Width; ++w)
        x[w] = p.factor(first / p.x.rows + run, m, left + 4 * w + g / 2) + first % p.x.rows + k;
#pragma unroll steps_in_flight
      for (int j = 0; j < share.length; j += step, a += step * stride) {
        QL_UNROLL
        for (int i = 0; i < Bands * Width; ++i) {
          const std::array pair{a[i % Bands * 8], a[i % Bands * 8 + stride]};
          add_step(sums[i], pair, ThreadStrip<2>::at(x[i / Bands] + j));
        }
      }
    }
    Result result;
    QL_UNROLL
    for (int w = 0; w < Bands * Width; ++w) {
      result[w] = Strip::from([&](int l) {
        const PartProducts& of = sums[w][l / 2];
        return l % 2 == 0 ? of[0] - of[3] : of[1] + of[2];
      });
    }
    return result;
  }

  QL_INLINE static void add_step(std::array<PartProducts, Height>& sums, const auto& pair,
                                 const ThreadStrip<2>& factors) {
    const bool imaginary = threadIdx.x / 4 % 2 != 0;
    const SplitSingles<2> x({imaginary ? factors.parts[1] : factors.parts[0],
                             imaginary ? factors.parts[3] : factors.parts[2]},
                            false);
    QL_UNROLL
    for (int r = 0; r < Height; ++r) {
      const Complex<float> first = pair[0].entry(r);
      const Complex<float> second = pair[1].entry(r);
      const SplitSingles<4> a({first.re, first.im, second.re, second.im}, Packed);
      // Tensor cores round towards zero, which would show in a long sum of singles.
      PartProducts sum = Packed ? sums[r] : PartProducts{};
      if (!Packed) add_warp_product(sum, a.trailing, x.leading);
      add_warp_product(sum, a.leading, x.trailing);
      add_warp_product(sum, a.leading, x.leading);
      QL_UNROLL
      for (int i = 0; i < 4; ++i) sums[r][i] = Packed ? sum[i] : sums[r][i] + sum[i];
    }
  }
};

inline constexpr int most_sharing_warps = 8;
inline constexpr int most_product_threads = most_sharing_warps * cuda::warp_size;

/// The warps along y of a block share the sum of one tile, and those along z have different tiles.
template <class Tile>
__global__ void __launch_bounds__(most_product_threads)
    multiply_tiles(const __grid_constant__ MatrixProduct p, Stretch matrices, unsigned tiles,
                   Share share) {
  extern __shared__ uint4 shared_results[];
  const unsigned tile = blockIdx.x * blockDim.z + threadIdx.z;
  const bool active = tile / tiles < matrices.count;
  const int m = matrices.first + tile / tiles;
  const unsigned tiles_down = p.out.rows / Tile::rows;
  const int top = tile % tiles % tiles_down * Tile::rows;
  const int left = tile % tiles / tiles_down * Tile::columns;
  const int first = threadIdx.y * share.runs * share.length;
  cuda::wait_for_earlier_kernels();

  typename Tile::Result sums{};
  if (active) sums = Tile::sum(p, m, top, left, first, share);
  using OfWarp = std::array<typename Tile::Result, cuda::warp_size>;
  auto* of_sharers = reinterpret_cast<OfWarp*>(shared_results) + threadIdx.z * blockDim.y;
  if (threadIdx.y > 0) of_sharers[threadIdx.y][threadIdx.x] = sums;
  if (blockDim.y > 1) __syncthreads();
  if (!active || threadIdx.y > 0) return;
  QL_UNROLL
  for (int w = 0; w < sums.size(); ++w) {
    QL_ROLLED
    for (int other = 1; other < blockDim.y; ++other)
      sums[w] = sums[w] + of_sharers[other][threadIdx.x][w];
    p.finish(m, top + w % Tile::bands * Tile::band_rows + threadIdx.x / 4 * Tile::Strip::size,
             left + w / Tile::bands * 4 + threadIdx.x % 4, sums[w]);
  }
}

template <class Tile>
void launch_tiles(const Queue& queue, Stretch matrices, const MatrixProduct& p) {
  // Sharing lets a small grid fill the card.
  constexpr int enough_warps = 6000;
  constexpr int shortest = 48;
  const auto parts = [](std::int64_t whole, int part) { return unsigned((whole - 1) / part + 1); };
  const unsigned tiles = p.out.rows / Tile::rows * parts(p.out.columns, Tile::columns);
  const std::int64_t all_tiles = std::int64_t{matrices.count} * tiles;
  Share share{p.a.columns / p.x.rows, p.x.rows};
  int sharers = 1;
  for (; sharers < most_sharing_warps && all_tiles * sharers < enough_warps; sharers *= 2) {
    if (share.runs % 2 == 0) {
      share.runs /= 2;
    } else if (share.runs == 1 && share.length % (2 * Tile::step) == 0 &&
               share.length >= 2 * shortest) {
      share.length /= 2;
    } else {
      break;
    }
  }
  const dim3 block(cuda::warp_size, sharers, std::max(4 / sharers, 1));
  const int shared_bytes =
      sharers > 1 ? block.x * block.y * block.z * sizeof(typename Tile::Result) : 0;
  cuda::launch<multiply_tiles<Tile>>(
      queue, {.grid = parts(all_tiles, block.z), .block = block, .shared_bytes = shared_bytes}, p,
      matrices, tiles, share);
}

template <int Height, int Bands, int Width>
void launch_shape(const Queue& queue, Stretch matrices, const MatrixProduct& p) {
  p.is_packed() ? launch_tiles<WarpTile<Height, Bands, Width, true>>(queue, matrices, p)
                : launch_tiles<WarpTile<Height, Bands, Width, false>>(queue, matrices, p);
}

template <Target>
void run_on_matrices(const Queue& queue, Stretch matrices, const MatrixProduct& p) {
  // Tall tiles were faster for transfers, and slower for coarse hops.
  const bool is_transfer = p.a.columns == p.x.rows && p.a.columns != p.out.rows;
  const auto with_width = [&]<int Width>(Static<Width>) {
    if (is_transfer && p.out.rows % 24 == 0) return launch_shape<1, 3, Width>(queue, matrices, p);
    if (p.out.rows % 16 == 0) return launch_shape<2, 1, Width>(queue, matrices, p);
    launch_shape<1, 1, Width>(queue, matrices, p);
  };
  choose<Static<1>, Static<2>, Static<3>>(std::min((p.out.columns - 1) / 4, 2), with_width);
}

}  // namespace quarkline
