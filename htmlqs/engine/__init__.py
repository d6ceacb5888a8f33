"""Running compiled queries in SWI-Prolog."""

from typing import TYPE_CHECKING, Any

from htmlqs.engine.bridge.swipl import warm_up

if TYPE_CHECKING:
    from htmlqs.engine.session import Outcome, Session

__all__ = ["Outcome", "Session", "warm_up"]


def __getattr__(name: str) -> Any:
    """Prolog starts first, so that it boots while the rest is imported."""
    if name not in __all__:
        raise AttributeError(name)
    from htmlqs.engine import session

    return getattr(session, name)
