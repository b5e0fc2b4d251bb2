"""The base of every config section."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


_SEARCHED = (BeforeValidator(_listed), Field(min_length=1))

# One value, or several for training to choose from on the devel set.
Grid = Annotated[tuple[float, ...], *_SEARCHED]
PositiveGrid = Annotated[tuple[Annotated[float, Field(gt=0)], ...], *_SEARCHED]
ShareGrid = Annotated[tuple[Annotated[float, Field(ge=0, le=1)], ...], *_SEARCHED]


def current(grid: tuple[float, ...]) -> float:
    """The value in force. Until the search has chosen, it is the middle one."""
    return grid[len(grid) // 2]
