#include "host.h"

#include <stdint.h>
#include <string.h>

#if QUARKLINE_HAS_MPI
#include <mpi.h>
#endif

int rank = 0, ranks = 1;

static int coordinate(int site, int mu) { return mu == 3 ? site >> 6 : site >> 2 * mu & 3; }

static int moved(int site, int mu, int distance) {
  const int extent = mu == 3 ? slices : side;
  const int x = coordinate(site, mu);
  return site + ((x + distance + extent) % extent - x) * (1 << 2 * mu);
}

int is_odd(int site) {
  return (coordinate(site, 0) + coordinate(site, 1) + coordinate(site, 2) + coordinate(site, 3)) %
         2;
}

int sign_of(int site, int mu) {
  int exponent = coordinate(site, 3);
  if (mu == 3) return exponent == slices - 1 ? -1 : 1;
  for (int nu = 0; nu < mu; ++nu) exponent += coordinate(site, nu);
  return 1 - exponent % 2 * 2;
}

double noise(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (double)(state >> 11) * 0x1p-52 - 1;
}

static int milc_index(int local_site) {
  return (local_site + is_odd(local_site) * volume / ranks) / 2;
}

void* own_part(void* part, const void* whole, size_t bytes) {
  const int count = volume / ranks;
  for (int n = 0; n < count; ++n)
    memcpy((char*)part + milc_index(n) * bytes, (const char*)whole + (rank * count + n) * bytes,
           bytes);
  return part;
}

void gather(void* whole, const void* part, size_t bytes) {
  const int count = volume / ranks;
  for (int n = 0; n < count; ++n)
    memcpy((char*)whole + (rank * count + n) * bytes, (const char*)part + milc_index(n) * bytes,
           bytes);
#if QUARKLINE_HAS_MPI
  if (ranks > 1)
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, whole, (int)(count * bytes), MPI_BYTE, MPI_COMM_WORLD);
#endif
}

Matrix follow(Links u, int site, const int* steps, int count) {
  Matrix product = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int n = 0; n < count; ++n) {
    const int forward = steps[n] < 4;
    const int mu = forward ? steps[n] : 7 - steps[n];
    const int next = moved(site, mu, forward ? 1 : -1);
    const Matrix* link = &u[forward ? site : next][mu];
    Matrix longer = {{{0}}};
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j < 3; ++j)
        for (int k = 0; k < 3; ++k)
          longer.e[i][j] += product.e[i][k] * (forward ? link->e[k][j] : conj(link->e[j][k]));
    product = longer;
    site = next;
  }
  return product;
}

double complex loop_sum(Links u, const int* steps, int count) {
  double complex sum = 0;
  for (int site = 0; site < volume; ++site) {
    const Matrix loop = follow(u, site, steps, count);
    sum += loop.e[0][0] + loop.e[1][1] + loop.e[2][2];
  }
  return sum;
}

static void add_path(Matrix* sum, double weight, Links u, int site, const int* steps, int count) {
  if (weight == 0) return;
  const Matrix product = follow(u, site, steps, count);
  for (int i = 0; i < 9; ++i) sum->e[i / 3][i % 3] += weight * product.e[i / 3][i % 3];
}

static int parallel(int a, int b) { return a == b || a == 7 - b; }

static Matrix fat_link(Links u, int site, int mu, const double weights[6]) {
  Matrix sum = {{{0}}};
  add_path(&sum, weights[0], u, site, &mu, 1);
  for (int a = 0; a < 8; ++a) {
    if (parallel(a, mu)) continue;
    add_path(&sum, weights[2], u, site, (int[]){a, mu, 7 - a}, 3);
    add_path(&sum, weights[5], u, site, (int[]){a, a, mu, 7 - a, 7 - a}, 5);
    for (int b = 0; b < 8; ++b) {
      if (parallel(b, mu) || parallel(b, a)) continue;
      add_path(&sum, weights[3], u, site, (int[]){a, b, mu, 7 - b, 7 - a}, 5);
      for (int c = 0; c < 8; ++c) {
        if (parallel(c, mu) || parallel(c, a) || parallel(c, b)) continue;
        add_path(&sum, weights[4], u, site, (int[]){a, b, c, mu, 7 - c, 7 - b, 7 - a}, 7);
      }
    }
  }
  return sum;
}

void smear(Links fat, Links three_hops, Links u, const double weights[6]) {
  memset(three_hops, 0, sizeof(Links));
  for (int site = 0; site < volume; ++site) {
    for (int mu = 0; mu < 4; ++mu) {
      fat[site][mu] = fat_link(u, site, mu, weights);
      add_path(&three_hops[site][mu], weights[1], u, site, (int[]){mu, mu, mu}, 3);
    }
  }
}

void hop(Quark out, Links u, int distance, double backward, const Quark in) {
  memset(out, 0, sizeof(Quark));
  for (int site = 0; site < volume; ++site) {
    for (int mu = 0; mu < 4; ++mu) {
      const int ahead = moved(site, mu, distance);
      for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
          out[site].c[i] += u[site][mu].e[i][j] * in[ahead].c[j];
          out[ahead].c[j] += backward * conj(u[site][mu].e[i][j]) * in[site].c[i];
        }
      }
    }
  }
}

void dslash(Quark out, Links fat, Links three_hops, const Quark in) {
  static Quark far;
  hop(out, fat, 1, -1, in);
  hop(far, three_hops, 3, -1, in);
  for (int site = 0; site < volume; ++site)
    for (int i = 0; i < 3; ++i) out[site].c[i] += far[site].c[i];
}
