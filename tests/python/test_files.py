import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import quarkline as ql


def test_links_go_through_a_file(links, tmp_path):
    path = tmp_path / "links.nersc"
    ql.write_gauge(links, path)
    info = ql.inspect_gauge(links.context, str(path))
    assert (info.format, info.checksum, info.dims) == ("nersc", "ok", links.lattice.extents)
    assert info.plaquette.mean == pytest.approx(ql.plaquette(links).mean)
    assert_allclose(ql.read_gauge(links.context, path), links, atol=1e-14)
    with pytest.raises(ql.InputError, match="exists"):
        ql.write_gauge(links, path)


def test_a_conversion_keeps_links_and_metadata(links, tmp_path):
    ql.write_gauge(links, tmp_path / "a", metadata={"ensemble": "a < b"})
    info = ql.convert_gauge(links.context, tmp_path / "a", tmp_path / "b", format="ildg")
    assert (info.format, info.metadata["ensemble"]) == ("ildg", "a < b")
    assert_allclose(ql.read_gauge(links.context, tmp_path / "b"), links, atol=1e-14)


def test_fields_and_propagators_go_through_files(context, clover, tmp_path):
    field, source = ql.gaussian_noise(clover.lattice, 1, columns=12), ql.point_source(clover)
    ql.write_field(field, tmp_path / "field", column_metadata=[{"n": str(n)} for n in range(12)])
    part = ql.read_field(context, tmp_path / "field", first_column=2, columns=3)
    assert_array_equal(part, field.slice(2, 3))
    check = ql.inspect_field(context, tmp_path / "field")
    assert (check.info.shape.columns, check.info.records[5].metadata) == (12, {"n": "5"})
    assert_allclose(check.norm2, ql.norm2(field))
    assert check.source_norm2.shape == (0,)

    ql.write_propagator(field, source, tmp_path / "quark")
    assert_array_equal(ql.read_propagator(context, str(tmp_path / "quark")), field)
    assert_array_equal(ql.read_propagator(context, [tmp_path / "quark"]), field)
    assert_array_equal(ql.read_field(context, tmp_path / "quark", sources=True), source)


def test_an_ensemble_continues_its_chain(lattice, tmp_path):
    chain = {"beta": 5.8, "seed": 3, "format": "scidac"}
    ql.generate_ensemble(lattice, tmp_path / "cfg.{}", count=1, sweeps=1, spacing=2, **chain)
    longer = ql.generate_ensemble(
        lattice, tmp_path / "cfg.{}", count=2, sweeps=1, spacing=2, **chain
    )
    assert (longer.resumed_at, longer.members[1].file) == (1, tmp_path / "cfg.3")
    expected = ql.generate_gauge(lattice, tmp_path / "one", sweeps=3, **chain)
    assert_allclose(ql.read_gauge(lattice.context, tmp_path / "cfg.3"), expected, atol=1e-13)


JOB = """
configurations = "cfg.*"
output = "results"
quarks.light = { action = "staggered", mass = 0.5 }
sources.origin = { kind = "point" }
measurements.mesons = { kind = "mesons", quarks = "light", source = "origin", gammas = ["g5"] }
"""


def test_a_job_gives_what_the_calls_give(links, tmp_path):
    ql.write_gauge(links, tmp_path / "cfg.1")
    job = tmp_path / "job.toml"
    job.write_text(JOB + "solver.max_iterations = 1")
    assert ql.run_job(links.context, job, check_only=True).count("pending") == 1
    with pytest.warns(ql.ConvergenceWarning, match=r"cfg\.1 has no result"):
        ql.run_job(links.context, job)

    job.write_text(JOB)
    (item,) = ql.run_job(links.context, job).items
    dirac = ql.staggered(links, mass=0.5)
    pion = ql.pion(ql.solve(dirac, ql.point_source(dirac))[0])
    assert_allclose(np.load(item.result)["mesons"][0, 0], pion, rtol=1e-8)
