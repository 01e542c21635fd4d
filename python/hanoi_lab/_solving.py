"""The jobs on one puzzle."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, Optional, Union, overload

from . import _request
from ._error import Error
from ._moves import Moves
from ._numbers import digits
from ._request import Changes, LongRunOptions, Options, Path, PositionLike, Range, Variant
from ._result import build
from ._run import run
from .results import Exploration, Export, Graph, GraphStats, ListedSolution, Showing, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    method: str = "auto",
    prove: bool = False,
    via: Optional[PositionLike] = None,
    certificate: Optional[Path] = None,
    count: bool = False,
    move: Optional[int] = None,
    moves: Optional[Range] = None,
    position_after: Optional[int] = None,
    tally: bool = False,
    all: bool = False,
    limit: Optional[int] = None,
    count_solutions: bool = False,
    **options: Unpack[LongRunOptions],
) -> Solution:
    """Find a cheapest solution, and say how that is known.

    Look at `status` before you trust `cost`: it may be an upper bound, unless `prove` is set.
    `count` asks for the cost alone, which some methods find faster. `move`, `moves` and
    `position_after` count moves from 1, as the command does.
    """
    _request.check_keywords("solve", options, LongRunOptions)
    chosen = _request.at_most_one(
        count=count and not all,
        move=move,
        moves=moves,
        position_after=position_after,
        tally=tally,
        all=all,
        count_solutions=count_solutions,
    )
    if limit is not None and not all:
        raise Error("`limit` needs `all`")
    wanted: Any
    if chosen == "all":
        wanted = "count_solutions" if count else {"all": {"limit": limit}}
    elif chosen in ("move", "moves", "position_after"):
        wanted = {"excerpt": _excerpt(move, moves, position_after)}
    else:
        wanted = {None: "moves", "count": "cost_only"}.get(chosen, chosen)
    request = {
        "puzzle": _request.puzzle(variant, disks, options),
        "search": _request.search(method, prove, options),
        "wanted": wanted,
        "via": _request.text(via, "via"),
        "certificate": certificate,
    }
    response = run("solve", request, options)
    lists = [Moves(source, request) for source in response.moves]
    if "solutions" not in response.report:
        return build(Solution, response.report, response.words, moves=next(iter(lists), None))
    listed = zip(response.report["solutions"], lists)
    solutions = [build(ListedSolution, each, moves=tuple(moves)) for each, moves in listed]
    return build(Solution, response.report, response.words, solutions=solutions)


def _excerpt(
    move: Optional[int], moves: Optional[Range], position_after: Optional[int]
) -> Optional[dict[str, Any]]:
    chosen = _request.at_most_one(move=move, moves=moves, position_after=position_after)
    if ends := _request.ends(moves, "moves", math.inf):
        return {"moves": {"first": digits(ends[0]), "last": digits(ends[1])}}
    number = move if chosen == "move" else position_after
    return {chosen: digits(_request.count(number, chosen))} if chosen else None


def explore(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    method: str = "auto",
    svg: Optional[Path] = None,
    farthest: bool = False,
    limit: Optional[int] = None,
    **options: Unpack[LongRunOptions],
) -> Exploration:
    """Count the positions at each distance from the start. `farthest` lists the last ones."""
    _request.check_keywords("explore", options, LongRunOptions)
    request = {
        "puzzle": _request.puzzle(variant, disks, options),
        "search": _request.search(method, False, options),
        "svg": svg,
        "farthest": farthest,
        "limit": limit,
    }
    response = run("explore", request, options)
    return build(Exploration, response.report, response.words)


def show(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    method: str = "auto",
    position: Optional[PositionLike] = None,
    move: Optional[int] = None,
    moves: Optional[Range] = None,
    position_after: Optional[int] = None,
    svg: Optional[Path] = None,
    html: Optional[Path] = None,
    **options: Unpack[Options],
) -> Showing:
    """Give a solution frame by frame, or one `position`. `svg` and `html` write it to a file."""
    _request.check_keywords("show", options, Options)
    request = {
        "puzzle": _request.puzzle(variant, disks, options),
        "limits": _request.limits(options),
        "method": method,
        "position": _request.text(position, "position"),
        "excerpt": _excerpt(move, moves, position_after),
        "svg": svg,
        "html": html,
    }
    response = run("show", request, options)
    return build(Showing, response.report, response.words, _frames=response.frames)


@overload
def graph(
    variant: Variant = ...,
    disks: Optional[int] = ...,
    *,
    stats: Literal[True],
    **options: Unpack[Options],
) -> GraphStats: ...
@overload
def graph(
    variant: Variant = ...,
    disks: Optional[int] = ...,
    *,
    format: Literal["dot", "graphml", "svg"],
    **options: Unpack[Options],
) -> str: ...
@overload
def graph(
    variant: Variant = ...,
    disks: Optional[int] = ...,
    *,
    format: Literal["json"] = ...,
    **options: Unpack[Options],
) -> Graph: ...
def graph(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    format: str = "json",
    stats: bool = False,
    **options: Unpack[Options],
) -> Union[Graph, GraphStats, str]:
    """Give the graph of reachable positions, its measures, or the text of a file in `format`.

    A part of a graph would mislead, so here a limit that is reached raises `Error`.
    """
    _request.check_keywords("graph", options, Options)
    puzzle = _request.puzzle(variant, disks, options)
    request = {"puzzle": puzzle, "limits": _request.limits(options), "stats": stats}
    response = run("graph", {"graph": request, "format": "json" if stats else format}, options)
    if response.is_undecided:
        raise Error(response.words)
    if isinstance(response.report, str):
        return response.report
    if stats:
        return build(GraphStats, response.report)
    return build(Graph, response.report, response.words)


def export(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    format: Literal["pddl"] = "pddl",
    out: Optional[Path] = None,
    **options: Unpack[Changes],
) -> Export:
    """Write the puzzle as a PDDL task. `out` is a folder for its two files."""
    _request.check_keywords("export", options, Changes)
    request = {"puzzle": _request.puzzle(variant, disks, options), "format": format, "out": out}
    return build(Export, run("export", request).report)
