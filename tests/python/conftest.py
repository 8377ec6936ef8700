import os

import numpy as np
import pytest

import quarkline as ql

EXTENTS = (4, 2, 6, 8)


def pytest_configure(config):
    config.addinivalue_line("markers", "ranks: also runs on several ranks")
    config.addinivalue_line("filterwarnings", "error::quarkline.ConvergenceWarning")


@pytest.fixture(scope="session")
def make_context():
    """On the CPU unless QUARKLINE_TEST_DEVICE is "cuda", with new memory full of NaN."""
    backend = "cuda" if os.environ.get("QUARKLINE_TEST_DEVICE") == "cuda" else "cpu"
    return lambda *args, **options: ql.Context(
        *args, **{"backend": backend, "poison": True, "timeout": 60, **options}
    )


@pytest.fixture(scope="session")
def context(make_context):
    return make_context()


@pytest.fixture(scope="session")
def lattice(context):
    return ql.Lattice(context, EXTENTS)


@pytest.fixture(scope="session")
def links(lattice):
    links = ql.GaugeField(lattice)
    ql.heatbath(links, beta=6.0, sweeps=2)
    return links


@pytest.fixture(scope="session")
def clover(links):
    return ql.clover(links, mass=0.3, csw=1.2)


@pytest.fixture
def random_array():
    """Arrays over the whole lattice, the same on every rank."""
    generator = np.random.default_rng(1)
    return lambda *site: generator.normal(size=(*EXTENTS[::-1], *site, 2)) @ [1, 1j]
