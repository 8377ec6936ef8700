"""Lattice QCD on GPUs and CPUs.

    import quarkline as ql

    links = ql.read_gauge(ql.Context(), "lattice.ildg")
    dirac = ql.clover(links, mass=-0.27, csw=1.769)
    quark, report = ql.solve(dirac, ql.point_source(dirac))
    print(ql.pion(quark))

Names are those of the C++ library. Coordinates are in the order x, y, z, t, and arrays are indexed
[t, z, y, x, column, ...]. Under MPI, every rank makes the same calls in the same order.
"""

from . import _arithmetic, _arrays, _copies, _vectors  # noqa: F401  (They add methods.)
from ._core import *  # noqa: F403
from ._core import _version

__version__ = _version
