"""Methods of the compiled classes that are clearer in Python."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def method_of(
    owner: type, wrap: Callable[[Any], object] | None = None
) -> Callable[[Function], Function]:
    """Adds a function to a class, as a `property` or `staticmethod` if that is given."""

    def add(function: Function) -> Function:
        # The class's stub is made from these, and knows nothing of our abbreviations.
        function.__module__ = owner.__module__
        function.__qualname__ = f"{owner.__name__}.{function.__name__}"
        function.__doc__ = inspect.getdoc(function)
        function.__annotations__ = {
            name: text.replace("npt.", "numpy.typing.").replace("np.", "numpy.")
            for name, text in function.__annotations__.items()
        }
        setattr(owner, function.__name__, wrap(function) if wrap else function)
        return function

    return add
