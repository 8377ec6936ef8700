/* Quarkline's adapter for MILC, under the names by which MILC calls its accelerator. C99.
 *
 * All arrays are in host memory, with the even sites before the odd ones, and cover both parities.
 * A precision is 1 for float and 2 for double. Arrays of links carry the staggered signs and the
 * antiperiodic sign; the links in MILC's sites do so if `phased` is not 0. Calls are collective.
 * An error is printed and ends the program, since no call could report it. */
#ifndef QUARKLINE_MILC_INTERFACE_H
#define QUARKLINE_MILC_INTERFACE_H

/* NOLINTBEGIN: this is C, and MILC fixes the names. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { QUDA_EVEN_PARITY, QUDA_ODD_PARITY } QudaParity;
typedef enum { QUDA_SILENT, QUDA_SUMMARIZE, QUDA_VERBOSE, QUDA_DEBUG_VERBOSE } QudaVerbosity;

typedef struct {
  const int* latsize;  /* The global extents, */
  const int* machsize; /* and the rank grid. */
  int device;
} QudaLayout_t;

typedef struct {
  QudaVerbosity verbosity;
  QudaLayout_t layout;
} QudaInitArgs_t;

/* Only the first two are read. The links already hold the last two. */
typedef struct {
  int max_iter;
  QudaParity evenodd;
  int mixed_precision;
  double tadpole;
  double naik_epsilon;
} QudaInvertArgs_t;

/* Not read. */
typedef struct {
  int su3_source;
  int use_pinned_memory;
} QudaFatLinkArgs_t;

/* Only the filter is read: the projection always takes a singular value decomposition. */
typedef struct {
  int reunit_allow_svd;
  int reunit_svd_only;
  double reunit_svd_abs_error;
  double reunit_svd_rel_error;
  double force_filter;
} QudaHisqParams_t;

/* MILC's array of sites, each of `size` bytes. `link` and `mom` must be null. */
typedef struct {
  void* site;
  void* link;
  size_t link_offset;
  void* mom;
  size_t mom_offset;
  size_t size;
} QudaMILCSiteArg_t;

/* Before qudaInit: a pointer to the MPI_Comm, or null without MPI. */
void qudaSetMPICommHandle(void* communicator);
void qudaInit(QudaInitArgs_t args);
void qudaFinalize(void);

/* Plain host memory, at any time. */
void* qudaAllocatePinned(size_t bytes);
void qudaFreePinned(void* memory);
void* qudaAllocateManaged(size_t bytes);
void qudaFreeManaged(void* memory);

/* The weights are those of the link, three hops, the staples of 3, 5 and 7 links, and Lepage's. */
void qudaLoadKSLink(int precision, QudaFatLinkArgs_t args, const double weights[6],
                    const void* links, void* fat, void* three_hops);
void qudaLoadUnitarizedLink(int precision, QudaFatLinkArgs_t args, const double weights[6],
                            const void* links, void* fat, void* projected);

/* These work on one parity. `*iterations` is -1 on entry if the links have changed. */
void qudaDslash(int precision, int solver_precision, QudaInvertArgs_t args, const void* fat,
                const void* three_hops, const void* source, void* result, int* iterations);
/* (4 mass^2 - D^2) x = source, from the guess x. A target of 0 is no target. */
void qudaInvert(int precision, int solver_precision, double mass, QudaInvertArgs_t args,
                double target, double fermilab_target, const void* fat, const void* three_hops,
                const void* source, void* x, double* residual, double* fermilab_residual,
                int* iterations);
void qudaInvertMsrc(int precision, int solver_precision, double mass, QudaInvertArgs_t args,
                    double target, double fermilab_target, const void* fat, const void* three_hops,
                    void* const* sources, void* const* x, double* residual,
                    double* fermilab_residual, int* iterations, int count);
/* (offsets[i] - D^2) x[i] = source */
void qudaMultishiftInvert(int precision, int solver_precision, int count, const double* offsets,
                          QudaInvertArgs_t args, const double* targets,
                          const double* fermilab_targets, const void* fat, const void* three_hops,
                          const void* source, void* const* x, double* residuals,
                          double* fermilab_residuals, int* iterations);

/* After this, the calls below use and change a copy of the momenta, and ignore those of the sites.
 */
void qudaMomLoad(int precision, const QudaMILCSiteArg_t* sites);
/* The sum over links of tr P^+ P / 2 - 4. */
double qudaMomAction(int precision, const QudaMILCSiteArg_t* sites);
/* U -> exp(time P) U */
void qudaUpdateUPhased(int precision, double time, const QudaMILCSiteArg_t* sites, int phased);
void qudaUpdateUPhasedPipeline(int precision, double time, const QudaMILCSiteArg_t* sites,
                               int phased, int pipeline);
/* Up to three weights: of plaquettes, rectangles and parallelograms. `scale` is time beta / 3. */
void qudaGaugeForcePhased(int precision, int count, const double* weights, double scale,
                          const QudaMILCSiteArg_t* sites, int phased);
void qudaHisqParamsInit(QudaHisqParams_t parameters);
/* Each vector has a weight for one hop and one for three. The last `naik_count` vectors have a
 * second pair, for their Naik epsilon. `kick` is what the caller has to add to its momenta. */
void qudaHisqForce(int precision, int count, int naik_count, double time, double* const* weights,
                   void* const* vectors, const double second_level[6], const double first_level[6],
                   const void* projected, const void* fat, const void* links, void* kick);

/* Projects to SU(3). A link that is further off than `tolerance` is an error. */
void qudaUnitarizeSU3Phased(int precision, double tolerance, const QudaMILCSiteArg_t* sites,
                            int phased);
/* The mean of all, the spatial and the temporal plaquettes, which are 1 for unit links. */
void qudaPlaquettePhased(int precision, double plaquettes[3], const QudaMILCSiteArg_t* sites,
                         int phased);
/* The mean trace, which is 3 for unit links. */
void qudaPolyakovLoopPhased(int precision, double loop[2], int direction,
                            const QudaMILCSiteArg_t* sites, int phased);
/* Complex traces, summed over sites, times factor and weight. Steps are mu, or 7 - mu backward. */
void qudaGaugeLoopTracePhased(int precision, double* traces, int* const* paths, const int* lengths,
                              const double* weights, int count, int longest, double factor,
                              const QudaMILCSiteArg_t* sites, int phased);
/* The three calls above in one. */
void qudaGaugeMeasurementsPhased(int precision, double plaquettes[3], double loop[2], int direction,
                                 double* traces, int* const* paths, const int* lengths,
                                 const double* weights, int count, int longest, double factor,
                                 const QudaMILCSiteArg_t* sites, int phased);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
