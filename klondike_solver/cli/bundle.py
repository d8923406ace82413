"""A group of options that reaches its command as one value."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]


def bundle(
    name: str, build: Callable[..., object], *parameters: Decorator, keys: Iterable[str] = ()
) -> Decorator:
    """Add these parameters to a command, which receives `build(**their values)` as `name`.

    `keys` names the parameters, if the signature of `build` does not.
    """
    wanted = tuple(keys or inspect.signature(build).parameters)

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def bundled(**values: Any) -> Any:
            ours = {key: values.pop(key) for key in wanted if key in values}
            return callback(**values, **{name: build(**ours)})

        decorated: Callback = bundled
        for parameter in reversed(parameters):
            decorated = parameter(decorated)
        return decorated

    return decorate
