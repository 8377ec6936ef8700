#include "quarkline/dirac/linear_operator.hpp"

#include "quarkline/dirac/workspace.hpp"

namespace quarkline {
namespace {

class Adjoint : public LinearOperator::Map {
 public:
  explicit Adjoint(LinearOperator a) : a_(std::move(a)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    a_.apply(out, in, opposite(dagger), overlap);
  }

  [[nodiscard]] bool takes_steps() const override { return a_.takes_steps(); }

 private:
  LinearOperator a_;
};

class Normal : public LinearOperator::Map {
 public:
  explicit Normal(LinearOperator a) : a_(std::move(a)) {}

  void apply(Field& out, const Field& in, Dagger /*dagger*/, Overlap overlap) override {
    Field between = workspace_.like(in);
    a_.apply(between, in);
    a_.apply(out, between, Dagger::yes, overlap);
  }

  bool try_update(const ResidualUpdate& update) override {
    if (!a_.takes_steps() || update.shift != 0) return false;
    Field between = workspace_.like(*update.p);
    a_.apply(between, *update.p, Dagger::no, {update.p, update.curvature});
    a_.apply(*update.r, between, Dagger::yes, update.find_steps());
    return true;
  }

 private:
  LinearOperator a_;
  Workspace workspace_;
};

}  // namespace

LinearOperator::LinearOperator(const Lattice& lattice, Traits traits, std::shared_ptr<Map> map)
    : lattice_(lattice), traits_(traits), map_(std::move(map)) {}

void LinearOperator::apply(Field& out, const Field& in, Dagger dagger, Overlap overlap,
                           Caller caller) const {
  require_shape(in, lattice_, shape(in.precision(), in.columns()), caller);
  require_alike(out, in, caller);
  if (overlap.with != nullptr) require_alike(*overlap.with, out, caller);
  if (out.overlaps(in))
    throw InputError(located("an operator cannot write over its input", caller));
  if (overlap.steps != nullptr && !takes_steps())
    throw InputError(located("this operator takes no steps in its overlap", caller));
  map_->apply(out, in, dagger, overlap);
}

Field LinearOperator::operator()(const Field& in, Dagger dagger, Caller caller) const {
  Field out = Field::uninitialised(in.lattice(), in.shape());
  apply(out, in, dagger, {}, caller);
  return out;
}

LinearOperator adjoint(const LinearOperator& a) {
  return {a.lattice(), a.traits(), std::make_shared<Adjoint>(a)};
}

LinearOperator normal(const LinearOperator& a) {
  LinearOperator::Traits traits = a.traits();
  traits.positive = true;
  return {a.lattice(), traits, std::make_shared<Normal>(a)};
}

}  // namespace quarkline
