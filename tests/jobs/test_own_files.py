"""No command loses a user's file, or writes where a link leads out of the project."""

import hashlib
import json
import shutil
import zlib
from itertools import count
from pathlib import Path

import pytest

from livingrules import LivingRulesError, Project
from livingrules.jobs.build import cache
from tiny import game, run, texts_of, write

WEB = ("rules", "index")
DATA = "output/g/official/rules.json"
FRONT = "output/index.html"
BOOK = "1.0 BASICS\n\n1.1 Each unit moves three hexes.\n\n1.2 Each unit fires once.\n"


@pytest.fixture
def project(tmp_path):
    return game(tmp_path / "p", {"1.1": "Move nine."}, header="editions: {official: {}, club: {}}")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(project, text="Move ten.", header=""):
    game(project.path, {"1.1": text}, header=header)


def killed_at(monkeypatch, step, work):
    """Whether `work` was stopped, before its step-th renaming or removal of a file."""
    steps = count()

    def stopping(act):
        def stop(path, *arguments, **options):
            if (path.suffix != ".part" or act.__name__ == "replace") and next(steps) == step:
                raise KeyboardInterrupt
            return act(path, *arguments, **options)

        return stop

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stopping(Path.replace))
        patch.setattr(Path, "unlink", stopping(Path.unlink))
        try:
            work()
        except KeyboardInterrupt:
            return True
    return False


@pytest.mark.parametrize("name", ["output/g/official/aids.pdf", FRONT])
def test_a_file_that_no_build_wrote_stays_with_a_warning(project, name):
    write(project.path, {name: "mine"})
    for _ in range(2):
        result = run(project.path, "build", "--only", "aids,index")
        assert result.exit_code == 0 and f"{name} is left alone" in result.stderr
    assert (project.path / name).read_text() == "mine"


@pytest.mark.parametrize("was_built", [False, True])
def test_a_file_in_the_way_stops_the_build_until_it_is_moved(project, was_built):
    if was_built:
        project.build(only=WEB)
    write(project.path, {DATA: "mine"})
    edit(project)
    before = contents(project.path)
    with pytest.raises(LivingRulesError, match=r"rules\.json is in the way"):
        project.build(only=WEB)
    assert contents(project.path) == before
    (project.path / DATA).unlink()
    assert project.path / DATA in project.build(only=WEB).files


@pytest.mark.parametrize("name", [FRONT, "output/g/club/index.html"])
def test_an_edited_file_stays_and_the_removed_are_named(project, name):
    project.build(only=WEB)
    edited = (project.path / name).read_bytes() + b"mine"
    write(project.path, {name: edited})
    edit(project)
    result = run(project.path, "build", "--only", "index")
    assert f"removed {project.path / 'output/g/club/rules.json'}" in result.stdout
    assert "is left alone" in result.stderr and (project.path / name).read_bytes() == edited
    assert project.build(only="index").removed == ()


@pytest.mark.slow
def test_a_document_with_nothing_left_to_hold_is_removed(tmp_path):
    project = game(tmp_path, {"1.1": "Move."}, ["rule: 1.1, note: Slowly."])
    built = project.build(only="errata").files
    (tmp_path / "errata/g/s1.yaml").unlink()
    assert project.build(only="errata").removed == built and not built[0].exists()


def as_released(project, has_cache):
    """Takes from `output/` what the first release did not write."""
    for path in project.path.glob("output/*/*/.view.json"):
        record = json.loads(path.read_bytes())
        del record["place"], record["coming"]
        for stamp in record["files"].values():
            del stamp["reads"]
        path.write_text(json.dumps(record))
    page = (project.path / FRONT).read_bytes().rpartition(b"\n<!--")[0]
    shutil.rmtree(project.path / "output/.cache")
    entry = ["a" * 40, {}, {"output": {"index.html": hashlib.sha256(page).hexdigest()}}]
    cached = {f"output/.cache/{entry[0]}": zlib.compress(json.dumps(entry).encode())}
    write(project.path, {FRONT: page} | (cached if has_cache else {}))
    return page


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(("source", "copy"), [("g/official", "g/2024"), ("g", "g-v1")])
def test_a_copy_of_a_folder_stays_and_is_not_listed(project, is_old, source, copy):
    project.build(only=WEB)
    if is_old:
        as_released(project, True)
    folder = shutil.copytree(project.path / "output" / source, project.path / "output" / copy)
    before = contents(folder)
    edit(project)
    project.build(only=WEB)
    assert contents(folder) == before and f"{copy}/" not in (project.path / FRONT).read_text()


@pytest.mark.slow
@pytest.mark.parametrize("has_cache", [False, True])
@pytest.mark.parametrize("addition", [b"", b"mine"])
def test_the_first_releases_output_updates_and_loses_no_edit(project, has_cache, addition):
    project.build(only=WEB)
    page = as_released(project, has_cache) + addition
    write(project.path, {FRONT: page})
    for text in ("Move ten.", "Move six."):
        edit(project, text)
        project.build(only=WEB)
        assert text in (project.path / DATA).read_text()
    assert ((project.path / FRONT).read_bytes() == page) == bool(has_cache and addition)
    assert (page in contents(project.path).values()) == bool(addition or not has_cache)


def test_a_clone_with_other_line_ends_updates(project, tmp_path):
    project.build(only=WEB)
    clone = Project(project.path.rename(tmp_path / "clone"))
    shutil.rmtree(clone.path / "output/.cache")
    for path, content in contents(clone.path).items():
        path.write_bytes(content.replace(b"\n", b"\r\n"))
    edit(clone)
    report = clone.build(only=WEB)
    assert (report.diagnostics, len(report.removed)) == ((), 2)


@pytest.mark.slow
def test_builds_killed_at_any_step_do_not_block_the_next(project, monkeypatch):
    for step in count():
        edit(project, "Move.", "editions: {official: {}, club: {}}")
        assert project.build(only=WEB).diagnostics == ()
        stopped = []
        for text in ("Move one.", "Move two."):
            edit(project, text)
            stopped.append(killed_at(monkeypatch, step, lambda: project.build(only=WEB)))
        if not any(stopped):
            break
    assert step > 6


def test_only_the_caches_own_files_are_pruned(project, monkeypatch):
    monkeypatch.setattr(cache, "_SPARE_BYTES", 0)
    write(project.path, {"output/.cache/notes": "mine", f"output/.cache/{'a' * 40}": "spare"})
    project.build(only="rules")
    kept = contents(project.path / "output/.cache").values()
    assert b"mine" in kept and b"spare" not in kept


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("output", "build --only rules"),
        ("output/g", "build --only rules"),
        ("output/g/club", "build --only rules"),
        (DATA, "build --only rules"),
        ("output/g/official/.view.json", "build --only rules"),
        ("errata", "draft g e.txt --date 2025"),
        ("errata/g", "record g book.txt --date 2025"),
        ("errata/g/s.yaml", "draft g e.txt --date 2025 --name s --force"),
        ("rules/other", "draft other e.txt --date 2025"),
        ("rules/h", "import book.txt --game h --force"),
        ("rules/g/2.yaml", "import book.txt --game g --force"),
        (".schemas", "schemas"),
        (".schemas/game.json", "schemas"),
        ("tables", "init ."),
    ],
)
def test_no_command_follows_a_link_out(project, tmp_path, monkeypatch, link, command):
    write(project.path, {"e.txt": '1.1 Change "nine" to "ten".', "book.txt": BOOK})
    write(tmp_path, {"outside/file": "mine"})
    path = project.path / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(tmp_path / ("outside/file" if path.suffix else "outside"))
    monkeypatch.chdir(project.path)
    before = contents(tmp_path)
    result = run(project.path, *command.split())
    assert result.exit_code == 1 and path.name in result.stderr
    assert contents(tmp_path) == before


def test_a_link_within_the_project_is_followed(project):
    (project.path / "site").mkdir()
    (project.path / "output").symlink_to("site")
    project.build(only="rules")
    assert (project.path / "site/g/club/rules.json").is_file()


@pytest.mark.parametrize(
    "command",
    [
        "diff old.md new.md -o new.md",
        "diff old.md new.md -o rules/../old.md",
        "diff old.md same.md -o new.md",
        "diff g -o templates/rule.html",
        "diff g -o rules/g/notes.md",
        "stamp g book.pdf -o rules/g/1.yaml",
        "stamp g book.pdf -o old.md",
    ],
)
def test_o_overwrites_no_input_or_source(project, monkeypatch, command):
    files = {"old.md": BOOK, "new.md": BOOK, "rules/g/notes.md": "x", "book.pdf": "%PDF-1.4"}
    write(project.path, files)
    (project.path / "same.md").symlink_to("new.md")
    monkeypatch.chdir(project.path)
    before = contents(project.path)
    result = run(project.path, *command.split())
    assert result.exit_code == 1 and " would " in result.stderr
    assert contents(project.path) == before


@pytest.mark.parametrize(
    ("header", "kept", "said"),
    [
        ("# mine\ntitle: G\npaper: a4", "# mine\ntitle: G\npaper: a4", "kept the settings"),
        ("title: G\ncoverage: digest\npaper: a4", "paper: a4\ncoverage: complete", "set coverage"),
        ("paper: a4", "paper: a4\ntitle: ", "set title"),
        ("{title: G, coverage: digest}", "Imported from", "replaced 1.yaml, game.yaml"),
        ("title: [", "Imported from", "replaced 1.yaml, game.yaml"),
    ],
)
def test_a_forced_import_keeps_settings_and_what_it_replaces(project, header, kept, said):
    write(project.path, {"rules/g/game.yaml": header, "book.txt": BOOK})
    before = set(contents(project.path).values())
    result = run(project.path, "import", str(project.path / "book.txt"), "--game", "g", "--force")
    assert said in result.stdout and ".replaced-1" in result.stdout
    assert kept in (project.path / "rules/g/game.yaml").read_text()
    assert before <= set(contents(project.path).values()) and project.check() == ()


def test_an_import_killed_at_any_step_loses_nothing_and_prints_no_mixture(tmp_path, monkeypatch):
    for step in count():
        project = game(tmp_path / str(step), {"9.1": "Old."}, files={"book.txt": BOOK})
        before = set(contents(project.path).values())

        def again(project=project):
            project.import_book(project.path / "book.txt", "g", force=True)

        if not killed_at(monkeypatch, step, again):
            break
        assert before <= set(contents(project.path).values())
        assert "was stopped" in str(project.check()) or list(texts_of(project)) == ["9.1"]
        again()
        assert list(texts_of(project)) == ["1.0", "1.1", "1.2"]
    assert step > 3
