/* A small host program with MILC's layouts, and plain formulas to compare the adapter with. Every
 * rank holds the whole lattice for those, and hands the adapter its own time slices. */
#ifndef HOST_H
#define HOST_H

#include <complex.h>
#include <stddef.h>

enum { side = 4, slices = 8, volume = side * side * side * slices };

typedef struct {
  double complex e[3][3];
} Matrix;
typedef struct {
  double complex c[3];
} Vector;
/* These are in lexicographic order. */
typedef Matrix Links[volume][4];
typedef Vector Quark[volume];

extern int rank, ranks;

/* Between the whole lattice and this rank's array, for records of so many bytes. */
void* own_part(void* part, const void* whole, size_t bytes);
void gather(void* whole, const void* part, size_t bytes);

int is_odd(int site);
/* The staggered sign of a link, times the antiperiodic one. */
int sign_of(int site, int mu);
double noise(void);

/* The product along steps mu, or 7 - mu backward. */
Matrix follow(Links u, int site, const int* steps, int count);
double complex loop_sum(Links u, const int* steps, int count);
/* The fat and three-hop links, path by path, with MILC's six weights. */
void smear(Links fat, Links three_hops, Links u, const double weights[6]);
/* out = the sum over mu of forward hops over a distance, plus `backward` times the adjoint ones. */
void hop(Quark out, Links u, int distance, double backward, const Quark in);
void dslash(Quark out, Links fat, Links three_hops, const Quark in);

#endif
