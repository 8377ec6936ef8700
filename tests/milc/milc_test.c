/* Calls the adapter as MILC does. With the argument "mpi" it runs on ranks that split time, and
 * with "broken" it hands over a link that is not in SU(3). */
#include <math.h>
#include <quda.h>
#include <stdio.h>
#include <string.h>

#if QUARKLINE_HAS_MPI
#include <mpi.h>
#endif

#include "host.h"

typedef struct {
  int coordinates[4];
  Matrix link[4];
  double mom[4][10];
} Site;

static const double first_level[6] = {1. / 8, 0, -1. / 16, 1. / 64, -1. / 384, 0};
static const double second_level[6] = {1, -1. / 24, -1. / 16, 1. / 64, -1. / 384, -1. / 8};
static const QudaFatLinkArgs_t no_args = {0, 0};

static int failures = 0;
static Site whole[volume];
static Site* sites;
static QudaMILCSiteArg_t arg;
/* The links of the sites, on the whole lattice; and each stage of smearing, on this rank's part. */
static Links signed_links, plain_links, thin, unprojected, projected, fat, three_hops;

#define EXPECT_BELOW(value, bound) expect_below(#value, __LINE__, value, bound)
static void expect_below(const char* text, int line, double value, double bound) {
  if (value < bound) return;
  printf("line %d: %s is %g, not below %g\n", line, text, value, bound);
  ++failures;
}

static double distance(const void* a, const void* b, size_t bytes) {
  double sum = 0;
  for (size_t i = 0; i < bytes / sizeof(double); ++i)
    sum += pow(((const double*)a)[i] - ((const double*)b)[i], 2);
  return sqrt(sum);
}

static void read_sites(void) {
  gather(whole, sites, sizeof(Site));
  for (int n = 0; n < volume; ++n) {
    memcpy(signed_links[n], whole[n].link, sizeof whole[n].link);
    for (int i = 0; i < 36; ++i) {
      plain_links[n][i / 9].e[i / 3 % 3][i % 3] =
          sign_of(n, i / 9) * signed_links[n][i / 9].e[i / 3 % 3][i % 3];
    }
  }
}

static void smear_sites(void) {
  for (int n = 0; n < volume / ranks; ++n) memcpy(thin[n], sites[n].link, sizeof thin[n]);
  qudaLoadUnitarizedLink(2, no_args, first_level, thin, unprojected, projected);
  qudaLoadKSLink(2, no_args, second_level, projected, fat, three_hops);
}

static Links* all_of(Links part, int slot) {
  static Links slots[2];
  gather(slots[slot], part, sizeof part[0]);
  return &slots[slot];
}

static void fill_with_noise(Quark quark) {
  for (int i = 0; i < 3 * volume; ++i) quark[i / 3].c[i % 3] = noise() + I * noise();
}

/* Unit links with their signs, moved along random momenta. */
static void start_warm(void) {
  for (int n = 0; n < 4 * volume; ++n) {
    double* p = whole[n / 4].mom[n % 4];
    for (int i = 0; i < 8; ++i) p[i] = noise();
    p[8] = -p[6] - p[7];
    for (int i = 0; i < 3; ++i) whole[n / 4].link[n % 4].e[i][i] = sign_of(n / 4, n % 4);
  }
  own_part(sites, whole, sizeof(Site));
  qudaUpdateUPhased(2, 0.4, &arg, 1);
  read_sites();
}

static void test_observables(void) {
  int square[] = {0, 3, 7, 4}, line[] = {3, 3, 3, 3, 3, 3, 3, 3};
  int* paths[] = {square};
  double plaquettes[3], loop[2], trace[2], sums[2] = {0, 0};
  for (int nu = 1; nu < 4; ++nu)
    for (int mu = 0; mu < nu; ++mu)
      sums[nu / 3] +=
          creal(loop_sum(plain_links, (int[]){mu, nu, 7 - mu, 7 - nu}, 4)) / (9 * volume);
  qudaPlaquettePhased(2, plaquettes, &arg, 1);
  qudaPolyakovLoopPhased(2, loop, 3, &arg, 1);
  qudaGaugeLoopTracePhased(2, trace, paths, (int[]){4}, (double[]){2}, 1, 4, 0.25, &arg, 1);
  EXPECT_BELOW(distance(plaquettes, (double[]){(sums[0] + sums[1]) / 2, sums[0], sums[1]}, 24),
               1e-13);
  EXPECT_BELOW(cabs(loop[0] + I * loop[1] - loop_sum(plain_links, line, slices) / volume), 1e-13);
  EXPECT_BELOW(cabs(trace[0] + I * trace[1] - loop_sum(plain_links, square, 4) / 2), 1e-10);
}

static void test_smearing(void) {
  static Links expected, expected_three;
  const double naik_only[6] = {1. / 8, -1. / 24, 0, 0, 0, 0};
  qudaUnitarizeSU3Phased(2, 1e-4, &arg, 1);
  smear_sites();
  EXPECT_BELOW(distance(all_of(thin, 0), signed_links, sizeof(Links)), 1e-12);
  smear(expected, expected_three, signed_links, first_level);
  EXPECT_BELOW(distance(all_of(unprojected, 0), expected, sizeof(Links)), 1e-12);
  for (int n = 0; n < 2; ++n) {
    const double* weights = n == 0 ? naik_only : second_level;
    qudaLoadKSLink(2, no_args, weights, projected, fat, three_hops);
    smear(expected, expected_three, *all_of(projected, 0), weights);
    EXPECT_BELOW(distance(all_of(fat, 0), expected, sizeof(Links)), 1e-12);
    EXPECT_BELOW(distance(all_of(three_hops, 0), expected_three, sizeof(Links)), 1e-12);
  }
}

/* |source - (offset - D^2) x| / |source| on one parity, and the Fermilab residual. */
static double residual_of(const Quark source, const Quark part, double offset, int odd,
                          double* fermilab) {
  static Quark x, once, twice;
  double squares = 0, size = 0, ratios = 0;
  gather(x, part, sizeof(Vector));
  dslash(once, *all_of(fat, 0), *all_of(three_hops, 1), x);
  dslash(twice, *all_of(fat, 0), *all_of(three_hops, 1), once);
  for (int n = 0; n < volume; ++n) {
    double r = 0, v = 0;
    if (is_odd(n) != odd) continue;
    for (int i = 0; i < 3; ++i) {
      r += pow(cabs(source[n].c[i] - offset * x[n].c[i] + twice[n].c[i]), 2);
      v += pow(cabs(x[n].c[i]), 2);
      size += pow(cabs(source[n].c[i]), 2);
    }
    squares += r;
    ratios += r / v;
  }
  if (fermilab != NULL) *fermilab = sqrt(2 * ratios / volume);
  return sqrt(squares / size);
}

static void test_dslash(void) {
  static Quark source, part, result, found, expected;
  fill_with_noise(source);
  own_part(part, source, sizeof(Vector));
  /* Then a link changes in place on one rank, so that it is not unitary, and changes back. */
  const Matrix kept = three_hops[0][0];
  for (int round = 0; round < 3; ++round) {
    int signal = round == 0 ? 0 : -1;
    three_hops[0][0] = kept;
    three_hops[0][0].e[0][0] += round == 1 && rank == 0;
    for (int odd = 0; odd < 2; ++odd)
      qudaDslash(2, 2, (QudaInvertArgs_t){.evenodd = odd}, fat, three_hops, part, result, &signal);
    gather(found, result, sizeof(Vector));
    dslash(expected, *all_of(fat, 0), *all_of(three_hops, 1), source);
    EXPECT_BELOW(distance(found, expected, sizeof(Quark)), 1e-11);
  }
}

static void test_single_precision(void) {
  enum { link_reals = 72 * volume, reals = 6 * volume };
  static float one[link_reals], three[link_reals], in[reals], out[reals];
  static Quark source, expected;
  int signal = -1;
  double squares = 0;
  fill_with_noise(source);
  for (int i = 0; i < link_reals; ++i) one[i] = (float)((double*)fat)[i];
  for (int i = 0; i < link_reals; ++i) three[i] = (float)((double*)three_hops)[i];
  for (int i = 0; i < reals; ++i) in[i] = (float)((double*)source)[i];
  qudaDslash(1, 1, (QudaInvertArgs_t){0}, one, three, in, out, &signal);
  qudaDslash(2, 2, (QudaInvertArgs_t){0}, fat, three_hops, source, expected, &signal);
  for (int i = 0; i < reals; ++i) squares += pow(out[i] - ((double*)expected)[i], 2);
  EXPECT_BELOW(sqrt(squares / reals), 1e-6);
}

static void test_solvers(void) {
  static Quark source, part, x[2];
  void* solutions[] = {x[0], x[1]};
  QudaInvertArgs_t args = {.max_iter = 1000, .evenodd = QUDA_ODD_PARITY};
  double residuals[2], fermilab[2], found;
  int iterations = 0;
  fill_with_noise(source);
  own_part(part, source, sizeof(Vector));
  qudaInvert(2, 2, 0.3, args, 1e-4, 1e-9, fat, three_hops, part, x[0], residuals, fermilab,
             &iterations);
  EXPECT_BELOW(fabs(residual_of(source, x[0], 0.36, 1, &found) / residuals[0] - 1), 1e-2);
  EXPECT_BELOW(found, 1e-9);
  EXPECT_BELOW(fabs(found / fermilab[0] - 1), 1e-2);

  args.evenodd = QUDA_EVEN_PARITY;
  qudaInvertMsrc(2, 2, 0.4, args, 1e-10, 0, fat, three_hops, (void*[]){part, part}, solutions,
                 residuals, fermilab, &iterations, 2);
  EXPECT_BELOW(residual_of(source, x[1], 0.64, 0, NULL), 1e-10);
  qudaMultishiftInvert(2, 2, 2, (double[]){0.2, 3}, args, (double[]){1e-10, 0}, (double[]){0, 0},
                       fat, three_hops, part, solutions, residuals, fermilab, &iterations);
  EXPECT_BELOW(residual_of(source, x[0], 0.2, 0, NULL), 1e-10);
  EXPECT_BELOW(residual_of(source, x[1], 3, 0, NULL), 1e-10);
  /* The other parity was left alone. */
  EXPECT_BELOW(residual_of(source, x[0], 0.36, 1, NULL), 1e-8);
}

static Quark vector;
static double hop_weights[2][2] = {{0.8, -0.05}, {0.3, 0.02}};
static const double loop_weights[2] = {1, -0.1};

static double bilinear(Links part, int hops) {
  static Quark hopped;
  double sum = 0;
  hop(hopped, *all_of(part, 0), hops, 0, vector);
  for (int i = 0; i < 3 * volume; ++i)
    sum += (1 - 2 * is_odd(i / 3)) * creal(conj(vector[i / 3].c[i % 3]) * hopped[i / 3].c[i % 3]);
  return sum;
}

static double action_after(double time) {
  qudaUpdateUPhasedPipeline(2, time, &arg, 1, 1);
  read_sites();
  smear_sites();
  double sum = hop_weights[0][0] * bilinear(fat, 1) + hop_weights[1][0] * bilinear(projected, 1) +
               (hop_weights[0][1] + hop_weights[1][1]) * bilinear(three_hops, 3) / second_level[1];
  for (int n = 0; n < 16; ++n) {
    const int a = n / 4, b = n % 4;
    if (a == b) continue;
    sum -= loop_weights[0] / 2 * creal(loop_sum(plain_links, (int[]){a, b, 7 - a, 7 - b}, 4));
    sum -= loop_weights[1] * creal(loop_sum(plain_links, (int[]){a, a, b, 7 - a, 7 - a, 7 - b}, 6));
  }
  qudaUpdateUPhased(2, -time, &arg, 1);
  return sum;
}

static double kinetic_after_kick(double time) {
  static Quark part;
  double(*kick)[10] = qudaAllocateManaged(4 * volume * sizeof *kick);
  qudaGaugeForcePhased(2, 2, loop_weights, time, &arg, 1);
  qudaHisqParamsInit((QudaHisqParams_t){.force_filter = 5e-5});
  qudaHisqForce(2, 1, 1, time, (double*[]){hop_weights[0], hop_weights[1]},
                (void*[]){own_part(part, vector, sizeof(Vector))}, second_level, first_level,
                projected, unprojected, thin, kick);
  for (int i = 0; i < 40 * volume / ranks; ++i)
    sites[i / 40].mom[i / 10 % 4][i % 10] += kick[i / 10][i % 10];
  qudaFreeManaged(kick);
  return qudaMomAction(2, &arg);
}

/* The kinetic energy gains what the action loses, with the sites' momenta and with a copy. */
static void test_forces(void) {
  const double h = 1e-5;
  double kinetic = -16 * volume;
  fill_with_noise(vector);
  for (int i = 0; i < 40 * volume; ++i)
    kinetic += pow(whole[i / 40].mom[i / 10 % 4][i % 10], 2) * (i % 10 < 6 ? 1 : 0.5);
  EXPECT_BELOW(fabs(qudaMomAction(2, &arg) - kinetic), 1e-9);
  const double slope = (action_after(h) - action_after(-h)) / (2 * h);
  smear_sites();
  for (int resident = 0; resident < 2; ++resident) {
    if (resident) qudaMomLoad(2, &arg);
    const double ahead = kinetic_after_kick(0.5);
    const double behind = kinetic_after_kick(-1);
    EXPECT_BELOW(fabs((ahead - behind) / slope + 1), 1e-7);
    EXPECT_BELOW(fabs(kinetic_after_kick(0.5) - kinetic), 1e-9);
  }
}

int main(int argc, char** argv) {
  const char* mode = argc > 1 ? argv[1] : "";
  sites = qudaAllocatePinned(sizeof whole);
  arg = (QudaMILCSiteArg_t){sites,       NULL, offsetof(Site, link), NULL, offsetof(Site, mom),
                            sizeof(Site)};
  qudaSetMPICommHandle(NULL);
#if QUARKLINE_HAS_MPI
  if (strcmp(mode, "mpi") == 0) {
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &ranks);
    qudaSetMPICommHandle(&world);
  }
#endif
  qudaInit((QudaInitArgs_t){QUDA_SUMMARIZE,
                            {(int[]){side, side, side, slices}, (int[]){1, 1, 1, ranks}, 0}});
  start_warm();
  if (strcmp(mode, "broken") == 0) sites[0].link[0].e[0][0] = 2;
  test_smearing();
  test_observables();
  test_single_precision();
  test_solvers();
  test_dslash();
  test_forces();
  qudaFinalize();
  qudaFreePinned(sites);
#if QUARKLINE_HAS_MPI
  if (strcmp(mode, "mpi") == 0) MPI_Finalize();
#endif
  return failures != 0;
}
