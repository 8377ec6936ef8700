"""A clover propagator and its pion correlator: [mpirun -n 4] python pion.py GAUGE_FILE"""

import sys

import quarkline as ql

context = ql.Context()  # The best device, and all ranks of the job.
links = ql.read_gauge(context, sys.argv[1])
dirac = ql.clover(links, mass=ql.mass_from_kappa(0.1324), csw=1.769)
quark, report = ql.solve(dirac, ql.point_source(dirac), tolerance=1e-10)
for t, value in enumerate(ql.pion(quark)):
    if context.communicator.rank == 0:
        print(t, f"{value:g}")
