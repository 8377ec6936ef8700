import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import quarkline as ql


def test_errors_are_exceptions_that_name_the_cause(context, make_context, clover):
    with pytest.raises(ValueError, match="even"):
        ql.Lattice(context, (3, 4, 4, 4))
    with pytest.raises(ql.InputError, match=r"^cannot combine .*colour-vector.*\)$") as error:
        clover(ql.Field(clover.lattice, kind="colour-vector"))
    assert ".cpp" not in str(error.value)
    with pytest.raises(ql.Error, match=r"no-such\.ildg"):
        ql.read_gauge(context, "no-such.ildg")
    with pytest.raises(MemoryError):
        ql.Field(ql.Lattice(make_context(memory_limit=10**6), (8, 8, 8, 8)), columns=12)


def test_a_wrong_keyword_or_choice_shows_the_right_ones(lattice):
    with pytest.raises(TypeError, match="columns: int = 1"):
        ql.Field(lattice, colums=2)
    with pytest.raises(TypeError, match="'f64', 'f32', 'f16'"):
        ql.Field(lattice, precision="single")


@pytest.mark.parametrize(
    "action, options",
    [
        ("wilson", {}),
        ("clover", {"csw": 1.5}),
        ("staggered", {}),
        ("asqtad", {"u0": 0.9}),
        ("hisq", {"naik_epsilon": -0.1}),
    ],
)
def test_every_keyword_reaches_its_operator(links, action, options):
    options = {"mass": 0.2, "boundary": (1j, 1, 1, 1), **options}
    make = getattr(ql, action)
    dirac = make(links, **options)
    x = ql.gaussian_noise(links.lattice, seed=1, kind=dirac.kind)
    assert_array_equal(ql.make_dirac(links, action=action, **options)(x), dirac(x))
    for left_out in options:
        others = {key: options[key] for key in options.keys() - {left_out}}
        if left_out in ("mass", "csw"):
            with pytest.raises(TypeError, match=f"{left_out}: float,"):
                make(links, **others)
        else:
            assert ql.norms(make(links, **others)(x) - dirac(x)) > 0.1


def test_copies_have_their_own_storage_on_the_same_lattice(links, clover):
    state = copy.deepcopy({"links": links, "lattice": links.lattice, "dirac": clover})
    for other in (state["links"], copy.copy(links)):
        assert isinstance(other, ql.GaugeField) and not other.overlaps(links)
        assert_array_equal(other, links)
    x = ql.gaussian_noise(state["lattice"], seed=1)
    assert_array_equal(state["dirac"](copy.deepcopy(x)), clover(x))


def test_the_schur_complement_solves_the_full_system(clover):
    b, x = ql.gaussian_noise(clover.lattice, seed=1), clover.zeros()
    ql.assign(x.on("even"), ql.solve(clover.schur(), clover.reduce(b))[0])
    clover.reconstruct(x, b)
    assert_allclose(clover(x), b, atol=1e-8)


def test_results_show_their_members(lattice):
    assert repr(ql.plaquette(ql.GaugeField(lattice))) == (
        "Plaquette(spatial=1.0, temporal=1.0, mean=1.0)"
    )
    assert isinstance(ql.norms(ql.Field(lattice)), np.ndarray)


def test_verify_runs_the_chosen_cases(context):
    report = ql.verify(
        context,
        actions=["wilson"],
        forms=["normal-full"],
        daggers=[False],
        precisions=["f32"],
        link_formats=["full"],
        extents=(4, 4, 4, 4),
        variants=False,
    )
    assert [case.comparison.passed for case in report.cases] == [True]
