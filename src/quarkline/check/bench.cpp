#include "quarkline/check/bench.hpp"

#include <utility>

#include "quarkline/check/bench_contractions.hpp"
#include "quarkline/check/bench_deflation.hpp"
#include "quarkline/check/bench_files.hpp"
#include "quarkline/check/bench_forces.hpp"
#include "quarkline/check/bench_multigrid.hpp"
#include "quarkline/check/bench_schur.hpp"
#include "quarkline/check/bench_trajectory.hpp"
#include "quarkline/check/timing.hpp"
#include "quarkline/check/verify_comparison.hpp"
#include "quarkline/gauge/fat_links.hpp"
#include "quarkline/gauge/flow.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/gauge/observables.hpp"
#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/multi_shift.hpp"

namespace quarkline {
namespace {

constexpr double matrix_flops = 198;
constexpr double matrix_bytes = 144;

double sites(const Field& field) { return static_cast<double>(volume(field.lattice().extents())); }

constexpr int mobius_ls = 12;

double hop_flops(const BenchCase& c, const Field& links) {
  const int layers = c.action == Action::mobius ? mobius_ls : 1;
  return (c.action == Action::hisq ? 1146 : 1320) * layers * sites(links) / 2;
}

double csw_for(const BenchCase& c) {
  return c.action == Action::clover || c.action == Action::twisted_clover ? 1.769 : 0;
}

Dirac operator_for(const BenchCase& c, const GaugeField& links,
                   LinkFormat format = LinkFormat::compressed) {
  if (c.action == Action::hisq) return hisq(links, {.mass = 0.01, .link_format = format});
  if (c.action == Action::mobius) {
    return domain_wall(
        links, {.mass = 0.01, .ls = mobius_ls, .b = {1.5}, .c = {0.5}, .link_format = format});
  }
  TwistedOptions options{.mass = mass_from_kappa(0.1342), .csw = csw_for(c), .link_format = format};
  if (c.action == Action::twisted || c.action == Action::twisted_clover) options.mu = 0.003;
  if (c.task == BenchTask::doublet_schur) options.epsilon = 0.001;
  return twisted(links, options);
}

BenchResult time_even_odd(const BenchCase& c, const GaugeField& links) {
  std::optional<Dirac> untwisted;
  if (c.unit == BenchUnit::ratio) untwisted = clover(links, {mass_from_kappa(0.1342), csw_for(c)});
  return time_schur(c, operator_for(c, links), operator_for(c, links, LinkFormat::full), untwisted);
}

/// The host reference is too slow at these sizes, so the double-precision hop on uncompressed
/// links, one column at a time, stands in for it. It is gone before the timed operator takes
/// memory.
std::pair<Field, Field> noise_and_its_hop(const BenchCase& c, const GaugeField& links) {
  const Dirac exact = operator_for(c, links, LinkFormat::full);
  Field in =
      gaussian_noise(links.lattice(), exact.shape(c.precision, c.columns).with(Sites::odd), 1);
  Field expected(links.lattice(), in.shape().with(Sites::even).with(Precision::f64));
  for (int column = 0; column < c.columns; ++column) {
    Field out = expected.slice(column);
    exact.hop(out, in.slice(column).to(Precision::f64));
  }
  return {std::move(in), std::move(expected)};
}

BenchResult time_hop(const BenchCase& c, const GaugeField& links) {
  const std::pair fields = noise_and_its_hop(c, links);
  const Field& in = fields.first;
  const Dirac dirac = operator_for(c, links);
  Field out(links.lattice(), in.shape().with(Sites::even));
  dirac.hop(out, in);
  for (int column = 0; column < c.columns; ++column) {
    if (!is_within_tolerance(out.slice(column), fields.second.slice(column))) return {};
  }
  const double fermion_bytes =
      2.0 * in.layers() * components(in.shape().kind) * bytes_per_real(c.precision);
  return {.seconds = median_seconds(links.context(), [&] { dirac.hop(out, in); }) / c.columns,
          .flops = hop_flops(c, links),
          .bytes = (2 * fermion_bytes + 1.0 * dirac.link_bytes(c.precision) / c.columns) *
                   sites(links) / 2,
          .correct = true};
}

BenchResult time_partitioned_hop(const BenchCase& c, const GaugeField& links) {
  const Communicator& ranks = links.context().communicator();
  const Geometry split(c.extents, ranks.rank(), ranks.size(), links.lattice().geometry().ranks(),
                       {true, true, true, true});
  GaugeField same(Lattice(links.context(), split));
  same.upload(links.download());
  BenchResult result = time_hop(c, same);
  if (c.unit == BenchUnit::ratio) result.value = result.seconds / time_hop(c, links).seconds;
  return result;
}

BenchResult time_solves(const BenchCase& c, const GaugeField& links,
                        const std::function<Solution()>& run) {
  SolveReport report = run().report;
  if (!report.converged()) return {};
  const double seconds = median_seconds(links.context(), [&] { report = run().report; }, 3);
  const double per =
      c.task == BenchTask::propagator
          ? 1
          : c.columns * (c.task == BenchTask::cg_iteration ? report.iterations() : 1);
  const int hops_per_iteration = c.action == Action::hisq ? 2 : 4;
  return {.seconds = seconds / per,
          .flops = hop_flops(c, links) * hops_per_iteration * report.iterations() * c.columns / per,
          .iterations = report.iterations(),
          .correct = report.converged()};
}

BenchResult time_solve(const BenchCase& c, const GaugeField& links) {
  const Dirac dirac = operator_for(c, links);
  const SolveOptions options{.solver = c.task == BenchTask::cg_iteration ? Solver::cg
                                                                         : Solver::automatic};
  const LinearOperator schur = dirac.schur();
  const bool on_even_sites = c.action == Action::hisq;
  const Field source = gaussian_noise(
      links.lattice(), (on_even_sites ? schur : dirac).shape(Precision::f64, c.columns), 1);
  return time_solves(c, links, [&] {
    return on_even_sites ? solve(schur, source, options) : solve(dirac, source, options);
  });
}

BenchResult time_multi_shift(const BenchCase& c, const GaugeField& links) {
  const LinearOperator schur = operator_for(c, links).schur();
  const Field source = gaussian_noise(links.lattice(), schur.shape(), 1);
  std::vector<Shift> shifts{0};
  for (int i = 0; i < 9; ++i) shifts.emplace_back(1e-4 * std::pow(3, i));
  return time_solves(c, links, [&] {
    Solution all{source.slice(0)};
    for (const Solution& solution : solve_shifted(schur, source, shifts))
      all.report.columns.push_back(solution.report.columns[0]);
    return all;
  });
}

BenchResult time_propagator(const BenchCase& c, const GaugeField& links) {
  return time_solves(c, links, [&] {
    const Dirac dirac = operator_for(c, links);
    return solve(dirac, point_source(dirac));
  });
}

/// Counts are in whole matrices for each site. Of their 18 numbers, an SU(3) link is read as 12.
BenchResult time_gauge_work(const GaugeField& links, bool correct, double products, double moved,
                            const std::function<void()>& work) {
  if (!correct) return {};
  return {.seconds = median_seconds(links.context(), work),
          .flops = products * matrix_flops * sites(links),
          .bytes = moved * matrix_bytes * sites(links),
          .correct = true};
}

bool is_near_equilibrium(const GaugeField& links) {
  return std::abs(plaquette(links).mean() - 0.5937) < 0.1 && distance_from_su3(links) < 1e-14;
}

BenchResult time_hisq_links(const GaugeField& links) {
  // The Naik links are unitary, up to their coefficient, only if the projection is right.
  const double naik_norm = norm2(hisq_links(links, 0).naik)[0] * 24 * 24 / (3 * sites(links));
  return time_gauge_work(links, std::abs(naik_norm - 1) < 1e-12, 4 * (2 * 48 + 2), 20,
                         [&] { hisq_links(links, 0); });
}

BenchResult time_flow_step(const GaugeField& links) {
  GradientFlow flowing(links, {.step = 0.01});
  flowing.step();
  const bool smooths = plaquette(flowing.links()).mean() > plaquette(links).mean();
  return time_gauge_work(links, smooths, 3 * 4 * 15, 4 * (3 * 24 + 4 * 8) / 18.0,
                         [&] { flowing.step(); });
}

BenchResult time_heatbath(const GaugeField& start) {
  GaugeField links = start.copy();
  HeatbathOptions options{.overrelaxations = 0, .seed = 0};
  const auto sweep = [&] {
    heatbath(links, options);
    ++options.first_sweep;
  };
  sweep();
  return time_gauge_work(links, is_near_equilibrium(links), 4 * 12, 4 * (8 * 12 + 18) / 18.0,
                         sweep);
}

BenchResult time_task(const BenchCase& c, const GaugeField& links) {
  switch (c.task) {
    case BenchTask::hop:
      return time_hop(c, links);
    case BenchTask::partitioned_hop:
      return time_partitioned_hop(c, links);
    case BenchTask::schur:
    case BenchTask::doublet_schur:
      return time_even_odd(c, links);
    case BenchTask::cg_iteration:
    case BenchTask::solve:
      return time_solve(c, links);
    case BenchTask::multi_shift:
      return time_multi_shift(c, links);
    case BenchTask::deflation:
      return time_deflation(c, links);
    case BenchTask::propagator:
      return time_propagator(c, links);
    case BenchTask::contractions:
      return time_contractions(operator_for(c, links));
    case BenchTask::hisq_links:
      return time_hisq_links(links);
    case BenchTask::hisq_force:
      return time_hisq_force(links);
    case BenchTask::gauge_force:
      return time_gauge_force(links);
    case BenchTask::flow_step:
      return time_flow_step(links);
    case BenchTask::heatbath:
      return time_heatbath(links);
    case BenchTask::trajectory:
      return time_trajectory(links);
    case BenchTask::read_ildg:
      return time_reading(links, GaugeFormat::ildg, c.precision);
    case BenchTask::read_nersc:
      return time_reading(links, GaugeFormat::nersc, c.precision);
    case BenchTask::multigrid_set_up:
    case BenchTask::multigrid_solve:
    case BenchTask::multigrid_propagator:
      return time_multigrid(c, links);
    case BenchTask::plaquette:
      break;
  }
  return time_gauge_work(links, is_near_equilibrium(links), 12, 4, [&] { plaquette(links); });
}

}  // namespace

Bench::Bench(Context context, std::uint64_t seed, std::optional<int> sweeps)
    : context_(std::move(context)), seed_(seed), sweeps_(sweeps) {}

const GaugeField& Bench::links_for(const BenchCase& c) {
  const bool on_cpu = context_.device().backend() == Backend::cpu;
  const int sweeps = sweeps_.value_or(on_cpu && !c.solves() ? 2 : 100);
  if (!latest_ || latest_->links.lattice().extents() != c.extents || latest_->sweeps != sweeps) {
    latest_.reset();
    GaugeField links(Lattice(context_, c.extents));
    heatbath(links, {.beta = 6.0, .sweeps = sweeps, .seed = seed_});
    latest_ = Configuration{std::move(links), sweeps};
  }
  return latest_->links;
}

BenchResult Bench::run(const BenchCase& c) {
  const GaugeField& links = links_for(c);
  const double bandwidth = measure_bandwidth(context_);
  BenchResult result = time_task(c, links);
  result.bandwidth_gb_s = bandwidth;
  if (!result.correct) return result;
  const double gflops = 1e-9 * result.flops / result.seconds;
  switch (c.unit) {
    case BenchUnit::us:
    case BenchUnit::ms:
    case BenchUnit::s:
      result.value = result.seconds * std::array{1e6, 1e3, 1.0}.at(std::to_underlying(c.unit));
      break;
    case BenchUnit::flop_per_byte:
      result.value = gflops / bandwidth;
      break;
    case BenchUnit::of_peak:
      result.value = gflops / measure_peak(context_);
      break;
    case BenchUnit::ratio:
    case BenchUnit::gb_per_s:
      break;
  }
  return result;
}

}  // namespace quarkline
