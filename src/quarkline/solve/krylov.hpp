#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "quarkline/solve/solve.hpp"

namespace quarkline {

struct KrylovState;

/// What a reliable update finds for one column.
struct ResidualNorms {
  double actual = 0;
  double iterated = 0;
  double difference = 0;
};

/// A Krylov iteration for A x = r on a batch, in one precision. It holds each column scaled to a
/// fixed norm, so that no source is too large or too small for 16 bits; callers never see that.
class Krylov {
 public:
  /// A method whose iterations are not all alike goes through cycles of `period` of them.
  Krylov(const LinearOperator& op, Precision precision, int columns, int period = 1);
  Krylov(const Krylov&) = delete;
  Krylov& operator=(const Krylov&) = delete;
  virtual ~Krylov() = default;

  /// Starts afresh from x = 0. `norms` are those of the residual's columns.
  void restart(const Field& residual, std::span<const double> norms);
  /// Queues iterations.
  void advance(int iterations);
  /// The norms of the iterated residuals. It waits for the device.
  [[nodiscard]] std::vector<double> iterated_norms() const;

  // The three steps of a reliable update.

  /// Adds x to the solution, except where the iteration has overflowed, and sets x to zero.
  void hand_over(Field& solution);
  /// Turns A x into the true residual b - A x, and measures it. It waits for the device.
  std::vector<ResidualNorms> compare(Field& ax, const Field& b);
  /// Goes on from the residual that was compared last.
  void replace_residual(const Field& residual, std::span<const double> norms);

  /// Drops a column by moving the last into its place. replace_residual() or restart() must follow.
  void drop(int column);
  /// For an operator that differs from column to column, after drop().
  void use(const LinearOperator& op) { op_ = op; }
  /// Iterations are run in multiples of this, unless they are the last.
  [[nodiscard]] virtual int shortest_run() const { return 2; }

 protected:
  /// Columns are scaled by a power of two to between this norm and twice it: a point source then
  /// has room to grow in 16 bits, and a source spread over 10^9 numbers still has room to shrink.
  static constexpr double working_norm = 64;
  static double scale_for(double norm);
  /// Solutions are summed in the arithmetic's precision.
  static Precision solution_precision(Precision precision);

  /// Called on a restart, with the new r in place.
  virtual void begin() {}
  /// The fields that carry a column's state from one iteration to the next.
  [[nodiscard]] virtual std::vector<const Field*> carried() const { return {&r_, &p_}; }
  /// Queues one iteration.
  virtual void iterate() = 0;
  /// What `of_r_` holds the product of r with, if the method needs one.
  [[nodiscard]] virtual const Field* shadow() const { return nullptr; }
  /// Whether the step length assumes <r, p> = |r|^2, which a new r has to restore.
  [[nodiscard]] virtual bool keeps_p_along_r() const { return false; }
  [[nodiscard]] virtual bool replayable() const { return op_.traits().replayable; }
  /// To call when iterate() is going to queue other work than before.
  void forget_graph();

  [[nodiscard]] Field active(const Field& field) const { return field.slice(0, columns_); }
  [[nodiscard]] Field new_vector() const;
  [[nodiscard]] DeviceSums new_sums() const;
  [[nodiscard]] KrylovState state() const;

  LinearOperator op_;
  int columns_;
  int period_;
  int step_ = 0;           ///< Within the cycle. A new residual starts a new cycle.
  bool ends_run_ = false;  ///< No further iteration is queued after this one.
  Field r_;
  Field p_;
  Field ap_;
  DeviceSums of_r_;
  DeviceSums of_ap_;

 private:
  struct Column {
    double scale = 1;
    std::complex<double> excess;  // <r, p - r> / |r|^2, with the true r on the left.
  };

  void load_residual(const Field& residual, std::span<const double> norms, bool keeps_direction);
  void take_step(bool ends_run);

  Field x_;
  Buffer notes_;
  DeviceSums of_update_;
  std::vector<Column> of_columns_;
  bool has_run_ = false;
  std::function<void()> replay_;
};

/// The options' method, which is not `automatic`.
std::unique_ptr<Krylov> make_krylov(const LinearOperator& op, Precision precision, int columns,
                                    const SolveOptions& options);
std::unique_ptr<Krylov> make_cg(const LinearOperator& op, Precision precision, int columns);
std::unique_ptr<Krylov> make_bicgstab(const LinearOperator& op, Precision precision, int columns);
std::unique_ptr<Krylov> make_bicgstab_l(const LinearOperator& op, Precision precision, int columns,
                                        int degree);
std::unique_ptr<Krylov> make_gcr(const LinearOperator& op, Precision precision, int columns,
                                 int basis_size,
                                 const std::optional<LinearOperator>& preconditioner);

}  // namespace quarkline
