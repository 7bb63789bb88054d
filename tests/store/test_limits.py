"""Up to a limit nothing is lost, and past it comes a refusal with its place."""

import pytest

from livingrules import LivingRulesError
from livingrules.jobs import check
from livingrules.store import limits
from tiny import game, messages, run, sheet, texts_of


def nested_list(depth):
    return "\n".join(f"{'  ' * level}- level{level}" for level in range(1, depth + 1))


def page_of(project):
    [page, _] = project.build("g", only=["index"]).files
    return page.read_text("utf-8")


@pytest.mark.parametrize("text", [nested_list(16), "> " * 32 + "level16"])
def test_the_deepest_text_allowed_prints_whole(tmp_path, text):
    assert "level16" in page_of(game(tmp_path, {"1.1": text}))


@pytest.mark.parametrize(
    "text", [nested_list(17), "> " * 33 + "word", "> " * 3000 + "word", "- a\n" + "\t- " * 17 + "b"]
)
def test_a_text_nested_deeper_is_refused(tmp_path, text):
    [problem] = game(tmp_path, {"1.1": text}).check()
    assert "nested more than 16 deep" in problem.message
    assert (problem.place.file, problem.place.line) == ("rules/g/1.yaml", 2)


def test_so_is_one_that_a_placeholder_takes_too_deep(tmp_path):
    rules = {"1.1": nested_list(10), "1.2": nested_list(10) + f"\n\n{' ' * 22}{{{{rule: 1.1}}}}"}
    with pytest.raises(LivingRulesError, match="nested more than 16 deep"):
        page_of(game(tmp_path, rules))


def test_a_link_may_hold_brackets_and_follow_unclosed_ones(tmp_path):
    text = "[" * 50 + " [the [new] map](https://example.org/map)"
    assert ">the [new] map</a>" in page_of(game(tmp_path, {"1.1": text}))


def test_a_text_may_have_a_million_characters(tmp_path):
    assert len(texts_of(game(tmp_path, {"1.1": "a" * 1_000_000}))["1.1"]) == 1_000_000
    assert messages(game(tmp_path, {"1.1": "a" * 1_000_001}), "error") == [
        "this text is longer than 1,000,000 characters"
    ]


@pytest.mark.parametrize(("limit", "value"), [("MAX_VALUES", 40), ("MAX_CHARACTERS", 110)])
def test_a_games_files_share_its_limits(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    files = {f"rules/g/{n}.yaml": f"rules: [{{id: {n}.1, text: odds 3:1}}]" for n in range(2, 10)}
    [problem] = game(tmp_path, {}, ["rule: 9.1, set: a"], files=files).check()
    assert "the game grows past" in problem.message
    assert problem.place.file == "rules/g/6.yaml"


def test_a_sheet_with_too_many_edits_is_refused(tmp_path):
    typed = sheet(f"rule: [{', '.join(f'1.{n}' for n in range(10_001))}], note: a", date="2024")
    assert messages(game(tmp_path, {}, typed), "error") == ["this sheet has more than 10,000 edits"]


def test_running_out_of_memory_is_reported(tmp_path, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    game(tmp_path, {})
    monkeypatch.setattr(check, "read_game", exhausted)
    result = run(tmp_path, "check")
    assert (result.exit_code, "not enough memory" in result.stderr) == (1, True)
