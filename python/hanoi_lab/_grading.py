"""Sets of problems, and the grading of answers."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, Optional, Union, overload

from . import _request
from ._error import Error, warn
from ._native import Move, quick_grader
from ._request import Options, Path, Range, Variant
from ._result import build
from ._run import run as run_job
from .results import Grade, Problem

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: Text, the path of a file, or the moves one by one.
Answer = Union[str, "os.PathLike[str]", Iterable[Union[Move, str, Sequence[Any]]]]
#: JSON lines as text, the path of a file, or the records one by one.
Records = Union[str, "os.PathLike[str]", Iterable[Union[Mapping[str, Any], Problem]]]


class CheckOptions(Options, total=False):
    """How answers are read and run, and where the results are written besides."""

    disks: Optional[Range]
    template: Optional[str]
    disk_order: Optional[Literal["smallest-first", "largest-first"]]
    strict: bool
    field: Optional[Mapping[str, str]]
    stdin: Optional[str]
    output_limit: Union[int, str, None]
    ignore_exit_code: bool
    accept: Literal["optimal", "longer"]
    html: Optional[Path]
    junit: Optional[Path]
    gradescope: Optional[Path]
    gradebook: Optional[Path]


# The two differ in the keywords that only the second has.
@overload
def check(  # type: ignore[overload-overlap]
    variant: Variant, answer: Answer, **options: Unpack[CheckOptions]
) -> Grade: ...
@overload
def check(
    variant: Optional[Variant] = ...,
    answer: Optional[Records] = ...,
    *,
    files: Union[Path, Sequence[Path], None] = ...,
    jsonl: Union[str, Literal[True], None] = ...,
    run: Optional[str] = ...,
    **options: Unpack[CheckOptions],
) -> list[Grade]: ...
def check(
    variant: Optional[Variant] = None,
    answer: Union[Answer, Records, None] = None,
    *,
    files: Union[Path, Sequence[Path], None] = None,
    jsonl: Union[str, Literal[True], None] = None,
    run: Optional[str] = None,
    **options: Unpack[CheckOptions],
) -> Union[Grade, list[Grade]]:
    """Grade a list of moves in whatever words it comes. A `str` is the answer, never a file name.

    With `files`, `jsonl` or `run` it gives a list of grades. `files` are move lists or folders of
    them, or the submissions that `run` starts. `jsonl` is the field of each record that is graded.
    Without a variant, records from `pose` bring their own.
    """
    _request.check_keywords("check", options, CheckOptions)
    is_one = files is None and jsonl is None and run is None
    if is_one and answer is None:
        raise Error('`check` needs a variant and an answer, as in check("classic", text, disks=3)')
    _request.at_most_one(answer=answer, files=files)
    _request.at_most_one(run=run, jsonl=jsonl, answer=None if jsonl else answer)
    request = _settings(variant, options)
    if is_one and isinstance(answer, str) and options.keys() <= _QUICK_KEYWORDS:
        grade = _quick_grade(_request.to_json(request), answer)
        if grade:
            return grade
    request["answers"] = _answers(answer, files, run, jsonl is not None, options)
    if jsonl is not None:
        field = "answer" if jsonl is True else jsonl
        request["jsonl"] = {"answer": field, "fields": options.get("field") or {}}
    graded = run_job("check", request, options).report
    grades = [build(Grade, each["grade"], "\n".join(each["lines"])) for each in graded]
    return grades[0] if is_one else grades


def _settings(variant: Optional[Variant], options: Mapping[str, Any]) -> dict[str, Any]:
    """The request without its answers."""
    family = _request.family(
        "classic" if variant is None else variant, options.get("disks"), options
    )
    if variant is None:
        del family["variant"]["name"]
    if options.get("accept", "optimal") not in ("optimal", "longer"):
        raise Error('`accept` must be "optimal" or "longer"')
    return {
        "family": family,
        "limits": _request.limits(options),
        "accept_longer": options.get("accept") == "longer",
        **_request.picked(
            options,
            ("template", "disk_order", "strict", "html", "junit", "gradescope", "gradebook"),
        ),
    }


_QUICK_KEYWORDS = {"disks", "template", "disk_order", "strict", *_request.Changes.__annotations__}
_LONGEST_KEPT_REQUEST = 1 << 16
# A loop grades many answers for a few puzzles.
_kept_grader = lru_cache(maxsize=256)(quick_grader)


def _quick_grade(request: str, answer: str) -> Optional[Grade]:
    grader = _kept_grader(request) if len(request) <= _LONGEST_KEPT_REQUEST else None
    graded = grader.grade(_valid(answer)) if grader else None
    return build(Grade, json.loads(graded[0]), graded[1]) if graded else None


def _valid(answer: str) -> str:
    """A model's output may hold half of a surrogate pair, which is no text."""
    return answer.encode(errors="replace").decode()


def _answers(
    answer: Union[Answer, Records, None],
    files: Union[Path, Sequence[Path], None],
    run: Optional[str],
    are_records: bool,
    options: CheckOptions,
) -> dict[str, Any]:
    paths = [files] if isinstance(files, (str, os.PathLike)) else files or []
    if run is not None:
        settings = _request.picked(options, ("stdin", "output_limit", "ignore_exit_code"))
        return {"run": {"command": run, "submissions": paths, **settings}}
    if answer is None:
        if not paths:
            raise Error("there is nothing to grade; give an `answer` or some `files`")
        return {"files": paths}
    if isinstance(answer, os.PathLike):
        if os.path.isdir(answer) and not are_records:
            raise Error("`answer` is a folder; give it as `files`")
        return {"files": [answer]}
    if isinstance(answer, str):
        return {"text": _valid(answer)}
    if not isinstance(answer, Iterable) or isinstance(answer, (bytes, Mapping)):
        raise Error(f"`answer` must be a text, a path or a list, and not {type(answer).__name__}")
    return {"text": "\n".join(map(_line, answer))}


def _line(item: object) -> str:
    if isinstance(item, (Move, str)):
        return str(item)
    return _request.to_json(item.to_dict() if isinstance(item, Problem) else item, "answer")


def pose(
    variant: Variant = "classic",
    disks: Optional[int] = None,
    *,
    problems: int = 10,
    seed: int = 1,
    length: Optional[Range] = None,
    prompts: bool = False,
    fresh_rules: bool = False,
    **options: Unpack[Options],
) -> list[Problem]:
    """Draw problems, each with its optimum. A seed gives the same ones in every release.

    `length` is the range of the optimum. `prompts` adds the task in words and an answer, and
    `fresh_rules` draws more rules for each problem. A `start` or a `goal` is kept in all of them.
    """
    _request.check_keywords("pose", options, Options)
    request = {
        "puzzle": _request.puzzle(variant, disks, options),
        "limits": _request.limits(options),
        "problems": problems,
        "seed": seed,
        "length": _request.ends(length, "length", 2**64),
        "prompts": prompts,
        "fresh_rules": fresh_rules,
    }
    response = run_job("pose", request, options)
    if response.is_undecided:
        warn(f"a limit was reached after {len(response.report)} of the {problems} problems")
    return [build(Problem, each) for each in response.report]
