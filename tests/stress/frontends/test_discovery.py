import json
import shutil

from stress.frontends.discovery import survey
from stress.model.settings.options import Options


def test_what_a_walk_leaves_alone(save, tmp_path):
    kept = [save("13549/main.CPP", "x"), save("a/1697.py", "x")]
    for name in ("13549/main", "13549/README.md", ".git/1697.py", "env/lib/1697.py"):
        save(name, "x")
    save("env/pyvenv.cfg", "")
    others = {"6118.py": False, "a/1697_old.py": False, "drafts/1697.py": False}
    others |= {"leetcode/1697.py": True, "a/1697.lua": True, "1697/6118.py": True}
    expected = {str(save(name, "x")): notable for name, notable in others.items()}
    (tmp_path / "a/loop").symlink_to(tmp_path)
    solutions, skipped = survey(tmp_path, Options(), ["drafts/", "*_old.py"])
    assert solutions == kept
    assert {each.path: each.notable for each in skipped} == expected


def test_a_folder_says_what_it_left_out(sullae, save, trust):
    shutil.copytree(trust / "folder", sullae.folder / "study")
    save("study/1000.py", "print(sum(map(int, input().split())))")
    ended = sullae("study", "--max=1", "--json", "--junit=a.xml", "--html=a.html")
    report = json.loads(ended.stdout)
    assert [result["verdict"] for result in report["results"]] == [*["wrong-answer"] * 3, "pass"]
    assert [each["path"][-7:] for each in report["skipped"]] == ["1000.py", "1697.hs"]
    pages = [(sullae.folder / name).read_text("utf-8") for name in ("a.xml", "a.html")]
    terminal = sullae("study", "--max=1").stdout
    assert all("1697.hs" in each and "1000.py" not in each for each in (terminal, *pages))
    assert "2 source files skipped" in terminal


def test_a_variant_of_ones_own_is_found_by_its_name(sullae, save, programs):
    save("lift.toml", programs["elevator.toml"])
    for name in "week1/MyLift.py", "lift/a.py", "uplifting.py", "1697.py":
        save(f"study/{name}", programs["elevator.py"])
    status, results = sullae.json("study", "--variant=lift.toml", "--max=3")
    assert (status, [result["candidate"][-4:] for result in results]) == (0, ["a.py", "t.py"])
