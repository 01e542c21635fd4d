"""Every job, its exact numbers, and its errors. Sequence numbers are those of the OEIS."""

import dataclasses
import sys
from fractions import Fraction

import hanoi_lab as hl
import pytest
from support import hanoi, hanoi_json

LINE = {"pegs": 4, "rules": [{"kind": "move-graph", "shape": "line"}]}


def test_the_examples_of_the_interface():
    assert hl.solve("four-peg", disks=8).cost == 33  # A007664
    terms = hl.sequence("cyclic", disks=range(1, 5)).terms
    assert [term.value for term in terms] in ([1, 5, 15, 43], [2, 7, 21, 59])  # A005665, A005666
    assert hl.verify("classic", formula="2^n - 1").claims[0].for_all
    assert hl.check("classic", "A->B, A->C, B->C", disks=2).verdict == "optimal"
    assert hl.solve(LINE, disks=5).cost == 57  # A160002


def assert_same(value, json):
    """A result has every field of the JSON, with the same value."""
    if isinstance(value, hl.results.Result):
        names = {field.name.rstrip("_"): field.name for field in dataclasses.fields(value)}
        assert set(json) <= set(names), type(value)
        for key, item in json.items():
            assert_same(getattr(value, names[key]), item)
    elif isinstance(value, hl.Move):
        assert (value.disk, value.from_, value.to) == (json["disk"], json["from"], json["to"])
    elif isinstance(json, list):
        assert len(value) == len(json)
        for pair in zip(value, json):
            assert_same(*pair)
    elif isinstance(json, str) and not isinstance(value, str):
        assert isinstance(value, (int, Fraction)) and value == Fraction(json)
    else:
        assert value == json


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("solve magnetic -n 3", lambda: hl.solve("magnetic", 3)),
        ("solve four-peg -n 9 --tally", lambda: hl.solve("four-peg", 9, tally=True)),
        ("solve four-peg -n 3 --all", lambda: hl.solve("four-peg", 3, all=True)),
        ("solve -n 3 --count-solutions", lambda: hl.solve(disks=3, count_solutions=True)),
        ("solve -n 4 --moves 3..5", lambda: hl.solve(disks=4, moves=range(3, 6))),
        ("solve -n 4 --move 3", lambda: hl.solve(disks=4, move=3)),
        ("solve -n 4 --position-after 0", lambda: hl.solve(disks=4, position_after=0)),
        ("solve -n 3 --via B", lambda: hl.solve(disks=3, via="B")),
        ("solve -n 2 --pegs 2", lambda: hl.solve(disks=2, pegs=2)),
        ("solve -n 3 --goal B --goal C", lambda: hl.solve(disks=3, goal=["B", "C"])),
        ("solve five-peg -n 30 --count", lambda: hl.solve("five-peg", 30, count=True)),
        ("explore cyclic -n 3 --farthest", lambda: hl.explore("cyclic", 3, farthest=True)),
        ("sequence -n 1..9 --guess", lambda: hl.sequence(disks=range(1, 10), guess=True)),
        ("sequence -n 2 --measure diameter", lambda: hl.sequence(disks=2, measure="diameter")),
        ("formula cyclic --latex", lambda: hl.formula("cyclic")),
        ("verify --formula 2^n", lambda: hl.verify(formula="2^n")),
        ("verify --terms 1,3,7", lambda: hl.verify(terms=[1, 3, 7])),
        ("verify --formula 2^n --at-most", lambda: hl.verify(formula="2^n", at_most=True)),
        ("show -n 2", lambda: hl.show(disks=2)),
        ("graph -n 2", lambda: hl.graph(disks=2)),
        ("graph -n 2 --stats", lambda: hl.graph(disks=2, stats=True)),
        ("export weighted -n 2", lambda: hl.export("weighted", 2)),
        ("variants show lift", lambda: hl.describe("lift")),
        (
            "pose -n 3 --problems 1 --prompts --fresh-rules",
            lambda: hl.pose(disks=3, problems=1, prompts=True, fresh_rules=True)[0],
        ),
    ],
)
def test_a_result_is_the_json_of_its_command(command, call):
    assert_same(call(), hanoi_json(*command.split()))


def test_certificates_and_grades_are_the_json_of_their_commands(tmp_path):
    file = tmp_path / "file"
    for write in (
        lambda: hl.solve("four-peg", 4, certificate=file),
        lambda: hl.formula("cyclic", certificate=file),
    ):
        write()
        assert hl.audit(file).verdict == "accepted"
        assert_same(hl.audit(file), hanoi_json("audit", file))
    file.write_text("A->B\nA->B\n")
    assert_same(hl.check("classic", file, disks=2), hanoi_json("check", file, "-n", 2))


def test_the_catalogue():
    assert "magnetic" in [variant.name for variant in hl.variants()]
    assert "forbid" in [key.name for key in hl.rules("move-graph")[0].keys]
    assert "rules" in hl.schema()["properties"]


def test_numbers_are_exact_at_any_length():
    solution = hl.solve(disks=20_000)
    assert solution.cost == solution.moves.length == 2**20_000 - 1
    assert "20000 bits" in repr(solution)
    assert hl.solve(disks=20_000, move=2**19_999).moves[0].disk == 20_000
    assert hl.solve(disks=3, rule={"kind": "cost", "default": 0.1}).cost == Fraction(7, 10)


def test_moves_are_a_lazy_sequence():
    moves = hl.solve(disks=64).moves
    # Move k takes the disk that is one more than the number of times that 2 divides k.
    assert [moves[k - 1].disk for k in (10**18, 10**18 + 1, 2**63)] == [19, 1, 64]
    assert str(moves[-1]) == "Move disk 1 from B to C"
    assert [move.disk for move in moves[2**63 - 3 : 2**63 + 1]] == [2, 1, 64, 1]
    with pytest.raises(IndexError):
        moves[2**64 - 1]
    short = hl.solve(disks=13).moves
    listed = list(short)
    assert len(listed) == len(short) == 8191
    for part in (slice(5, 5000), slice(None, None, -700), slice(9, 2), slice(-3, None)):
        assert list(short[part]) == listed[part]


def test_a_variant_is_a_name_a_path_a_text_a_dict_or_a_puzzle(tmp_path):
    text = "pegs = 4\nrules = [{ kind = 'move-graph', shape = 'line' }]"
    path = tmp_path / "line.toml"
    path.write_text(text)
    for variant in ("four-in-a-row", path, str(path), text, LINE, hl.Puzzle(LINE, 4)):
        assert hl.solve(variant, 4).cost == 34


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hl.solve("clasic", 3), "did you mean `classic`"),
        (lambda: hl.solve(disks=-1), "`disks`"),
        (lambda: hl.solve(disks="three"), "`disks`"),
        (lambda: hl.solve(disks=object()), "`disks`"),
        (lambda: hl.solve(n=3), "did you mean `disks`"),
        (lambda: hl.solve(disks=3, time_limt=1), "did you mean `time_limit`"),
        (lambda: hl.solve(disks=3, time_limit="soon"), "`time_limit`"),
        (lambda: hl.solve(disks=3, memory_limit=-1), "`memory_limit`"),
        (lambda: hl.solve(disks=3, method="bsf"), "`method`"),
        (lambda: hl.solve(disks=3, start="3 2 2||"), "start"),
        (lambda: hl.solve(disks=3, move=8), "`move`"),
        (lambda: hl.solve(disks=3, move=1, tally=True), "`move` cannot be used with `tally`"),
        (lambda: hl.solve({"pgs": 4}, 3), "did you mean `pegs`"),
        (lambda: hl.solve({"rules": [None]}, 3), "`variant`"),
        (lambda: hl.solve(7), "`variant`"),
        (lambda: hl.sequence(disks=range(1, 9, 2)), "`disks`"),
        (lambda: hl.verify(formula="2^^n"), "formula"),
        (lambda: hl.export("lift", 3), "`lift`"),
        (lambda: hl.check("classic", 5, disks=1), "`answer`"),
    ],
)
def test_an_error_names_the_keyword(call, words):
    with pytest.raises(hl.Error) as raised:
        call()
    assert words in str(raised.value) and "--" not in str(raised.value)


def test_an_error_has_its_place(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text("\npegs = 1000")
    with pytest.raises(ValueError) as raised:
        hl.solve(path, 3)
    assert (raised.value.file, raised.value.line, raised.value.column) == (str(path), 2, 8)


def test_a_warning_points_at_the_caller():
    with pytest.warns(hl.PuzzleWarning) as caught:
        hl.solve(disks=3, rule={"kind": "capacity", "max": {"B": 9}})
    assert caught[0].filename == __file__


def test_programs_and_files_are_graded(tmp_path):
    (tmp_path / "right").write_text("A->C")
    (tmp_path / "wrong").write_text("A->B")
    grades = hl.check("classic", files=tmp_path, disks=1)
    assert [grade.verdict for grade in grades] == ["optimal", "unfinished"]
    grades = hl.check(run=f"{sys.executable} -c \"print('A->C')\"", disks=range(1, 3))
    assert [grade.verdict for grade in grades] == ["optimal", "unfinished"]
    assert hl.check("cyclic", hl.solve("cyclic", 4).moves, disks=4).score == 1
    problems = hl.pose("cyclic", 3, prompts=True, fresh_rules=True)
    assert {grade.verdict for grade in hl.check(answer=problems, jsonl=True)} == {"optimal"}


def test_the_command_keeps_its_exit_codes():
    assert hanoi("solve", "four-peg", "-n", 8, "--count").stdout == "33\n"
    codes = [hanoi("solve", "-n", 2, "--pegs", pegs).returncode for pegs in (3, 1, 2)]
    assert codes == [0, 2, 3]


def test_results_show_in_a_notebook():
    name = "</iframe><script>"
    player = hl.solve({"name": name}, 64)._repr_html_()
    assert player.count("</iframe>") == 1 and "<script>" not in player
    assert hl.Puzzle(disks=3).start._repr_svg_().count("<svg") == 1
    assert "2^{n}" in hl.formula()._repr_latex_()
    assert "<svg" in hl.show(disks=3, position="B")._repr_html_()


@pytest.mark.parametrize("answer", ["A->B, A->C, B->C", "A->C, A->C", "A->B", "", "\ud83d"])
def test_a_kept_grader_gives_what_a_whole_job_does(answer):
    kept, whole = (
        hl.check("classic", answer, disks=2),
        hl.check("classic", answer, disks=2, threads=1),
    )
    assert (kept, str(kept)) == (whole, str(whole))


def test_a_kept_grader_follows_its_files_and_still_warns(tmp_path):
    base = tmp_path / "base.toml"
    variant = {"extends": str(base)}
    for goal, verdict in [("C", "optimal"), ("B", "unfinished")]:
        base.write_text(f'goal = "{goal}"')
        assert hl.check(variant, "A->C", disks=1).verdict == verdict
    one_way = {"rules": [{"kind": "move-graph", "forbid": ["A>C"]}]}
    assert hl.check(one_way, "A->C", disks=1).verdict == "illegal"
    idle = {"rules": [{"kind": "capacity", "max": {"B": 5}}]}
    for _ in range(2):
        with pytest.warns(hl.PuzzleWarning, match="never forbids"):
            hl.check(idle, "A->C", disks=1)


@pytest.mark.parametrize(
    ("job", "keywords"),
    [
        (hl.verify, {"measure": "diameter"}),
        (hl.verify, {"first": 2}),
        (hl.verify, {"function": "T", "formula": "n"}),
        (hl.explore, {"limit": 3}),
        (hl.show, {"position": "B", "move": 1}),
    ],
)
def test_a_keyword_that_would_be_ignored_is_refused(job, keywords):
    with pytest.raises(hl.Error, match=f"`{next(iter(keywords))}` (needs|cannot)"):
        job("classic", **keywords)
